"""Where each part of the circuit goes on the carrier, and where no copper may."""

from dataclasses import dataclass

from hardware import layout
from hardware.layout import Header, Point, Rect

EAST, WEST, NORTH, SOUTH = (1, 0), (-1, 0), (0, 1), (0, -1)


@dataclass(frozen=True)
class Place:
    """The middle of a part's pads, and the direction from its pad 1 to its pad 2."""

    centre: Point
    step: tuple[int, int]
    underside: bool = False


def _header(header: Header, underside: bool = False) -> Place:
    return Place((header.x, header.y), header.step, underside)


def _within(area: str, x: float, y: float, step: tuple[int, int]) -> Place:
    room = layout.SMALL_PARTS[area]
    return Place((room.x + x, room.y + y), step)


PLACES = {
    "J1": _header(layout.ESP32_HEADERS[0], underside=True),
    "J2": _header(layout.ESP32_HEADERS[1], underside=True),
    "J3": _header(layout.READER_HEADER),
    "J4": _header(layout.OLED_HEADER),
    "BZ1": Place((layout.BUZZER.x, layout.BUZZER.y), SOUTH),
    **{f"SW{n}": Place((box.x, box.y), SOUTH) for n, box in enumerate(layout.BUTTONS.values(), 1)},
    "JP1": _within("jumpers", 0, 0, EAST),
    "C1": _within("capacitors", 3.2, -0.2, NORTH),
    "C2": _within("capacitors", -2.0, -0.2, NORTH),
    "R2": _within("driver", -12.0, 0, SOUTH),
    "R1": _within("driver", -8.0, 0, NORTH),
    "R3": _within("driver", 0, 5.08, EAST),
    "Q1": _within("driver", 0, -2.0, EAST),
    "R4": _within("driver", 8.4, 0, SOUTH),
    "D1": _within("driver", 12.4, 0, SOUTH),
}


def _between(left: float, front: float, right: float, back: float) -> Rect:
    return Rect((left + right) / 2, (front + back) / 2, right - left, back - front)


_WIFI, _READER = layout.ESP32_ANTENNA, layout.READER_ANTENNA
KEEP_OUTS = (
    # Under the Wi-Fi antenna and 15 beyond its tip, open to the back edge past the last socket pin.
    _between(_WIFI.left - 0.5, _WIFI.front - 1.5, _WIFI.right + 15, _WIFI.back + 1.5),
    _between(_WIFI.left + 1.0, _WIFI.back, _WIFI.right + 15, layout.CARRIER.back),
    # The reader's antenna is past the edge; copper keeps 5 further from it.
    _between(_READER.left - 5, _READER.front - 5, layout.CARRIER.right, _READER.back + 5),
)
