"""littlefs on CPython, set up as the ESP32 port sets it up, behind MicroPython's `open` and `os`."""

import ctypes
import os
import posixpath
from collections.abc import Callable, Iterator
from typing import Any, Protocol, Self, TypeVar

from littlefs import LittleFSError, lfs

from tapref.sim.board.clock import Stopped
from tapref.sim.board.flash import BLOCK_SIZE

_T = TypeVar("_T")
_EIO, _EBADF = 5, 9
_FOLDER, _FILE = 0x4000, 0x8000
_READ, _WRITE, _CREATE, _EXCLUSIVE, _TRUNCATE, _APPEND, _DIRTY = 1, 2, 0x100, 0x200, 0x400, 0x800, 0x10000
_MODES = {
    "r": _READ,
    "w": _WRITE | _CREATE | _TRUNCATE,
    "x": _WRITE | _CREATE | _EXCLUSIVE,
    "a": _WRITE | _CREATE | _APPEND,
}


class Medium(Protocol):
    """What littlefs stands on: the board's flash, or an image."""

    blocks: int

    def is_off(self) -> bool: ...

    def read(self, address: int, size: int) -> memoryview: ...

    def write(self, address: int, data: bytes) -> None: ...

    def erase(self, block: int) -> None: ...


class _Blocks:
    """littlefs-python's block device. No exception can cross its C, so a power cut goes up as an error."""

    def __init__(self, medium: Medium) -> None:
        self._medium = medium

    def read(self, _: object, block: int, offset: int, size: int) -> bytes:
        return bytes(self._medium.read(block * BLOCK_SIZE + offset, size))

    def prog(self, _: object, block: int, offset: int, data: bytes) -> int:
        try:
            self._medium.write(block * BLOCK_SIZE + offset, data)
        except Stopped:
            return -_EIO
        return 0

    def erase(self, _: object, block: int) -> int:
        try:
            self._medium.erase(block)
        except Stopped:
            return -_EIO
        return 0

    def sync(self, _: object) -> int:
        return 0


class _Attribute(ctypes.Structure):
    _fields_ = (("type", ctypes.c_uint8), ("buffer", ctypes.c_char_p), ("size", ctypes.c_uint32))


class _FileConfig(ctypes.Structure):
    _fields_ = (
        ("buffer", ctypes.c_void_p),
        ("attributes", ctypes.POINTER(_Attribute)),
        ("count", ctypes.c_uint32),
    )


class _Cache(ctypes.Structure):
    _fields_ = (("place", ctypes.c_uint32 * 3), ("buffer", ctypes.c_void_p))


class _OpenFile(ctypes.Structure):
    """lfs_file_t, of lfs.h."""

    _fields_ = (
        ("next", ctypes.c_void_p),
        ("entry", ctypes.c_uint32 * 11),
        ("flags", ctypes.c_uint32),
        ("position", ctypes.c_uint32 * 3),
        ("cache", _Cache),
        ("config", ctypes.POINTER(_FileConfig)),
    )


_WITH_TIME = _FileConfig(None, ctypes.pointer(_Attribute(1, bytes(8), 8)), 1)


def _stamp(handle: lfs.LFSFile, flags: int) -> None:
    """Makes a file commit its modification time with its contents, as MicroPython's do.

    Those twelve bytes decide when a block fills, and so every erase and all timing. littlefs-python does not
    wrap lfs_file_opencfg, so this does to the open file what that would have done.
    """
    if type(handle).__basicsize__ == object.__basicsize__ + ctypes.sizeof(_OpenFile):
        file = _OpenFile.from_address(id(handle) + object.__basicsize__)
        if file.flags & 0xFFF == flags:
            file.config = ctypes.pointer(_WITH_TIME)
            file.flags |= _DIRTY


