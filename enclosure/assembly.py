"""The ways in which the kit goes together."""

from dataclasses import dataclass
from functools import cache

from trimesh import Trimesh

from enclosure import modules
from enclosure.meshes import mesh_of
from enclosure.parts import in_case
from hardware import layout


@dataclass(frozen=True)
class Build:
    panel: str
    # The number of the ESP32's pins in a jumper-wire build, or None on the carrier.
    jumpers: str | None = None

    def __str__(self) -> str:
        return f"{self.panel}-" + (f"jumpers-{self.jumpers}" if self.jumpers else "carrier")

    def printed(self) -> dict[str, Trimesh]:
        inner = [f"tray-{self.panel}", f"keeper-{self.jumpers}"] if self.jumpers else [f"stand-{self.panel}"]
        caps = [f"cap-{name}" for name in layout.BUTTONS]
        return {name: placed(name) for name in ("base", "lid", "pad", f"bezel-{self.panel}", *caps, *inner)}

    def bought(self) -> list[modules.Body]:
        return [
            *(modules.jumper_leads(self.jumpers) if self.jumpers else modules.carrier()),
            *modules.esp32(self.jumpers or "30"),
            *modules.screen(layout.PANELS[self.panel]),
            *modules.reader(),
            *modules.switches(),
            *modules.fasteners(),
            modules.usb_plug(),
            modules.tether(),
            modules.card(),
        ]


BUILDS = [Build(panel, jumpers) for panel in layout.PANELS for jumpers in (None, "30", "38")]


@cache
def placed(name: str) -> Trimesh:
    """A printed part's mesh, at its place in the case."""
    return mesh_of(in_case(name))
