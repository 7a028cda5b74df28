"""The bought parts: how to tell them, where their pins are, and what to measure."""

from collections.abc import Collection, Mapping

from hardware import layout, wires
from hardware.layout import PITCH, Header, Panel, Point, Rect
from hardware.modules import DEV_BOARDS, DEVKIT_30, OLED_PINS, READER_PINS, DevBoard
from hardware.netlist import Netlist
from hardware.pictures.canvas import INK, Canvas

_BLUE, _PALE_BLUE, _METAL, _GOLD, _MARK = "#1f5fa8", "#6fa3dc", "#c3c8ce", "#d9b75c", "#e8590c"
_ROWS_APART = layout.ESP32_HEADERS[1].y - layout.ESP32_HEADERS[0].y


def esp32(canvas: Canvas, board: DevBoard, used: Collection[str] = ()) -> None:
    """Around the origin, parts up and antenna to the top. The pins at the places in `used` stand out."""
    body = Rect(0, 0, layout.ESP32.depth, layout.ESP32.width + (0 if board is DEVKIT_30 else 5))
    canvas.box(body, INK, 1.5)
    canvas.box(Rect(0, body.back - 3.2, 18, 5), "#3c454e")
    canvas.text("antenna", (0, body.back - 3.2), 2, "white")
    canvas.box(Rect(0, body.back - 15.5, 12, 17), _METAL, 0.5)
    canvas.text("ESP32", (0, body.back - 15.5), 2.4)
    canvas.box(Rect(0, body.front + 2.2, 8, 6), _METAL, 0.5)
    canvas.text("USB", (0, body.front + 2.2), 2)
    first = body.back - (layout.ESP32.right - layout.ESP32_HEADERS[0].pin(0)[0])
    for side, name, row in ((-1, "left", board.left), (1, "right", board.right)):
        for index, label in enumerate(row):
            x, y = side * _ROWS_APART / 2, first - index * PITCH
            place = f"{name} {index + 1}"
            canvas.disc((x, y), 1.7, _MARK if place in used else _GOLD)
            canvas.text(label, (x - side * 1.5, y), 1.7, "white", "end" if side > 0 else "start")
            if place in used:
                canvas.text(place, (x + side * 2.6, y), 1.9, _MARK, "start" if side > 0 else "end")


def screen(canvas: Canvas, panel: Panel) -> None:
    canvas.box(panel.board, _BLUE, 1)
    canvas.box(panel.glass, INK)
    canvas.box(panel.picture, "black", stroke="#59636e")
    canvas.text("OLED", (panel.picture.x, panel.picture.y), 3.4, "white")
    for hole in panel.holes:
        canvas.disc(hole, layout.OLED_HOLE_DIAMETER, "white")
    _pins(canvas, layout.OLED_HEADER)


def reader_back(canvas: Canvas) -> None:
    canvas.box(layout.READER, _BLUE, 1)
    coil = layout.READER_ANTENNA
    for inset in (3, 5, 7):
        canvas.box(Rect(coil.x, coil.y, coil.width - inset, coil.depth - inset), "none", 3, _PALE_BLUE)
    for hole in layout.READER_HOLES:
        canvas.disc(hole, layout.READER_HOLE_DIAMETER, "white")
    canvas.text("RC522", (coil.x, coil.y + 2), 3.4, "white")
    canvas.text("flat side up", (coil.x, coil.y - 2.5), 2.4, "white")
    _pins(canvas, layout.READER_HEADER)
    for index, label in enumerate(READER_PINS):
        x, y = layout.READER_HEADER.pin(index)
        canvas.text(label, (x + 1.5, y), 1.7, "white", "start")


def measures() -> str:
    """The three modules that the carrier and the case are drawn for."""
    canvas = Canvas(Rect(93, 1, 186, 74))
    with canvas.moved((26, 0)):
        esp32(canvas, DEVKIT_30)
        _outside(canvas, Rect(0, 0, layout.ESP32.depth, layout.ESP32.width))
        _dimension(canvas, (-_ROWS_APART / 2, 30), (_ROWS_APART / 2, 30), "rows ")
    reader, holes = layout.READER, layout.READER_HOLES
    with canvas.moved((86 - reader.x, -reader.y)):
        reader_back(canvas)
        _outside(canvas, reader)
        _dimension(canvas, (reader.left, reader.back + 4), (holes[0][0], reader.back + 4))
        _dimension(canvas, (holes[0][0], reader.back + 4), (holes[2][0], reader.back + 4), "holes ")
        _dimension(canvas, (reader.right + 6, holes[2][1]), (reader.right + 6, holes[3][1]), "holes ")
        _dimension(canvas, (reader.right + 12, holes[0][1]), (reader.right + 12, holes[1][1]), "holes ")
    panel = layout.PANELS["0.96"]
    with canvas.moved((158 - panel.board.x, -panel.board.y)):
        screen(canvas, panel)
        _outside(canvas, panel.board)
        for index, label in enumerate(OLED_PINS):
            at = layout.OLED_HEADER.pin(index)[0], panel.board.back + 0.8
            canvas.text(label, at, 1.9, anchor="start", angle=90)
        x = panel.board.right + 6
        _dimension(canvas, (x, panel.picture.y), (x, layout.OLED_HEADER.y))
        canvas.line((panel.picture.right, panel.picture.y), (x, panel.picture.y), colour=_MARK)
        canvas.text('0.96" panel; all sizes in mm', (panel.board.x, panel.board.front - 16))
    return canvas.svg()


