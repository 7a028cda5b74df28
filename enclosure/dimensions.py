"""The case's own dimensions, in millimetres and in the frame of `hardware.layout`.

Whatever the carrier board also needs to know is in `hardware/layout.py`, and only derived here.
"""

from pathlib import Path

from hardware import layout
from hardware.layout import Point, Rect

# These two depend on the printer: the test piece finds them.
CLEARANCE = 0.2
SCREW_PILOT = 2.6

THINNEST_WALL = 1.2
WALL = 2.8
SKIN = 2.0
# Lettering stands this high: two layers, enough for a change of filament to cover.
RELIEF = 0.4
FONT = Path("/usr/share/fonts/truetype/quicksand/Quicksand-Bold.ttf")

_LEFT, _RIGHT = layout.CARRIER.left - 6.0, layout.TAP_AREA.right + 11.5
OUTLINE = Rect((_LEFT + _RIGHT) / 2, layout.CARRIER.y, _RIGHT - _LEFT, layout.CARRIER.depth + 14.0)
CORNER_RADIUS = 13.0

# The moulding of a fat plug, and the opening that lets it right up to the socket.
PLUG_WIDTH, PLUG_HEIGHT = 13.0, 8.5
USB_WIDTH, USB_HEIGHT = PLUG_WIDTH + 1.0, PLUG_HEIGHT + 1.1
USB_Z = (layout.USB_SOCKET.bottom + layout.USB_SOCKET.top) / 2

# Levels, from the table upwards. The lid meets the base at the carrier's top face.
FLOOR = USB_Z - USB_HEIGHT / 2
BOTTOM = FLOOR - SKIN
SEAM = layout.CARRIER.top
TONGUE_HEIGHT = 3.0
# The screen's bezel and the tap pad lie in rebates in the lid, with their faces at PLATE_TOP.
PLATE_TOP = layout.CEILING + THINNEST_WALL
CEILING = PLATE_TOP - 0.6
TOP = CEILING + SKIN
PAD_BOTTOM = PLATE_TOP - 1.6
REBATE = 1.7

TAP_WELL = Rect(layout.TAP_AREA.x, layout.TAP_AREA.y, layout.TAP_AREA.width + 1, layout.TAP_AREA.depth + 1)
_PICTURES = [panel.picture for panel in layout.PANELS.values()]
SCREEN_WELL = Rect(_PICTURES[0].x, sum(picture.y for picture in _PICTURES) / len(_PICTURES), 55.6, 33.0)
WELL_RADIUS = 4.5
# Glass that shows round the picture, so that a low eye sees its near edge.
WINDOW_MARGIN = 2.0

# Countersunk M3 x 16, from below. Two more than the carrier has holes close the tap area's side.
SCREWS: tuple[Point, ...] = (
    *layout.MOUNTING_HOLES,
    *((TAP_WELL.right + 4.0, TAP_WELL.y + side * 27.0) for side in (-1, 1)),
)
SCREW_LENGTH = 16.0
SCREW_HEAD = 6.0
SCREW_HOLE = 3.4
SCREW_HEAD_Z = SEAM - SCREW_LENGTH / 2

FOOT_DIAMETER = 10.0
FOOT_RECESS = 0.6
FEET: tuple[Point, ...] = tuple(
    (x, y) for x in (OUTLINE.left + 22, OUTLINE.right - 22) for y in (OUTLINE.front + 14, OUTLINE.back - 14)
)

# The tether goes in at the back wall, round a bar and out again, and never meets the electronics.
TETHER: Point = (TAP_WELL.x, OUTLINE.back - 2.0)
TETHER_Z = FLOOR + 7.0
TETHER_BAR_RADIUS = 4.0
TETHER_SLOT_WIDTH, TETHER_SLOT_HEIGHT = 5.0, 8.0

CAP_HOLE_WIDTH, CAP_HOLE_DEPTH, CAP_HOLE_RADIUS = 14.0, 11.2, 3.6
CAP_TOP = TOP + 2.0
# How far a cap's socket comes down over the stem, its flange rises over it, and the cap can lift.
CAP_SOCKET, CAP_FLANGE, CAP_PLAY = 1.2, 0.4, 0.4

# A module's outline varies more than a print does.
MODULE_PLAY = 0.3
# From the board's edge at the USB socket to the tip of the antenna, by the number of pins.
ESP32_LENGTHS = {"30": layout.ESP32.width, "38": 54.4}
# On jumper leads the buzzer's plugs hang under it, so it moves aside from over the ESP32.
TRAY_BUZZER: Point = (layout.CARRIER.right - 9.0, layout.BUZZER.y - 2.0)
