"""The default packs, and the owner's: one file each, named for its game and its name."""

import json
from binascii import unhexlify

import referee
from referee.storage import writing
from referee.storage.files import read_records, seal
from referee.storage.pack_file import file_name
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
        """A whole pack by name, or the default if there is none of that name. Play uses a PackFile."""
        pack = self.installed(game, name)
        if pack is None:
            with open("%s/%s.json" % (self.defaults, game), "rb") as file:
                pack = json.loads(file.read())
        return pack

    def installed(self, game: str, name: "str | None") -> "Pack | None":
        """One of the owner's packs, with no default to fall back on."""
        return self._read(file_name(game, name))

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
        file = file_name(game, name)
        self._disk.memo["sound"] = None
        self._disk.load(file, read_records)  # finds out whether it is a later release's
        return file
