"""A passive buzzer on PWM. A tune is (hz, ms, hz, ms, ...), where 0 Hz is a rest."""

from time import ticks_add, ticks_diff, ticks_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from _mpy_shed.time_mp import _TicksMs as Ticks
    from machine import PWM

# A square wave is loudest; each step down is about 12 dB less in the fundamental.
_DUTIES = (0, 1300, 5300, 32768)


class Buzzer:
    def __init__(self, pwm: "PWM") -> None:
        self.tune: Sequence[int] = ()
        self._pwm = pwm
        self._duty = self._next = 0
        self._ends_at = ticks_ms()

    def play(self, tune: "Sequence[int]", volume: int) -> None:
        """Start `tune` in place of any other. A muted one keeps its time, so mute changes nothing else."""
        self.tune = tune
        self._duty = _DUTIES[volume]
        self._next = 0
        self._ends_at = ticks_ms()
        self.step(self._ends_at)

    def step(self, now: "Ticks") -> int:
        """Start the next note if it is due. Returns the milliseconds until the one after."""
        left = ticks_diff(self._ends_at, now)
        if left > 0:
            return left
        if self._next >= len(self.tune):
            self._pwm.duty_u16(0)
            self.tune = ()
            return 1000
        hz = self.tune[self._next]
        left = self.tune[self._next + 1]
        self._next += 2
        self._ends_at = ticks_add(now, left)
        if hz:
            self._pwm.freq(hz)
        self._pwm.duty_u16(self._duty if hz else 0)
        return left
