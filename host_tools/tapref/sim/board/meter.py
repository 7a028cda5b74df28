"""Splits this computer's processor time between the firmware and the models that stand in for hardware."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    _Function = TypeVar("_Function", bound=Callable[..., Any])

FIRMWARE = 0
MODELS = 1
HOST = 2
_TICKS_MASK = (1 << 30) - 1
_ABSENT = object()


class Meter:
    """Without a `stopwatch`, which reads real microseconds, it measures nothing and costs nothing."""

    def __init__(self, stopwatch: "Callable[[], int] | None") -> None:
        self.running = stopwatch is not None
        self.spent_us = [0, 0, 0]
        self.calls = 0
        self.resting = False  # while nobody needs the times, a model's calls are not split off
        # Told of each change of account, with the one that paid until then. Its own time is the models'.
        self.on_change: Callable[[int], object] = int
        self._stopwatch = stopwatch
        self._account = HOST
        self._since_us = self._entered_us = stopwatch() if stopwatch else 0

    def charge(self, account: int) -> int:
        """Charges time to `account` from now on, and returns the account that paid until now."""
        previous = self._account
        if self._stopwatch:
            now_us = self._stopwatch()
            self.spent_us[previous] += (now_us - self._since_us) & _TICKS_MASK
            self.on_change(previous)
            self._since_us = self._stopwatch()
            self._account = account
        return previous

    def model(self, function: "_Function", keywords: bool = False) -> "_Function":
        """The same function, timed as the models'. Without `keywords`, it takes up to four arguments."""
        stopwatch, spent_us = self._stopwatch, self.spent_us
        if stopwatch is None:
            return function

        def enter() -> "Any":
            self._entered_us = stopwatch()
            return skip if self.resting else run

        def skip(a: "Any", b: "Any", c: "Any", d: "Any") -> "Any":
            if b is _ABSENT:
                return function() if a is _ABSENT else function(a)
            return (
                function(a, b)
                if c is _ABSENT
                else function(a, b, c)
                if d is _ABSENT
                else function(a, b, c, d)
            )

        def run(*args: "Any", **kwargs: "Any") -> "Any":
            previous = self._account
            spent_us[previous] += (self._entered_us - self._since_us) & _TICKS_MASK
            self._since_us, self._account = self._entered_us, MODELS
            self.calls += 1
            self.on_change(previous)
            try:
                return function(*[value for value in args if value is not _ABSENT], **kwargs)
            finally:
                self.on_change(MODELS)
                self._account = previous
                spent_us[MODELS] -= self._since_us
                self._since_us = stopwatch()
                spent_us[MODELS] = (spent_us[MODELS] + self._since_us) & _TICKS_MASK

        # A board's call into C allocates nothing. Nor does this before the stopwatch is read, as long as it
        # has no starred argument, and a frame small enough for MicroPython to keep on the stack.
        def metered(a: "Any" = _ABSENT, b: "Any" = _ABSENT, c: "Any" = _ABSENT, d: "Any" = _ABSENT) -> "Any":
            return enter()(a, b, c, d)

        def with_keywords(*args: "Any", **kwargs: "Any") -> "Any":
            enter()
            return run(*args, **kwargs)

        return with_keywords if keywords else metered  # type: ignore[return-value]
