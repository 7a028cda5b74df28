"""The test piece: holes for a cap and for a screw, in sizes on either side of the case's own."""

from build123d import Part, Pos

from enclosure import dimensions as d
from enclosure.face import cap_outline
from enclosure.shapes import grown, joined, lettering, raised, rod, slab, without
from hardware.layout import Rect

CLEARANCES = (0.1, 0.2, 0.3, 0.4)
PILOTS = (2.4, 2.6, 2.8, 3.0)
_PITCH, _HEIGHT = 17.0, 4.0


def gauge() -> Part:
    holes, labels = [], []
    for index, (clearance, pilot) in enumerate(zip(CLEARANCES, PILOTS, strict=True)):
        x = _PITCH * (index - (len(PILOTS) - 1) / 2)
        radius = d.CAP_HOLE_RADIUS - d.CLEARANCE + clearance
        holes.append(slab(grown(cap_outline(x, 5.0), clearance), 0, _HEIGHT, radius))
        holes.append(rod((x - 5.0, -9.5), pilot, 0, _HEIGHT))
        for size, place in ((clearance, Pos(x, -3.9)), (pilot, Pos(x + 1.7, -9.5))):
            labels.append(raised(place * lettering(str(size), 5.2), _HEIGHT, _HEIGHT + d.RELIEF))
    plate = slab(Rect(0, 0, _PITCH * len(PILOTS) + 3.0, 27.0), 0, _HEIGHT, 4.0)
    return joined(without(plate, holes), *labels)
