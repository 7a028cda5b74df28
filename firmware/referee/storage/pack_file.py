"""A pack on flash, read a little at a time: whole, it would take up to a quarter of the heap.

This relies on the order that the host writes: all that the rules need, then the deck, the names and the help.
"""

import json
from binascii import crc32, hexlify
from struct import pack, unpack

from referee.storage.files import END, FORMAT, read_records
from referee.storage.store import DEFAULT_PACK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from referee.storage.store import Store

_CHUNK = 512
_DECK = b',"deck":['


def file_name(game: str, name: "str | None") -> str:
    """An owner's pack's file. In hexadecimal, any name is safe in a path, on the board and in a backup."""
    return "packs/%s-%s" % (game, hexlify((name or DEFAULT_PACK).encode()).decode())


class PackFile:
    """The copy that a match kept, or else the owner's pack of this name, or else the game's default."""

    def __init__(self, store: "Store", game: str, name: "str | None", pack_id: str = "") -> None:
        self.is_kept = bool(pack_id) and _is_sound(store, "kept/" + pack_id)
        self._path, self._start = store.root + "kept/" + pack_id, 8
        if not self.is_kept:
            self._path = store.root + file_name(game, name)
            if not _is_sound(store, file_name(game, name)):
                self._path, self._start = "%s/%s.json" % (store.packs.defaults, game), 0

    def head(self) -> "dict[str, Any]":
        """The pack without its deck, names and help."""
        with open(self._path, "rb") as file:
            beyond = len(_to_deck(file))
            text: Any = bytearray(file.tell() - beyond - len(_DECK) - self._start + 1)
            file.seek(self._start)
            file.readinto(text)
        text[-1] = ord("}")
        head: dict[str, Any] = json.loads(text)
        return head

    def deck(self) -> "Iterator[Any]":
        """Each card, and its copies."""
        with open(self._path, "rb") as file:
            for batch in _batches(file, b"[" + _to_deck(file), b"],[", b"]]"):
                yield from batch

    def texts(self, part: str, language: str) -> "Iterator[tuple[str, str]]":
        """Each word with its "names" or "help" text. No text looks like a key, as its quotes are escaped."""
        with open(self._path, "rb") as file:
            text = b'"' + _after(file, b"", ('"%s":{"' % part).encode())
            text = b"{" + _after(file, text, ('"%s":{' % language).encode())
            for batch in _batches(file, text, b'","', b'"}'):
                yield from batch.items()

    def help(self, card: str, language: str) -> str:
        return "".join([text for word, text in self.texts("help", language) if word == card])

    def record(self) -> "Iterator[bytes]":
        """The pieces of a sealed record that holds the pack."""
        with open(self._path, "rb") as file:
            size = unpack("<II", file.read(8))[1] >> 8 if self._start else file.seek(0, 2)
            word = pack("<I", size << 8 | FORMAT)
            file.seek(self._start)
            yield pack("<I", _checksum(file, word, size)) + word
            file.seek(self._start)
            for done in range(0, size, _CHUNK):
                yield file.read(min(size - done, _CHUNK))
            yield bytes(-size & 7)


def _is_sound(store: "Store", name: str) -> bool:
    """Whether a file can be read, if need be once it is repaired."""
    if store.memo.get("sound") != name:
        try:
            if not _is_whole(store.root + name):
                # A repair takes the whole pack into the heap. On a full flash it cannot last, so try once.
                if store.memo.get("tried") != name:
                    store.memo["tried"] = name
                    store.load(name, read_records)
                if not _is_whole(store.root + name):
                    return False
                store.memo["tried"] = None
        except OSError:
            return False
        store.memo["sound"] = name  # Starting a match asks several times.
    return True


def _is_whole(path: str) -> bool:
    with open(path, "rb") as file:
        frame = file.read(8)
        if len(frame) < 8 or frame[4] != FORMAT:
            return False
        checksum, word = unpack("<II", frame)
        size = word >> 8
        if not 0 < size < file.seek(0, 2):
            return False
        file.seek(8)
        return bool(_checksum(file, frame[4:], size) == checksum and file.read(16)[-size & 7 :] == END)


def _checksum(file: "Any", word: bytes, size: int) -> int:
    checksum: int = crc32(word)
    for done in range(0, size, _CHUNK):
        checksum = crc32(file.read(min(size - done, _CHUNK)), checksum)
    return checksum


def _to_deck(file: "Any") -> bytes:
    text = b'"'
    while text[:1] == b'"':  # The rules may have a card called "deck", with a word after it.
        text = _after(file, text, _DECK) or _more(file)
    return text


def _after(file: "Any", text: bytes, mark: bytes) -> bytes:
    """Reads past a mark, and gives what was read beyond it."""
    while True:
        at = text.find(mark)
        if at >= 0:
            return text[at + len(mark) :]
        text = text[1 - len(mark) :] + _more(file)


def _batches(file: "Any", text: bytes, between: bytes, end: bytes) -> "Iterator[Any]":
    """The list or object that `text` begins, as several that each hold the next few of its entries."""
    opening, closing, tried = text[:1], end[1:], 0
    while text[1:2] != closing:
        last = text.find(end, tried)
        at = last if last >= 0 else text.rfind(between, tried)
        if at < 0:
            text += _more(file)
            continue
        try:
            batch = json.loads(text[: at + 1] + closing)
        except ValueError:
            tried = at + 1  # That was within a text.
            continue
        yield batch
        text, tried = opening + (closing if last >= 0 else text[at + 2 :]), 0


def _more(file: "Any") -> bytes:
    chunk: bytes = file.read(_CHUNK)
    if not chunk:
        raise EOFError
    return chunk
