"""A pack's names, help and deck, read from flash an entry at a time.

A whole pack takes up to a quarter of the heap, and in mid-match there may be no gap for its text.
"""

import gc
import json
from binascii import crc32, hexlify
from struct import unpack

from referee.screens.assets import Words
from referee.storage.files import FORMAT
from referee.storage.store import DEFAULT_PACK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from referee.screens.ui import Ui

_CHUNK = 256
_GARBAGE_BYTES = 8000


class PackText:
    """Of the copy that a match kept, or else the owner's pack of this name, or else the game's default."""

    def __init__(self, ui: "Ui", game: str, name: "str | None", pack_id: str = "") -> None:
        self._language, root = ui.language, ui.store.root
        installed = "%spacks/%s-%s" % (root, game, hexlify((name or DEFAULT_PACK).encode()).decode())
        # Until the next rest, so that what is kept of each entry is not scattered among garbage.
        gc.threshold(_GARBAGE_BYTES)
        for path in ([root + "kept/" + pack_id] if pack_id else []) + [installed]:
            if _is_sound(path):
                self._path = path
                return
        self._path = "%s/%s.json" % (ui.store.packs.defaults, game)

    def deck(self) -> "Iterator[Any]":
        """Each card, and its copies."""
        with open(self._path, "rb") as file:
            for entry in _entries(file, b'["' + _after(file, b"", b'"deck":[["'), b"[", b"]", b"]"):
                yield entry[0]

    def texts(self, part: str) -> "Iterator[tuple[str, str]]":
        """Each word with its "names" or "help" text. No text looks like a key, as its quotes are escaped."""
        with open(self._path, "rb") as file:
            text = _after(file, b"", ('"%s":{"' % part).encode())
            text = _after(file, b'"' + text, ('"%s":{' % self._language).encode())
            for entry in _entries(file, text, b"{", b'"', b"}"):
                yield entry.popitem()

    def names(self) -> Words:
        return Words(
            [b"\x1e" + word.encode() + b"\x1f" + text.encode() for word, text in self.texts("names")]
        )

    def help(self, card: str) -> str:
        return "".join([text for word, text in self.texts("help") if word == card])


def _is_sound(path: str) -> bool:
    """Whether a file starts with a record that this release can read. See `storage.files.read_record`."""
    try:
        with open(path, "rb") as file:
            frame = file.read(8)
            if len(frame) < 8 or frame[4] != FORMAT:
                return False
            wanted, word = unpack("<II", frame)
            checksum, left = crc32(frame[4:]), word >> 8
            while left:
                chunk = file.read(min(left, _CHUNK))
                if not chunk:
                    return False
                checksum, left = crc32(chunk, checksum), left - len(chunk)
            return bool(checksum == wanted and word >> 8)
    except OSError:
        return False


def _after(file: "Any", text: bytes, mark: bytes) -> bytes:
    """Reads past a mark, and gives what was read beyond it: nothing, if there is no such mark."""
    while mark not in text:
        chunk = file.read(_CHUNK)
        if not chunk:
            return b""
        text = text[-len(mark) :] + chunk
    return text[text.find(mark) + len(mark) :]


def _entries(file: "Any", text: bytes, opening: bytes, last: bytes, closing: bytes) -> "Iterator[Any]":
    """Each entry of a list or an object, alone in one. `last` is the character that ends an entry."""
    start = end = 0
    while text[start : start + 1] != closing:
        at = text.find(last, end)
        if not 0 <= at < len(text) - 1:
            chunk = file.read(_CHUNK)
            if not chunk:
                return
            text, start, end = text[start:] + chunk, 0, end - start
            continue
        end = at + 1
        follows = text[end : end + 1]
        if follows == b"," or follows == closing:
            try:
                entry = json.loads(opening + text[start:end] + closing)
            except ValueError:
                continue  # It was within a text.
            yield entry
            start = end = end + (follows == b",")
