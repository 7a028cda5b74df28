"""Which tag is which card: a file of changes, and a hash table of three bytes a slot that points into it."""

from array import array
from binascii import crc32

from referee.storage.files import Damaged, read_record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from referee.storage.store import Store

LIMIT = 2000


class Tags:
    """Meanings by UID. What reads in, changes or lists them is in `tagging`, which play does not load."""

    def __init__(self, store: "Store") -> None:
        self.store = store
        self.file: Any = None
        # The tags known, the records in the file, and their bytes.
        self.known = self.records = self.size = 0
        # For each slot, a byte of its UID's hash, and its record's place in steps of 8 bytes, plus one.
        self.marks = bytearray()
        self.places = array("H")
        _tagging().reload(self)

    def get(self, uid: bytes) -> "str | None":
        """What a tag means, if it is known."""
        try:
            return self.find(uid)[1] or None
        except (Damaged, OSError):
            _tagging().reload(self)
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
        self.marks[slot] = mark  # ready to be filled; the mark of an empty slot is never read
        return slot, ""


def _tagging() -> "Any":
    from referee.storage import tagging

    return tagging
