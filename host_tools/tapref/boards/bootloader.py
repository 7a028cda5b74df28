"""The ESP32's bootloader, through esptool. Each thread may have one."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from esptool import cmds
from esptool.loader import ESPLoader
from esptool.logger import TemplateLogger, log
from esptool.reset import ResetStrategy
from esptool.util import FatalError, flash_size_bytes

from tapref.boards.connection import Progress
from tapref.boards.line import CutOff, NoAnswer
from tapref.errors import TaprefError

_FAST_BAUD = 460_800
# EN rises slowly. If DTR moves before it has, as the port closes or opens, the chip stays in its bootloader.
_WAKING_S = 0.3
_FAILURES = (FatalError, OSError, StopIteration)
_this_thread = threading.local()


class _Logger(TemplateLogger):  # type: ignore[misc]
    """esptool has one logger for the process. This one keeps only progress, for the thread that made it."""

    def progress_bar(self, cur_iter: int, total_iters: int, *_: Any, **__: Any) -> None:
        if report := getattr(_this_thread, "report", None):
            report(cur_iter / (total_iters or 1))

    def _ignore(self, *_: Any, **__: Any) -> None:
        pass

    print = note = warning = error = stage = set_verbosity = _ignore


log.set_logger(_Logger())
# This warning, for a port with no reset lines, was bound to the first logger.
ResetStrategy.print_once = log.warning


def merge(parts: list[tuple[int, bytes]]) -> bytes:
    """One image from address 0."""
    return bytes(cmds.merge_bin(parts, "esp32"))


class Bootloader:
    def __init__(self, esp: Any, port: str, progress: Progress) -> None:
        self._esp, self._progress = esp, progress
        self.port = port
        size = cmds.detect_flash_size(esp)
        if size is None:
            raise TaprefError(
                f"the ESP32 on {port} cannot reach its flash chip; free GPIO 6 to 12, and try again"
            )
        # MicroPython addresses no more than 16 MB.
        self.flash_size: int = min(flash_size_bytes(size), flash_size_bytes("16MB"))

    def read(self, offset: int, size: int, step: str = "Looking at the flash") -> bytes:
        with self._reporting(step):
            return bytes(cmds.read_flash(self._esp, offset, size))

    def write(self, offset: int, content: bytes, step: str) -> None:
        """esptool has the chip work out the MD5 of what was written, and fails if it differs."""
        with self._reporting(step):
            cmds.write_flash(self._esp, [(offset, content)], compress=True)

    @contextmanager
    def _reporting(self, step: str) -> Iterator[None]:
        _this_thread.report = lambda fraction: self._progress(step, fraction)
        self._progress(step, 0)
        try:
            yield
        finally:
            _this_thread.report = None


@contextmanager
def enter(port: str, progress: Progress, baud: int = _FAST_BAUD) -> Iterator[Bootloader]:
    """Reset a board into its bootloader, and afterwards into its program."""
    progress("Calling the bootloader", 0)
    esp = _detect(port)
    with esp:
        try:
            if esp.CHIP_NAME != "ESP32":
                raise TaprefError(
                    f"the board on {port} is an {esp.CHIP_NAME}; "
                    "the referee needs the original ESP32, so choose another board or another --port"
                )
            esp = cmds.run_stub(esp)
            esp.change_baud(baud)
            cmds.attach_flash(esp)
            yield Bootloader(esp, port, progress)
        except _FAILURES as error:
            if getattr(error, "filename", None):
                raise  # of a file on this computer, not of the port
            cause = str(error).strip().partition("\n")[0].rstrip(".") or "no answer"
            raise CutOff(
                f"the bootloader on {port} failed ({cause}); check the cable, and run this again, "
                f"if need be with --baud {ESPLoader.ESP_ROM_BAUD}"
            ) from error
        finally:
            with suppress(*_FAILURES):
                cmds.reset_chip(esp)
                time.sleep(_WAKING_S)


def _detect(port: str) -> Any:
    try:
        # Two attempts, as esptool takes turns between two ways to reset a board.
        return cmds.detect_chip(port, connect_attempts=2)
    except _FAILURES as error:
        raise NoAnswer(
            f"the device on {port} answers neither as MicroPython nor as an ESP32's bootloader; "
            "choose another --port, or run this again and hold the board's BOOT button until writing starts"
        ) from error
