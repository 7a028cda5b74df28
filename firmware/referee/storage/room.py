"""Making room. Only old matches and damaged files are given up, and never a result that is still owed."""

import json
import os

from referee.storage import history, writing
from referee.storage.files import END, ENOENT, seal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from referee.storage.files import Disk

ENOSPC = 28
# An update's second slot, and what a match and a volume add before the next look.
RESERVE = (400 + 64 + 32) * 1024
# Finding which kept packs are still needed reads the history, so a few are simply left.
_FEW_PACKS = 4


def remedy(disk: "Disk", name: str, errno: "int | None", made_folders: bool) -> bool:
    """Answer a failed write to a file. Say whether it is worth another try; if not, leave a notice."""
    if errno == ENOENT and not made_folders:
        errno = make_folders(disk, name)
        if not errno:
            return True
    if errno == ENOSPC and _free_some(disk, 0):
        return True
    if errno != ENOENT or not name.startswith("history/"):  # else the volume was given up to make room
        disk.notice("flash_full" if errno == ENOSPC else "damaged")
    return False


def make_folders(disk: "Disk", name: str) -> int:
    """Make the folders that a file needs, and room for them. Give ENOSPC if there is none, or 0."""
    for folder in (disk.root[:-1], disk.root + name[: max(name.rfind("/"), 0)]):
        while True:
            try:
                os.mkdir(folder)
            except OSError as error:
                if error.errno == ENOSPC:
                    if _free_some(disk, 0):
                        continue
                    return ENOSPC
            break
    return 0


def keep_reserve(disk: "Disk") -> None:
    """Give up old matches until RESERVE is free, but for the newest volume."""
    while free_bytes(disk) < RESERVE and _free_some(disk, 1):
        pass


def free_bytes(disk: "Disk") -> int:
    """The free space on flash. It is slow: littlefs walks every file to answer."""
    disk.pulse()
    try:
        figures = os.statvfs(disk.root[:-1])
    except OSError:
        return RESERVE
    return figures[0] * figures[3]


def _free_some(disk: "Disk", spared: int) -> bool:
    """Give up the oldest thing that can go, and say whether there was one."""
    volumes = history.volumes(disk)
    if _drop_unused_packs(disk, volumes):
        return True
    for first in volumes[: len(volumes) - spared]:
        if _drop_volume(disk, first):
            return True
    return any(writing.remove(disk, "damaged/" + name) for name in writing.names(disk, "damaged"))


def _drop_volume(disk: "Disk", first: int) -> bool:
    name = history.volume_name(first)
    done = history.acknowledged(disk)
    # Volumes that were found to hold nothing but owed results are not read again until one is acknowledged.
    lean, when = disk.memo.get("lean", (0, 0))
    if first <= lean and when == done:
        return False
    owed = []
    for body in history.result_bodies(disk, first):
        result = json.loads(body[1:])
        if result["station"] and result["number"] > done:
            owed.append(seal(body))
    if name in disk.newer:
        return False
    if not owed:
        return writing.remove(disk, name)
    try:
        if os.stat(disk.root + name)[6] > sum([len(record) for record in owed]) + len(END):
            writing.replace(disk, name, owed)
            return True
        disk.memo["lean"] = first, done
    except OSError:
        pass
    return False


def _drop_unused_packs(disk: "Disk", volumes: "list[int]") -> bool:
    unused = set(writing.names(disk, "kept"))
    # With no match begun or resumed since the boot, the current one's pack is not known.
    if len(unused) <= _FEW_PACKS or "pack" not in disk.memo or writing.names(disk, "aside"):
        return False
    unused.discard(disk.memo["pack"])
    for first in reversed(volumes):
        for body in history.result_bodies(disk, first) if unused else ():
            unused.discard(json.loads(body[1:])["pack"])
    return not disk.newer and any([writing.remove(disk, "kept/" + name) for name in sorted(unused)])  # noqa: C419
