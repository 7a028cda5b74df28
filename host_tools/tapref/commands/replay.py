"""`tapref replay`: check match records against the rules."""

import argparse
import json
from typing import Any

EXAMPLE = "tapref replay --runtime micropython evening.match"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a .match record")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")
    parser.add_argument(
        "--runtime", choices=("cpython", "micropython"), default="cpython", help="what runs the rules"
    )
    parser.add_argument(
        "--pack", action="append", default=[], metavar="FILE", help="use this pack; may be repeated"
    )


def run(args: argparse.Namespace) -> int:
    from tapref.packs import compile_pack
    from tapref.replay import replay_files

    status = 0
    for answer in replay_files(args.files, args.runtime, [compile_pack(path) for path in args.pack]):
        print(json.dumps(answer) if args.json else _printable(_describe(answer)))
        if not answer["ok"]:
            status = 1
    return status


def _describe(answer: dict[str, Any]) -> str:
    if not answer["ok"]:
        return f"{answer['file']}:{answer['line']}: {answer['error']}"
    moves, winners = answer["moves"], answer["state"]["winners"]
    end = f"stops in phase {answer['state']['phase']}"
    if winners:
        end = f"won by seat{'s' * (len(winners) > 1)} {', '.join(map(str, winners))}"
    return f"{answer['file']}: ok, {moves:,} move{'s' * (moves != 1)}, {end}"


def _printable(text: str) -> str:
    """A file's name or words must not drive the terminal."""
    return "".join(char if char.isprintable() else "?" for char in text)
