"""Stand-ins for what is bought, built from the layout. The checks and the pictures both use them."""

from dataclasses import dataclass, replace

from build123d import Part, Plane, Pos, RectangleRounded, Torus, extrude

from enclosure import dimensions as d
from enclosure.shapes import block, grown, joined, rod, slab, turned, without
from hardware import layout
from hardware.layout import Box, Header, Point, Rect

# A jumper lead's plug, and the room that its wire needs to turn.
_PLUG_LENGTH, _WIRE_BEND = 14.0, 5.0
_HEADER_PLASTIC = layout.STANDOFF - layout.SOCKET_HEIGHT
# Round faces that touch would cut each other once they are triangles.
_FACETS = 0.1


@dataclass(frozen=True)
class Body:
    name: str
    shape: Part
    # A finish in `studio.FINISHES`, or None for room that must stay free but is not drawn.
    finish: str | None


def _drilled(board: Part, holes: tuple[Point, ...], diameter: float) -> Part:
    return without(board, (rod(at, diameter, d.BOTTOM, d.TOP) for at in holes))


def _header(name: str, row: Header, near: float, far: float) -> list[Body]:
    """A module's pins: plastic on the board's face at `near`, solder on its face at `far`."""
    away = 1 if near > far else -1
    plastic = sorted((near, near + away * _HEADER_PLASTIC))
    solder = sorted((far, far - away * layout.LEAD_HEIGHT))
    tips = (rod(row.pin(index), 1.2, *solder) for index in range(row.count))
    return [
        Body(f"{name} header", block(row.box(*plastic)), "black"),
        Body(f"{name} solder", block(row.box(*solder)), None),
        Body(f"{name} pins", joined(*tips), "metal"),
    ]


def screen(panel: layout.Panel) -> list[Body]:
    board = panel.board
    return [
        Body("screen", _drilled(block(board, 1.0), panel.holes, layout.OLED_HOLE_DIAMETER), "blue"),
        Body("screen glass", block(panel.glass), "glass"),
        Body("screen parts", slab(grown(board, -3.5), board.bottom - 1.5, board.bottom), None),
        *_header("screen", layout.OLED_HEADER, board.bottom, board.top),
    ]


def reader() -> list[Body]:
    board = _drilled(block(layout.READER, 1.0), layout.READER_HOLES, layout.READER_HOLE_DIAMETER)
    return [
        Body("reader", board, "blue"),
        Body("reader parts", block(layout.READER_PARTS), None),
        *_header("reader", layout.READER_HEADER, layout.READER.bottom, layout.READER.top),
    ]


def _esp32_rows(pins: str) -> list[Header]:
    if pins == "30":
        return list(layout.ESP32_HEADERS)
    x = layout.ESP32.left + 19 * layout.PITCH / 2
    return [replace(row, x=x, count=19) for row in layout.ESP32_HEADERS]


def esp32(pins: str) -> list[Body]:
    length = d.ESP32_LENGTHS[pins]
    board, parts = (
        replace(box, x=box.left + length / 2, width=length) for box in (layout.ESP32, layout.ESP32_PARTS)
    )
    shield = Rect(board.right - 15.5, board.y, 17.6, 15.8)
    bodies = [
        Body("ESP32", block(board, 1.5), "black"),
        Body("ESP32 parts", block(parts), None),
        Body("ESP32 shield", slab(shield, parts.bottom, parts.top), "metal"),
        Body("USB socket", block(layout.USB_SOCKET), "metal"),
    ]
    for index, row in enumerate(_esp32_rows(pins)):
        bodies += _header(f"ESP32 row {index}", row, board.top, board.bottom)
    return bodies


def switches() -> list[Body]:
    bodies = []
    for name, switch in layout.BUTTONS.items():
        shoulder = switch.bottom + layout.SWITCH_BODY_HEIGHT
        stem = Rect(switch.x, switch.y, layout.SWITCH_STEM_WIDTH, layout.SWITCH_STEM_WIDTH)
        bodies += [
            Body(f"switch {name}", slab(switch, switch.bottom, shoulder, 0.5), "black"),
            Body(f"switch {name} stem", slab(stem, shoulder, switch.top), "yellow"),
        ]
    return bodies


def _buzzer(at: Point) -> Body:
    box = layout.BUZZER
    return Body("buzzer", _drilled(rod(at, box.width, box.bottom, box.top), (at,), 2.0), "black")


