"""The board's /main.py."""

import pytest

from tapref.sim.device import Device
from tapref.sim.hardware import RUNTIMES

APPS = {f"/{slot}/referee/app.py": f"def main(): print('slot {slot}')".encode() for slot in "ab"} | {
    f"/{slot}/referee/{name}": source
    for slot in "ab"
    for name, source in {"__init__.py": b"", "board.py": b"PINS = {'back': 26}"}.items()
}


@pytest.mark.parametrize("runtime", RUNTIMES)
@pytest.mark.parametrize(("named", "started"), [(b"a", "a"), (b"b\n", "b"), (b"", "a"), (None, "a")])
def test_the_named_slot_starts(runtime, named, started):
    with Device(runtime, data=APPS) as device:
        with device.unplugged() as flash:
            flash.remove("/slot") if named is None else flash.write("/slot", named)
        device.wait(1000)
        assert device.serial() == f"slot {started}\n"


def test_back_held_at_boot_skips_the_referee():
    with Device(data=APPS) as device:
        device.button("back", True)
        device.wait(1500)
        device.button("back", False)
        device.wait(10_000)
        assert device.serial().splitlines()[-1].startswith("tapref: skipped")


def test_a_stuck_back_button_does_not_keep_the_referee_from_starting():
    with Device(data=APPS) as device:
        device.fault("stuck", "back")
        device.wait(6000)
        assert device.serial().endswith("slot a\n")
