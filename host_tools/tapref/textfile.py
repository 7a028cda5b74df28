"""Reads a text file the way people really save one."""

import codecs
import re
from pathlib import Path

from tapref.errors import TaprefError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # Before UTF-16, whose mark it begins with.
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_LINE_END = re.compile("\r{1,2}\n|[\r\x85\u2028\u2029]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")
_NOT_TEXT = "this is not text in a known encoding; save the file as plain text, in UTF-8"


class TextError(TaprefError):
    """A file that cannot be read as text. It prints as `FILE:LINE: cause`."""

    def __init__(self, path: Path | str, line: int, cause: str) -> None:
        super().__init__(f"{path}:{line}: {cause}")
        self.line = line
        self.cause = cause


def read_text(path: Path | str, limit: int, *, legacy: bool = True) -> str:
    """The text of a file of at most `limit` bytes, with no byte-order mark and every line end a `\\n`.

    It reads UTF-8, UTF-16, UTF-32 and, if `legacy`, Windows-1252; all else raises TextError.
    """
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise TextError(path, 1, f"the file cannot be opened ({error.strerror})") from error
    if len(data) > limit:
        raise TextError(path, 1, f"the file is larger than the limit of {limit:,} bytes")

    encoding = _encoding(data, legacy)
    try:
        text = _unix_line_ends(data.decode(encoding))
    except UnicodeDecodeError as error:
        before = _unix_line_ends(error.object[: error.start].decode(encoding, "replace"))
        raise TextError(path, before.count("\n") + 1, _NOT_TEXT) from error
    # DOS editors end a file with Ctrl-Z, and files that were joined keep each one's mark.
    text = text.removesuffix("\x1a").replace("\ufeff", "")
    if control := _CONTROL.search(text):
        raise TextError(path, text.count("\n", 0, control.start()) + 1, _NOT_TEXT)
    return text


def _unix_line_ends(text: str) -> str:
    return _LINE_END.sub("\n", text)


def _encoding(data: bytes, legacy: bool) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 with no mark: every second byte of Latin text is zero.
    start = data[:200]
    for zeros, others, encoding in ((1, 0, "utf-16-le"), (0, 1, "utf-16-be")):
        if start[zeros::2].count(0) > len(start) // 4 and 0 not in start[others::2]:
            return encoding
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252" if legacy else "utf-8"
    return "utf-8"
