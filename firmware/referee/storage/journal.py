"""The current match on flash: a small tail that takes each move, and a log that the tail is folded into.

littlefs keeps a file of up to 128 bytes inside its folder's metadata, where a change costs no erase; any
change to a longer file costs one. The log only grows. Each of its segments names the one before, and the
tail names the last, so the write of the tail is the one step that commits a move, an undo or a fold.
"""

import json
from struct import pack, unpack_from

from referee import VERSION
from referee.storage.files import ENOENT, Damaged, close, read_record, seal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from referee.storage.files import Disk

    # A move, and whether it begins something that a person did.
    Entry = tuple[tuple[Any, ...], bool]
    # Its place in the log, its parent's and its root's; its first move's number, its moves and its lines.
    Segment = tuple[int, int, int, int, bytes, list[bytes]]

# Coded moves and new words in a tail of 128 bytes, after its frame and its numbers.
TAIL_ROOM = 109
MOST_MOVES = 65535


def encode(move: "tuple[Any, ...]", by_person: bool, words: "list[str]") -> bytes:
    """A move in about three bytes, of which only the first has its top bit set. New words join `words`."""
    coded = [0xC0 + move[0] if by_person else 0x80 + move[0]]
    for word in move[1:]:
        if isinstance(word, str):
            if word not in words:
                words.append(word)
            number = words.index(word)
            if number < 32 and len(coded) == 1 and not coded[0] & 63:
                coded[0] += 32 + number  # the table's verb takes the place of a seat
            elif number < 96:
                coded.append(32 + number)
            else:
                coded += (31, number >> 14, number >> 7 & 127, number & 127)
        elif 0 <= word < 30:
            coded.append(word)
        elif 0 <= word < 1 << 21:
            coded += (30, word >> 14, word >> 7 & 127, word & 127)
        else:
            raise ValueError("a move cannot hold %d" % word)
    return bytes(coded)


def decode(coded: bytes, words: "list[str]") -> "list[Entry]":
    """The moves that `encode` gave."""
    entries: list[Entry] = []
    move: list[Any] = []
    by_person = False
    stream = iter(coded + b"\x80")
    for byte in stream:
        if byte > 127:
            if move:
                entries.append((tuple(move), by_person))
            by_person = byte > 191
            move = [0, words[byte & 31]] if byte & 32 else [byte & 31]
        elif byte > 31:
            move.append(words[byte - 32])
        elif byte < 30:
            move.append(byte)
        else:
            number = next(stream) << 14 | next(stream) << 7 | next(stream)
            move.append(number if byte == 30 else words[number])
    return entries


def prefix(coded: bytes, count: int) -> bytes:
    """The first `count` of some coded moves."""
    for index, byte in enumerate(coded):
        if byte > 127:
            if not count:
                return coded[:index]
            count -= 1
    return coded


def parse_segment(place: int, body: bytes) -> "Segment":
    """A record of the log. Its lines are the words, the release, then snapshots or, in a root, the header."""
    parent, root, base, length = unpack_from("<IIHI", body)
    return place, parent, root, base, body[14 : 14 + length], body[14 + length :].split(b"\n")


