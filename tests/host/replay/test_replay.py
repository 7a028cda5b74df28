import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.games import record
from tapref.cli import main
from tapref.packs import default_pack
from tapref.replay import RUNTIMES, replay_files

SAMPLES = Path(__file__).parents[2] / "samples"
START = "game pistol\nplayers 2\ntable load 2\n"

# A record, the line at which it fails, and a part of the sentence.
FAULTY = [
    ("", 1, "empty"),
    ("# Only a comment.\n\n", 1, "empty"),
    ("\nplayers 2\n", 2, "begins with `game pistol`"),
    ("game chess\n", 1, "not `game chess`"),
    ("game pistol\n", 1, "`players 2`"),
    ("game pistol\nlives 4\ntable load 2\n", 3, "`players 2`"),
    ("game pistol\nplayer 2\ntable load 2\n", 2, "`player 2` is not a move"),
    ("game pistol\nplayers two\n", 2, "one number"),
    ("game pistol\nplayers ٢\n", 2, "one number"),
    ("game pistol\nplayers 9\nplayers 2\n", 2, "from 2 to 8"),
    ("game pistol\nplayers 2\nplayers 2\n", 3, "already given on line 2"),
    ("game pistol\ngame pistol\nplayers 2\n", 2, "already given on line 1"),
    ("game pistol\nfirst 3\nplayers 2\n", 2, "from 1 to 2"),
    ("game pistol\nplayers 3\nmodes couples\n", 3, "exactly 4"),
    ("game pistol\nplayers 3\nmodes blind blind\n", 3, "each once"),
    ("game pistol\nplayers 3\nrounds 2\n", 3, "`modes rounds`"),
    ("game pistol\nplayers 3\nrounds 2\nnonsense\nmodes rounds\n", 4, "`nonsense`"),
    ("game pistol\nplayers 2\nnames a b c\n", 3, "2 players"),
    ("game pistol\nplayers 2\nbots 3\n", 3, "from 1 to 2"),
    ("game pistol\nformat 2\nplayers 2\n", 2, "update"),
    ("game pistol\nplayers 2\npack mine 0123abcd\n", 3, "--pack"),
    (START + "lives 5\n", 4, "belongs in the header"),
    (START + "1 DANSÉ\n", 4, "`1 dansé` is not a move"),
    (START + "1 aim\n", 4, "not a move"),
    (START + "table aim 2\n", 4, "not a move"),
    (START + "0 pass\n", 4, "not a move"),
    (START + "refuse table bullet green\n", 4, "not a move"),
    (START + "refuse P7\n", 4, "takes a move"),
    (START + "refuse 1 aim 2\n", 4, "it is legal"),
    (START + "refuse P9 2 aim 1\n", 4, "refused by P7, not by P9"),
    (START + "expect lives 4\n", 4, "expected `lives 4`, but found `lives 4 4`"),
    (START + "expect turn\n", 4, "found `turn 1`"),
    (START + "expect luck 3\n", 4, "fields bullets, ghosts"),
    (START + "2 aim 1\n", 4, "refused by P7: It is another player's turn."),
    (START + f"1 aim {'9' * 3000}\n", 4, "refused by P7"),
    (START + "#" * 4001 + "\n", 4, "limit of 4000"),
    (START + "x" * 3_000_000, 4, "limit of 4000"),
    (START + "\0\1\2", 4, "not text"),
]


