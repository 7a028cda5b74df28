# mypy: disable-error-code="attr-defined, import-not-found, name-defined"
"""Runs on the unix port, after board_time.py: the simulated board, with more in each of its marks."""

import gc
import sys
import time

import micropython
import uctypes
from board.board import Board
from board.meter import FIRMWARE, Meter
from board.modules import Module
from board.session import Session
from board.unix import Interpreter, simulate

_mark, _counts, _run, _install = Board.mark, Board.counts, Session.run, Interpreter.install
_more = {"slowdown": 0, "metering_ns": 0, "collections_us": 0}
_FREE_BYTES = 65_000  # on a board in mid-match: with no threshold, it collects when they are used up


class _Collector:
    """Stands in for `gc`: collects when a board would, which is by the firmware's allocations alone."""

    def __init__(self) -> None:
        self.allocated = self._total = self._limit = self._models_us = 0

    def start(self, meter: Meter) -> None:
        """At a boot, when the heap holds only the models."""
        self._models_us = min([_collection_us() for _ in range(5)])
        self._meter = meter
        self.threshold(-1)
        meter.on_change = self.count
        sys.modules["gc"] = Module(collect=meter.model(self.collect), threshold=self.threshold)

    def threshold(self, size: int) -> None:
        # Objects are twice the size here, but are counted before they are rounded up to whole blocks.
        self._limit = (size if size > 0 else _FREE_BYTES) * 3 // 2
        # A threshold counts even what is freed at once, as a large function's frame is.
        self._measure = micropython.mem_total if size > 0 else micropython.mem_current
        self._total = self._measure()

    def collect(self) -> None:
        self.allocated = 0
        if self._meter.resting:
            gc.collect()
            return
        _more["collections_us"] += max(_collection_us() - self._models_us, 0)

    def count(self, account: int) -> None:
        total = self._measure()
        if account == FIRMWARE:
            self.allocated += total - self._total
            if self.allocated > self._limit:
                self.collect()
        self._total = total


def _collection_us() -> int:
    gc.collect()  # Sweeping away the models' garbage is not the firmware's work.
    start = time.ticks_us()
    gc.collect()
    return int(time.ticks_diff(time.ticks_us(), start))


def _metering_ns(calls: int = 200) -> int:
    """What a call to a model costs the firmware's account, beyond the call into C that a board would make."""
    costs = []
    for metered in (False, True):
        meter = Meter(time.ticks_us)
        call = meter.model(max) if metered else max
        meter.charge(FIRMWARE)
        for _ in range(calls):
            call(1, 2)
        meter.charge(FIRMWARE)
        costs.append(meter.spent_us[FIRMWARE])
    return int(costs[1] - costs[0]) * 1000 // calls


def _run_beside_the_models(session: Session) -> None:
    _more["metering_ns"] = sorted([_metering_ns() for _ in range(21)])[5]
    # A board's memory is all there at once, where a process is given each page at its first use.
    gc.collect()
    bytearray(gc.mem_free() // 2)
    # Each allocation searches the heap from its first gap. Those among the models are not the firmware's.
    gc.collect()
    end = uctypes.addressof(bytearray(20_000))
    filling: tuple[object, ...] = (None,)
    while id(filling) < end:
        filling = (filling,)
    _run(session)


def _install_with_collector(interpreter: Interpreter) -> None:
    _install(interpreter)
    _collector.start(interpreter.board.meter)


def _calibrated_mark(board: Board, kind: str) -> None:
    if kind == "idle" and _drawn:
        board.meter.resting = True  # Only the way to an input's first frame is timed.
    elif kind == "pixels":
        _drawn.append(kind)
    elif kind == "input" or kind == "boot":
        board.meter.resting = False
        _drawn.clear()
        # A shared computer's speed changes from one second to the next, so each span has its own factor.
        _more["slowdown"] = round(slowdown(20))  # noqa: F821
        gc.collect()  # An idle board makes no garbage, and the models do.
        _collector.allocated = 0
    _mark(board, kind)


def _more_counts(board: Board) -> "dict[str, int]":
    counts: dict[str, int] = _counts(board)
    counts.update(_more)
    counts["process_us"] = int(time.clock() * 1e6)
    counts["model_calls"] = board.meter.calls
    return counts


_collector = _Collector()
_drawn: "list[str]" = []
Board.mark, Board.counts, Session.run = _calibrated_mark, _more_counts, _run_beside_the_models
Interpreter.install = _install_with_collector
simulate()
