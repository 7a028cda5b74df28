"""Each face of the carrier, drawn from the Gerbers that the board house gets."""

import warnings
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

from gerbonara import ExcellonFile, GerberFile
from PIL import Image, ImageDraw, ImageOps

from hardware.layout import CARRIER, CARRIER_CORNER_RADIUS
from hardware.pictures.canvas import PIXELS_PER_MM, rasterise

_SCALE = 2 * PIXELS_PER_MM
_SIZE = round(CARRIER.width * _SCALE), round(CARRIER.depth * _SCALE)
_BARE = "#0e4428"
_COLOURS = {"Cu": "#1f7a45", "SilkS": "white", "Mask": "#d9b75c"}


def draw(gerbers: Path, side: str) -> bytes:
    """A PNG of the top (side F), or of the bottom (B) with the board turned over from left to right."""
    face = Image.new("RGB", _SIZE, "white")
    ImageDraw.Draw(face).rounded_rectangle((0, 0, *_SIZE), CARRIER_CORNER_RADIUS * _SCALE, _BARE)
    with TemporaryDirectory() as scratch, ZipFile(gerbers) as archive:
        archive.extractall(scratch)
        for layer, colour in _COLOURS.items():
            (path,) = Path(scratch).glob(f"*-{side}_{layer}.*")
            face.paste(colour, mask=_mask(GerberFile.open(path)))
        for path in Path(scratch).glob("*.drl"):
            # gerbonara warns of KiCad's G90 after the header, which is harmless.
            with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
                face.paste("white", mask=_mask(ExcellonFile.open(path)))
    picture = BytesIO()
    (ImageOps.mirror(face) if side == "B" else face).save(picture, "PNG")
    return picture.getvalue()


def _mask(layer: Any) -> Image.Image:
    bounds = (CARRIER.left, CARRIER.front), (CARRIER.right, CARRIER.back)
    svg = str(layer.to_svg(force_bounds=bounds, fg="white", bg="black"))
    return Image.open(BytesIO(rasterise(svg, _SIZE[0]))).convert("L").resize(_SIZE)