def write(folder, texts):
    paths = [folder / f"{number}.match" for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return paths


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_a_faulty_record_gets_its_line_and_its_cause(tmp_path, runtime):
    answers = replay_files(write(tmp_path, [text for text, _, _ in FAULTY]), runtime)
    for (text, line, cause), answer in zip(FAULTY, answers, strict=True):
        assert (answer["ok"], answer["line"]) == (False, line), text[:80]
        assert cause in answer["error"] and len(answer["error"]) < 200
        assert answer.get("rule") == (
            "P7" if cause.startswith("refused by P7") and "not by" not in cause else None
        )


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_case_spaces_marks_and_line_ends_make_no_difference(tmp_path, runtime):
    clean = START + "refuse P7 2 aim 1 # déjà\n1 aim 2\nexpect phase shot"
    texts = [clean, clean.upper(), clean.replace(" ", " \t\u00a0"), clean.replace("\n", "\r")]
    texts += [clean.replace("\n", "\r\n\r\n").encode(code) for code in ("utf-8-sig", "utf-16", "cp1252")]
    states = [answer["state"] for answer in replay_files(write(tmp_path, texts), runtime)]
    assert states == [states[0]] * len(texts)


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_json_has_a_line_for_each_file_in_order_and_one_failure_stops_no_other(tmp_path, capsys, runtime):
    bad, good = write(tmp_path, [START + "1 play star\n", START])
    files = [str(bad), str(tmp_path / "absent.match"), str(good)]
    assert main(["replay", "--json", "--runtime", runtime, *files]) == 1
    answers = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [answer["file"] for answer in answers] == files
    assert [(answer.get("line"), answer.get("rule")) for answer in answers] == [
        (4, "P16"),
        (1, None),
        (None, None),
    ]
    assert (answers[2]["ok"], answers[2]["state"]["hands"]) == (True, [5, 4])


def test_a_person_reads_file_line_and_cause(tmp_path, capsys):
    good, bad = write(tmp_path, [START, START + "jump\x7f\n"])
    assert main(["replay", str(good)]) == 0
    assert main(["replay", str(bad)]) == 1
    assert capsys.readouterr().out.splitlines() == [
        f"{good}: ok, 1 move, stops in phase turn",
        f"{bad}:4: `jump?` is not a move, a check or a header line of pistol",
    ]


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_the_kept_record_replays_with_the_kept_pack_beside_it(runtime):
    (answer,) = replay_files([SAMPLES / "pistol-record-1.match"], runtime)
    assert (answer["state"]["winners"], answer["state"]["scores"]) == ([2], [0, 6, 3])


def test_a_pack_is_found_by_its_id_or_serves_the_records_that_name_none(tmp_path, capsys):
    named = shutil.copy(SAMPLES / "pistol-record-1.match", tmp_path)
    plain, house = write(tmp_path, [START + "1 play wagon\n", START + "refuse 1 play wagon\n"])
    house.write_text(house.read_text().replace("\n", f"\npack house {default_pack('pistol')['id']}\n", 1))
    files = [str(path) for path in (named, plain, house)]
    assert [answer["ok"] for answer in replay_files(files)] == [False, False, True]
    assert main(["replay", "--pack", str(SAMPLES / "pistol-pack-1.toml"), *files]) == 0


def test_a_damaged_pack_beside_a_record_fails_that_record_at_its_pack_line(tmp_path):
    pack = SAMPLES / "all-effects-896788d6.pack"
    (tmp_path / pack.name).write_bytes(pack.read_bytes().replace(b'"steal"', b'"stale"'))
    (answer,) = replay_files([shutil.copy(SAMPLES / "pistol-record-1.match", tmp_path)])
    assert answer["line"] == 4 and "damaged" in answer["error"]


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_a_record_of_a_hundred_thousand_moves_replays(tmp_path, runtime):
    lap = "table pistol 12\n1 aim 2\ntable bullet blue\ntable pass\ntable pass\n"
    (answer,) = replay_files(write(tmp_path, [START + lap * 20_000]), runtime)
    assert answer["moves"] == 100_001


_WORDS = (
    "table 0 1 2 -1 99 ? - aim play give set lives hand load bullet red meat other expect refuse p7 modes"
)


@given(
    st.booleans(), st.lists(st.lists(st.sampled_from(_WORDS.split()), max_size=5).map(" ".join), max_size=4)
)
def test_any_jumble_of_words_gets_an_answer(started, lines):
    lines = START.splitlines()[: 2 + started] + lines
    answer = record.replay(lines, [default_pack("pistol")])
    assert answer["ok"] or 2 < answer["line"] <= len(lines)
