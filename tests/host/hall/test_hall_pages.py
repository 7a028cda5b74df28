"""Both pages in a real Chromium. An error in the console fails any test."""

import subprocess
import time
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tapref.hall.archive import Archive
from tapref.hall.hall import Hall
from tests.host.hall.rig import HallProcess
from tools import chromium
from tools.made_up_hall import fill, result, served, status

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=f()>"
LONGEST = "WWWWWWWWW MMMMMMMM"
NOON = time.mktime((2027, 2, 6, 12, 0, 0, 0, 0, -1))

expect.set_options(timeout=120_000)


@pytest.fixture(scope="module")
def browser():
    with chromium.launch() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    errors = []
    with ExitStack() as stack:

        def visit(address, width=1366, height=800):
            page = stack.enter_context(
                browser.new_page(viewport={"width": width, "height": height}, locale="en")
            )
            page.on("pageerror", errors.append)
            page.on("console", lambda message: message.type == "error" and errors.append(message.text))
            page.goto(address)
            return page

        yield visit
    assert [error for error in errors if "WebSocket" not in str(error)] == []


@pytest.fixture
def hall(tmp_path):
    with closing(Archive(tmp_path / "hall.sqlite3")) as archive:
        yield Hall(archive, clock=lambda: NOON)


@pytest.fixture
def feed(hall):
    with served(hall) as feed:
        yield feed


def test_the_staff_see_each_state_as_it_changes_and_for_how_long(feed, visit):
    page = visit(feed.address)
    expect(page.get_by_text("No station has spoken yet")).to_be_visible()
    for table, state in enumerate(["free", "playing", "faulty", "calling", "silent"], 1):
        feed.send(
            "status", status(table, state, game="molars", faults=["panel"] * (table == 3), **{"for": 3660})
        )
    tiles = ["Table 1Free1 h 0", "Table 2Molars1 h 0", "Table 3Faulty", "Table 4Calling", "Table 5Silent"]
    expect(page.locator(".station")).to_contain_text(tiles)
    expect(page.locator("#urgent li")).to_contain_text(["wants help", "No display", "Check its power"])
    expect(page).to_have_title("(1) Tapref")
    feed.send("status", status(4))
    feed.send("status", b"{")
    expect(page).to_have_title("Tapref")
    expect(page.locator("#health")).to_have_text("Reports dropped: 1")


def test_results_reach_the_charts_and_the_export(feed, visit):
    page = visit(feed.address)
    feed.send("result", result(1, 1, age=86_400))
    feed.send("result", result(1, 2, seconds=190))
    feed.send("result", result(2, 1, game="molars", winners=[]))
    expect(page.locator("#totals dd")).to_have_text(["2", "1", "50%", "3:10"])
    expect(page.get_by_title("12:00: Pistol 1, Molars 1")).to_be_visible()
    expect(page.get_by_title("3–4 min: Pistol 1")).to_be_visible()
    expect(page.locator("#abandoned .by-game")).to_have_text(["Pistol0%0 of 1", "Molars100%1 of 1"])
    page.get_by_label("Period").select_option("all")
    feed.send("result", result(1, 3))
    expect(page.locator("#totals .played dd")).to_have_text("4")
    with page.expect_download() as download:
        page.get_by_text("Export CSV").click()
    assert len(download.value.path().read_text().splitlines()) == 5


def test_the_projector_shows_free_tables_winners_and_the_day(feed, visit):
    page = visit(feed.address + "projector", 1920, 1080)
    feed.send("status", status(1, "playing"))
    feed.send("status", status(3, "faulty"))
    expect(page.locator("#invitation")).to_have_text("Every table is taken")
    feed.send("status", status(2))
    feed.send("result", result(2, 1, names=["Zoé", ""]))
    feed.send("result", result(2, 2, winners=[]))
    expect(page.locator("#free li")).to_have_text(["Table 2"])
    expect(page.locator("#totals dd")).to_have_text(["2", "1", "4:30"])
    expect(page.locator("#wins li")).to_contain_text(["ZoéPistol · Table 2"])
    page.goto(feed.address + "projector?language=fr")
    expect(page.locator("#invitation")).to_have_text("Venez jouer")


@pytest.mark.parametrize("path", ["", "projector"])
def test_names_stay_text(hall, visit, path):
    with served(hall, title=MARKUP) as feed:
        page = visit(feed.address + path)
        feed.send("status", status(1, name=MARKUP))
        feed.send("result", result(1, 1, name=MARKUP, names=[MARKUP, ""]))
        expect(page.get_by_text(MARKUP)).to_have_count(4)
        assert page.locator("img").count() == 1


@pytest.mark.parametrize(
    ("path", "width", "height"),
    [
        ("?language=fr", 360, 740),
        ("", 1024, 768),
        ("projector?language=fr", 1920, 1080),
        ("projector", 1024, 768),
    ],
)
def test_a_crowded_hall_with_long_names_fits(hall, visit, path, width, height):
    fill(hall.archive, list(range(int(NOON) - 12 * 3600, int(NOON) + 11 * 3600, 60)), 60)
    with served(Hall(hall.archive, clock=lambda: NOON), "A very long title " * 5) as feed:
        for table in range(60):
            feed.send("status", status(table, ["free", "free", "calling"][table % 3], name=LONGEST))
        page = visit(feed.address + path, width, height)
        expect(page.locator("#free li, #urgent li")).to_have_count(20)
        page.evaluate("document.fonts.ready")
        overflowing = """() => [...document.querySelectorAll("html, .invitation, footer, #free li")]
            .filter((node) => node.scrollWidth > node.clientWidth + 1
                || (node.localName !== "html" && node.scrollHeight > node.clientHeight + 8))
            .map((node) => node.outerHTML.slice(0, 60))"""
        assert page.evaluate(overflowing) == []


def test_a_page_says_when_the_hall_is_gone_and_comes_back_by_itself(hall, visit):
    with served(hall) as feed:
        page = visit(feed.address)
        expect(page.get_by_text("No station has spoken yet")).to_be_visible()
    expect(page.get_by_role("alert")).to_be_visible()
    with served(hall, port=urlsplit(feed.address).port) as feed:
        feed.send("status", status(1))
        expect(page.locator(".station")).to_have_count(1)
        expect(page.get_by_role("alert")).to_be_hidden()


def test_the_demo_fills_the_page_from_the_real_firmware(tmp_path, visit):
    with HallProcess(tmp_path, "--demo", "8") as hall:
        page = visit(hall.address)
        expect(page.locator(".station")).to_have_count(8)
        expect(page.locator("#latest .won").first).to_be_visible(timeout=400_000)
        second = subprocess.run(hall.process.args, capture_output=True, text=True, timeout=120)
        assert "another hall is using" in second.stderr
        hall.process.terminate()
        assert (hall.process.wait(120), hall.process.stdout.read()) == (0, "")
