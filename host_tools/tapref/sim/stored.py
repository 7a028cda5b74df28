"""The host's way to a simulated board's flash, whichever clock the board runs on."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from typing import Any

from tapref.sim import faults
from tapref.sim.image import FILLER, Image
from tapref.sim.state import State


class Stored(ABC):
    _state: State

    @abstractmethod
    def unplugged(self) -> AbstractContextManager[Image]:
        """Cuts the power, and gives the flash to read and change."""

    def snapshot(self) -> Image:
        """A copy of the flash as a power cut would leave it now. Nothing done to it reaches the board."""
        return Image(bytearray(self._state.memory))

    def files(self, folder: str = "/data") -> dict[str, bytes]:
        """The files under a folder, by whole path, as the flash holds them now."""
        with self.snapshot() as flash:
            return flash.files(folder)

    def _play_on_flash(self, name: str, args: list[Any]) -> bool:
        """Does to the files what a fault does to them, and says whether that is all of the fault."""
        if name in faults.ON_FLASH or (name == "board-ok" and self._is_filled()):
            with self.unplugged() as flash:
                if name == "board-ok":
                    flash.remove(FILLER)
                else:
                    faults.damage(flash, name, args)
        return name in faults.ON_FLASH

    def _is_filled(self) -> bool:
        with self.snapshot() as flash:
            return FILLER in flash.paths()
