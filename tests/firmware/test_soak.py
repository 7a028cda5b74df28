"""Match after match on real MicroPython, under its heap cap, with no restart."""

from statistics import mean

import pytest

from tests.firmware.screens.rig import Table

WARM_UP = 4  # matches, after which every name that these screens use is interned
SLACK_BYTES = 1500  # The collector keeps whatever a stale word points at, so weighings vary by some 2 kB.


def play_one(box, number):
    box.choose(("Pistol", "Molars")[number % 2])
    box.press("ok", 8)
    box.press("back")
    box.press("ok")  # an undo
    box.menu("Log")
    box.press("back", 2)
    box.play_to_the_end()
    box.choose("Home")
    box.settle()


@pytest.mark.parametrize("matches", [16, pytest.param(200, marks=pytest.mark.soak)])
def test_the_live_heap_does_not_grow_from_match_to_match_nor_as_the_ticks_wrap(matches):
    settings = {"setup.molars": {"goal": 3, "kinds": [0, 2] + [0] * 6}, "setup.pistol": {"players": 3}}
    with Table("micropython", settings=settings) as box:
        box.fault("tick-wrap", 30_000 * matches)
        box.settle()
        start_us, boots = box.counts()["now_us"], box.counts()["boots"]
        heaps, runs = [], []
        for number in range(matches):
            play_one(box, number)
            heaps.append(box.heap())
            runs.append(box.longest_run())
        played_ms = (box.counts()["now_us"] - start_us) // 1000
        assert played_ms > 30_000 * matches and box.counts()["boots"] == boots
        with box.snapshot() as flash:
            results = flash.module("referee.storage.history").results(flash.store(), limit=matches)
    quarter = matches // 4
    first, last = mean(heaps[WARM_UP : WARM_UP + quarter]), mean(heaps[-quarter:])
    print(
        f"{played_ms / 3.6e6:.1f} hours: live heap {first:,.0f} then {last:,.0f}, longest run {min(runs):,}"
    )
    assert [result["finished"] for result in results] == [True] * matches
    assert last <= first + SLACK_BYTES
