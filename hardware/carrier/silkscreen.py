"""What is printed on the carrier: enough to build it without the guide."""

from itertools import pairwise
from typing import Any

import pcbnew

from hardware import layout
from hardware.carrier import kicad
from hardware.carrier.placement import PLACES
from hardware.layout import Point, Rect
from hardware.modules import BUTTON_NAMES, DEVKIT_30, READER_PINS

_LINE = 0.16
_LEFT, _CENTRE, _RIGHT = pcbnew.GR_TEXT_HJUSTIFY_LEFT, 0, pcbnew.GR_TEXT_HJUSTIFY_RIGHT
_FITS = f"{DEVKIT_30.name}, {DEVKIT_30.pin_count} pins"


class _Face:
    def __init__(self, board: Any, layer: int) -> None:
        self._board, self._layer = board, layer

    def text(self, words: str, at: Point, size: float = 1.0, align: int = _CENTRE, angle: int = 0) -> None:
        text = pcbnew.PCB_TEXT(self._board)
        text.SetText(words)
        text.SetLayer(self._layer)
        text.SetMirrored(self._layer == pcbnew.B_SilkS)
        text.SetTextPos(kicad.position(at))
        text.SetTextSize(pcbnew.wxSizeMM(size * 0.9, size))
        text.SetTextThickness(kicad.length(size * 0.16))
        text.SetHorizJustify(align)
        text.SetTextAngle(angle * 10)
        self._board.Add(text)

    def line(self, *points: Point, width: float = _LINE) -> None:
        for start, end in pairwise(points):
            kicad.add_line(self._board, self._layer, start, end, width)

    def box(self, area: Rect) -> None:
        corners = kicad.corners(area)
        self.line(*corners, corners[0])


def draw(board: Any) -> None:
    for footprint in board.GetFootprints():
        _tidy(footprint)
    top, bottom = _Face(board, pcbnew.F_SilkS), _Face(board, pcbnew.B_SilkS)
    _buttons(top)
    _screen(top)
    _jumpers(top)
    _reader(top)
    _small_parts(top, board)
    _esp32(bottom)
    top.text("TAPREF", (56.0, 78.0), 2.6)
    top.text("carrier 1", (56.0, 74.2), 1.3)
    top.text("ESP32 goes underneath", (56.0, 70.8))
    top.text("No copper: Wi-Fi", (56.0, 68.6))
    top.text(f"For {_FITS}", (layout.CARRIER.x, 3.4), 1.3)
    bottom.text("TAPREF", (layout.CARRIER.x, 32.0), 3.2)
    bottom.text(f"For {_FITS}", (layout.CARRIER.x, 27.5), 1.5)
    bottom.text("Only J1 and J2 go on this side", (layout.CARRIER.x, 5.0), 1.3)


def _tidy(footprint: Any) -> None:
    """Our own labels replace the library's, and our own outline the switch's, which touches its pads."""
    footprint.Reference().SetVisible(False)
    is_switch = footprint.GetReference().startswith("SW")
    for item in footprint.GraphicalItems():
        is_text = isinstance(item, pcbnew.FP_TEXT)
        if item.GetLayer() == pcbnew.F_SilkS and (is_text or is_switch):
            item.SetLayer(pcbnew.F_Fab)
        elif item.GetLayer() in (pcbnew.F_SilkS, pcbnew.B_SilkS) and not is_text:
            item.SetWidth(kicad.length(0.15))


def _buttons(face: _Face) -> None:
    for number, (signal, box) in enumerate(layout.BUTTONS.items(), 1):
        for edge, inward in ((box.front, 1.8), (box.back, -1.8)):
            face.line(
                (box.left, edge + inward), (box.left, edge), (box.right, edge), (box.right, edge + inward)
            )
        face.text(f"SW{number}", (box.x, box.y))
        face.text(signal, (box.x, box.y + 2.5))
        face.text("GND", (box.x, box.y - 2.5))
        face.text(BUTTON_NAMES[signal].upper(), (box.x, box.front - 2.0), 1.6)


