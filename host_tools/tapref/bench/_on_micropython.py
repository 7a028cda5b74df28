# mypy: disable-error-code="attr-defined, import-not-found, name-defined"
"""Runs on the unix port, after board_time.py: the simulated board, with more in each of its marks."""

import time

from board.board import Board
from board.unix import simulate

_mark = Board.mark
_counts = Board.counts
_slowdown = [0]


def _calibrated_mark(board: Board, kind: str) -> None:
    # A shared computer's speed changes from one second to the next, so each span has its own factor.
    if kind == "input" or kind == "boot":
        _slowdown[0] = round(slowdown(20))  # noqa: F821
    _mark(board, kind)


def _more_counts(board: Board) -> "dict[str, int]":
    counts: dict[str, int] = _counts(board)
    counts["process_us"] = int(time.clock() * 1e6)
    counts["slowdown"] = _slowdown[0]
    return counts


Board.mark, Board.counts = _calibrated_mark, _more_counts
simulate()
