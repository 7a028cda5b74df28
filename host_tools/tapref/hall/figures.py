"""The numbers behind the charts, by local day and game, kept up one result at a time."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from typing import Any

DAYS = 7
LONGEST_MINUTES = 15
# Every time zone is a whole number of these from UTC.
_QUARTER_S = 900


@dataclass
class _Tally:
    finished: int = 0
    abandoned: int = 0
    #: The time that the finished matches took.
    seconds: int = 0
    hours: list[int] = field(default_factory=lambda: [0] * 24)
    #: Finished matches by their whole minutes. The last has all the longer ones too.
    lengths: list[int] = field(default_factory=lambda: [0] * (LONGEST_MINUTES + 1))


@lru_cache(maxsize=1024)
def _day_and_hour(quarter: int) -> tuple[str, int]:
    moment = datetime.fromtimestamp(quarter * _QUARTER_S)
    return moment.date().isoformat(), moment.hour


def day_of(time: float) -> str:
    return _day_and_hour(int(time) // _QUARTER_S)[0]


class Figures:
    def __init__(self) -> None:
        self._tallies: dict[tuple[str, str], _Tally] = {}

    def add(self, ended: int, game: str, finished: int, seconds: int) -> None:
        day, hour = _day_and_hour(ended // _QUARTER_S)
        tally = self._tallies.get((day, game)) or self._tallies.setdefault((day, game), _Tally())
        tally.hours[hour] += 1
        if finished:
            tally.finished += 1
            tally.seconds += seconds
            tally.lengths[min(seconds // 60, LONGEST_MINUTES)] += 1
        else:
            tally.abandoned += 1

    def view(self) -> dict[str, dict[str, Any]]:
        days: dict[str, dict[str, Any]] = {}
        for (day, game), tally in sorted(self._tallies.items()):
            days.setdefault(day, {})[game] = vars(tally)
        return dict(list(days.items())[-DAYS:])
