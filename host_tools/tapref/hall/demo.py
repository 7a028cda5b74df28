"""Simulated stations that run the real firmware, with made-up visitors at their buttons."""

import queue
import random
import threading
import time
from collections.abc import Iterator

from tapref.errors import TaprefError
from tapref.hall.lines import Line
from tapref.hall.source import Inbox
from tapref.sim import ocr
from tapref.sim.device import Device

_STEP_MS = 250
# Each table has been open for a while when the hall starts, and catches up this much at a time.
_HEAD_START_MS = 420_000
_CATCH_UP_MS = 5000
_PATIENCE_S = 25
_MOST_PRESSES = 400

# What a visitor does yields the milliseconds until they do the next thing.
_Pauses = Iterator[int]


class _Table:
    def __init__(self, number: int, inbox: Inbox) -> None:
        self._dice = random.Random()
        station = {"id": f"demo-{number}", "name": f"Table {number}", "patience": _PATIENCE_S}
        self.device = Device(seed=self._dice.getrandbits(48), settings={"station": station})
        self._typed: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.line = Line(inbox, self._typed.put)
        self._visits = self._day()
        self._acts_at_ms = 0
        self._opened = time.monotonic() - self._dice.uniform(0.3, 1) * _HEAD_START_MS / 1000

    def step(self) -> None:
        device = self.device
        until_ms = min(int((time.monotonic() - self._opened) * 1000), device.now_ms + _CATCH_UP_MS)
        while not self._typed.empty():
            device.type(self._typed.get().decode())
        while device.now_ms < until_ms:
            if self._acts_at_ms <= device.now_ms:
                self._acts_at_ms = next(self._visits) + device.now_ms
            device.wait(min(self._acts_at_ms, until_ms) - device.now_ms)
        self.line.feed(device.serial().encode())
        device.sounds()

    def _day(self) -> _Pauses:
        dice = self._dice
        while True:
            yield dice.randint(5_000, 110_000)
            luck = dice.random()
            if luck < 0.08:
                self.device.fault("reader-missing")
                yield dice.randint(40_000, 90_000)
                self.device.fault("reader-ok")
            else:
                yield from self._call() if luck < 0.22 else self._play(leaves=luck > 0.8)
            yield (_PATIENCE_S + 25) * 1000  # the station clears itself

    def _press(self, *buttons: str) -> _Pauses:
        for button in buttons:
            self.device.button(button, True)
            yield 80
            self.device.button(button, False)
            yield self._dice.randint(900, 6000)

    def _call(self) -> _Pauses:
        yield from self._press("ok", "left", "ok")
        yield self._dice.randint(30_000, 80_000)
        yield from self._press("back")

    def _play(self, leaves: bool) -> _Pauses:
        dice = self._dice
        yield from self._press("ok")
        for _question in range(4):
            yield from self._press(*["right"] * dice.randint(0, 1), "ok")
        for _ in range(dice.randint(5, 25) if leaves else _MOST_PRESSES):
            if any(ocr.shows(self.device.frame(), word) for word in ("Rematch", "Revanche")):
                yield from self._press("right", "ok")
                return
            yield from self._press("ok")


class Demo:
    def __init__(self, count: int) -> None:
        self._count = count
        self._stopping = threading.Event()

    def start(self, inbox: Inbox) -> None:
        self._thread = threading.Thread(target=self._run, args=(inbox,), name="tapref demo", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _run(self, inbox: Inbox) -> None:
        inbox.tell("demo", "running")
        tables: list[_Table] = []
        try:
            while not self._stopping.wait(_STEP_MS / 1000):
                if len(tables) < self._count:
                    tables += [_Table(number + 1, inbox) for number in range(self._count)[len(tables) :][:8]]
                for table in tables:
                    if not self._stopping.is_set():
                        _step(table)
        finally:
            for table in tables:
                table.device.close()


def _step(table: _Table) -> None:
    try:
        table.step()
    except TaprefError as error:  # The firmware crashed. It starts again, as it would on a table.
        print(f"tapref: a simulated station failed: {error}", flush=True)
