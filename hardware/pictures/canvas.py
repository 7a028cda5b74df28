"""A small SVG writer in the layout's millimetres, with y up the page."""

import subprocess
from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from html import escape
from io import BytesIO

from PIL import Image

from hardware.layout import Point, Rect

INK = "#1d2329"
PIXELS_PER_MM = 8


class Canvas:
    def __init__(self, view: Rect) -> None:
        self._view = view
        self._items: list[str] = []
        self.box(view, "white")

    def box(self, area: Rect, fill: str, radius: float = 0, stroke: str = "none", opacity: float = 1) -> None:
        self._items.append(
            f'<rect {_frame(area)} rx="{radius:g}" fill="{fill}" fill-opacity="{opacity:g}" '
            f'stroke="{stroke}" stroke-width="0.35"/>'
        )

    def disc(self, centre: Point, diameter: float, fill: str) -> None:
        self.box(Rect(*centre, diameter, diameter), fill, diameter / 2)

    def line(self, *points: Point, colour: str = INK, width: float = 0.2) -> None:
        path = " ".join(f"{x:g},{-y:g}" for x, y in points)
        self._items.append(
            f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width:g}"/>'
        )

    def text(
        self,
        words: str,
        at: Point,
        size: float = 2.4,
        fill: str = INK,
        anchor: str = "middle",
        angle: int = 0,
    ) -> None:
        self._items.append(
            f'<text transform="translate({at[0]:g} {-at[1]:g}) rotate({-angle})" y="{size * 0.36:g}" '
            f'font-size="{size:g}" fill="{fill}" text-anchor="{anchor}">{escape(words)}</text>'
        )

    def image(self, picture: bytes, area: Rect, only: Sequence[Rect] = ()) -> None:
        """A PNG; or, given `only`, those parts of it."""
        clip = ""
        if only:
            name = f"clip{len(self._items)}"
            shapes = "".join(f'<rect {_frame(part)} rx="1"/>' for part in only)
            self._items.append(f'<clipPath id="{name}">{shapes}</clipPath>')
            clip = f' clip-path="url(#{name})"'
        data = b64encode(picture).decode()
        self._items.append(f'<image {_frame(area)}{clip} href="data:image/png;base64,{data}"/>')

    @contextmanager
    def moved(self, to: Point, angle: int = 0) -> Iterator[None]:
        """Draw with the origin at another point, turned anticlockwise."""
        self._items.append(f'<g transform="translate({to[0]:g} {-to[1]:g}) rotate({-angle})">')
        yield
        self._items.append("</g>")

    def svg(self) -> str:
        view = self._view
        head = (
            f'<svg xmlns="http://www.w3.org/2000/svg" font-family="DejaVu Sans, Verdana, sans-serif" '
            f'viewBox="{view.left:g} {-view.back:g} {view.width:g} {view.depth:g}" '
            f'width="{view.width * 5:g}" height="{view.depth * 5:g}">'
        )
        return "\n".join((head, *self._items, "</svg>\n"))

    def png(self) -> bytes:
        """With a palette, which makes it a fifth of the size."""
        picture = Image.open(BytesIO(rasterise(self.svg(), round(self._view.width * PIXELS_PER_MM))))
        small = BytesIO()
        picture.convert("RGB").quantize(48, Image.Quantize.FASTOCTREE).save(small, "PNG", optimize=True)
        return small.getvalue()


def rasterise(svg: str, width: int) -> bytes:
    command = ["rsvg-convert", f"--width={width}"]
    return subprocess.run(command, input=svg.encode(), stdout=subprocess.PIPE, check=True).stdout


def _frame(area: Rect) -> str:
    return f'x="{area.left:g}" y="{-area.back:g}" width="{area.width:g}" height="{area.depth:g}"'
