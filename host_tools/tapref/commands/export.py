"""`tapref export`: copy a board's matches and results."""

import argparse
import warnings
from pathlib import Path

from tapref.boards import terminal

EXAMPLE = "tapref export matches && tapref replay matches/*.match"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="where the .match files and results.csv go")
    terminal.add_port(parser)
    parser.add_argument("--backup", type=Path, metavar="FILE", help="read this backup, and not a board")


def run(args: argparse.Namespace) -> int:
    from tapref import records, spreadsheet
    from tapref.boards import backup, data

    if args.backup:
        source, tree = args.backup, backup.load(args.backup)
    else:
        with terminal.Display() as display:
            source, tree = data.copy_from(args.port, display.progress, terminal.warn)
    with data.unpacked(tree) as folder, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", records.ExportWarning)
        paths = records.export(folder, args.folder)
        rows = records.result_rows(folder)
    for warning in caught:
        terminal.warn(str(warning.message))
    spreadsheet.write(args.folder / "results.csv", records.RESULT_COLUMNS, rows)
    print(
        f"{args.folder}: {terminal.counted(len(paths), 'match', 'matches')} from {source}, and results.csv."
    )
    return 0
