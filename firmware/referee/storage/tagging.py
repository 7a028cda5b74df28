"""Learning, forgetting and listing tags."""

from io import BytesIO

from referee.storage.files import Damaged, close, read_record, seal
from referee.storage.tags import LIMIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from referee.storage.tags import Tags

# With these, twice LIMIT records stay within the 512 kB that the table can point into.
_UID_BYTES = 10
_MEANING_BYTES = 100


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
            tags.reload()  # the repair may move the records, so count them off again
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
            tags.reload()
            for other, its_meaning in items(tags):
                if other != uid:
                    yield seal(_body(other, its_meaning))
            if meaning:
                yield seal(body)
            close(tags.file)  # Windows cannot replace an open file

        saved = tags.store.write("tags", records)
        tags.reload()
        return saved
    if not tags.store.append("tags", [seal(body)]):
        return False
    if tags.records * 4 >= len(tags.marks) * 3:
        tags.reload()
        return True
    close(tags.file)  # it still reads the file as it was
    tags.file = open(tags.store.root + "tags", "rb")
    tags.note(body)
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
    saved = tags.store.write("tags", lambda: records)
    tags.reload()
    return saved


def _body(uid: bytes, meaning: str) -> bytes:
    text = meaning.encode()
    if not 0 < len(uid) <= _UID_BYTES or len(text) > _MEANING_BYTES:
        raise ValueError("a UID has 1 to %d bytes, and a meaning at most %d" % (_UID_BYTES, _MEANING_BYTES))
    return bytes([len(uid)]) + uid + text
