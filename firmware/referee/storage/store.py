"""All that the device keeps: settings, packs, tags, and the place of the current match."""

import json
import sys

import referee
from referee.storage.files import Disk, close, read_records, seal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from referee.storage.journal import Journal
    from referee.storage.tags import Tags

    Pack = dict[str, Any]

DEFAULT_PACK = "house"

# Modules that play does not need.
_ON_DEMAND = ("begin", "crashes", "history", "library", "repair", "rescue", "room", "tagging")


class Store(Disk):
    """The data folder. Nothing is read before it is needed, and with `read_only` nothing is written."""

    def __init__(self, root: str = "/data", read_only: bool = False) -> None:
        super().__init__(root, read_only)
        self.settings = Settings(self)
        self.packs = Packs(self)
        self.journal: Journal | None = None
        self._tags: Tags | None = None

    @property
    def tags(self) -> "Tags":
        """Which tag is which card."""
        if self._tags is None:
            from referee.storage.tags import Tags

            self._tags = Tags(self)
        return self._tags

    def crashed_boots(self) -> int:
        """How many crashes were recorded since `crashes.survived` was last called."""
        bodies = self.load("streak", read_records)
        return bodies[0][0] if bodies else 0

    def close(self) -> None:
        """Let go of the open files, as a host should before it removes the folder."""
        if self.journal:
            self.journal.close()
        if self._tags:
            close(self._tags.file)
        self.journal = self._tags = None

    def release(self) -> None:
        """Give back the heap that play does not need."""
        self.memo.pop("meanings", None)
        self.packs._last = None
        if sys.implementation.name == "micropython":
            for name in _ON_DEMAND:
                if sys.modules.pop("referee.storage." + name, None):
                    delattr(sys.modules["referee.storage"], name)


class Settings:
    """JSON values by key. Each has a record of its own, so that damage to one spares the others."""

    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._texts: dict[str, bytes] | None = None
        self._saved = True

    def get(self, key: str, default: "Any" = None) -> "Any":
        """A copy of a setting's value."""
        text = self._load().get(key)
        return default if text is None else json.loads(text)

    def keys(self) -> "list[str]":
        """The settings that have a value, in order."""
        return sorted(self._load())

    def set(self, key: str, value: "Any") -> bool:
        """Change a setting, and say whether it is on flash. If not, it holds until the power goes."""
        return self.update({key: value})

    def update(self, values: "dict[str, Any]") -> bool:
        """Change several settings together, as `set` does one."""
        texts = self._load()
        for key, text in [(key, json.dumps(value).encode()) for key, value in values.items()]:
            if texts.get(key) != text:
                texts[key] = text
                self._saved = False
        if not self._saved:
            self._saved = self._disk.write(
                "settings", lambda: (seal(key.encode() + b"\0" + texts[key]) for key in sorted(texts))
            )
        return self._saved

    def _load(self) -> "dict[str, bytes]":
        if self._texts is None:
            self._texts = {}
            for body in self._disk.load("settings", read_records) or ():
                key, text = body.split(b"\0", 1)
                self._texts[key.decode()] = text
        return self._texts


class Packs:
    """The default packs, the owner's, and one kept copy of each that a match was played with."""

    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        # The folder of the compiled default packs, as GAME.json. A host that starts matches names its own.
        self.defaults = referee.ROOT + "/packs"
        # The last pack loaded, which the set-up screens share until a match takes it.
        self._last: tuple[str, Pack] | None = None

    def names(self, game: str) -> "list[str]":
        """A game's packs, the default first."""
        from referee.storage import library

        return library.names(self._disk, game)

    def save(self, pack: "Pack") -> bool:
        """Install a pack, in place of any of its game and name. Say whether it is on flash."""
        from referee.storage import library

        self._last = None
        return library.save(self._disk, pack)

    def remove(self, game: str, name: str) -> bool:
        """Remove one of the owner's packs. Matches that began with it keep it."""
        from referee.storage import library

        self._last = None
        return self._disk.remove(library.file_name(game, name))

    def load(self, game: str, name: "str | None" = None) -> "Pack":
        """A pack by name, or the default if there is none of that name."""
        key = "%s %s" % (game, name or DEFAULT_PACK)
        if not self._last or self._last[0] != key:
            self._last = None
            self._last = key, json.loads(self.encoded(game, name))
        return self._last[1]

    def encoded(self, game: str, name: "str | None") -> bytes:
        """The JSON of the pack that `load` gives."""
        from referee.storage import library

        bodies = self._disk.load(library.file_name(game, name or DEFAULT_PACK), read_records)
        if bodies:
            return bodies[0]
        with open("%s/%s.json" % (self.defaults, game), "rb") as file:
            text: bytes = file.read()
        return text

    def kept(self, pack_id: str) -> "Pack | None":
        """The copy that was kept when a match began."""
        bodies = self._disk.load("kept/" + pack_id, read_records)
        return json.loads(bodies[0]) if bodies else None