def _screen(face: _Face) -> None:
    header = layout.OLED_HEADER
    for index, label in enumerate(("GND/VCC", "VCC/GND", "SCL", "SDA")):
        face.text(label, (header.pin(index)[0], header.y - 1.8), align=_RIGHT, angle=90)
    face.text("J4", (header.x - 7.2, header.y))
    board = layout.PANELS["0.96"].board
    face.line(
        (board.left, header.y), (board.left, board.front), (board.right, board.front), (board.right, header.y)
    )
    face.text("OLED, glass up", (board.x, board.front + 9.0), 1.4)
    face.text("Set JP1 first", (board.x, board.front + 5.5), 1.4)


def _jumpers(face: _Face) -> None:
    x, y = PLACES["JP1"].centre
    half = layout.PITCH / 2
    for label, side, row in (("3V3", -1, 1), ("J4.1", 1, 1), ("J4.2", -1, -1), ("GND", 1, -1)):
        face.text(label, (x + side * 3.0, y + row * half), align=_LEFT if side > 0 else _RIGHT)
    face.text("JP1: OLED reads", (x, y + 6.0))
    face.text("from the left", (x, y + 4.2))
    for words, at, upright in (("GND VCC", x - 4.2, True), ("VCC GND", x + 4.2, False)):
        face.text(words, (at, y - 4.6))
        for offset in (-1.0, 1.0):
            cap = Rect(at + offset, y - 8.0, 1.4, 3.4) if upright else Rect(at, y - 8.0 + offset, 3.4, 1.4)
            face.box(cap)


def _reader(face: _Face) -> None:
    header = layout.READER_HEADER
    for index, label in enumerate(READER_PINS):
        face.text(label, (header.x - 1.8, header.pin(index)[1]), align=_RIGHT)
    face.text("J3", (header.x, header.pin(0)[1] - 2.8))
    face.text("RC522: parts down, antenna off this edge", (header.x + 3.8, header.y), angle=90)


def _small_parts(face: _Face, board: Any) -> None:
    def pad(reference: str, number: int) -> Point:
        return kicad.point(
            board.FindFootprintByReference(reference).FindPadByNumber(str(number)).GetPosition()
        )

    def name(reference: str) -> str:
        return f"{reference} {board.FindFootprintByReference(reference).GetValue()}"

    for reference in ("R1", "R2", "R3", "R4"):
        place = PLACES[reference]
        face.text(name(reference), place.centre, angle=90 * abs(place.step[1]))
    x, y = PLACES["D1"].centre
    face.text("D1", (x, y - 0.5), angle=90)
    face.text("K", (x, pad("D1", 1)[1] + 1.9))
    face.text("A", (x, pad("D1", 2)[1] - 1.9))
    x, y = PLACES["Q1"].centre
    face.text(name("Q1"), (x, y + 4.0))
    for number, label in enumerate("EBC", 1):
        face.text(label, (pad("Q1", number)[0], y - 3.0))
    x, y = PLACES["BZ1"].centre
    face.text("BZ1", (x, y))
    for number, label in enumerate("+-", 1):
        face.text(label, (x - 2.4, pad("BZ1", number)[1]), 1.4)
    face.text(name("C1"), (PLACES["C1"].centre[0], PLACES["C1"].centre[1] + 4.8))
    face.text(name("C2"), (PLACES["C2"].centre[0] - 3.2, PLACES["C2"].centre[1]), align=_RIGHT)


def _esp32(face: _Face) -> None:
    front, back = layout.ESP32_HEADERS
    # Mirrored text runs the other way, so each label is aligned to grow away from its socket.
    for reference, header, labels, side, align in (
        ("J1", front, DEVKIT_30.left, 1, _RIGHT),
        ("J2", back, DEVKIT_30.right, -1, _LEFT),
    ):
        for index, label in enumerate(labels):
            face.text(label, (header.pin(index)[0], header.y + side * 1.8), align=align, angle=90)
        face.text(reference, (header.pin(header.count - 1)[0] - 3.4, header.y))
    face.text("USB this end", (1.8, layout.USB_SOCKET.y), 1.3, angle=90)
    face.text("Antenna this end", (layout.ESP32_ANTENNA.x, layout.ESP32_ANTENNA.y), 1.3, angle=90)
