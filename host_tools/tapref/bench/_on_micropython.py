# mypy: disable-error-code="attr-defined, import-not-found, name-defined"
"""Runs on the unix port, after board_time.py: the simulated board, with more in each of its marks."""

import gc
import time

import uctypes
from board.board import Board
from board.meter import FIRMWARE, Meter
from board.session import Session
from board.unix import simulate

_mark, _counts, _run = Board.mark, Board.counts, Session.run
_more = {"slowdown": 0, "metering_ns": 0}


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
    # Each allocation searches the heap from its first gap. Those among the models are not the firmware's.
    gc.collect()
    end = uctypes.addressof(bytearray(20_000))
    filling: tuple[object, ...] = (None,)
    while id(filling) < end:
        filling = (filling,)
    _run(session)


def _calibrated_mark(board: Board, kind: str) -> None:
    # A shared computer's speed changes from one second to the next, so each span has its own factor.
    if kind == "input" or kind == "boot":
        _more["slowdown"] = round(slowdown(20))  # noqa: F821
    _mark(board, kind)


def _more_counts(board: Board) -> "dict[str, int]":
    counts: dict[str, int] = _counts(board)
    counts.update(_more)
    counts["process_us"] = int(time.clock() * 1e6)
    counts["model_calls"] = board.meter.calls
    return counts


Board.mark, Board.counts, Session.run = _calibrated_mark, _more_counts, _run_beside_the_models
simulate()
