"""A board's files. All that is read or written is checked against a hash that the board works out."""

import hashlib
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from tapref.boards.connection import Board, Progress, quiet
from tapref.boards.line import CutOff, RemoteError, printable
from tapref.errors import TaprefError

_WINDOW_BITS = 12
_CHUNK = 1 << _WINDOW_BITS
_DRAFT = "/.new"


class Entry(NamedTuple):
    size: int
    digest: str  # empty if the board cannot read the file


@dataclass(frozen=True)
class Transfer:
    sent: int = 0
    sent_bytes: int = 0
    kept: int = 0  # files that were on the board already


def entry(content: bytes) -> Entry:
    return Entry(len(content), hashlib.sha256(content).hexdigest()[:32])


def survey(board: Board, top: str) -> dict[str, Entry]:
    """Every file under a folder, by its path from there. A file gives itself, as ""."""
    return {name[1:]: Entry(size, digest) for name, size, digest in board.each("survey", top)}


def read(board: Board, path: str, expected: Entry | None = None) -> bytes | None:
    """A file's content, or None if there is no such file."""
    expected = expected or survey(board, path).get("")
    if expected is None:
        return None
    for _ in range(2):
        with suppress(ValueError):
            content = b"".join(map(b64decode, board.each("fetch", path)))
            if entry(content) == expected:
                return content
    raise CutOff(f"{printable(path)} came garbled from {board.port}; try a shorter cable, and run this again")


def write(board: Board, path: str, content: bytes) -> None:
    """Write a file that nothing is using."""
    try:
        _send(board, path, content)
    except RemoteError:
        remove(board, path)
        raise
    if survey(board, path) != {"": entry(content)}:
        raise _not_verified(board, "a file")


def replace(board: Board, path: str, content: bytes) -> None:
    """Write one file, whole or not at all."""
    draft = path.rpartition("/")[0] + _DRAFT
    write(board, draft, content)
    board.call("rename", [draft, path])


def remove(board: Board, top: str) -> None:
    """Remove a file, or a folder and all in it, if it is there."""
    board.each("remove", top)


def mirror(
    board: Board,
    folder: str,
    wanted: Mapping[str, bytes],
    donors: Mapping[Entry, str],
    step: str,
    progress: Progress = quiet,
) -> Transfer:
    """Make a folder that nothing is using hold just the `wanted` files.

    What an earlier try left there is kept, and what `donors` has elsewhere on the board is copied there.
    """
    entries = {name: entry(content) for name, content in wanted.items()}
    present = survey(board, folder)
    for name in present.keys() - entries.keys():
        remove(board, f"{folder}/{name}".rstrip("/"))
    missing = [name for name in sorted(entries) if present.get(name) != entries[name]]
    sent = [name for name in missing if entries[name] not in donors]
    # To copy a file takes about as long as to send a thousand bytes.
    total = 1000 * len(missing) + sum(entries[name].size for name in sent)
    done = 0

    def advance(work: int) -> None:
        nonlocal done
        done += work
        progress(step, done / total)

    for name in missing:
        if entries[name] in donors:
            board.each("copy", donors[entries[name]], f"{folder}/{name}")
        else:
            _send(board, f"{folder}/{name}", wanted[name], advance)
        advance(1000)
    if missing:
        progress("Verifying", 0)
        present = survey(board, folder)
        if wrong := [name for name in entries if present.get(name) != entries[name]]:
            raise _not_verified(board, f"{folder}/{wrong[0]}")
    return Transfer(len(sent), sum(entries[name].size for name in sent), len(entries) - len(sent))


def _send(board: Board, path: str, content: bytes, advance: Callable[[int], object] = int) -> None:
    for start in range(0, len(content) or 1, _CHUNK):
        chunk = content[start : start + _CHUNK]
        packed = b64encode(zlib.compress(chunk, 9, -_WINDOW_BITS)).decode()
        board.call("put", path, packed, start == 0, start + _CHUNK >= len(content))
        advance(len(chunk))


def _not_verified(board: Board, path: str) -> TaprefError:
    return TaprefError(
        f"{printable(path)} reached the board on {board.port} damaged, and was not put to use; "
        "try a shorter cable, and run this again"
    )