def pin_places(pins: Mapping[str, int]) -> str:
    """Both ESP32 boards with the pins that take a wire, and a switch with the names of its legs."""
    canvas = Canvas(Rect(90, 2, 180, 72))
    for x, board in zip((30, 90), DEV_BOARDS, strict=True):
        with canvas.moved((x, 0)):
            esp32(canvas, board, {w.start.place for half in wires.wires(board, pins).values() for w in half})
            canvas.text(f"{board.name}, {board.pin_count} pins", (0, 33), 2.8)
    with canvas.moved((150, 0)):
        canvas.text("A switch, from above", (0, 33), 2.8)
        canvas.box(Rect(0, 0, 18, 18), INK, 1)
        for y in (-3.75, 3.75):
            canvas.line((-12, y), (12, y), colour=_METAL, width=1.4)
        canvas.box(Rect(0, 0, 5, 5), _GOLD, 0.5)
        legs = ((-13, 3.75), (-13, -3.75), (13, -3.75))
        for leg, at in zip(wires.SWITCH_LEGS, legs, strict=True):
            canvas.text(leg, at, 2.2, _MARK, "end" if at[0] < 0 else "start")
        canvas.text("Legs that face each other are joined.", (0, -14), 2.2)
    return canvas.svg()


def jumper_settings(circuit: Netlist) -> str:
    """Both settings of JP1. What the screen then gets is worked out from the circuit."""
    canvas = Canvas(Rect(50, 0, 100, 34))
    square = {"1": (-2.5, 2.5), "2": (2.5, 2.5), "3": (-2.5, -2.5), "4": (2.5, -2.5)}
    for x, caps in ((25, ("13", "24")), (75, ("12", "34"))):
        joined = [{circuit.nets["JP1", pin] for pin in cap} for cap in caps]
        order = ["GND" if {circuit.nets["J4", pin], "GND"} in joined else "VCC" for pin in "12"]
        with canvas.moved((x, -2)):
            canvas.text("Your OLED reads", (0, 15), 2.4)
            canvas.text(" ".join((*order, *OLED_PINS[2:])), (0, 11), 3.2)
            canvas.box(Rect(0, 0, 12, 12), INK, 1)
            for cap in caps:
                (x0, y0), (x1, y1) = (square[pin] for pin in cap)
                canvas.box(Rect((x0 + x1) / 2, (y0 + y1) / 2, abs(x1 - x0) + 4, abs(y1 - y0) + 4), _MARK, 0.8)
            for at in square.values():
                canvas.disc(at, 1.4, _GOLD)
            canvas.text("JP1, with the buttons toward you", (0, -10), 2.2)
    return canvas.svg()


def _pins(canvas: Canvas, header: Header) -> None:
    for index in range(header.count):
        canvas.disc(header.pin(index), 1.7, _GOLD)


def _outside(canvas: Canvas, area: Rect) -> None:
    _dimension(canvas, (area.left, area.front - 6), (area.right, area.front - 6))
    _dimension(canvas, (area.left - 3, area.front), (area.left - 3, area.back))


def _dimension(canvas: Canvas, start: Point, end: Point, prefix: str = "") -> None:
    upright = start[0] == end[0]
    dx, dy = (1, 0) if upright else (0, 1)
    canvas.line(start, end, colour=_MARK)
    for x, y in (start, end):
        canvas.line((x - dx, y - dy), (x + dx, y + dy), colour=_MARK)
    size = end[0] - start[0] + end[1] - start[1]
    middle = (start[0] + end[0]) / 2 - 1.9 * dx, (start[1] + end[1]) / 2 + 1.9 * dy
    canvas.text(f"{prefix}{round(size, 1):g}", middle, angle=90 * dx)
