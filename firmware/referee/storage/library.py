"""The owner's packs: one file each, named for its game and its name."""

import json
from binascii import hexlify, unhexlify

from referee.storage.files import read_records, seal
from referee.storage.store import DEFAULT_PACK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from referee.storage.files import Disk


def file_name(game: str, name: str) -> str:
    """Where a pack lies. In hexadecimal, any name is safe in a path, on the board and in a backup."""
    return "packs/%s-%s" % (game, hexlify(name.encode()).decode())


def names(disk: "Disk", game: str) -> "list[str]":
    """A game's packs, the default first."""
    found = [DEFAULT_PACK]
    for file in disk.names("packs"):
        parts = file.rsplit("-", 1)
        try:
            if parts[0] == game and file != file_name(game, DEFAULT_PACK)[len("packs/") :]:
                found.append(unhexlify(parts[1]).decode())
        except (IndexError, ValueError):
            pass  # not one of ours
    return found


def save(disk: "Disk", pack: "dict[str, Any]") -> bool:
    """Install a pack, and say whether it is on flash."""
    name = file_name(pack["game"], pack["name"])
    disk.load(name, read_records)  # finds out whether it would replace a later release's
    return disk.write(name, lambda: [seal(json.dumps(pack, separators=(",", ":")).encode())])
