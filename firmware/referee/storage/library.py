"""The default packs, and the owner's: one file each, named for its game and its name."""

import json
from binascii import hexlify, unhexlify

import referee
from referee.storage import writing
from referee.storage.files import read_records, seal
from referee.storage.store import DEFAULT_PACK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from referee.storage.files import Disk

    Pack = dict[str, Any]


class Packs:
    """An owner's pack that takes the default's name stands in for it."""

    def __init__(self, disk: "Disk") -> None:
        self._disk = disk
        # The folder of the compiled default packs, as GAME.json. A host that starts matches names its own.
        self.defaults = referee.ROOT + "/packs"
        # The last pack loaded, which the set-up screens share until a match takes it.
        self._last: tuple[str, Pack] | None = None

    def names(self, game: str) -> "list[str]":
        """A game's packs, the default first."""
        found = []
        for file in writing.names(self._disk, "packs"):
            parts = file.rsplit("-", 1)
            try:
                if parts[0] == game:
                    found.append(unhexlify(parts[1]).decode())
            except (IndexError, ValueError):
                pass  # not one of ours
        return [DEFAULT_PACK] + [name for name in found if name != DEFAULT_PACK]

    def load(self, game: str, name: "str | None" = None) -> "Pack":
        """A pack by name, or the default if there is none of that name."""
        key = _file_name(game, name)
        if not self._last or self._last[0] != key:
            self._last = None
            self._last = key, json.loads(self.encoded(game, name))
        return self._last[1]

    def take(self, game: str, name: "str | None") -> "Pack":
        """The same, to keep and to change: no later `load` gives this object."""
        pack = self.load(game, name)
        self._last = None
        return pack

    def encoded(self, game: str, name: "str | None") -> bytes:
        """The JSON of the pack that `load` gives."""
        bodies = self._disk.load(_file_name(game, name), read_records)
        if bodies:
            return bodies[0]
        with open("%s/%s.json" % (self.defaults, game), "rb") as file:
            # Asked for all, MicroPython would grow the text by steps, and copy it where it cannot.
            size = file.seek(0, 2)
            file.seek(0)
            text: bytes = file.read(size)
        return text

    def installed(self, game: str, name: "str | None") -> "Pack | None":
        """One of the owner's packs, with no default to fall back on."""
        return self._read(_file_name(game, name))

    def kept(self, pack_id: str) -> "Pack | None":
        """The copy that was kept when a match began."""
        return self._read("kept/" + pack_id)

    def save(self, pack: "Pack") -> bool:
        """Install a pack, in place of any of its game and name. Say whether it is on flash."""
        name = self._changing(pack["game"], pack["name"])
        record = seal(json.dumps(pack, separators=(",", ":")).encode())
        return writing.write(self._disk, name, lambda: [record])

    def remove(self, game: str, name: str) -> bool:
        """Remove one of the owner's packs. Matches that began with it keep it."""
        return writing.remove(self._disk, self._changing(game, name))

    def _read(self, file: str) -> "Pack | None":
        bodies = self._disk.load(file, read_records)
        return json.loads(bodies[0]) if bodies else None

    def _changing(self, game: str, name: str) -> str:
        self._last = None
        file = _file_name(game, name)
        self._disk.load(file, read_records)  # finds out whether it is a later release's
        return file


def _file_name(game: str, name: "str | None") -> str:
    # In hexadecimal, any name is safe in a path, on the board and in a backup.
    return "packs/%s-%s" % (game, hexlify((name or DEFAULT_PACK).encode()).decode())
