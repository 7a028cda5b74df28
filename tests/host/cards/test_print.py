import re
from collections import Counter

import pytest

from tapref.cards.sheets import Order, render
from tapref.cli import main
from tapref.packs import default_pack, default_path


def page_sizes(pdf):
    boxes = re.findall(rb"/MediaBox \[ 0 0 ([\d.]+) ([\d.]+) \]", pdf)
    return [(round(float(width)), round(float(height))) for width, height in boxes]


def test_the_whole_box_has_every_copy_of_every_card():
    cards = Order([default_pack("pistol"), default_pack("molars")]).cards()
    kinds = {
        "object": 48,
        "bullet": 16,
        "combat": 28,
        "special": 28,
        "character": 35,
        "seat": 8,
        "control": 3,
    }
    assert Counter(card.kind for card in cards) == kinds


@pytest.mark.parametrize(
    ("paper", "language", "size"), [("A4", "en", (595, 842)), ("letter", "fr", (612, 792))]
)
def test_a_deck_and_its_guide_come_nine_cards_to_a_page(tmp_path, capsys, paper, language, size):
    out = tmp_path / "new" / "deck.pdf"
    words = ["pistol", "guide", "--paper", paper, "--language", language, "--out", str(out)]
    assert main(["cards", "print", *words]) == 0
    assert page_sizes(out.read_bytes()) == [size] * 9
    assert "64 cards, 9 pages" in capsys.readouterr().out


def test_backs_follow_each_sheet_and_the_guide_keeps_a_sheet_to_itself():
    assert render(Order([], backs=True))[1] == 2 + 2 * 2


def test_the_same_order_gives_the_same_file():
    assert render(Order([], guide=False)) == render(Order([], guide=False))


def test_an_owners_pack_replaces_the_default(tmp_path, capsys):
    pack = tmp_path / "mine.toml"
    pack.write_text(default_path("pistol").read_text("utf-8").replace("copies = 10", "copies = 1"), "utf-8")
    assert main(["cards", "print", "pistol", "--pack", str(pack), "--out", str(tmp_path / "mine.pdf")]) == 0
    assert "55 cards" in capsys.readouterr().out


def test_a_mistyped_part_or_file_name_writes_nothing(tmp_path, capsys):
    assert main(["cards", "print", "pistl", "--out", str(tmp_path / "a.pdf")]) == 1
    assert "pistl is neither a file nor one of: pistol, molars" in capsys.readouterr().err
    assert main(["cards", "print", "--out", str(tmp_path / "mine.toml")]) == 1
    assert not list(tmp_path.iterdir())
