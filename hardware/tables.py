"""The tables of the guide. A page marks each with `<!-- NAME -->` and `<!-- /NAME -->`."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from hardware import paths, power, wires
from hardware.modules import DEV_BOARDS, DEVKIT_30, DEVKIT_38

_MARKED = re.compile(r"<!-- (\S+) -->\n.*?<!-- /\1 -->", re.DOTALL)


def fill(page: str, pins: Mapping[str, int]) -> str:
    """The page with each marked table written anew."""
    tables = _tables(pins)
    return _MARKED.sub(lambda mark: f"<!-- {mark[1]} -->\n{tables[mark[1]]}\n<!-- /{mark[1]} -->", page)


def parts() -> list[dict[str, str]]:
    with (paths.ROOT / paths.PARTS).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def price(*builds: str) -> Decimal:
    return sum((Decimal(row["estimated EUR"]) for row in parts() if row["build"] in builds), Decimal())


def _tables(pins: Mapping[str, int]) -> dict[str, str]:
    tables = {"pins": _pins(pins), "power": _power(), "prices": _prices()}
    for build in {row["build"] for row in parts()}:
        tables[f"parts-{build}"] = _parts(build)
    for board in DEV_BOARDS:
        for half, leads in wires.wires(board, pins).items():
            rows = [(wire.number, wire.colour, _end(wire.start), _end(wire.end)) for wire in leads]
            tables[f"wires-{board.pin_count}-{half}"] = _table(("Wire", "Colour", "From", "To"), rows)
    return tables


def _end(end: wires.End) -> str:
    return f"{end.part} **{end.pin}**" + (f" ({end.place})" if end.place else "")


def _pins(pins: Mapping[str, int]) -> str:
    rows = [(f"`{name}`", gpio, DEVKIT_30.label(gpio), DEVKIT_38.label(gpio)) for name, gpio in pins.items()]
    return _table(("Signal", "GPIO", "On the 30-pin board", "On the 38-pin board"), rows)


def _parts(build: str) -> str:
    rows = [
        (
            row["quantity"],
            row["part"] + (f" ({row['references']})" if row["references"] else ""),
            *(row[column] for column in ("search for", "substitutes", "traps", "estimated EUR")),
        )
        for row in parts()
        if row["build"] == build
    ]
    return _table(("Qty", "Part", "Search for", "Substitutes", "Traps", "Estimated EUR"), rows)


def _prices() -> str:
    rows = [
        ("Electronics, with jumper wires", price("both", "wires")),
        ("Electronics, on the carrier board", price("both", "carrier")),
        ("The case", price("case")),
        ("Stickers, if you want to tap cards", price("optional")),
    ]
    return _table(("Total", "Estimated EUR"), rows)


def _power() -> str:
    rows = (
        *power.LOADS,
        power.total("**Total**", power.LOADS),
        power.WIFI,
        power.total("**Total with Wi-Fi**", (*power.LOADS, power.WIFI)),
    )
    return _table(("Load", "Least, mA", "In play, mA", "Peak, mA", "Basis"), rows)


def _table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (heads, ["---"] * len(heads), *rows))