class Journal:
    """A list of moves with a cursor, `count`; those past it can be redone. Reading may raise Damaged."""

    def __init__(self, disk: "Disk", header: "dict[str, Any]") -> None:
        self.disk = disk
        self.header = header
        self.count = self.end = self.seconds = 0
        self.closing = False
        # False for a match that lives in memory only.
        self.saving = True
        # Whether the log has needed mending, or holds another release's snapshots.
        self.worn = False
        self.words: list[str] = []
        # The log's last segment and its root, by their places. -1: nothing is in the log yet.
        self.parent = self.root = -1
        # The tail: the number of its first move, its moves, and the first word that the log lacks.
        self.base = 0
        self.coded = b""
        self.logged_words = 0
        self.log: Any = None
        self.tail: Any = None
        self._snapshots: list[tuple[int, bytes]] = []
        # The segments last visited, as (first move after, place), so that going far back stays quick.
        self._visited: list[tuple[int, int]] = []
        self._cached: Segment | None = None
        # After a failed write, the number of moves to wait before the next try.
        self._pause = 0
        self._failing = False

    def open(self) -> bool:
        """Take up the match on flash, if there is one. Raises Damaged, Newer or OSError."""
        mode = "rb" if self.disk.read_only else "r+b"
        try:
            self.log = open(self.disk.root + "now/log", mode)
        except OSError as error:
            if error.errno == ENOENT:
                return False
            raise
        self.tail = open(self.disk.root + "now/tail", mode)
        new_words = self.parse_tail(read_record(self.tail))
        if not self.end and not self.log.seek(0, 2):
            return False  # the power went as the match was being made
        _, _, self.root, _, _, lines = self.segment(self.parent)
        self.worn = self.worn or lines[1] != VERSION.encode()
        self.words = lines[0].decode().split()
        self.logged_words = len(self.words)
        self.words += new_words
        self.header = json.loads(self.segment(self.root)[5][2])
        return True

    def parse_tail(self, body: bytes) -> "list[str]":
        """Take the tail's numbers and moves, and give its new words."""
        word, self.base, self.count, self.seconds = unpack_from("<IHHH", body)
        self.parent, self.closing = word & ~7, bool(word & 1)
        words, self.coded = body[10:].split(b"\n", 1)
        self.end = self.base + len([byte for byte in self.coded if byte > 127])
        return words.decode().split()

    def close(self) -> None:
        """Let go of the files."""
        close(self.log)
        close(self.tail)
        self.log = self.tail = None

    def entries(self, start: int, stop: int) -> "list[Entry]":
        """The moves from `start` up to `stop`."""
        entries: list[Entry] = []
        while stop > start:
            base, coded = (self.base, self.coded) if stop > self.base else self.segment_of(stop - 1)[3:5]
            entries = decode(coded, self.words)[max(start - base, 0) : stop - base] + entries
            stop = base
        return entries

    def snapshot(self, count: int) -> "tuple[int, bytes | None]":
        """The last snapshot taken at or before a count of moves: that count, and the snapshot."""
        for found in reversed(self._snapshots):
            if found[0] <= count:
                return found
        stop = min(count + 1, self.base)
        while stop:
            _, _, _, base, _, lines = self.segment_of(stop - 1)
            if lines[1] != VERSION.encode():
                break  # another release may lay its state out otherwise
            for line in reversed(lines[2:]):
                number, text = line.split(b" ", 1)
                if int(number) <= min(count, stop):
                    return int(number), text
            stop = base
        return 0, None

    def unsnapped(self) -> int:
        """How many of the tail's moves come after its last snapshot."""
        return self.count - (self._snapshots[-1][0] if self._snapshots else self.base)

    def keep_snapshot(self, count: int, text: bytes) -> None:
        """Keep a snapshot of a point in the tail, to go into the log with it."""
        self._snapshots = self._snapshots[-3:] + [(count, text)]

    def add(self, move: "tuple[Any, ...]", by_person: bool) -> None:
        """Put a move at the cursor. Unless it is the move that was undone there, all after it is dropped."""
        if self.count < self.end:
            if self.entries(self.count, self.count + 1)[0][0] == move:
                self.count += 1
                return
            self._branch()
        self.coded += encode(move, by_person, self.words)
        self.count = self.end = self.count + 1
        self._cached = None

    def room(self) -> int:
        """The bytes left in the tail."""
        return TAIL_ROOM - len(self.coded) - len(" ".join(self.words[self.logged_words :]))

    def save(self) -> None:
        """Put the moves and the cursor on flash. If it is full they stay in memory, and it is tried later."""
        if self._pause:
            self._pause -= 1
        elif self.parent < 0 or self.room() < 0:
            self.fold()
        else:
            self._attempt(self._write_tail)

    def fold(self) -> None:
        """Move the tail's moves and snapshots into the log."""
        if not self._pause:
            self._attempt(self._fold)

    def segment(self, place: int) -> "Segment":
        """The segment at a place in the log."""
        if not self._cached or self._cached[0] != place:
            self.disk.pulse()
            try:
                self._open_log().seek(place)
                body = read_record(self.log)
            except OSError:
                raise Damaged
            except Damaged:
                from referee.storage.rescue import mend_segment

                body = mend_segment(self, place)
            self._cached = parse_segment(place, body)
        return self._cached

    def segment_of(self, number: int) -> "Segment":
        """The segment that holds a move older than the tail."""
        stop, place = min([(self.base, self.parent)] + [seen for seen in self._visited if seen[0] > number])
        while True:
            if (stop, place) not in self._visited:
                self._visited = self._visited[-5:] + [(stop, place)]
            segment = self.segment(place)
            if segment[3] <= number:
                return segment
            stop, place = segment[3], segment[1]

    def append_segment(self, coded: bytes, lines: "list[bytes]", parent: int, root: int) -> int:
        """Write a segment, or with no parent a root, and give its place. It counts after a flush."""
        log = self._open_log()
        size: int = log.seek(0, 2)
        place = (size + 7) & ~7
        numbers = (place, place, 0) if parent < 0 else (parent, root, self.base)
        text = b"\n".join([" ".join(self.words).encode(), VERSION.encode()] + lines)
        log.write(bytes(place - size) + seal(pack("<IIHI", *numbers + (len(coded),)) + coded + text))
        return place

    def fold_unflushed(self) -> "tuple[int, int]":
        """Write the tail as a segment, after a root if there is none. Give the places of both."""
        parent, root = self.parent, self.root
        if parent < 0:
            parent = root = self.append_segment(b"", [json.dumps(self.header).encode()], -1, -1)
        if self.coded:
            lines = [("%d " % count).encode() + text for count, text in self._snapshots]
            parent = self.append_segment(self.coded, lines, parent, root)
        return parent, root

    def start_tail(self, parent: int, root: int) -> None:
        """Begin an empty tail after a segment."""
        self.parent, self.root, self.base = parent, root, self.end
        self.coded, self.logged_words, self._snapshots = b"", len(self.words), []

    def _branch(self) -> None:
        if self.count >= self.base:
            self.coded = prefix(self.coded, self.count - self.base)
            self._snapshots = [kept for kept in self._snapshots if kept[0] <= self.count]
        else:
            segment = self.segment_of(self.count - 1) if self.count else self.segment(self.root)
            self.words, self.end, self._visited = segment[5][0].decode().split(), self.count, []
            self.start_tail(segment[0], self.root)

    def _open_log(self) -> "Any":
        if not self.log:
            self.log = open(self.disk.root + "now/log", "r+b")
        return self.log

    def _attempt(self, write: "Any") -> None:
        def guarded() -> None:
            try:
                write()
            except OSError:
                self.close()  # littlefs drops what a failed file had not committed
                raise

        if self.saving and self.end > MOST_MOVES:
            self.saving = False
            self.disk.notice("flash_full")
        if self.saving:
            # A flash that stays full is reported once, and not searched for room at every move.
            told = "flash_full" in self.disk.notices
            saved = self.disk.attempt("now/log", guarded)
            if self._failing and not told and "flash_full" in self.disk.notices:
                self.disk.notices.remove("flash_full")
            self._failing, self._pause = not saved, 0 if saved else 8

    def _fold(self) -> None:
        before, created = self.parent, False
        if before < 0:
            from referee.storage.begin import create_files

            created = create_files(self)
        places = self.fold_unflushed()
        self.log.flush()
        self.start_tail(*places)
        if self.end or not created:
            # Opening the tail afresh is the only way to shorten it: MicroPython has no truncate.
            close(self.tail)
            self.tail = None
            self._write_tail()
        if before >= 0 and before >> 16 != self.parent >> 16:
            from referee.storage.room import keep_reserve

            keep_reserve(self.disk)

    def tail_record(self) -> bytes:
        """The tail as it is written."""
        seconds = min(self.seconds, 65535)
        numbers = pack("<IHHH", max(self.parent, 0) | self.closing, self.base, self.count, seconds)
        body = numbers + " ".join(self.words[self.logged_words :]).encode() + b"\n" + self.coded
        return seal(body)[: 8 + len(body)]

    def _write_tail(self) -> None:
        record = self.tail_record()
        if self.tail:
            self.tail.seek(0)
        else:
            self.tail = open(self.disk.root + "now/tail", "wb")
        self.tail.write(record)
        self.tail.flush()
