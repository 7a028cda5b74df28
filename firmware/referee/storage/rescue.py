"""Reading a match out of files that may be damaged, without the game's rules and without writing."""

import json

from referee.storage.files import FORMAT, Damaged, Newer
from referee.storage.journal import Code, Journal
from referee.storage.reader import parse_segment, parse_tail, prefix, starts
from referee.storage.repair import mend, scan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from referee.storage.files import Disk


class Saved:
    """A match's header, and its coded moves in pieces. Those past `count` were undone."""

    def __init__(self, header: "dict[str, Any]", code: Code, pieces: "list[bytes]") -> None:
        self.header = header
        self.code = code
        self.pieces = pieces
        self.count = sum([len(starts(piece)) for piece in pieces])
        self.seconds = 0
        self.closing = False

    def played(self) -> "list[bytes]":
        """The pieces, without the moves that were undone."""
        pieces, left = [], self.count
        for piece in self.pieces:
            pieces.append(prefix(piece, left))
            left -= len(starts(pieces[-1]))
        return pieces


def recover(disk: "Disk", folder: str = "now") -> "Saved | None":
    """The longest unbroken run of moves from the match's start, or None without even its header."""
    try:
        tail, fresh = _read_tail(disk, folder)
        # Each segment that leads back to a root, with its parent, its first move and its moves.
        linked: dict[int, tuple[int, int, bytes]] = {}
        head, header, words = -1, b"", b""
        for place, body in scan(disk, folder + "/log"):
            if tail and place > tail.parent:
                break
            if len(body) > 14:
                _, parent, _, base, coded, lines = parse_segment(place, body)
                if parent == place or parent in linked:
                    linked[place] = parent, base, coded
                    head, words = place, lines[0]
                    header = lines[2] if parent == place else header
    except Newer:
        disk.found_newer(folder + "/log")
        return None
    if head < 0:
        return None
    pieces, stop = [], 1 << 24
    whole = tail is not None and tail.parent == head
    if tail and whole:
        pieces, stop = [tail.coded], tail.base
    else:
        disk.notice("damaged")
    while linked[head][0] != head:
        head, base, coded = linked[head]
        pieces.insert(0, prefix(coded, stop - base))
        stop = base
    saved = Saved(json.loads(header), Code(words, fresh if whole else b""), pieces)
    if tail:
        saved.count, saved.seconds, saved.closing = min(saved.count, tail.count), tail.seconds, tail.closing
    return saved


def _read_tail(disk: "Disk", folder: str) -> "tuple[Journal | None, bytes]":
    tail = Journal(disk, {})
    try:
        with open(disk.root + folder + "/tail", "rb") as file:
            try:
                return tail, parse_tail(tail, mend(disk, file))
            except Damaged:
                file.seek(0)
                raw = file.read()
        # Of a tail that is merely cut short, every move is whole but perhaps the last.
        if b"\n" in raw[18:] and raw[4] == FORMAT and raw[5] > len(raw) - 8 and raw[6:8] == b"\0\0":
            fresh = parse_tail(tail, raw[8:])
            tail.coded = prefix(tail.coded, max(len(starts(tail.coded)) - 1, 0))
            return tail, fresh
    except (OSError, ValueError):
        pass
    return None, b""