def carrier() -> list[Body]:
    """The board and what is soldered to it, other than the switches."""
    box = layout.CARRIER
    board = block(box, layout.CARRIER_CORNER_RADIUS)
    leads = slab(grown(box, -1.0), box.bottom - layout.LEAD_HEIGHT, box.bottom)
    bare = layout.MOUNTING_CLEAR_DIAMETER + _FACETS
    sockets = [
        *(row.box(box.top, layout.SOCKET_HEIGHT) for row in (layout.OLED_HEADER, layout.READER_HEADER)),
        *(row.box(box.bottom - layout.SOCKET_HEIGHT, box.bottom) for row in layout.ESP32_HEADERS),
    ]
    solder = (block(row.box(box.top, box.top + layout.LEAD_HEIGHT)) for row in layout.ESP32_HEADERS)
    return [
        Body("carrier", _drilled(board, layout.MOUNTING_HOLES, layout.MOUNTING_HOLE_DIAMETER), "green"),
        Body("carrier leads", _drilled(leads, layout.MOUNTING_HOLES, bare), None),
        Body("carrier sockets", joined(*map(block, sockets)), "black"),
        Body("carrier solder", joined(*solder), None),
        _buzzer((layout.BUZZER.x, layout.BUZZER.y)),
        *(Body(f"carrier {name}", block(room), None) for name, room in layout.SMALL_PARTS.items()),
    ]


def jumper_leads(pins: str) -> list[Body]:
    """A plug on every pin that could take one, the supply's two connectors, and the buzzer in its cup."""
    under_modules = layout.SOCKET_HEIGHT
    hanging = [row.box(0, under_modules) for row in (layout.OLED_HEADER, layout.READER_HEADER)]
    hanging.append(Box(*d.TRAY_BUZZER, layout.PITCH, 4 * layout.PITCH, 0, layout.CARRIER.top))
    hanging += [
        Box(switch.x + side * 6.25, switch.y, layout.PITCH, 3 * layout.PITCH, 0, switch.bottom)
        for switch in layout.BUTTONS.values()
        for side in (-1, 1)
    ]
    plugs = [slab(box, box.top - _PLUG_LENGTH, box.top) for box in hanging]
    bends = [slab(box, box.top - _PLUG_LENGTH - _WIRE_BEND, box.top - _PLUG_LENGTH) for box in hanging]
    top = layout.ESP32.top + _HEADER_PLASTIC + _PLUG_LENGTH
    standing = [
        Body(f"ESP32 row {index} {name}", block(row.box(*levels)), finish)
        for index, row in enumerate(_esp32_rows(pins))
        for name, levels, finish in (
            ("plugs", (top - _PLUG_LENGTH, top), "black"),
            ("wires", (top, top + _WIRE_BEND), None),
        )
    ]
    middle = layout.CARRIER
    connectors = (slab(Rect(middle.x + x, middle.y - 8, 19, 19), d.FLOOR, d.FLOOR + 8.5) for x in (-12, 12))
    return [
        Body("lever connectors", joined(*connectors), None),
        Body("plugs", joined(*plugs), "black"),
        Body("wires", joined(*bends), None),
        *standing,
        _buzzer(d.TRAY_BUZZER),
    ]


def usb_plug() -> Body:
    """Pushed right home: its moulding touches the socket."""
    mouth = Pos(layout.USB_SOCKET.left, layout.USB_SOCKET.y, d.USB_Z)
    section = mouth * (Plane.YZ * RectangleRounded(d.PLUG_WIDTH, d.PLUG_HEIGHT, 2.5))
    return Body("USB plug", extrude(section, 22.0, dir=(-1, 0, 0)), None)


def tether() -> Body:
    """A loop of 4 mm cord round the bar."""
    loop = Torus(d.TETHER_BAR_RADIUS + d.TETHER_SLOT_WIDTH / 2, 2.0)
    return Body("tether", Part((Pos(*d.TETHER, d.TETHER_Z) * loop).solids()), None)


def card() -> Body:
    """A playing card that lies on the tap pad."""
    bottom = d.PLATE_TOP + d.RELIEF
    return Body("card", slab(layout.TAP_AREA, bottom, d.TOP, 3.5), None)


def fasteners() -> list[Body]:
    # A screw is drawn at the root of its thread, since the thread is meant to cut the lid.
    head, core = d.SCREW_HEAD_Z - _FACETS, 2.35
    steps = (d.SCREW_HEAD, head), (core, head + (d.SCREW_HEAD - core) / 2), (core, head + d.SCREW_LENGTH)
    sole = d.BOTTOM + d.FOOT_RECESS
    pads = (d.FOOT_DIAMETER - 2, sole - 3.0), (d.FOOT_DIAMETER, sole - 1.5), (d.FOOT_DIAMETER, sole)
    return [
        Body("screws", joined(*(turned(at, *steps) for at in d.SCREWS)), "metal"),
        Body("feet", joined(*(turned(at, *pads) for at in d.FEET)), "black"),
    ]
