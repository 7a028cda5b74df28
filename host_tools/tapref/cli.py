"""The `tapref` command. It imports only the subcommand that was asked for, so it starts quickly."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from referee import VERSION
from tapref.errors import TaprefError

COMMANDS = {
    "sim": "play on the simulated device, in a browser or from a script",
    "replay": "check match records against the rules",
    "pack": "write, check and install a pack of cards",
    "cards": "print cards, and export or import which tag is which card",
    "flash": "put the referee on a board",
    "doctor": "find what is wrong with a board or its wiring",
    "backup": "save all that a board has stored",
    "restore": "put a backup on a board",
    "export": "copy a board's matches and results",
    "test": "run the rule tests on a board, and time it",
    "image": "make one flash image, for web flashers and batches",
    "board": "run a virtual board on a serial port",
    "event": "flash and configure every board of a convention",
    "hall": "show a convention's stations on one page",
    "bench": "measure the firmware against its budgets",
}


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tapref",
        description="A tabletop referee for Pistol and Molars.",
        epilog="example: tapref sim",
    )
    parser.add_argument("--version", action="version", version=f"tapref {VERSION}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(
            name,
            help=summary,
            description=summary[0].upper() + summary[1:] + ".",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        if name == chosen:
            module = import_module(f"tapref.commands.{name}")
            module.add_arguments(command)
            command.epilog = f"example: {module.EXAMPLE}"
            command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    args = _parser(words[0] if words else None).parse_args(words)
    try:
        status: int = args.run(args)
    except TaprefError as error:
        print(f"tapref: {error}", file=sys.stderr)
        return 1
    except BrokenPipeError:
        # The reader of a pipe has left; without this, Python complains again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        print(f"tapref: {where}{error.strerror or error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return status
