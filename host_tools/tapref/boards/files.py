"""A board's files. All that is read or written is checked against a hash that the board works out."""

import hashlib
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from tapref.boards import delta
from tapref.boards.connection import Board, Progress
from tapref.boards.line import CutOff, RemoteError, printable
from tapref.errors import TaprefError

_WINDOW_BITS = 12
_CHUNK = 1 << _WINDOW_BITS
# The board copies a stretch this long in about the time that a chunk takes to come.
_STRETCH = 8 * _CHUNK
_DRAFT = "/.new"


class Entry(NamedTuple):
    size: int
    digest: str  # empty if the board cannot read the file


@dataclass(frozen=True)
class Transfer:
    sent_bytes: int
    kept_bytes: int  # that were on the board already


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


def write(board: Board, path: str, content: bytes, name: str = "") -> None:
    """Write a file that nothing is using."""
    try:
        _send(board, path, _split([content]))
    except RemoteError:
        remove(board, path)
        raise
    if survey(board, path) != {"": entry(content)}:
        raise _not_verified(board, name or path)


def replace(board: Board, path: str, content: bytes) -> None:
    """Write one file, whole or not at all."""
    draft = path.rpartition("/")[0] + _DRAFT
    write(board, draft, content, path)
    board.call("rename", [draft, path])


def remove(board: Board, top: str) -> None:
    """Remove a file, or a folder and all in it, if it is there."""
    board.each("remove", top)


def mirror(
    board: Board, folder: str, wanted: Mapping[str, bytes], donor: str | None, step: str, progress: Progress
) -> Transfer:
    """Make a folder that nothing is using hold just the `wanted` files.

    Files that an earlier try left there are kept. What a file shares with its namesake in the folder `donor`
    is copied on the board.
    """
    entries = {name: entry(content) for name, content in wanted.items()}
    present = survey(board, folder)
    for name in present.keys() - entries.keys():
        remove(board, f"{folder}/{name}".rstrip("/"))
    given = survey(board, donor) if donor else {}
    plans = {
        name: _split(_plan(board, wanted[name], f"{donor}/{name}", given.get(name)))
        for name in sorted(entries)
        if present.get(name) != entries[name]
    }
    total, done = sum(map(len, plans.values())), count(1)
    for name, plan in plans.items():
        _send(board, f"{folder}/{name}", plan, f"{donor}/{name}", lambda: progress(step, next(done) / total))
    progress("Verifying", 0)
    present = survey(board, folder)
    if wrong := [name for name in entries if present.get(name) != entries[name]]:
        raise _not_verified(board, f"{folder}/{wrong[0]}")
    sent = sum(len(piece) for plan in plans.values() for piece in plan if isinstance(piece, bytes))
    return Transfer(sent, sum(map(len, wanted.values())) - sent)


def _plan(board: Board, content: bytes, source: str, held: Entry | None) -> list[bytes | range]:
    if held == entry(content):
        return [range(len(content))]
    if held and held.digest and len(content) > delta.BLOCK:
        return delta.pieces(content, board.each("hash_blocks", source, delta.BLOCK, delta.DIGEST_BYTES))
    return [content]


def _split(pieces: list[bytes | range]) -> list[bytes | range]:
    """Pieces that each suit one call."""
    parts: list[bytes | range] = []
    for piece in pieces:
        size = _CHUNK if isinstance(piece, bytes) else _STRETCH
        parts += [piece[start : start + size] for start in range(0, len(piece), size)]
    return parts or [b""]


def _send(
    board: Board, path: str, parts: list[bytes | range], source: str = "", tick: Callable[[], object] = int
) -> None:
    for number, part in enumerate(parts, 1):
        if isinstance(part, bytes):
            piece: object = b64encode(zlib.compress(part, 9, -_WINDOW_BITS)).decode()
        else:
            piece = [source, part.start, part.stop]
        board.call("put", path, piece, number == 1, number == len(parts))
        tick()


def _not_verified(board: Board, path: str) -> TaprefError:
    return TaprefError(
        f"{printable(path)} reached the board on {board.port} damaged, and was not put to use; "
        "try a shorter cable, and run this again"
    )
