"""The compiled modules, fonts, pictures and display text, as parts of one file that stays open.

On littlefs, finding a file costs far more than reading it, and an import looks four times. So this file is
mounted as the package's folder. `tapref.build` writes it: the parts, then buckets of their entries, each a
CRC-32 of the name, a start and a size, then the size of a bucket.
"""

import io
from binascii import crc32
from struct import pack, unpack_from

import vfs

from referee import ROOT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BUCKETS = 64
_FOLDER = "/fw"  # short, as each module's path stays in the heap for good
_IS_FILE, _IS_FOLDER = 0x8000, 0x4000
_ENOENT = 2
_GET_BUFFER_SIZE = 11


class _Stream(io.IOBase):
    """A module is read a little at a time: a crowded heap may have no room for it in one piece."""

    def __init__(self, file: "Any") -> None:
        self.readinto = file.readinto

    def ioctl(self, request: int, argument: int) -> int:
        return 255 if request == _GET_BUFFER_SIZE else 0


class Archive:
    """Besides `read`, it has what an import asks of a file system."""

    def __init__(self) -> None:
        self._file = open(ROOT + "/archive.bin", "rb")  # noqa: SIM115
        end = self._file.seek(-1, 2)
        self._bucket_size = self._file.read(1)[0]
        self._index = end - _BUCKETS * self._bucket_size

    def read(self, name: str) -> bytes:
        """A part by its name; empty if there is none."""
        start, size = self._find(name) or (0, 0)
        self._file.seek(start)
        part: bytes = self._file.read(size)
        return part

    def _find(self, name: str) -> "Any":
        key = pack("<I", crc32(name.encode()))
        self._file.seek(self._index + key[0] % _BUCKETS * self._bucket_size)
        bucket = self._file.read(self._bucket_size)
        at = bucket.find(key)
        return at >= 0 and unpack_from("<IH", bucket, at + 4)

    def stat(self, path: str) -> "tuple[int, ...]":
        found = not path.endswith(".py") and self._find(path)
        if not found:
            raise OSError(_ENOENT)
        return (_IS_FILE if found[1] else _IS_FOLDER, 0, 0, 0, 0, 0, found[1], 0, 0, 0)

    def open(self, path: str, mode: str) -> _Stream:
        self._file.seek(self._find(path)[0])
        return _Stream(self._file)

    def statvfs(self, path: str) -> "tuple[int, ...]":
        return (0,) * 10

    def ilistdir(self, *arguments: "Any") -> "Any":
        """It lists nothing, and needs nothing done to be mounted."""
        return iter(())

    mount = umount = ilistdir


ARCHIVE = Archive()


def mount() -> str:
    """Gives the folder from which the modules can now be imported."""
    try:
        vfs.umount(_FOLDER)  # as an update tries the new slot, the old one's may be there
    except OSError:
        pass
    vfs.mount(ARCHIVE, _FOLDER)
    return _FOLDER
