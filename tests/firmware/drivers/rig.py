"""The real drivers on the simulated board, under a program that only reports its inputs."""

import textwrap

from tapref.sim.device import Device

PICTURE = bytes((index * 37 + index // 128) % 255 + 1 for index in range(1024))
NAMES = (None, "left", "right", "ok", "back", "menu", "crowded", "redraw")

# Past the boot, and a little before the drivers' second look at the panel.
_STARTED_MS = 600

_PROGRAM = """
import asyncio, time
from referee.devices import Devices

settings = {settings!r}

async def main():
    devices = Devices(settings)
    devices.start()
    devices.frame[:] = {picture!r}
    devices.show()
{first}
    while True:
        item = await devices.input()
        if item == 7:
            print("input", "reader=%d,panel=%d" % (devices.reader_ok, devices.panel_ok))
        else:
            print("input", {names!r}[item] if isinstance(item, int) else item.hex())
{then}

asyncio.run(main())
"""


class Rig(Device):
    """`first` is code that runs once, and `then` after each input, which it knows as `item`."""

    def __init__(self, runtime="cpython", *, first="", then="", settings=None, faults=(), **options):
        source = _PROGRAM.format(
            settings=settings or {},
            picture=PICTURE,
            names=NAMES,
            first=textwrap.indent(textwrap.dedent(first), " " * 4),
            then=textwrap.indent(textwrap.dedent(then), " " * 8),
        )
        super().__init__(runtime, main=source, **options)
        for fault in faults:
            self.fault(*fault.split())
        self.wait(_STARTED_MS)

    def inputs(self):
        """What the program has been given since the last call."""
        return [line[6:].strip() for line in self.serial().splitlines() if line.startswith("input ")]

    def click(self, button, down_ms=40, up_ms=40):
        self.button(button, True)
        self.wait(down_ms)
        self.button(button, False)
        self.wait(up_ms)

    def spent(self, count, action):
        before = self.counts()[count]
        action()
        return self.counts()[count] - before
