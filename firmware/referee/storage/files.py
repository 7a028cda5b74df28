"""Checksummed records, and files of them that change whole or not at all. See docs/storage.md."""

import os
from binascii import crc32
from struct import pack, unpack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any, TypeVar

    T = TypeVar("T")

FORMAT = 1
ENOENT = 2
ENOSPC = 28


class Damaged(Exception):
    """A record is cut short, or fails its checksum."""


class Newer(Exception):
    """A sound record comes from a later release."""


def seal(body: bytes) -> bytes:
    """A record: checksum, version, length and body, padded to a multiple of 8 bytes."""
    checked = pack("<I", len(body) << 8 | FORMAT) + body
    return pack("<I", crc32(checked)) + checked + bytes(-len(body) & 7)


# The last record of a file, so that a file cut between two records is noticed too.
END = seal(b"")


def read_record(file: "Any") -> bytes:
    """The body of the record that starts where the file stands."""
    frame = file.read(8)
    if len(frame) < 8:
        raise Damaged
    checksum, word = unpack("<II", frame)
    length = word >> 8
    if length > 2048:  # `read` allocates all that it is asked for, so a wild length must not reach it
        start = file.tell()
        if start + length > file.seek(0, 2):
            raise Damaged
        file.seek(start)
    body: bytes = file.read(length)
    if crc32(body, crc32(frame[4:])) != checksum or not frame[4]:
        raise Damaged
    if frame[4] > FORMAT:
        raise Newer
    file.read(-length & 7)
    return body


def read_records(file: "Any") -> "list[bytes]":
    """The bodies of all the records of a file."""
    bodies: list[bytes] = []
    while True:
        body = read_record(file)
        if not body:
            return bodies
        bodies.append(body)


def close(file: "Any") -> None:
    """Close a file, if there is one, even after a write to it has failed."""
    try:
        if file:
            file.close()
    except OSError:
        pass


class Disk:
    """A folder of files, named from its root. A full or damaged flash gives a notice, never an exception."""

    def __init__(self, root: str, read_only: bool) -> None:
        self.root = root + "/"
        self.read_only = read_only
        self.notices: list[str] = []
        # Called often during long work, such as a repair. The application feeds its watchdog here.
        self.pulse: Callable[[], Any] = lambda: None
        self.newer: list[str] = []
        # What the modules that are loaded on demand remember from one call to the next.
        self.memo: dict[str, Any] = {}

    def notice(self, key: str) -> None:
        """Leave word for the screens: "flash_full", "damaged" or "newer"."""
        if key not in self.notices:
            self.notices.append(key)

    def names(self, folder: str) -> "list[str]":
        """The names in a folder, in order."""
        try:
            names = os.listdir(self.root + folder)
        except OSError:
            names = []
        return sorted(name for name in names if name[0] != ".")

    def remove(self, name: str) -> bool:
        """Remove a file, and say whether that was done."""
        try:
            if not self.read_only:
                os.remove(self.root + name)
        except OSError:
            return False
        return not self.read_only

    def load(self, name: str, parse: "Callable[[Any], T]", keep_open: bool = False) -> "T | None":
        """What `parse` makes of a file, repaired first if need be. None if it is missing or newer."""
        file = None
        try:
            file = open(self.root + name, "rb")
            parsed = parse(file)
            if keep_open:
                file = None
            return parsed
        except Newer:
            self.found_newer(name)
            return None
        except Damaged:
            pass
        except OSError as error:
            if error.errno == ENOENT:
                return None
        finally:
            close(file)
        from referee.storage.repair import salvage

        return salvage(self, name, parse, keep_open)

    def found_newer(self, name: str) -> None:
        """Tell the user that a file comes from a later release, and write to it no more."""
        if name not in self.newer:
            self.newer.append(name)
            self.notice("newer")

    def attempt(self, name: str, write: "Callable[[], Any]") -> bool:
        """Run a write to a file, and again after making its folder or making room. Say whether it worked."""
        if name in self.newer:
            self.notice("newer")
        if self.read_only or name in self.newer:
            return False
        tried = False
        while True:
            try:
                write()
                return True
            except OSError as error:
                from referee.storage.room import remedy

                if not remedy(self, name, error.errno, tried):
                    return False
                tried = tried or error.errno == ENOENT

    def write(self, name: str, records: "Callable[[], Iterable[bytes]]", end: bytes = END) -> bool:
        """Replace a file by sealed records. They come from a function, as they may be asked for again."""
        return self.attempt(name, lambda: self.replace(name, records(), end))

    def replace(self, name: str, records: "Iterable[bytes]", end: bytes = END) -> None:
        """One try at `write`, which raises OSError."""
        draft = name[: name.rfind("/") + 1] + ".new"
        try:
            with open(self.root + draft, "wb") as file:
                for record in records:
                    file.write(record)
                file.write(end)
            # On a Windows host, `rename` does not replace.
            getattr(os, "replace", os.rename)(self.root + draft, self.root + name)
        except OSError:
            self.remove(draft)
            raise

    def append(self, name: str, records: "list[bytes]") -> bool:
        """Add records to a sound file. littlefs keeps the old content until the file is closed."""

        def write() -> None:
            with open(self.root + name, "r+b") as file:
                file.seek(-len(END), 2)
                for record in records:
                    file.write(record)
                file.write(END)

        return self.attempt(name, write)
