"""Where every part lies: the one source for the carrier board and the case.

Millimetres, seen from above by the player who reads the screen: x to the right, y away from the
player, z up. The origin is the front left corner of the carrier's top face.

The screen and the buttons are on the left, and the reader overhangs the carrier on the right, under
the tap area. The ESP32 is the tallest module, so it hangs under the carrier: the lid can then lie
flat on both the screen and the reader. Modules vary between makers; docs/build.md says what to measure.
"""

from dataclasses import dataclass

Point = tuple[float, float]


@dataclass(frozen=True)
class Rect:
    """A rectangle by its centre, its size along x and its size along y."""

    x: float
    y: float
    width: float
    depth: float

    @property
    def left(self) -> float:
        return self.x - self.width / 2

    @property
    def right(self) -> float:
        return self.x + self.width / 2

    @property
    def front(self) -> float:
        return self.y - self.depth / 2

    @property
    def back(self) -> float:
        return self.y + self.depth / 2

    def overlaps(self, other: "Rect") -> bool:
        return (
            abs(self.x - other.x) < (self.width + other.width) / 2
            and abs(self.y - other.y) < (self.depth + other.depth) / 2
        )


@dataclass(frozen=True)
class Box(Rect):
    """The room that a part takes."""

    bottom: float
    top: float


PITCH = 2.54
SOCKET_HEIGHT = 8.5
# A plugged-in module stands off the carrier by the socket and the plastic of its own header.
STANDOFF = SOCKET_HEIGHT + 2.5
# Trimmed leads and their solder, on the far side of any board.
LEAD_HEIGHT = 2.0


@dataclass(frozen=True)
class Header:
    """One row of pins by its centre. `step` is the direction from the first pin to the last."""

    x: float
    y: float
    count: int
    step: tuple[int, int]

    def pin(self, index: int) -> Point:
        along = (index - (self.count - 1) / 2) * PITCH
        return self.x + along * self.step[0], self.y + along * self.step[1]

    def box(self, bottom: float, top: float) -> Box:
        width, depth = (PITCH * (self.count if along else 1) for along in self.step)
        return Box(self.x, self.y, width, depth, bottom, top)


CARRIER = Box(38.0, 45.0, 76.0, 90.0, -1.6, 0.0)
CARRIER_CORNER_RADIUS = 3.0
MOUNTING_HOLES: tuple[Point, ...] = ((4.5, 4.5), (71.5, 4.5), (4.5, 52.0), (71.5, 85.5))
MOUNTING_HOLE_DIAMETER = 3.2
# Free of parts and copper on both faces, for a post or a screw's head.
MOUNTING_CLEAR_DIAMETER = 7.0

# Nothing stands higher than this, so the lid's underside may lie here.
CEILING = 14.3

# 12 mm tactile switches, from left to right. A box's top is the top of the stem, at rest.
BUTTONS = {
    name: Box(CARRIER.x + 17.0 * (place - 1.5), 16.0, 12.0, 12.0, 0.0, 7.3)
    for place, name in enumerate(("back", "left", "right", "ok"))
}
SWITCH_BODY_HEIGHT = 4.0
SWITCH_STEM_WIDTH = 3.8
SWITCH_TRAVEL = 0.3

# A cylinder, with its sound hole in the middle of its top.
BUZZER = Box(CARRIER.x, 73.5, 12.0, 12.0, 0.0, 9.5)

# The screen faces up, with its header along its back edge and the first pin on the left.
OLED_HEADER = Header(CARRIER.x, 56.0, 4, (1, 0))
OLED_HOLE_DIAMETER = 2.0


@dataclass(frozen=True)
class Panel:
    """An OLED module, plugged in."""

    board: Box
    glass: Box
    picture: Rect
    holes: tuple[Point, ...]


def _panel(board: Point, holes: Point, glass: Point, picture: Point) -> Panel:
    x = OLED_HEADER.x
    y = OLED_HEADER.y + 1.5 - board[1] / 2
    face = STANDOFF + 1.2
    # The picture starts 2.1 from the glass's back edge; the ribbon takes the front.
    picture_y = y + glass[1] / 2 - 2.1 - picture[1] / 2
    return Panel(
        Box(x, y, *board, STANDOFF, face),
        Box(x, y, *glass, face, face + 1.7),
        Rect(x, picture_y, *picture),
        tuple((x + i * holes[0] / 2, y + j * holes[1] / 2) for i in (-1, 1) for j in (-1, 1)),
    )


PANELS = {
    "0.96": _panel(board=(27.5, 27.8), holes=(23.5, 23.7), glass=(26.7, 19.3), picture=(21.7, 10.9)),
    "1.3": _panel(board=(35.0, 33.0), holes=(30.5, 29.0), glass=(34.5, 23.0), picture=(29.4, 14.7)),
}

# The RC522 lies with its parts down and its flat back to the lid; its first pin, SDA, is at the front.
READER = Box(98.0, CARRIER.y, 60.0, 40.0, STANDOFF, STANDOFF + 1.6)
READER_HEADER = Header(READER.left + 2.0, READER.y, 8, (0, 1))
# The crystal is the tallest of them.
READER_PARTS = Box(READER.left + 13.0, READER.y, 18.0, 28.0, READER.bottom - 4.0, READER.bottom)
READER_ANTENNA = Rect(READER.right - 20.0, READER.y, 40.0, 40.0)
READER_HOLES: tuple[Point, ...] = tuple(
    (READER.left + along, READER.y + side * apart / 2)
    for along, apart in ((16.0, 34.0), (53.0, 25.0))
    for side in (-1, 1)
)
READER_HOLE_DIAMETER = 3.1
# A playing card, upright, centred on the antenna.
TAP_AREA = Rect(READER_ANTENNA.x, READER_ANTENNA.y, 63.0, 88.0)

# The 30-pin ESP32 board hangs with its parts down, its USB socket to the left and its antenna to the right.
ESP32 = Box(25.5, 73.5, 52.0, 28.5, CARRIER.bottom - STANDOFF - 1.6, CARRIER.bottom - STANDOFF)
ESP32_PARTS = Box(ESP32.x, ESP32.y, ESP32.width, 22.0, ESP32.bottom - 3.4, ESP32.bottom)
ESP32_ANTENNA = Rect(ESP32.right - 3.0, ESP32.y, 6.0, 18.0)
# Each row runs from the antenna to the USB socket. EN starts the front one and D23 the back one.
ESP32_HEADERS = (
    Header(ESP32.right - 24.5, ESP32.y - 12.7, 15, (-1, 0)),
    Header(ESP32.right - 24.5, ESP32.y + 12.7, 15, (-1, 0)),
)
# Large enough for micro-USB or USB-C. Its mouth is its left face.
USB_SOCKET = Box(ESP32.left + 2.7, ESP32.y, 7.4, 9.0, ESP32.bottom - 3.2, ESP32.bottom)
# EN and BOOT, which face the floor.
ESP32_BUTTONS: tuple[Point, ...] = ((ESP32.left + 3.5, ESP32.y - 7.5), (ESP32.left + 3.5, ESP32.y + 7.5))

# Room on the carrier's top face for the small parts: the screen's jumpers, the reader's capacitors
# and the buzzer's driver.
SMALL_PARTS = {
    "jumpers": Box(10.5, 38.0, 8.0, 8.0, 0.0, 9.5),
    "capacitors": Box(62.0, 59.0, 10.0, 18.0, 0.0, 12.5),
    "driver": Box(17.0, 73.5, 29.0, 21.0, 0.0, 9.0),
}
