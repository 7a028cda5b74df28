"""`make hardware`: every output from its source, stopping at the first check that fails."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from hardware import circuit, netlist, paths, tables, wires
from hardware.carrier import board, gerbers, inspection, kicad
from hardware.modules import DEV_BOARDS, pin_faults
from hardware.pictures import faces, parts, schematic, steps, wiring
from referee.board import PINS


def build(root: Path, pins: Mapping[str, int]) -> None:
    (root / paths.OUT).mkdir(parents=True, exist_ok=True)
    _require("The pin table", pin_faults(pins))
    write_circuit(root, pins)
    write_board(root)
    write_gerbers(root)
    write_board_pictures(root)
    write_drawings(root, pins)


def write_circuit(root: Path, pins: Mapping[str, int]) -> None:
    design = circuit.design(pins)
    if count := circuit.erc_faults(design):
        _require("ERC", [f"{count} errors and warnings, printed above"])
    (root / paths.NETLIST).write_text(circuit.netlist_text(design), encoding="utf-8")


def write_board(root: Path) -> None:
    nets = netlist.read_circuit(root / paths.NETLIST)
    board.write(nets, root / paths.BOARD)
    made = kicad.load(root / paths.BOARD)
    _require("The board's nets", netlist.differences(nets, netlist.read_board(root / paths.BOARD)))
    _require("DRC", inspection.drc_faults(made))
    _require("The antennas' keep-out", inspection.antenna_faults(made))


def write_gerbers(root: Path) -> None:
    gerbers.write(kicad.load(root / paths.BOARD), root / paths.GERBERS)


def write_board_pictures(root: Path) -> None:
    top, bottom = (faces.draw(root / paths.GERBERS, side) for side in "FB")
    for name, picture in steps.draw(kicad.load(root / paths.BOARD), top, bottom).items():
        (root / paths.OUT / f"{name}.png").write_bytes(picture)


def write_drawings(root: Path, pins: Mapping[str, int]) -> None:
    nets = netlist.read_circuit(root / paths.NETLIST)
    drawings = {
        "schematic": schematic.draw(nets),
        "measures": parts.measures(),
        "pin-places": parts.pin_places(pins),
        "jumpers": parts.jumper_settings(nets),
    }
    for dev_board in DEV_BOARDS:
        for half, leads in wires.wires(dev_board, pins).items():
            drawings[f"wiring-{dev_board.pin_count}-{half}"] = wiring.draw(dev_board, leads)
    for name, svg in drawings.items():
        (root / paths.OUT / f"{name}.svg").write_text(svg, encoding="utf-8")


def _require(check: str, faults: Sequence[str]) -> None:
    if faults:
        sys.exit("\n  ".join((f"{check} failed:", *faults)))


if __name__ == "__main__":
    build(paths.ROOT, PINS)
    for page in paths.PAGES:
        path = paths.ROOT / page
        path.write_text(tables.fill(path.read_text(encoding="utf-8"), PINS), encoding="utf-8")
