"""MicroPython for the ESP32: the official download, and the checks that any image must pass."""

import hashlib
import http.client
import io
import os
import re
import struct
import urllib.request
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from tapref.boards.connection import SUPPORTED, Progress, Version, dotted, is_supported, quiet
from tapref.errors import TaprefError
from tapref.micropython import cache_folder

DOWNLOAD = "https://micropython.org/resources/firmware/ESP32_GENERIC-20260824-v1.29.0.bin"
OFFSET = 0x1000  # of the bootloader, with which an image begins
TABLE_OFFSET = 0x8000
TABLE_SIZE = 0xC00
MEGABYTE = 1 << 20

_SIZE_LIMIT = 8 * MEGABYTE
_WANTED = "use the .bin of ESP32_GENERIC from micropython.org/download"
_IMAGE_MAGIC = b"\xe9"
_ROW = struct.Struct("<2sBBII16sI")
_APP, _DATA = 0, 1
_BANNER = re.compile(rb"MicroPython v(\d+)\.(\d+)(?:\.(\d+))?")
# Two slots and the Store's reserve.
_LEAST_FILE_SYSTEM = 3 * MEGABYTE // 2


class Partition(NamedTuple):
    label: str
    kind: int
    offset: int
    size: int


@dataclass(frozen=True)
class Firmware:
    content: bytes
    version: Version
    partitions: list[Partition]

    def file_system(self, flash_size: int) -> Partition:
        """Where this MicroPython will look for its files on a chip of this size."""
        place = file_system(self.partitions, flash_size)
        if place.offset + place.size > flash_size or place.size < _LEAST_FILE_SYSTEM or place.label != "vfs":
            raise TaprefError(
                f"this MicroPython leaves too little room for files on {flash_size // MEGABYTE} MB of flash; "
                f"{_WANTED}, on a board with 4 MB or more"
            )
        return place


def partitions(table: bytes) -> list[Partition]:
    """The rows of an ESP-IDF partition table; none if it is missing or fails its checksum."""
    found: list[Partition] = []
    for start in range(0, len(table) - _ROW.size + 1, _ROW.size):
        magic, kind, _, offset, size, label, _ = _ROW.unpack_from(table, start)
        if magic == b"\xeb\xeb":
            digest = hashlib.md5(table[:start], usedforsecurity=False).digest()
            return found if table[start + 16 : start + 32] == digest else []
        if magic != b"\xaa\x50":
            break
        found.append(Partition(label.rstrip(b"\0").decode(errors="replace"), kind, offset, size))
    return found


def file_system(table: list[Partition], flash_size: int) -> Partition:
    """The table's own partition for files. With none, MicroPython takes all that follows the last one."""
    for partition in table:
        if partition.kind == _DATA and partition.label in ("vfs", "ffat"):
            return partition
    end = max(partition.offset + partition.size for partition in table)
    return Partition("vfs", _DATA, end, flash_size - end)


def load(path: Path | None, progress: Progress = quiet) -> Firmware:
    """A checked image: from a file, or else the official one, which is downloaded once."""
    if path is not None:
        with path.open("rb") as file:
            return check(file.read(_SIZE_LIMIT + 1), str(path))
    kept = cache_folder() / DOWNLOAD.rpartition("/")[2]
    with FileLock(f"{kept}.lock"):
        try:
            return load(kept)
        except (OSError, TaprefError):
            firmware = check(_download(progress), f"the download from {DOWNLOAD}")
        draft = kept.with_suffix(".new")
        draft.write_bytes(firmware.content)
        os.replace(draft, kept)
    return firmware


def _download(progress: Progress) -> bytes:
    content = bytearray()
    try:
        progress("Downloading MicroPython", 0)
        with urllib.request.urlopen(DOWNLOAD, timeout=10) as response:
            size = response.length or 2 * MEGABYTE
            while len(content) <= _SIZE_LIMIT and (block := response.read(1 << 16)):
                content += block
                progress("Downloading MicroPython", min(1, len(content) / size))
    except (OSError, http.client.HTTPException) as error:
        raise TaprefError(
            f"MicroPython could not be downloaded ({getattr(error, 'reason', error)}); "
            f"fetch {DOWNLOAD} in another way, and give it with --firmware"
        ) from error
    return bytes(content)


def check(content: bytes, source: str) -> Firmware:
    """Refuse all but a whole image of a supported MicroPython for the original ESP32.

    The digests that it checks are those in the image. They show damage, and not who made it.
    """
    from esptool.targets import CHIP_DEFS

    if len(content) > _SIZE_LIMIT or len(content) < 24 or content[:1] != _IMAGE_MAGIC:
        raise TaprefError(f"{source} is not a MicroPython image for the ESP32; {_WANTED}")
    if chip := int.from_bytes(content[12:14], "little"):
        names = [rom.CHIP_NAME for rom in CHIP_DEFS.values() if getattr(rom, "IMAGE_CHIP_ID", 0) == chip]
        other = f"the {names[0]}" if names else "another chip"
        raise TaprefError(f"{source} is for {other}, not the original ESP32; {_WANTED}")
    table = partitions(content[TABLE_OFFSET - OFFSET :][:TABLE_SIZE])
    apps = [partition for partition in table if partition.kind == _APP]
    if not apps:
        raise TaprefError(f"{source} has no sound partition table, so it is not a whole image; {_WANTED}")
    if not (_is_whole(content) and _is_whole(content[apps[0].offset - OFFSET :])):
        raise TaprefError(f"{source} is damaged or cut short; download it again")
    banner = _BANNER.search(content)
    if not banner or OFFSET + len(content) > apps[0].offset + apps[0].size:
        raise TaprefError(f"{source} is not MicroPython alone; {_WANTED}")
    version = tuple(int(part or 0) for part in banner.groups())
    if not is_supported(version):
        raise TaprefError(f"{source} is MicroPython {dotted(version)}; the referee needs {SUPPORTED}")
    return Firmware(content, version, table)


def _is_whole(content: bytes) -> bool:
    from esptool.bin_image import ESP32FirmwareImage
    from esptool.util import FatalError

    try:
        image = ESP32FirmwareImage(io.BytesIO(content))
    except (FatalError, RuntimeError, struct.error, TypeError):
        return False
    digest_holds = not image.append_digest or image.stored_digest == image.calc_digest
    return bool(image.checksum == image.calculate_checksum() and digest_holds)
