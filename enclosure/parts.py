"""Every printed part by name: its shape in the case, and how it lies on the printer's bed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from build123d import Part, Pos, Rot

from enclosure import dimensions as d
from enclosure import face, gauge, holders, shell
from hardware import layout


@dataclass(frozen=True)
class Printed:
    shape: Callable[[], Part]
    needed_for: str
    # Degrees about x, from its place in the case to the bed.
    turn: float = 0


PARTS = {
    "test-piece": Printed(gauge.gauge, "a first trial"),
    "base": Printed(shell.base, "every case"),
    "lid": Printed(shell.lid, "every case", turn=180),
    "pad": Printed(face.pad, "every case"),
    **{f"cap-{name}": Printed(partial(face.cap, name), "every case") for name in layout.BUTTONS},
    **{
        f"{kind}-{size}": Printed(partial(shape, panel), f'{size}" panel{build}')
        for kind, shape, build in (
            ("bezel", face.bezel, ""),
            ("stand", holders.stand, ", carrier"),
            ("tray", holders.tray, ", jumper wires"),
        )
        for size, panel in layout.PANELS.items()
    },
    **{
        f"keeper-{pins}": Printed(partial(holders.keeper, length), f"{pins}-pin ESP32, jumper wires", turn=90)
        for pins, length in d.ESP32_LENGTHS.items()
    },
}


@cache
def in_case(name: str) -> Part:
    return PARTS[name].shape()


@cache
def on_bed(name: str) -> Part:
    """The part the right way up for printing, centred on the origin."""
    part = Rot(PARTS[name].turn, 0, 0) * in_case(name)
    box = part.bounding_box()
    return Pos(-box.center().X, -box.center().Y, -box.min.Z) * part
