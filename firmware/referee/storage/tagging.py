"""Reading in, learning, forgetting and listing tags."""

from array import array
from io import BytesIO

from referee.storage import writing
from referee.storage.files import Damaged, close, read_record, seal
from referee.storage.tags import LIMIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from referee.storage.tags import Tags

# With these, twice LIMIT records stay within the 512 kB that the table can point into.
_UID_BYTES = 10
_MEANING_BYTES = 100


def reload(tags: "Tags") -> None:
    """Build the table from the file."""

    def reset(file: "Any", size: int) -> None:
        tags.file = file
        tags.known = tags.records = tags.size = 0
        # A record takes 16 bytes at the least and mostly 32, so the table starts about half full.
        tags.marks = bytearray(size // 16 + 32)
        tags.places = array("H", bytes(2 * len(tags.marks)))

    def index(file: "Any") -> bool:
        reset(file, file.seek(0, 2))
        while True:
            tags.store.pulse()
            file.seek(tags.size)
            body = read_record(file)
            if not body:
                return True
            _note(tags, body)

    close(tags.file)
    tags.store.memo["meanings"] = None
    if not tags.store.load("tags", index, True):
        reset(None, 0)


def items(tags: "Tags") -> "Iterator[tuple[bytes, str]]":
    """Each UID with its meaning."""
    place = given = seen = 0
    while place < tags.size:
        tags.store.pulse()
        try:
            tags.file.seek(place)
            body = read_record(tags.file)
            uid, meaning = body[1 : 1 + body[0]], body[1 + body[0] :]
            current = tags.records == tags.known or tags.places[tags.find(uid)[0]] == place // 8 + 1
        except (Damaged, OSError):
            reload(tags)  # the repair may move the records, so count them off again
            place = seen = 0
            continue
        if meaning and current:
            seen += 1
            if seen > given:
                given = seen
                yield uid, meaning.decode()
        place += (len(body) + 15) & ~7


def meanings(tags: "Tags") -> "dict[str, int]":
    """How many tags have each meaning."""
    counts: dict[str, int] | None = tags.store.memo.get("meanings")
    if counts is None:
        counts = {}
        for _, meaning in items(tags):
            counts[meaning] = counts.get(meaning, 0) + 1
        tags.store.memo["meanings"] = counts
    return counts


def change(tags: "Tags", uid: bytes, meaning: str) -> bool:
    """Give a tag a meaning, or none with "", and say whether that is saved."""
    body = _body(uid, meaning)
    before = tags.get(uid) or ""
    if meaning == before:
        return True
    if not before and tags.known >= LIMIT:
        return False
    # A file that is missing, was mended in memory only, or is mostly out of date is written afresh.
    if not tags.file or isinstance(tags.file, BytesIO) or tags.records >= 2 * tags.known + 64:

        def records() -> "Iterator[bytes]":
            reload(tags)
            for other, its_meaning in items(tags):
                if other != uid:
                    yield seal(_body(other, its_meaning))
            if meaning:
                yield seal(body)
            close(tags.file)  # Windows cannot replace an open file

        saved = writing.write(tags.store, "tags", records)
        reload(tags)
        return saved
    if not writing.append(tags.store, "tags", [seal(body)]):
        return False
    if tags.records * 4 >= len(tags.marks) * 3:
        reload(tags)
        return True
    close(tags.file)  # it still reads the file as it was
    tags.file = open(tags.store.root + "tags", "rb")
    _note(tags, body)
    counts = tags.store.memo.get("meanings")
    if counts is not None:
        for key, step in ((before, -1), (meaning, 1)):
            counts[key] = counts.get(key, 0) + step
    return True


def replace(tags: "Tags", new: "Iterable[tuple[bytes, str]]") -> bool:
    """Replace all the tags, and say whether that is saved."""
    records = [seal(_body(uid, meaning)) for uid, meaning in new]
    if len(records) > LIMIT:
        raise ValueError("a device holds at most %d tags, not %d" % (LIMIT, len(records)))
    close(tags.file)
    saved = writing.write(tags.store, "tags", lambda: records)
    reload(tags)
    return saved


def _note(tags: "Tags", body: bytes) -> None:
    """Enter in the table the file's next record."""
    slot, before = tags.find(body[1 : 1 + body[0]])
    tags.known += (len(body) > 1 + body[0]) - bool(before)
    tags.records += 1
    tags.places[slot] = tags.size // 8 + 1
    tags.size += (len(body) + 15) & ~7


def _body(uid: bytes, meaning: str) -> bytes:
    text = meaning.encode()
    if not 0 < len(uid) <= _UID_BYTES or len(text) > _MEANING_BYTES:
        raise ValueError("a UID has 1 to %d bytes, and a meaning at most %d" % (_UID_BYTES, _MEANING_BYTES))
    return bytes([len(uid)]) + uid + text
