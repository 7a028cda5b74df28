"""Virtual time. It passes on wires, in flash and in waits; the firmware's own work takes none."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

NEVER = 1 << 60
_FREE_LOOKS = 200
_LOOK_US = 100


class Stopped(BaseException):
    """The processor stopped in mid-instruction. The firmware unwinds, and can touch nothing on the way."""


class Clock:
    def __init__(self) -> None:
        self.now_us = 0
        self.stopped = False
        self.next_us = NEVER
        self._alarms: list[tuple[int, Callable[[], None]]] = []
        self._looked_us = -1
        self._looks = 0

    def at(self, when_us: int, action: "Callable[[], None]") -> None:
        """Calls `action` when that time comes, inside whatever the firmware is waiting for."""
        index = len(self._alarms)
        while index and self._alarms[index - 1][0] > when_us:
            index -= 1
        self._alarms.insert(index, (when_us, action))
        self._aim()

    def cancel(self, action: "Callable[[], None]") -> None:
        self._alarms = [alarm for alarm in self._alarms if alarm[1] is not action]
        self._aim()

    def advance(self, us: int) -> None:
        end_us = self.now_us + us
        while end_us >= self.next_us:
            if self.stopped:
                raise Stopped
            when_us, action = self._alarms.pop(0)
            self.now_us = max(self.now_us, when_us)
            self._aim()
            action()
        self.now_us = end_us

    def look(self) -> None:
        """Lets time pass for a loop that only watches the clock or a pin, and so would never end."""
        if self.now_us != self._looked_us:
            self._looks = 0
        self._looks += 1
        self.advance(_LOOK_US if self._looks > _FREE_LOOKS else 0)
        self._looked_us = self.now_us

    def stop(self) -> None:
        """Stops the processor: this call raises, and so does every wait until `start`."""
        self.stopped = True
        self._aim()
        raise Stopped

    def start(self) -> None:
        self.stopped = False
        self._aim()

    def _aim(self) -> None:
        if self.stopped:
            self.next_us = -1
        else:
            self.next_us = self._alarms[0][0] if self._alarms else NEVER
