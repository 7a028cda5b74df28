"""Runs a board in virtual time for a host: boots it, restarts it, and stops the world to take orders.

The host sends a list of orders, each `[name, *arguments]`, and gets the event `done` after the last. They
are carried out inside whichever wait the firmware is in, so that no firmware runs between two of them.
"""

from . import faults
from .clock import NEVER, Stopped
from .meter import FIRMWARE, HOST, MODELS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Protocol

    from .board import Board

    class Interpreter(Protocol):
        def run_main(self) -> None: ...

        def forget(self) -> None: ...

        def heap(self) -> int: ...

        def longest_run(self) -> int: ...


BOOT_US = 300_000  # the ROM, the bootloader and MicroPython, before main.py
_BEAT_US = 1_000_000
_ABOUT_THE_HEAP = ("heap", "longest_run")


class Session:
    def __init__(self, board: "Board", interpreter: "Interpreter", receive: "Callable[[], Any]") -> None:
        self._board = board
        self._clock = board.clock
        self._interpreter = interpreter
        self._receive = receive
        self._orders: list[list[Any]] = []
        self._answer: Any = None
        self._owed = False
        self._unplugged = True
        self._closed = False
        self._booted_us = 0
        self._settled = False

    def run(self) -> None:
        """Returns when the host closes the session."""
        self._beat()
        while not self._closed:
            if self._unplugged:
                self._obey()
                self._unplugged = False
            if not self._closed:
                self._live()

    def _live(self) -> None:
        """From one reset to the next."""
        board, clock = self._board, self._clock
        clock.start()
        board.tell("start")
        self._settled = False
        try:
            self._booted_us = clock.now_us + BOOT_US
            clock.advance(BOOT_US)
            board.start()
            self._run_firmware()
            board.sleep(NEVER)  # at the prompt, where only the watchdog or the host does anything
        except Stopped:
            pass
        board.meter.charge(MODELS)
        self._interpreter.forget()
        board.clear()

    def _run_firmware(self) -> None:
        board = self._board
        try:
            board.meter.charge(FIRMWARE)
            self._interpreter.run_main()
        except SystemExit:
            board.reset("soft")
        except KeyboardInterrupt:
            # The host saw no time pass for too long: a loop that never waits. Let the watchdog have it.
            board.tell("busy", board.watchdog_ms)
        except Exception as error:
            board.report(error)
        board.meter.charge(MODELS)

    def _beat(self) -> None:
        self._board.tell("beat")
        self._clock.at(self._clock.now_us + _BEAT_US, self._beat)

    def _pause(self) -> None:
        account = self._board.meter.charge(HOST)
        try:
            self._obey()
        except MemoryError:
            # The order is lost, and the host would wait for its answer for ever.
            self._board.tell("gone", "the simulator ran out of heap")
            raise
        finally:
            self._board.meter.charge(account)

    def _obey(self) -> None:
        """Carries out orders until one lets time pass."""
        board, clock = self._board, self._clock
        while True:
            if not self._orders:
                if self._owed:
                    board.tell("done", clock.now_us, self._answer)
                self._orders, self._owed, self._answer = self._receive(), True, None
            order = self._orders.pop(0)
            name = order[0]
            if name == "wait":
                clock.at(clock.now_us + order[1], self._pause)
                return
            # Unlike "settle", "booted" waits only for a boot's first picture.
            started = self._settled or clock.now_us > self._booted_us + _BEAT_US
            if name == "booted" and started and not self._unplugged:
                continue
            if name in ("settle", "booted"):
                self._settle_by(clock.now_us + order[2], order[1])
                return
            if name in ("cut", "close"):
                self._closed = name == "close"
                if not self._unplugged:
                    self._unplugged = True
                    board.reset("power")
                if self._closed:
                    return
            else:
                self._carry_out(name, order[1:])

    def _carry_out(self, name: str, args: "list[Any]") -> None:
        try:
            if name == "fault":
                faults.play(self._board, args[0], args[1])
            else:
                part = self._interpreter if name in _ABOUT_THE_HEAP else self._board
                self._answer = getattr(part, name)(*args)
        except ValueError as error:
            self._orders = []
            self._board.tell("refused", str(error))

    def _settle_by(self, limit_us: int, quiet_us: int) -> None:
        board, clock = self._board, self._clock

        def check() -> None:
            busy_us = max(board.changed_us, board.input_us, board.flash.busy_until_us, self._booted_us)
            due_us = min(busy_us + quiet_us, limit_us)
            if clock.now_us >= due_us:
                self._settled = True
                self._pause()
            else:
                clock.at(due_us, check)

        clock.at(clock.now_us, check)
