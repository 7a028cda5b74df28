"""Read parts and nets from KiCad's netlist and board files, with no CAD tool."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Pin = tuple[str, str]
_TOKEN = re.compile(r'"((?:[^"\\]|\\.)*)"|([()])|([^\s()]+)')


@dataclass(frozen=True)
class Part:
    value: str
    footprint: str


@dataclass(frozen=True)
class Netlist:
    parts: dict[str, Part]
    # The net of each connected pin, by reference and pin number.
    nets: dict[Pin, str]


def read_circuit(path: Path) -> Netlist:
    tree = _parse(path)
    parts = {
        _field(part, "ref"): Part(_field(part, "value"), _field(part, "footprint"))
        for part in _children(_children(tree, "components")[0], "comp")
    }
    nets = {
        (_field(node, "ref"), _field(node, "pin")): _field(net, "name")
        for net in _children(_children(tree, "nets")[0], "net")
        for node in _children(net, "node")
    }
    return Netlist(parts, nets)


def read_board(path: Path) -> Netlist:
    parts = {}
    nets: dict[Pin, str] = {}
    for footprint in _children(_parse(path), "footprint"):
        texts = {text[1]: text[2] for text in _children(footprint, "fp_text")}
        reference = texts["reference"]
        if "board_only" in _children(footprint, "attr")[0]:
            continue
        parts[reference] = Part(texts["value"], footprint[1])
        for pad in _children(footprint, "pad"):
            for _, _, name in _children(pad, "net"):
                # A switch has two pads to each pin; if they differ, the pin is on neither net.
                known = nets.setdefault((reference, pad[1]), name)
                if known != name:
                    nets[reference, pad[1]] = f"{known} and {name}"
    return Netlist(parts, nets)


def differences(circuit: Netlist, board: Netlist) -> list[str]:
    """Each part or pin on which the two disagree, a sentence each."""
    faults = [
        f"{reference} is {circuit.parts.get(reference)} in the circuit, not {board.parts.get(reference)}"
        for reference in sorted(circuit.parts | board.parts)
        if circuit.parts.get(reference) != board.parts.get(reference)
    ]
    return faults + [
        f"{pin[0]} pin {pin[1]} is on {circuit.nets.get(pin)} in the circuit, not {board.nets.get(pin)}"
        for pin in sorted(circuit.nets | board.nets)
        if circuit.nets.get(pin) != board.nets.get(pin)
    ]


def _parse(path: Path) -> Any:
    stack: list[list[Any]] = [[]]
    for quoted, bracket, word in _TOKEN.findall(path.read_text(encoding="utf-8")):
        if bracket == "(":
            stack.append([])
        elif bracket == ")":
            finished = stack.pop()
            stack[-1].append(finished)
        else:
            stack[-1].append(word or quoted)
    return stack[0][0]


def _children(node: list[Any], name: str) -> list[list[Any]]:
    return [child for child in node if isinstance(child, list) and child[:1] == [name]]


def _field(node: list[Any], name: str) -> str:
    return str(_children(node, name)[0][1])
