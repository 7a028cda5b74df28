"""Nobody races the device, and nobody is asked for an OK that they have no use for."""

import pytest

from tests.firmware.screens.rig import Table, example_pack, uid

LOADED = "table load 2;"
FOUGHT = "1 enter son; 2 enter daughter; 1 attack 2 blows 1; table roll 0 0 0;"


@pytest.fixture
def box():
    with Table() as table:
        yield table


def test_a_bot_leaves_the_loads_counts_on_screen_until_ok(box):
    box.begin("pistol", 2, bots=[2], first=2).wait(30_000)
    box.see("red,")
    assert len(box.moves()) == 1
    box.choose("Go on")
    assert box.moves()[1].startswith("2 ")


def test_bots_alone_never_wait(box):
    box.begin("pistol", 2, bots=[1, 2]).wait(300_000)
    box.see("wins")


def test_a_bot_waits_after_an_object_that_a_person_could_cancel():
    pack = example_pack("pistol")
    with Table(packs=[pack]) as box:
        box.begin("pistol", 2, LOADED + "2 play golden", pack=pack["name"], bots=[2], first=2).wait(30_000)
        box.card("pistol:judge")
        assert box.moves()[1:3] == ["2 play golden", "1 play judge"]


def test_a_hurt_fighter_can_be_swapped_before_a_bot_attacks(box):
    box.begin("molars", 2, FOUGHT + "table roll 2", bots=[2], first=1).wait(30_000)
    box.card("molars:father.f1")
    assert box.moves()[5] == "1 play swap father"


def test_a_bot_does_not_wait_for_a_fighter_who_lost_nothing(box):
    box.begin("molars", 2, FOUGHT + "table roll 0", bots=[2], first=1)
    assert box.moves()[5].startswith("2 ")


def test_a_lone_visitor_is_asked_to_fire_only_if_their_hand_could_react(box):
    waited = {}
    while len(waited) < 2:
        box.begin("pistol", 2, LOADED + "table set 1 hand 1; table set 2 hand 0", bots=[2], held=[1])
        (card,) = box.match().dealer.hand(1)
        box.choose("Shoot Bot")
        waited[card == "golden"] = "Fire" in box.shown()
        assert waited[card == "golden"] == (card == "golden")


def test_a_lanterns_bullet_can_be_looked_at_until_it_is_turned(box):
    box.begin("pistol", 2).card("pistol:lantern")
    box.tap(uid("pistol:golden"))
    box.press("ok")
    box.choose("Look again")
    box.see("all but Player 1")
    box.button("ok", True)
    box.see(box.match().dealer.peek())
    box.button("ok", False)
    box.press("ok")
    box.choose("Shoot")
    box.choose("Fire")
    with pytest.raises(Exception, match="no item contains"):
        box.choose("Look again")


def test_the_standings_can_be_left_in_a_roulette_with_real_bullets(box):
    tied = LOADED + "table set 2 lives 0;" + LOADED + "table set 1 lives 0; table bullet blue"
    box.begin("pistol", 2, tied, modes=["rounds"], rounds=2, throws=False).press("ok")
    box.see("Standings")
    box.press("back")
    box.see("Roulette")
