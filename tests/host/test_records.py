import pytest

from tapref import packs, records, spreadsheet
from tapref.errors import TaprefError
from tapref.replay import replay_files
from tests.firmware.storage.rig import Rig, play


def tree(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_every_match_is_exported_and_replays_to_where_it_stood(tmp_path):
    rig = Rig()
    matches = [play(rig.start("pistol")), play(rig.start("molars"), 20), play(rig.start("pistol"), 30)]
    matches[-1].undo()
    data = rig.copy_to(tmp_path / "data")
    before = tree(data)
    paths = records.export(data, tmp_path / "new" / "out")
    assert [path.name for path in paths] == [f"{match.setup['game']}-{match.id}.match" for match in matches]
    answers = replay_files(paths, "cpython", [])
    assert [(answer["moves"], answer["state"]) for answer in answers] == [
        (match.count, match.state.fields()) for match in matches
    ]
    assert tree(data) == before and sorted(paths) == sorted(paths[0].parent.iterdir())
    assert [row[2] for row in records.result_rows(data)] == ["finished", "abandoned", "unfinished"]


def test_another_pack_goes_beside_its_record_even_after_its_removal(tmp_path):
    source = tmp_path / "mine.toml"
    source.write_text(packs.default_path("pistol").read_text("utf-8").replace('"house"', '"mine"'), "utf-8")
    pack = packs.compile_pack(source)
    rig = Rig()
    rig.store.packs.save(pack)
    play(rig.start(pack="mine")).close()
    rig.store.packs.remove("pistol", "mine")
    paths = records.export(rig.copy_to(tmp_path / "data"), tmp_path / "out")
    assert packs.compile_pack(tmp_path / "out" / f"mine-{pack['id']}.pack") == pack
    assert next(iter(replay_files(paths, "cpython", [])))["ok"]


def test_names_stay_text_in_a_record_and_in_a_spreadsheet(tmp_path):
    rig = Rig()
    match = play(rig.start(names=["Jo Ann #1", "", "a\n1 aim 2", "=1+1"], bots=[2]))
    data = rig.copy_to(tmp_path / "data")
    (path,) = records.export(data, tmp_path)
    assert "\nnames Jo_Ann__1 - a_1_aim_2 =1+1\nbots 2\n" in path.read_text("utf-8")
    assert next(iter(replay_files([path], "cpython", [])))["moves"] == match.count
    (row,) = records.result_rows(data)
    names = ["Jo Ann #1", "bot 2", "a\n1 aim 2", "=1+1"]
    winner = names[match.state.winners[0] - 1]
    assert row == (match.id, "pistol", "finished", 4, ", ".join(names), winner, match.count, 0)
    assert spreadsheet.dumps(records.RESULT_COLUMNS, [row]).startswith("\ufeffmatch,game,outcome")


def test_damaged_data_is_exported_as_far_as_it_goes_with_a_warning_and_no_repair(tmp_path):
    rig = Rig()
    play(rig.start("molars", header={"players": [5]}), 150)
    data = rig.copy_to(tmp_path / "data")
    (data / "now" / "tail").write_bytes(b"")
    before = tree(data)
    with pytest.warns(records.ExportWarning, match="damaged"):
        paths = records.export(data, tmp_path / "out")
    assert 90 < next(iter(replay_files(paths, "cpython", [])))["moves"] < 150 and tree(data) == before


def test_a_new_device_has_nothing_to_export(tmp_path):
    assert records.export(tmp_path / "none", tmp_path / "out") == records.result_rows(tmp_path / "none") == []


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(TaprefError, match=r"cannot be written to .*file"):
        records.export(tmp_path, tmp_path / "file")
