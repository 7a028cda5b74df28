import subprocess
from pathlib import Path

import pytest

import referee
from tapref import micropython
from tests.firmware.drivers.rig import PICTURE, Rig

TUNE = "devices.play((440, 100, 0, 50, 880, 30))"


def notes(rig):
    sounds = rig.sounds()
    return [(sound.start_ms - sounds[0].start_ms, sound.hz) for sound in sounds]


def test_tune_keeps_time_while_inputs_go_on():
    with Rig(then=f"if item == 3: {TUNE}") as rig:
        rig.click("ok", 20, 20)
        rig.click("left")
        assert rig.inputs() == ["ok", "left"]
        rig.wait(500)
        assert notes(rig) == [(0, 440), (100, 0), (150, 880), (180, 0)]


def test_volume_has_three_steps_and_mute():
    then = "settings['volume'] += 1; devices.configure(); devices.play((440, 30))"
    with Rig(settings={"volume": -1}, then=then) as rig:
        duties = []
        for _ in range(4):
            rig.click("ok")
            duties.append(max((sound.duty for sound in rig.sounds()), default=0))
        assert 0 == duties[0] < duties[1] < duties[2] < duties[3] == 32768


def test_hush_ends_a_tune():
    with Rig(then=f"{TUNE} if item == 3 else devices.hush()") as rig:
        rig.click("ok", 20, 20)
        rig.click("left", 40, 500)
        assert [hz for _, hz in notes(rig)] == [440, 0]


@pytest.mark.parametrize("timeout", [0, 25, 333])
def test_input_times_out(timeout):
    then = f"""
        start = time.ticks_ms()
        print("input", await devices.input({timeout}), time.ticks_diff(time.ticks_ms(), start))
    """
    with Rig(then=then) as rig:
        rig.click("ok", 40, 500)
        assert rig.inputs() == ["ok", f"None {timeout}"]


@pytest.mark.parametrize("runtime", ["cpython", "micropython"])
@pytest.mark.parametrize("wrap_ms", [450, 520, 1200, 1900])
def test_nothing_notices_the_tick_counter_wrap(runtime, wrap_ms):
    with Rig(runtime, faults=[f"tick-wrap {wrap_ms}"], then=f"if item == 3: {TUNE}") as rig:
        rig.click("ok", 40, 300)
        rig.click("back", 700)
        rig.place("deadbeef")
        rig.wait(1000)
        assert rig.inputs() == ["ok", "menu", "deadbeef"]
        assert [hz for _, hz in notes(rig)] == [440, 0, 880, 0]


def test_watchdog_is_fed_and_resets_a_program_that_hangs():
    with Rig() as rig:
        rig.wait(10_000)
        assert rig.resets() == []
        rig.fault("hang")
        rig.wait(9000)
        assert [reset.cause for reset in rig.resets()] == ["watchdog"]


def test_stop_leaves_time_for_an_upload():
    with Rig(then=f"{TUNE}; devices.stop(); time.sleep(600); print('input done')") as rig:
        rig.click("ok", 40, 601_000)
        assert (rig.inputs(), rig.resets(), rig.sounds()[-1].hz) == (["ok", "done"], [], 0)


@pytest.mark.parametrize("runtime", ["cpython", "micropython"])
def test_error_in_the_background_comes_out_of_input_and_the_devices_go_on(runtime):
    first = """
        devices.play((440, 10, 880))
        try:
            await devices.input()
        except IndexError:
            print("input raised")
            devices.hush()
    """
    with Rig(runtime, first=first) as rig:
        rig.wait(500)
        rig.tap("deadbeef")
        assert rig.inputs() == ["raised", "deadbeef"]


def test_pins_setting_moves_a_wire():
    then = "print('input', devices.pins['ok'], devices.pins['back'])"
    with Rig(wiring={"ok": 14}, settings={"pins": {"ok": 14}}, then=then) as rig:
        rig.click("ok")
        assert rig.inputs() == ["ok", "14 26"]


@pytest.mark.parametrize("pins", [{"ok": 99}, {"buzzer": 35}, {"back": "x"}, 7, [1]])
def test_impossible_settings_give_way_to_the_defaults(pins):
    with Rig(settings={"pins": pins, "volume": 9, "gain": "loud", "offset": -3}) as rig:
        assert "ignoring the pins setting" in rig.serial()
        rig.click("ok")
        rig.tap("deadbeef")
        assert (rig.inputs(), rig.frame()) == (["ok", "deadbeef"], PICTURE)


def test_idling_and_the_button_interrupt_allocate_nothing():
    firmware = Path(referee.ROOT).parent
    script = Path(__file__).with_name("locked_heap.py").read_text()
    run = subprocess.run([micropython.binary(), "-c", script], cwd=firmware, capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("inputs [1, 2, 3, 5] calls True\n", "")
