"""From any ESP32 to a running referee. Calls for different ports may run side by side, in threads."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tapref.boards import data, ports, slots
from tapref.boards.connection import WATCH_S, Board, Confirm, Progress, connect, dotted, is_supported, quiet
from tapref.boards.data import Extras
from tapref.boards.files import Transfer
from tapref.boards.firmware import Firmware
from tapref.boards.line import NoAnswer
from tapref.errors import TaprefError

# Is given a board's id and its present settings, so that each board of a batch can get its own.
ExtrasFor = Callable[[str, dict[str, Any]], Extras]

_UNKNOWN = "another program, or a damaged one"


@dataclass(frozen=True)
class Flashed:
    port: str
    board_id: str
    version: str  # of the referee, as it announced itself
    micropython: str
    installed_micropython: bool
    transfer: Transfer | None  # None if the referee was up to date
    changed_data: list[str]  # files within /data
    backup: Path | None  # made if the data had to move


def flash(
    port: str | None,
    extras: Extras | ExtrasFor | None = None,
    *,
    firmware: Firmware | None = None,
    reinstall: bool = False,
    erase: bool = False,
    baud: int = 460_800,
    confirm: Confirm = lambda question: False,
    progress: Progress = quiet,
) -> Flashed:
    """Install or update the referee, add the extras, and see it start. Running it again is always safe.

    MicroPython is installed if the board has no suitable one, or for `reinstall` or `erase`: `firmware`, or
    else the official download. Every failure is a TaprefError that names the port.
    """
    port = ports.choose(port)

    def finish(board: Board, installed: bool, backup: Path | None) -> Flashed:
        # Only now, so that a wrong port is reported at once, however slowly this computer compiles.
        progress("Compiling", 0)
        transfer = slots.update(board, board.wait_for(slots.release), confirm, progress)
        wanted = extras(board.id, data.settings(board)) if callable(extras) else extras
        progress("Configuring", 0)
        changed = data.install(board, wanted) if wanted else []
        progress("Restarting", 0)
        version = board.restart(WATCH_S)
        micropython = dotted(board.micropython)
        return Flashed(port, board.id, version, micropython, installed, transfer, changed, backup)

    progress("Connecting", 0)
    try:
        with connect(port) as board:
            if is_supported(board.micropython) and not (board.has_fat or reinstall or erase):
                return finish(board, False, None)
            has = f"MicroPython {dotted(board.micropython)}" + " on a FAT file system" * board.has_fat
    except NoAnswer:
        has = _UNKNOWN

    from tapref.boards.install import install_micropython

    try:
        backup = install_micropython(
            port, firmware, has=has, erase=erase, baud=baud, confirm=confirm, progress=progress
        )
    except NoAnswer as error:
        if has == _UNKNOWN:
            raise
        raise NoAnswer(
            f"the board on {port} has {has}, and does not enter its bootloader; "
            "run this again, and hold its BOOT button until writing starts"
        ) from error
    progress("Connecting", 0)
    try:
        with connect(port) as board:
            return finish(board, True, backup)
    except NoAnswer as error:
        raise TaprefError(
            f"MicroPython was written to {port}, and does not start; release BOOT, press EN and run "
            "`tapref flash` again, with --erase if this comes back"
        ) from error
