"""Between the layout's millimetres, with y away from the player, and KiCad's sheet."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pcbnew

from hardware.layout import Point, Rect

COPPER = (pcbnew.F_Cu, pcbnew.B_Cu)
# Where the layout's origin lies on the sheet.
_X, _Y = 110.0, 140.0


def length(millimetres: float) -> int:
    return round(millimetres * 1e6)


def position(point: Point) -> Any:
    return pcbnew.wxPoint(length(_X + point[0]), length(_Y - point[1]))


def point(position: Any) -> Point:
    return round(position.x / 1e6 - _X, 4), round(_Y - position.y / 1e6, 4)


def bounds(item: Any) -> Rect:
    """What an item covers; for a footprint, without its labels."""
    box = item.GetBoundingBox(False, False) if isinstance(item, pcbnew.FOOTPRINT) else item.GetBoundingBox()
    return Rect(*point(box.GetCenter()), box.GetWidth() / 1e6, box.GetHeight() / 1e6)


def corners(area: Rect) -> list[Point]:
    return [
        (area.left, area.front),
        (area.right, area.front),
        (area.right, area.back),
        (area.left, area.back),
    ]


def fill_outline(polygons: Any, outline: Iterable[Point]) -> Any:
    polygons.NewOutline()
    for corner in map(position, outline):
        polygons.Append(corner.x, corner.y)
    return polygons


def add_line(board: Any, layer: int, start: Point, end: Point, width: float) -> None:
    line = pcbnew.PCB_SHAPE(board)
    line.SetStart(position(start))
    line.SetEnd(position(end))
    line.SetLayer(layer)
    line.SetWidth(length(width))
    board.Add(line)


def load(path: Path) -> Any:
    return pcbnew.LoadBoard(str(path))
