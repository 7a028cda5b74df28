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


class Meter:
    """Without a `stopwatch`, which reads real microseconds, it measures nothing and costs nothing."""

    def __init__(self, stopwatch: "Callable[[], int] | None") -> None:
        self.running = stopwatch is not None
        self.spent_us = [0, 0, 0]
        self.calls = 0
        self._stopwatch = stopwatch
        self._account = HOST
        self._since_us = stopwatch() if stopwatch else 0

    def charge(self, account: int) -> int:
        """Charges time to `account` from now on, and returns the account that paid until now."""
        previous = self._account
        if self._stopwatch:
            now_us = self._stopwatch()
            self.spent_us[previous] += (now_us - self._since_us) & _TICKS_MASK
            self._since_us = now_us
            self._account = account
        return previous

    def model(self, function: "_Function") -> "_Function":
        """The same function, with its time charged to the models."""
        stopwatch, spent_us = self._stopwatch, self.spent_us
        if stopwatch is None:
            return function

        # The stopwatch is read first and last, so that little of the metering is the firmware's.
        def metered(*args: "Any", **kwargs: "Any") -> "Any":
            now_us = stopwatch()
            previous = self._account
            spent_us[previous] += (now_us - self._since_us) & _TICKS_MASK
            self._since_us, self._account = now_us, MODELS
            self.calls += 1
            try:
                return function(*args, **kwargs)
            finally:
                self._account = previous
                spent_us[MODELS] -= self._since_us
                self._since_us = stopwatch()
                spent_us[MODELS] = (spent_us[MODELS] + self._since_us) & _TICKS_MASK

        return metered  # type: ignore[return-value]
