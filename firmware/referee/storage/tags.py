"""Which tag is which card: a file of changes, and a hash table of three bytes a slot that points into it."""

from array import array
from binascii import crc32

from referee.storage.files import Damaged, close, read_record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from referee.storage.store import Store

LIMIT = 2000


class Tags:
    """Meanings by UID. What changes or lists them is in `tagging`, which play does not load."""

    def __init__(self, store: "Store") -> None:
        self.store = store
        self.file: Any = None
        self.reload()

    def get(self, uid: bytes) -> "str | None":
        """What a tag means, if it is known."""
        try:
            return self.find(uid)[1] or None
        except (Damaged, OSError):
            self.reload()
            return self.find(uid)[1] or None

    def count(self, meaning: "str | None" = None) -> int:
        """How many tags are known, or how many have one meaning."""
        return self.known if meaning is None else _tagging().meanings(self).get(meaning, 0)

    def learn(self, uid: bytes, meaning: str) -> bool:
        """Give a tag a meaning. False, with nothing changed, if it cannot be saved or LIMIT are known."""
        return _tagging().change(self, uid, meaning) is True

    def forget(self, uid: bytes) -> bool:
        """Forget a tag, and say whether that is saved."""
        return self.learn(uid, "")

    def replace(self, items: "Iterable[tuple[bytes, str]]") -> bool:
        """Replace all the tags at once. Raises ValueError for more than LIMIT, or a bad UID or meaning."""
        return _tagging().replace(self, items) is True

    def clear(self) -> bool:
        """Forget every tag, and say whether that is saved."""
        return self.replace(())

    def items(self) -> "Iterator[tuple[bytes, str]]":
        """Each UID with its meaning, in the order in which they were learnt."""
        yield from _tagging().items(self)

    def reload(self) -> None:
        """Build the table from the file."""
        close(self.file)
        self.store.memo.pop("meanings", None)
        if not self.store.load("tags", self._index, True):
            self._reset(None, 0)

    def find(self, uid: bytes) -> "tuple[int, str]":
        """The slot that a UID has or would have, and its meaning or ""."""
        digest = crc32(uid)
        mark = digest & 255
        slot = (digest >> 8) % len(self.marks)
        while self.places[slot]:
            if self.marks[slot] == mark:
                self.file.seek(self.places[slot] * 8 - 8)
                body = read_record(self.file)
                if body[1 : 1 + body[0]] == uid:
                    return slot, body[1 + body[0] :].decode()
            slot = (slot + 1) % len(self.marks)
        self.marks[slot] = mark  # ready for `note`; the mark of an empty slot is never read
        return slot, ""

    def note(self, body: bytes) -> None:
        """Enter in the table the file's next record."""
        slot, before = self.find(body[1 : 1 + body[0]])
        self.known += (len(body) > 1 + body[0]) - bool(before)
        self.records += 1
        self.places[slot] = self.size // 8 + 1
        self.size += (len(body) + 15) & ~7

    def _reset(self, file: "Any", size: int) -> None:
        self.file = file
        self.known = self.records = self.size = 0
        # A record takes 16 bytes at the least and mostly 32, so the table starts about half full.
        self.marks = bytearray(size // 16 + 32)
        self.places = array("H", bytes(2 * len(self.marks)))

    def _index(self, file: "Any") -> bool:
        self._reset(file, file.seek(0, 2))
        while True:
            file.seek(self.size)
            body = read_record(file)
            if not body:
                return True
            self.note(body)


def _tagging() -> "Any":
    from referee.storage import tagging

    return tagging
