# mypy: disable-error-code="attr-defined, import-not-found, name-defined"
"""The board's side of `tapref.boards.files`."""

import binascii
import hashlib
import io
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_open_file: "Any" = None


def _blocks(path: str, size: int = 1536) -> "Iterator[bytes]":
    with open(path, "rb") as file:
        while True:
            block = file.read(size)
            if not block:
                return
            yield block


def _tree(top: str) -> "Iterator[tuple[str, bool]]":
    # A folder comes after all that it holds, so that both can be removed in this order.
    try:
        is_folder = os.stat(top)[0] & 0x4000 != 0
    except OSError as error:
        if error.args[0] not in (2, 20):
            raise
        return
    for name in os.listdir(top) if is_folder else ():
        yield from _tree(top + "/" + name)
    yield top, is_folder


def _create(path: str) -> "Any":
    parts = path.split("/")
    for depth in range(2, len(parts)):
        try:
            os.mkdir("/".join(parts[:depth]))
        except OSError as error:
            if error.args[0] != 17:
                raise
    return open(path, "wb")


def survey(top: str) -> "Iterator[tuple[str, int, str]]":
    for path, is_folder in _tree(top):
        if not is_folder:
            digest = hashlib.sha256()
            try:
                for count, block in enumerate(_blocks(path), 1):
                    digest.update(block)
                    if count % 64 == 0:
                        pulse()  # noqa: F821 (of `calls`, which shares these globals)
                text = binascii.hexlify(digest.digest()[:16]).decode()
            except OSError:
                text = ""
            yield path[len(top) :], os.stat(path)[6], text


def names(folder: str) -> "list[str]":
    return os.listdir(folder)


def fetch(path: str) -> "Iterator[str]":
    for block in _blocks(path):
        yield binascii.b2a_base64(block).decode().strip()


def hash_blocks(path: str, size: int, digest_bytes: int) -> "Iterator[str]":
    for block in _blocks(path, size):
        yield binascii.hexlify(hashlib.sha256(block).digest()[:digest_bytes]).decode()


def put(path: str, piece: "Any", first: bool, last: bool) -> None:
    """Add packed bytes to a file, or [path, start, stop] of another."""
    global _open_file
    import deflate

    if first:
        _open_file = _create(path)
    try:
        if isinstance(piece, str):
            packed = io.BytesIO(binascii.a2b_base64(piece))
            _open_file.write(deflate.DeflateIO(packed, deflate.RAW, 12).read())
        else:
            with open(piece[0], "rb") as source:
                source.seek(piece[1])
                for place in range(piece[1], piece[2], 1024):
                    _open_file.write(source.read(min(1024, piece[2] - place)))
    except OSError:
        last = True
        raise
    finally:
        if last:
            _open_file.close()


def rename(*moves: "list[str]") -> None:
    for source, path in moves:
        os.rename(source, path)


def remove(top: str) -> "Iterator[int]":
    for path, is_folder in _tree(top):
        (os.rmdir if is_folder else os.remove)(path)
        yield 0


def free_flash() -> "tuple[int, int]":
    figures = os.statvfs("/")
    # MicroPython counts each folder's two blocks twice, so its figure can go below zero, and wrap.
    folders = sum([is_folder for name in os.listdir("/") for _, is_folder in _tree("/" + name)])
    free = figures[3] - (1 << 32 if figures[3] > figures[2] else 0) + 2 * folders
    return figures[0] * min(max(0, free), figures[2]), figures[0] * figures[2]
