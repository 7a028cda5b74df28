"""The few shapes that everything else is made of, each placed by absolute levels."""

from collections.abc import Iterable

from build123d import (
    Axis,
    Circle,
    Edge,
    Face,
    Part,
    Plane,
    Polygon,
    Pos,
    Rectangle,
    RectangleRounded,
    ShapeList,
    Sketch,
    Text,
    extrude,
    revolve,
)

from enclosure.dimensions import FONT
from hardware.layout import Box, Point, Rect


def grown(rect: Rect, by: float) -> Rect:
    return Rect(rect.x, rect.y, rect.width + 2 * by, rect.depth + 2 * by)


def between(left: float, right: float, front: float, back: float) -> Rect:
    return Rect((left + right) / 2, (front + back) / 2, right - left, back - front)


def raised(sketch: Sketch | Face, bottom: float, top: float) -> Part:
    return extrude(Pos(0, 0, bottom) * sketch, top - bottom, dir=(0, 0, 1))


def slab(rect: Rect, bottom: float, top: float, radius: float = 0.0) -> Part:
    size = rect.width, rect.depth
    sketch: Sketch = RectangleRounded(*size, radius) if radius else Rectangle(*size)
    return raised(Pos(rect.x, rect.y) * sketch, bottom, top)


def block(box: Box, radius: float = 0.0) -> Part:
    return slab(box, box.bottom, box.top, radius)


def rod(at: Point, diameter: float, bottom: float, top: float) -> Part:
    return raised(Pos(*at) * Circle(diameter / 2), bottom, top)


def turned(at: Point, *steps: tuple[float, float]) -> Part:
    """A round shape through the given (diameter, level) steps, from the bottom up."""
    points = [(0.0, steps[0][1]), *((diameter / 2, z) for diameter, z in steps), (0.0, steps[-1][1])]
    return Pos(*at) * revolve(Plane.XZ * Polygon(*points, align=None), Axis.Z)


def joined(first: Part, *others: Part) -> Part:
    return Part((first + others).solids())


def without(whole: Part, cuts: Iterable[Part]) -> Part:
    return Part((whole - list(cuts)).solids())


def rim(part: Part, level: float) -> ShapeList[Edge]:
    """The edges that lie flat at a level."""
    flat = part.edges().filter_by(Plane.XY)
    return flat.filter_by_position(Axis.Z, level - 1e-3, level + 1e-3)


def lettering(words: str, size: float) -> Sketch:
    """Words centred on the origin."""
    if not FONT.exists():
        # OpenCascade would fall back to another font without a word.
        raise FileNotFoundError(f"{FONT} is missing: install Quicksand, or set FONT in dimensions.py")
    text = Text(words, size, font_path=str(FONT))
    return Pos(-text.bounding_box().center()) * Sketch(text.faces())
