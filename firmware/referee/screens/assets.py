"""Fonts, pictures and display text, read from flash a part at a time (`tapref.assets` writes the file)."""

import json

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
    """Some sections of the display text, in one language: `words("shoot", name)`."""

    def __init__(self, assets: Assets, language: str, sections: "tuple[str, ...]") -> None:
        self.table: dict[str, str] = {}
        for section in sections:
            self.table.update(json.loads(assets.read(section + "." + language) or b"{}"))

    def __call__(self, key: str, *values: object) -> str:
        return self.table[key].format(*values) if values else self.table[key]
