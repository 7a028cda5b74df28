"""From a blank board to a match played with a tagged deck, by the public commands alone."""

from pathlib import Path

import pytest

from tapref import spreadsheet
from tapref.boards import tag_sheet
from tapref.packs import default_pack
from tapref.sim.virtual.board import VirtualBoard


@pytest.mark.board
def test_a_script_tags_a_whole_deck_and_plays_a_match_that_the_board_then_exports(tapref):
    cards = [card for card, copies in default_pack("pistol")["deck"] for _ in range(copies)]
    stickers = [f"04AA00000000{number:02X}" for number in range(len(cards))]
    steps = ["choose Tag cards", "choose Tag a deck", "choose Pistol", "wait 500"]
    steps += [f"tap {sticker}" for sticker in stickers]
    steps += ["see All done", "press ok", "cut", "choose Pistol", "press ok 2", "wait 2000"]
    steps += [f"tap {stickers[cards.index('bomb')]}", "press ok 300"]
    Path("deck.script").write_text("\n".join(steps))

    with VirtualBoard(Path("state")) as board:
        tapref("flash", on=board)
    tapref("sim", "--script", "deck.script", "--state", "state", "--out", "played")
    with VirtualBoard(Path("state")) as board:
        tapref("cards", "export", "deck.csv", on=board)
        tapref("export", "out", on=board)

    tags = {bytes.fromhex(uid): f"pistol:{card}" for uid, card in zip(stickers, cards, strict=True)}
    assert tag_sheet.read(Path("deck.csv")) == tags
    assert spreadsheet.read(Path("out/results.csv"), ["outcome"])[0]["outcome"] == "finished"
    first = min(Path("out").glob("*.match"))
    assert "play bomb" in first.read_text() and ": ok" in tapref("replay", first)
