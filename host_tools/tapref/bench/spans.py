"""Cuts a timed session into spans, each from an input or a boot to the last pixel of a frame."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from tapref.sim.monitor import Mark

_PROCESS_TICK_US = 1000  # some systems count a process's time no more finely


@dataclass(frozen=True)
class Span:
    """Estimated milliseconds on a board."""

    processor: float
    wires: float
    flash: float
    waits: float

    def __add__(self, other: "Span") -> "Span":
        return Span(*(a + b for a, b in zip(vars(self).values(), vars(other).values(), strict=True)))

    def total(self) -> float:
        return self.processor + self.wires + self.flash + self.waits


@dataclass(frozen=True)
class Response:
    """All that one input or boot led to, up to the next."""

    purpose: str
    first: Span  # to the end of the first frame
    saved: bool  # whether flash was written before the first frame
    still_bytes: int  # I2C bytes of the frame that stays


def responses(passes: Sequence[Sequence[Mark]], purposes: Sequence[str]) -> Iterator[Response]:
    """`purposes` has one word for each input mark. A "release" belongs with the press before it."""
    marks, words = passes[0], iter(purposes)
    starts = [
        (at, "boot" if mark.kind == "boot" else next(words))
        for at, mark in enumerate(marks)
        if mark.kind in ("boot", "input")
    ]
    starts = [start for start in starts if start[1] != "release"]
    for (start, purpose), (stop, _) in zip(starts, [*starts[1:], (len(marks), "")], strict=True):
        frames = list(_frames(marks, start, stop))
        if frames:
            first_end, (before_last, last_end) = frames[0][1], frames[-1]
            yield Response(
                purpose,
                _span(passes, start, first_end),
                _grew(marks, "flash_writes", start, first_end) > 0,
                _grew(marks, "i2c_bytes", before_last, last_end),
            )


def percentile_95(spans: Sequence[Span]) -> Span:
    return sorted(spans, key=Span.total)[math.ceil(0.95 * len(spans)) - 1]


def _frames(marks: Sequence[Mark], start: int, stop: int) -> Iterator[tuple[int, int]]:
    """For each run of pixel writes with no sleep in it: the last mark before it, and its own last."""
    before, last = start, 0
    for at in range(start + 1, stop + 1):
        if at == stop or marks[at].kind == "idle":
            if last:
                yield before, last
            before, last = at, 0
        elif marks[at].kind == "pixels":
            last = at


def _grew(marks: Sequence[Mark], key: str, start: int, stop: int) -> int:
    return marks[stop].counts[key] - marks[start].counts[key]


def _span(passes: Sequence[Sequence[Mark]], start: int, stop: int) -> Span:
    # Each pass is scaled by the computer's speed at that moment, which on a shared one can halve.
    processor = median(
        _processor_us(marks, start, stop) * marks[start].counts["slowdown"] for marks in passes
    )
    wires = _grew(passes[0], "spi_us", start, stop) + _grew(passes[0], "i2c_us", start, stop)
    flash = _grew(passes[0], "flash_us", start, stop)
    waits = _grew(passes[0], "now_us", start, stop) - wires - flash
    return Span(processor / 1000, wires / 1000, flash / 1000, waits / 1000)


def _processor_us(marks: Sequence[Mark], start: int, stop: int) -> float:
    # The process's own clock is too slow to read at each of the models' calls, so the wall's splits the time.
    # No more counts than the process used: the rest was given to others.
    metering_us = _grew(marks, "model_calls", start, stop) * marks[start].counts["metering_ns"] / 1000
    used_us = _grew(marks, "process_us", start, stop) + _PROCESS_TICK_US
    own_us = _grew(marks, "firmware_cpu_us", start, stop) + _grew(marks, "collections_us", start, stop)
    return min(own_us - metering_us, used_us)
