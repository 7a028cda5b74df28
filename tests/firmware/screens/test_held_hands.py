"""People with no cards, whose hands the device holds."""

import pytest

from tapref.packs import default_pack
from tests.firmware.screens.rig import Table

TWO = "1 enter son; 2 enter daughter;"


@pytest.fixture
def box():
    with Table() as table:
        yield table


def test_two_visitors_finish_molars_with_ok_alone_though_their_hands_fill_with_specials(box):
    box.begin("molars", 2, held=[1, 2], goal=6, teeth=[20] * 7).play_to_the_end(most=300)
    attacks = [move.split() for move in box.moves() if " attack " in move]
    assert {len(attack) for attack in attacks} == {3, 4}


def test_the_best_card_is_not_named_before_other_people(box):
    box.begin("molars", 2, TWO, held=[1, 2], first=1).see("Best card")
    match = box.match()
    most = max(sum(match.state.card_blows(card, "son", "daughter")) for card in match.dealer.hand(1))
    box.press("ok")
    assert box.match().state.blows == most


@pytest.mark.parametrize("game", ["pistol", "molars"])
def test_a_table_with_no_real_cards_is_not_offered_another_card(box, game):
    box.begin(game, 2, TWO * (game == "molars"), held=[1, 2], first=1)
    with pytest.raises(Exception, match="no item contains"):
        box.choose("Another card")


def test_a_visitor_can_read_what_their_card_does_before_playing_it(box):
    box.begin("pistol", 2, "table load 2; table set 1 hand 1", bots=[2], held=[1])
    match = box.match()
    (card,) = match.dealer.hand(1)
    pack = default_pack("pistol")
    for choice in ("object", "What cards do", pack["names"]["en"][card]):
        box.choose(choice)
    box.see(pack["help"]["en"][card][:30])


def test_undoing_a_draw_from_the_devices_deck_needs_agreement(box):
    box.begin("molars", 2, TWO, held=[1, 2], first=1).press("ok")
    box.press("back")
    box.see("We all agree")
