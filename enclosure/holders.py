"""Inner parts: the screen's stand, and the tray and keeper that replace the carrier in the jumper build."""

from build123d import Part

from enclosure import dimensions as d
from enclosure.shapes import between, block, grown, joined, rod, slab, without
from hardware import layout
from hardware.layout import Rect

_KEEPER_THICKNESS = 5.0
# The keeper's two tabs, which pass through the tray. The first goes on up to the lid.
_TABS = tuple(Rect(layout.ESP32.left + x, layout.ESP32.y, 6.0, _KEEPER_THICKNESS) for x in (7.0, 52.0))


def stand(panel: layout.Panel) -> Part:
    """A fence round the screen, with a ledge under each of its corners. The bezel lies on it."""
    room = grown(panel.board, d.MODULE_PLAY)
    bottom, top = layout.CARRIER.top, layout.CEILING
    # The glass's ribbon folds round the board's front edge.
    ribbon = slab(Rect(room.x, room.front, room.width - 10.0, 4.0), panel.board.bottom - 3.0, top)
    fence = without(slab(grown(room, d.THINNEST_WALL), bottom, top, 1.0), [slab(room, bottom, top), ribbon])
    corners = grown(room, -1.75)
    ledges = (
        slab(Rect(x, y, 3.5, 3.5), bottom, panel.board.bottom)
        for x in (corners.left, corners.right)
        for y in (corners.front, corners.back)
    )
    return joined(fence, *ledges)


def tray(panel: layout.Panel) -> Part:
    """It puts the switches and the screen where the carrier would, and lets the leads' plugs through."""
    carrier, esp32 = layout.CARRIER, layout.ESP32
    bottom, top = carrier.bottom, carrier.top
    seats = [slab(grown(switch, 1.5), top, top + 3.0) for switch in layout.BUTTONS.values()]
    bore = layout.BUZZER.width + 2 * d.CLEARANCE
    cup = rod(d.TRAY_BUZZER, bore + 2.6, top, top + 5.0)
    body = joined(block(carrier, layout.CARRIER_CORNER_RADIUS), stand(panel), cup, *seats)

    cuts = [rod(at, d.SCREW_HOLE, bottom, top) for at in layout.MOUNTING_HOLES]
    cuts += [slab(grown(tab, d.CLEARANCE), bottom, top) for tab in _TABS]
    cuts.append(rod(d.TRAY_BUZZER, bore, top, top + 5.0))
    cuts.append(slab(Rect(*d.TRAY_BUZZER, 3.4, 11.0), bottom, top))
    for switch in layout.BUTTONS.values():
        cuts.append(slab(grown(switch, 0.2), top, top + 3.0))
        for side in (-1, 1):
            cuts.append(slab(Rect(switch.x + side * 6.7, switch.y, 4.0, 8.4), bottom, top + 3.0))
            # Some switches have two locating pips.
            cuts.append(rod((switch.x, switch.y + side * 4.5), 2.2, bottom, top))

    room = grown(panel.board, d.MODULE_PLAY)
    reader = layout.READER_HEADER.box(bottom, top)
    pins_end = esp32.right + 1.0
    windows = (
        between(room.left + 3.5, room.right - 3.5, room.front + 3.5, room.back),
        between(reader.left - 6.0, carrier.right, reader.front - 2.0, reader.back + 2.0),
        between(carrier.left, pins_end, room.back + d.THINNEST_WALL, esp32.y - 6.0),
        between(carrier.left, pins_end, esp32.y + 6.0, carrier.back),
    )
    return without(body, cuts + [slab(window, bottom, top) for window in windows])


def keeper(length: float) -> Part:
    """It holds the ESP32 down in the base, and its hook takes the push of the plug. Prints on its side."""
    esp32, under_tray = layout.ESP32, layout.CARRIER.bottom

    def piece(left: float, right: float, bottom: float, top: float) -> Part:
        return slab(between(left, right, _TABS[0].front, _TABS[0].back), bottom, top)

    end = esp32.left + length + d.MODULE_PLAY
    return joined(
        piece(esp32.left + 2.0, max(end + 3.0, _TABS[1].right), esp32.top, under_tray),
        piece(end, end + 3.0, esp32.bottom - 2.0, esp32.top),
        slab(_TABS[0], under_tray, d.CEILING - d.CLEARANCE),
        slab(_TABS[1], under_tray, layout.CARRIER.top + 2.0),
    )
