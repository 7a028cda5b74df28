"""Keeping all that can be read of a damaged file."""

from binascii import crc32
from io import BytesIO
from struct import pack, unpack

from referee.storage import writing
from referee.storage.files import END, FORMAT, Damaged, Newer, close, read_record, seal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, TypeVar

    from referee.storage.files import Disk

    T = TypeVar("T")

_MOST_SET_ASIDE = 6


def salvage(disk: "Disk", name: str, parse: "Callable[[Any], T]", keep_open: bool) -> "T | None":
    """Set a damaged file aside, write its sound records in its place, and parse those."""

    def records() -> "Iterator[bytes]":
        for _, body in scan(disk, name):
            if body:
                yield seal(body)

    file: Any = None
    try:
        for _ in scan(disk, name):
            pass  # a later release's file is left as it is, damaged or not
        set_aside(disk, name)
        if writing.write(disk, name, records):
            file = open(disk.root + name, "rb")
        else:
            file = BytesIO()
            for record in records():
                file.write(record)
            file.write(END)
            file.seek(0)
        parsed = parse(file)
        if keep_open:
            file = None
        return parsed
    except Newer:
        disk.found_newer(name)
    except (Damaged, OSError):
        disk.notice("damaged")
    finally:
        close(file)
    return None


def set_aside(disk: "Disk", name: str) -> None:
    """Tell the user of a damaged file, and keep a copy under damaged/ if there is room to spare."""
    disk.notice("damaged")
    if disk.read_only:
        return
    from referee.storage.room import make_folders

    copy = "damaged/" + name.replace("/", "-")
    for other in writing.names(disk, "damaged")[_MOST_SET_ASIDE - 1 :]:
        writing.remove(disk, "damaged/" + other)
    try:
        make_folders(disk, copy)
        with open(disk.root + name, "rb") as file:
            writing.replace(disk, copy, _blocks(file), b"")
    except OSError:
        pass


def scan(disk: "Disk", name: str) -> "Iterator[tuple[int, bytes]]":
    """The place and body of each record that is sound or can be mended. Raises Newer."""
    try:
        with open(disk.root + name, "rb") as file:
            size = file.seek(0, 2)
            place, aligned = 0, True
            while place < size:
                disk.pulse()
                try:
                    file.seek(place)
                    body = mend(disk, file) if aligned else read_record(file)
                    yield place, body
                    place, aligned = place + ((len(body) + 15) & ~7), True
                except (Damaged, OSError):
                    place, aligned = place + 8, False
    except OSError:
        pass


def mend(disk: "Disk", file: "Any") -> bytes:
    """Read a record as `read_record` does, but put right one flipped bit, with a notice."""
    place = file.tell()
    try:
        return read_record(file)
    except Damaged:
        disk.notice("damaged")
    left = file.seek(0, 2) - place - 8
    if left < 0:
        raise Damaged
    file.seek(place)
    checksum, stored = unpack("<II", file.read(8))
    for word in [stored ^ 1 << bit for bit in range(32)] + [stored]:
        if word >> 8 > left or word & 255 != FORMAT:
            continue
        # In blocks: a wrong length may be longer than the heap.
        actual, length = crc32(pack("<I", word)), word >> 8
        file.seek(place + 8)
        for done in range(0, length, 512):
            actual = crc32(file.read(min(512, length - done)), actual)
        wrong = actual ^ checksum
        # With the length as it was stored, one wrong bit in the checksum is the flip itself.
        sound = not wrong or (word == stored and not wrong & (wrong - 1))
        bit = _flipped_bit(disk, wrong, length) if word == stored and not sound else -1
        if sound or bit >= 0:
            file.seek(place + 8)
            body = bytearray(file.read(length))
            if bit >= 0:
                body[bit >> 3] ^= 1 << (bit & 7)
            return bytes(body)
    raise Damaged


def _flipped_bit(disk: "Disk", wrong: int, length: int) -> int:
    """The one bit of a body that changes its CRC-32 by `wrong`, or -1.

    A CRC is linear: flipping the last bit changes it by the polynomial, and flipping each earlier bit by one
    more step of the shift register. The register is kept in halves, which are small integers on the board.
    """
    wrong_high, wrong_low = wrong >> 16, wrong & 0xFFFF
    high, low = 0xEDB8, 0x8320
    for bit in range(length * 8 - 1, -1, -1):
        if low == wrong_low and high == wrong_high:
            return bit
        carry = low & 1
        high, low = high >> 1, low >> 1 | (high & 1) << 15
        if carry:
            high, low = high ^ 0xEDB8, low ^ 0x8320
        if not bit & 4095:
            disk.pulse()
    return -1


def _blocks(file: "Any") -> "Iterator[bytes]":
    while True:
        block = file.read(512)
        if not block:
            return
        yield block
