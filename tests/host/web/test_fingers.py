import pytest

from tapref.errors import TaprefError
from tapref.sim.board.rc522 import LIFT_MS, TAP_MS
from tapref.sim.web.fingers import Fingers


class Pins:
    """Notes when each edge reaches the board."""

    def __init__(self):
        self.ms, self.edges = 0, []

    def wait(self, ms):
        self.ms += ms

    def button(self, name, down):
        self.edges.append((self.ms, name, down))

    def place(self, uid):
        self.edges.append((self.ms, uid, True))

    def remove(self, uid):
        self.edges.append((self.ms, uid, False))


@pytest.fixture
def pins():
    return Pins()


@pytest.fixture
def fingers(pins):
    return Fingers(pins, lambda: None)


def test_instant_clicks_become_whole_presses_in_order(pins, fingers):
    for down in (True, False, True, False):
        fingers.button("ok", down)
    for _ in range(10):
        fingers.pass_time(33)
    assert pins.edges == [(0, "ok", True), (40, "ok", False), (80, "ok", True), (120, "ok", False)]
    assert pins.ms == 330


def test_a_hold_lasts_as_long_as_the_finger(pins, fingers):
    fingers.button("back", True)
    fingers.pass_time(900)
    assert fingers.down == ["back"]
    fingers.button("back", False)
    fingers.pass_time(0)
    assert pins.edges[-1] == (900, "back", False)


def test_two_taps_of_one_card_have_a_real_lift_between_them(pins, fingers):
    fingers.tap("A")
    fingers.tap("A")
    fingers.pass_time(2000)
    assert [ms for ms, _, _ in pins.edges] == [0, TAP_MS, TAP_MS + LIFT_MS, 2 * TAP_MS + LIFT_MS]
    assert fingers.field == []


def test_a_card_left_on_the_reader_stays_until_it_is_tapped_again(pins, fingers):
    fingers.place("A")
    fingers.pass_time(5000)
    assert fingers.field == ["A"]
    fingers.tap("A")
    fingers.pass_time(5000)
    assert [on for _, _, on in pins.edges] == [True, False, True, False]


def test_a_flood_is_refused_but_never_leaves_a_button_down(fingers):
    fingers.button("ok", True)
    with pytest.raises(TaprefError, match="busy"):
        for _ in range(1000):
            fingers.tap("A")
    fingers.button("ok", False)
    fingers.pass_time(100_000)
    assert fingers.down == []
