import asyncio
import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import aiohttp
import pytest

from tapref import serving
from tapref.errors import TaprefError
from tapref.packs import default_pack
from tapref.sim import web
from tapref.sim.web import messages, stepping
from tapref.sim.web.app import application
from tapref.sim.web.simulated import Parts, Simulated
from tapref.sim.web.table import Table

RECORD = "game pistol\nplayers 2\n\ntable load 2\n1 aim 2  # first\nexpect phase shot\ntable bullet red\n"


@pytest.fixture
def served(tmp_path):
    """Runs a coroutine with a client of a new server."""

    async def run(talk):
        with Simulated(tmp_path, Parts()) as board:
            async with (
                serving.listening(application(Table(board))) as address,
                aiohttp.ClientSession(address) as session,
            ):
                await asyncio.wait_for(talk(session), 120)

    return lambda talk: asyncio.run(run(talk))


async def heard(socket, part, condition=bool):
    while not (part in (changes := await socket.receive_json()) and condition(changes[part])):
        pass
    return changes[part]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "[" * 4000,
        b"\xff",
        '{"do": ["cut"]}',
        '{"do": "report"}',
        '{"do": "cut", "now": true}',
        '{"do": "button", "name": "ok"}',
        '{"do": "button", "name": "ok", "down": 1}',
        '{"do": "button", "name": {}, "down": true}',
        '{"do": "tap", "uid": "04A1"}',
        '{"do": "discard", "seat": true, "card": "meat"}',
        '{"do": "fault", "name": "bounce", "values": ["3\\ncut"]}',
        '{"do": "refit", "runtime": "lua", "panel": "sh1106"}',
    ],
    ids=range(14),
)
def test_a_malformed_message_is_refused(text):
    with pytest.raises(TaprefError):
        messages.parse(text)


def test_bad_messages_are_refused_and_every_page_goes_on_with_the_same_device(served):
    async def talk(session):
        first, second = [await session.ws_connect("/socket") for _ in range(2)]
        await first.send_str("nonsense")
        assert await heard(first, "refused") == "A message must be a JSON object."
        await first.send_json({"do": "fault", "name": "bounce", "values": ["500"]})
        assert "from 1 to 100" in await heard(first, "refused")

        await first.send_json({"do": "button", "name": "right", "down": True})
        assert await heard(second, "down") == ["right"]
        await first.send_str("x" * (messages.MOST_BYTES + 1))
        async for _ in first:
            pass
        assert first.closed
        # The button that the closed page held is let go.
        assert await heard(second, "down", lambda down: not down) == []

    served(talk)


def test_the_routes_say_why_they_refuse(served):
    async def talk(session):
        with pytest.raises(aiohttp.WSServerHandshakeError) as refusal:
            await session.ws_connect("/socket", origin="http://example.test")
        assert refusal.value.status == 403
        for request, status, words in [
            (session.get("/report", headers={"Host": "example.test"}), 403, "address it printed"),
            (session.get("/record"), 409, "start a match"),
            (session.get("/cards?language=xx"), 400, "en and fr"),
            (session.post("/replay", data=bytes(stepping.MOST_BYTES + 1)), 413, "tapref replay"),
        ]:
            async with request as response:
                assert (response.status, words in await response.text()) == (status, True)

    served(talk)


def test_a_record_steps_move_by_move_however_it_was_saved():
    clean = stepping.steps(RECORD.encode(), [])
    assert [(step.get("line"), step["state"]["lives"]) for step in clean["steps"]] == [
        (None, [4, 4]),
        (4, [4, 4]),
        (5, [4, 4]),
        (7, [4, 3]),
    ]
    assert stepping.steps(RECORD.upper().replace("\n", "\r\n").encode("utf-16"), []) == clean


def test_a_faulty_record_steps_as_far_as_it_is_sound():
    opened = stepping.steps((RECORD + "2 aim 1\n").encode(), [default_pack("pistol")])
    assert (len(opened["steps"]), opened["error"]["line"]) == (4, 8)
    for content in (b"", b"game pistol\nplayers 99\n", b"\x00\x01\x02" * 50):
        opened = stepping.steps(content, [])
        assert opened["steps"] == [] and opened["error"]["text"]


def test_all_that_the_page_says_is_in_both_languages():
    static = Path(web.__file__).parent / "static"
    table = re.search(r"const WORDS = (\{.*?\n\});", (static / "js/words.js").read_text("utf-8"), re.S)[1]
    words = json.loads(re.sub(r",(\s*[]}])", r"\1", re.sub(r"(?m)^  (\w+):", r'"\1":', table)))
    for english, french in words.values():
        assert sorted(re.findall(r"\{\d\}", english)) == sorted(re.findall(r"\{\d\}", french))
    source = "".join(path.read_text("utf-8") for path in [static / "index.html", *static.glob("js/*.js")])
    assert set(re.findall(r'(?:\bsay\(|data-say=|data-label=)"([^"]+)"', source)) <= set(words)


def test_the_command_prints_its_address_and_stops_cleanly_with_a_page_open(tmp_path):
    command = [sys.executable, "-m", "tapref", "sim", "--no-browser", "--port", "0", "--state", tmp_path]

    async def visit(address):
        async with aiohttp.ClientSession(address) as session, asyncio.timeout(120):
            socket = await session.ws_connect("/socket")
            await heard(socket, "screen", lambda screen: screen["lines"])
            server.send_signal(signal.SIGINT)
            async for _ in socket:
                pass

    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            asyncio.run(visit(re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]))
            assert server.communicate(timeout=120)[1] == "Press Ctrl-C to stop.\n"
        finally:
            server.kill()
    assert server.returncode == 0
