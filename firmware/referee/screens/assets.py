"""Fonts, pictures and display text, read from flash a part at a time (`tapref.assets` writes the file)."""

from referee import ROOT


class Assets:
    def __init__(self) -> None:
        # The file stays open: on littlefs, finding it costs far more than reading from it.
        self._file = open(ROOT + "/assets.bin", "rb")  # noqa: SIM115
        self._index = self._file.read(int.from_bytes(self._file.read(2), "little"))

    def read(self, name: str) -> bytes:
        """A part by its name; empty if there is none."""
        key = ("\n" + name + ":").encode()
        at = self._index.find(key)
        if at < 0:
            return b""
        at += len(key)
        self._file.seek(2 + len(self._index) + int(self._index[at : at + 5], 16))
        part: bytes = self._file.read(int(self._index[at + 5 : at + 9], 16))
        return part


class Words:
    """Display text by key, in one language: `words("shoot", name)`.

    It is one run of bytes, with 0x1E before each key and 0x1F after it: a dict takes three times the heap.
    """

    def __init__(self, entries: bytes) -> None:
        self._entries = entries + b"\x1e"

    def get(self, key: str) -> str:
        """A key's text, or none if there is no such key."""
        entries, mark = self._entries, ("\x1e%s\x1f" % key).encode()
        at = entries.find(mark)
        return "" if at < 0 else entries[at + len(mark) : entries.find(b"\x1e", at + 1)].decode()

    def keys(self) -> "list[str]":
        return [entry.split(b"\x1f")[0].decode() for entry in self._entries.split(b"\x1e")[1:-1]]

    def __call__(self, key: str, *values: object) -> str:
        text = self.get(key)
        if not text:
            raise KeyError(key)
        return text.format(*values) if values else text


def words_of(texts: "dict[str, str]") -> Words:
    return Words("".join(["\x1e%s\x1f%s" % entry for entry in texts.items()]).encode())
