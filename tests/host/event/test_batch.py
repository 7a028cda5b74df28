"""`tapref event flash` on virtual boards."""

import json
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest

from tapref.cli import main
from tapref.sim.virtual.board import VirtualBoard

pytestmark = pytest.mark.board

SAMPLE = Path(__file__).parents[2] / "samples" / "event-1"


def flash(event, boards, *options):
    return main(["event", "flash", str(event), *options, *(f"--port={board.port}" for board in boards)])


def setting(board, key):
    with board.snapshot() as image:
        return image.store().settings.get(key)


def test_five_boards_of_which_one_vanishes(tmp_path, capsys):
    event = shutil.copytree(SAMPLE, tmp_path / "event") / "five.toml"
    event.write_text('stations = 6\nvolume = 1\npacks = ["fair.toml"]\ntags = "tags.csv"\n')
    with ExitStack() as stack:
        boards = [stack.enter_context(VirtualBoard(flashed=number > 2)) for number in range(5)]
        unlucky, *others = boards
        unlucky.fault("vanish", 40_000)
        assert flash(event, boards) == 1
        *lines, summary, waiting = capsys.readouterr().out.splitlines()
        outcomes = {line.split()[0]: line for line in lines}
        assert "FAILED" in outcomes[unlucky.port] and "unplugged" in outcomes[unlucky.port]
        assert all("ready; wrote" in outcomes[board.port] for board in others)
        assert summary.startswith("4 of 5 boards ready")
        assert waiting == "No board yet for Table 5, Table 6."
        before = [board.files("/") for board in others]

        unlucky.plug_in()
        assert flash(event, reversed(boards)) == 0
        assert capsys.readouterr().out.count("nothing to change") == 4
        assert [board.files("/") for board in others] == before
        names = [setting(board, "station")["name"] for board in boards]
        assert sorted(names) == [f"Table {number}" for number in range(1, 6)]
        for board, name in zip(boards, names, strict=True):
            board.see(name, 120)
            with board.snapshot() as image:
                store = image.store()
                assert store.settings.get("volume") == 1
                assert store.tags.get(bytes.fromhex("04A1B2C3")) == "control:staff"
                assert store.packs.names("pistol") == ["house", "fair"]


def test_a_spare_takes_a_stations_place_and_a_network_can_be_taken_away(tmp_path, capsys):
    event = shutil.copytree(SAMPLE, tmp_path / "event") / "event.toml"
    with VirtualBoard(flashed=True) as spare, VirtualBoard(flashed=True) as other:
        assert flash(event, [spare, other], "--as", "saloon") == 1
        assert flash(event, [spare]) == 1
        assert "every station has a board" in capsys.readouterr().out

        with spare.unplugged() as image:
            image.store().settings.set("network", {"ssid": "Last year's"})
        event.write_text(event.read_text().partition("[network]")[0])
        assert flash(event, [spare], "--as", "saloon") == 0
        assert (setting(spare, "station")["name"], setting(spare, "network")) == ("Saloon", None)
        assert (
            "a4cf12000002" not in json.loads(event.with_suffix(".boards.json").read_text())["boards"].values()
        )