class FileSystem:
    def __init__(self, medium: Medium, *, format: bool = False) -> None:
        self._medium = medium
        self._folder = "/"
        self._mounted = True
        self._files: set[File] = set()  # littlefs links open files together, so none may be freed
        self._lfs = lfs.LFSFilesystem()
        self._config = lfs.LFSConfig(
            _Blocks(medium),
            block_size=BLOCK_SIZE,
            block_count=medium.blocks,
            read_size=32,
            prog_size=32,
            cache_size=128,
            lookahead_size=32,
            block_cycles=100,
        )
        if format:
            self._call(lfs.format, self._config)
        self._call(lfs.mount, self._config)

    def unmount(self) -> None:
        """Drops what open files have not committed, as a reset does."""
        if self._mounted:
            self._mounted = False
            lfs.unmount(self._lfs)

    def _call(self, function: Callable[..., _T], *args: Any) -> _T:
        if self._medium.is_off() or not self._mounted:
            raise Stopped
        try:
            return function(self._lfs, *args)
        except LittleFSError as error:
            if self._medium.is_off():
                raise Stopped from None
            failure = OSError(-error.code)
            failure.errno, failure.strerror = -error.code, os.strerror(-error.code)
            raise failure from None

    def _path(self, path: str) -> str:
        return path if path.startswith("/") else posixpath.join(self._folder, path)

    def open(self, path: str, mode: str = "r") -> "File":
        flags = next((_MODES[letter] for letter in mode if letter in _MODES), _READ)
        if "+" in mode:
            flags |= _READ | _WRITE
        handle = self._call(lfs.file_open, self._path(path), lfs.LFSFileFlag(flags))
        if flags & _WRITE:
            _stamp(handle, flags)
        file = File(self, handle, flags, text="b" not in mode)
        self._files.add(file)
        return file

    def ilistdir(self, path: str = "") -> Iterator[tuple[str, int, int, int]]:
        folder = self._call(lfs.dir_open, self._path(path))
        entries = []
        try:
            while entry := self._call(lfs.dir_read, folder):
                if entry.name not in (".", ".."):
                    entries.append((entry.name, _FILE if entry.type == 1 else _FOLDER, 0, entry.size))
        finally:
            self._call(lfs.dir_close, folder)
        return iter(entries)

    def listdir(self, path: str = "") -> list[str]:
        return [entry[0] for entry in self.ilistdir(path)]

    def stat(self, path: str) -> tuple[int, ...]:
        entry = self._call(lfs.stat, self._path(path))
        kind, size = (_FILE, entry.size) if entry.type == 1 else (_FOLDER, 0)
        return (kind, 0, 0, 0, 0, 0, size, 0, 0, 0)

    def statvfs(self, path: str) -> tuple[int, ...]:
        blocks = self._medium.blocks
        # MicroPython's count meets each folder's pair of blocks twice.
        free = self.free_blocks() - 2 * self._count_folders("/")
        return (BLOCK_SIZE, BLOCK_SIZE, blocks, free, free, 0, 0, 0, 0, 255)

    def free_blocks(self) -> int:
        return self._medium.blocks - self._call(lfs.fs_size)

    def _count_folders(self, path: str) -> int:
        folders = [name for name, kind, *_ in self.ilistdir(path) if kind == _FOLDER]
        return sum(1 + self._count_folders(f"{path}{name}/") for name in folders)

    def mkdir(self, path: str) -> None:
        self._call(lfs.mkdir, self._path(path))

    def remove(self, path: str) -> None:
        self._call(lfs.remove, self._path(path))

    rmdir = unlink = remove

    def rename(self, old: str, new: str) -> None:
        self._call(lfs.rename, self._path(old), self._path(new))

    def chdir(self, path: str) -> None:
        self.listdir(path)
        self._folder = posixpath.normpath(self._path(path))

    def getcwd(self) -> str:
        return self._folder


class File:
    """An open file, with the methods of MicroPython's and no others."""

    def __init__(self, files: FileSystem, handle: lfs.LFSFile, flags: int, text: bool) -> None:
        self._files = files
        self._handle = handle
        self._flags = flags
        self._text = text

    def _call(self, function: Callable[..., _T], *args: Any, needs: int = 0) -> _T:
        if self not in self._files._files:
            raise ValueError("the file is closed")
        if needs & ~self._flags:
            raise OSError(_EBADF, os.strerror(_EBADF))
        return self._files._call(function, self._handle, *args)

    def _read(self, size: int) -> bytes:
        left = max(0, self._call(lfs.file_size, needs=_READ) - self.tell())
        size = left if size < 0 else min(size, left)
        return self._call(lfs.file_read, size) if size else b""

    def read(self, size: int = -1) -> str | bytes:
        data = self._read(size)
        if not self._text:
            return data
        while (missing := size - sum(byte & 0xC0 != 0x80 for byte in data)) > 0 and (
            more := self._read(missing)
        ):
            data += more
        while (byte := self._read(1)) and byte[0] & 0xC0 == 0x80:
            data += byte
        self.seek(-len(byte), 1)
        return data.decode()

    def readinto(self, buffer: bytearray, size: int = -1) -> int:
        view = memoryview(buffer).cast("B")
        data = self._read(len(view) if size < 0 else min(size, len(view)))
        view[: len(data)] = data
        return len(data)

    def readline(self, limit: int = -1) -> str | bytes:
        line = b""
        while chunk := self._read(128 if limit < 0 else min(128, limit - len(line))):
            head, end, rest = chunk.partition(b"\n")
            line += head + end
            if end:
                self.seek(-len(rest), 1)
                break
        return line.decode() if self._text else line

    def readlines(self) -> list[str | bytes]:
        return list(self)

    def write(self, data: str | bytes) -> int:
        content = data.encode() if isinstance(data, str) else bytes(memoryview(data))
        return self._call(lfs.file_write, content, needs=_WRITE) if content else 0

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._call(lfs.file_seek, offset, whence)

    def tell(self) -> int:
        return self._call(lfs.file_tell)

    def flush(self) -> None:
        self._call(lfs.file_sync)

    def close(self) -> None:
        if self in self._files._files:
            try:
                self._call(lfs.file_close)
            finally:
                self._files._files.discard(self)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> str | bytes:
        if line := self.readline():
            return line
        raise StopIteration

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
