"""What release 1.0.0 stored must open whole in every later one. Never rewrite the sample: add another."""

from pathlib import Path

import pytest

from tapref import records
from tapref.replay import replay_files
from tapref.sim.device import Device

SAMPLE = Path(__file__).parents[2] / "samples" / "storage-1"
READ_ALL = """
from referee.match.match import resume
from referee.storage import crashes, history
from referee.storage.store import Store


def say(*values):
    print(" ".join([str(value) for value in values]))


store = Store()
say(store.settings.get("language"), store.settings.get("names")[1], store.settings.get("station")["name"])
say([(len(uid), meaning) for uid, meaning in store.tags.items()], store.tags.get(b"\\x12\\xe4Vx"))
say(store.packs.names("pistol"), store.packs.load("pistol", "all-effects")["id"])
say([(result["id"], result["winners"], result["seconds"]) for result in history.results(store)])
say(history.next_unacknowledged(store)["id"], store.crashed_boots(), crashes.recent(store)[0]["match"])
match = resume(store)
say(match.id, match.count, match.seconds, match.state.fields()["teeth"], match.dealer.hand(3))
say(match.redoable()[:2])
while match.undo():
    pass
while match.redo():
    pass
say(match.count, store.notices)
"""
EXPECTED = """\
fr Zoé Table 1
[(7, 'pistol:star'), (4, 'seat:3'), (10, 'molars:father.f2')] seat:3
['house', 'all-effects'] 896788d6
[('00002-47e32084', [2], 655), ('00001-3a9aa2c2', [1], 410)]
00002-47e32084 1 00003-d0d2eafb
00004-560b97c0 84 300 [4, 3, 7, 8, 8] ['banzai', 'c26', 'c10', 'dodge', 'c18']
[(5, 'attack', 3, 'c6'), (0, 'roll', 0, 0, 0)]
90 []
"""


@pytest.mark.parametrize("runtime", ["cpython", "micropython"])
def test_the_first_release_s_data_opens_whole(runtime):
    files = (path for path in (SAMPLE / "data").rglob("*") if path.is_file())
    data = {f"/{path.relative_to(SAMPLE).as_posix()}": path.read_bytes() for path in files}
    with Device(runtime, main=READ_ALL, data=data) as device:
        device.wait(20_000)
        assert device.serial() == EXPECTED


def test_the_first_release_s_matches_export_as_they_did(tmp_path):
    def lines(path):
        # A record names its pack once that is no longer the default.
        return [line for line in path.read_text("utf-8").splitlines() if not line.startswith("pack house")]

    paths = records.export(SAMPLE / "data", tmp_path)
    kept = SAMPLE / "exported"
    assert {path.name: lines(path) for path in paths} == {
        path.name: lines(path) for path in kept.glob("*.match")
    }
    assert [answer["ok"] for answer in replay_files(paths, "cpython", [])] == [True] * 4
