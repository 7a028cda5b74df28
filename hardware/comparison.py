"""Whether two builds mean the same. KiCad's identifiers and order differ from run to run."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

import pcbnew
from PIL import Image, ImageChops

from hardware.carrier import kicad

# Edges are smoothed a little differently by other builds of the renderer.
_SHADE_TOLERANCE = 80
_PIXEL_TOLERANCE = 12


def stale(committed: Path, rebuilt: Path) -> list[str]:
    """The files that differ between two folders of outputs, or that only one of them has."""
    names = {path.name for folder in (committed, rebuilt) for path in folder.iterdir()}
    return sorted(
        name
        for name in names
        if not name.endswith(".kicad_prl") and not same(committed / name, rebuilt / name)
    )


def same(first: Path, second: Path) -> bool:
    if not (first.exists() and second.exists()):
        return False
    if first.suffix == ".png":
        return _same_picture(first, second)
    readers: dict[str, Callable[[Path], object]] = {".kicad_pcb": _board, ".zip": _gerbers}
    read = _wiring if first.name.startswith("wiring") else readers.get(first.suffix, Path.read_bytes)
    return read(first) == read(second)


def _same_picture(first: Path, second: Path) -> bool:
    one, other = (Image.open(path).convert("L") for path in (first, second))
    changed = sum(ImageChops.difference(one, other).histogram()[_SHADE_TOLERANCE:])
    return one.size == other.size and changed <= _PIXEL_TOLERANCE


def _wiring(path: Path) -> object:
    """Words, colours and what each edge joins. Positions depend on the machine's fonts."""
    return [((node.text or "").strip(), node.get("stroke")) for node in ElementTree.parse(path).iter()]


def _gerbers(path: Path) -> object:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _board(path: Path) -> object:
    board = kicad.load(path)
    items = [*board.GetTracks(), *board.GetDrawings(), *board.GetPads(), *board.Zones()]
    for footprint in board.GetFootprints():
        items += [footprint.Reference(), footprint.Value(), *footprint.GraphicalItems()]
    return Counter(map(_item, items))


def _item(item: Any) -> tuple[object, ...]:
    facts: list[object] = [item.GetClass(), item.GetLayerSet().FmtHex(), kicad.bounds(item)]
    for getter in (
        "GetNetname",
        "GetText",
        "GetWidth",
        "GetStart",
        "GetEnd",
        "GetDrillSize",
        "GetDrillValue",
    ):
        if hasattr(item, getter):
            facts.append(str(getattr(item, getter)()))
    if isinstance(item, pcbnew.ZONE) and not item.GetIsRuleArea():
        facts.append(round(item.CalculateFilledArea() / 1e12))
    return tuple(facts)
