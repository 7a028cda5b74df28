"""Where the outputs lie, under the project's root or under a copy that a check builds."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

PARTS = Path("hardware/parts.csv")
OUT = Path("hardware/out")
NETLIST = OUT / "carrier.net"
BOARD = OUT / "carrier.kicad_pcb"
GERBERS = OUT / "carrier-gerbers.zip"
PAGES = (Path("docs/build.md"), Path("docs/hardware.md"))
