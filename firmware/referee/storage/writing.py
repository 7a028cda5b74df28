"""Changing files, whole or not at all. A full or damaged flash gives False and a notice."""

import os

from referee.storage.files import END, ENOENT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from referee.storage.files import Disk


def names(disk: "Disk", folder: str) -> "list[str]":
    """The names in a folder, in order."""
    try:
        return sorted([name for name in os.listdir(disk.root + folder) if name[0] != "."])
    except OSError:
        return []


def size(disk: "Disk", name: str) -> int:
    """A file's size, or 0 if it is missing."""
    try:
        return os.stat(disk.root + name)[6]
    except OSError:
        return 0


def remove(disk: "Disk", name: str) -> bool:
    """Remove a file, and say whether that was done."""
    if disk.read_only or name in disk.newer:
        return False
    try:
        os.remove(disk.root + name)
    except OSError:
        return False
    return True


def attempt(disk: "Disk", name: str, action: "Callable[[], Any]") -> bool:
    """Run a write to a file, and again after making its folder or making room. Say whether it worked."""
    if name in disk.newer:
        disk.notice("newer")
    if disk.read_only or name in disk.newer:
        return False
    made_folders = False
    while True:
        try:
            action()
            return True
        except OSError as error:
            from referee.storage.room import remedy

            if not remedy(disk, name, error.errno, made_folders):
                return False
            made_folders = made_folders or error.errno == ENOENT


def write(disk: "Disk", name: str, records: "Callable[[], Iterable[bytes]]") -> bool:
    """Replace a file by sealed records. They come from a function, as they may be asked for again."""
    return attempt(disk, name, lambda: replace(disk, name, records()))


def replace(disk: "Disk", name: str, records: "Iterable[bytes]", end: bytes = END) -> None:
    """One try at `write`, which raises OSError."""
    draft = name[: name.rfind("/") + 1] + ".new"
    try:
        with open(disk.root + draft, "wb") as file:
            for record in records:
                file.write(record)
            file.write(end)
        # On a Windows host, `rename` does not replace.
        getattr(os, "replace", os.rename)(disk.root + draft, disk.root + name)
    except OSError:
        remove(disk, draft)
        raise


def append(disk: "Disk", name: str, records: "list[bytes]") -> bool:
    """Add records to a sound file. littlefs keeps the old content until the file is closed."""

    def action() -> None:
        with open(disk.root + name, "r+b") as file:
            file.seek(-len(END), 2)
            for record in records:
                file.write(record)
            file.write(END)

    return attempt(disk, name, action)
