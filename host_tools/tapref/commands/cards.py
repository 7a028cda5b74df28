"""`tapref cards`: sheets to print."""

import argparse
from pathlib import Path

from referee.games import GAMES
from tapref.errors import TaprefError

EXAMPLE = "tapref cards print pistol guide --paper letter --out pistol.pdf"

_EXTRAS = ("table", "guide")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    summary = "write a PDF of cards to cut out, with a quick guide"
    printing = actions.add_parser("print", help=summary, description=summary, epilog=f"example: {EXAMPLE}")
    printing.add_argument(
        "parts",
        nargs="*",
        metavar="PART",
        help=f"{', '.join(GAMES)}, a pack's file, table (seat and control cards) or guide; all by default",
    )
    printing.add_argument(
        "--pack", action="append", default=[], metavar="FILE", help="print this pack; may be repeated"
    )
    printing.add_argument(
        "--out", type=Path, default=Path("tapref-cards.pdf"), metavar="FILE", help="default: %(default)s"
    )
    printing.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4")
    printing.add_argument("--language", type=str.lower, choices=("en", "fr"), default="en")
    printing.add_argument("--backs", action="store_true", help="add backs, to print on both sides")
    printing.set_defaults(act=_print)


def run(args: argparse.Namespace) -> int:
    args.act(args)
    return 0


def _print(args: argparse.Namespace) -> None:
    from tapref.cards.sheets import Order, render
    from tapref.packs import compile_pack, default_pack

    if args.out.suffix.lower() != ".pdf":
        raise TaprefError(f"--out takes a file whose name ends in .pdf, not {args.out}")
    known = (*GAMES, *_EXTRAS)
    words = {part.lower() for part in args.parts if part.lower() in known}
    files = [part for part in args.parts if part.lower() not in known]
    for part in files:
        if not Path(part).exists():
            raise TaprefError(f"{part} is neither a file nor one of: {', '.join(known)}")
    own = [compile_pack(file) for file in (*files, *args.pack)]
    if not args.parts:
        words = set(_EXTRAS if own else known)
    games = [game for game in GAMES if game in words and all(pack["game"] != game for pack in own)]
    order = Order(
        packs=[*map(default_pack, games), *own],
        table="table" in words,
        guide="guide" in words,
        backs=args.backs,
        language=args.language,
        paper=args.paper,
    )
    pdf, pages = render(order)
    args.out.parent.mkdir(parents=True, exist_ok=True)
    args.out.write_bytes(pdf)
    sides = " on both sides, turned on the long edge" if args.backs else ""
    print(f"{args.out}: {len(order.cards())} cards, {pages} page{'s' * (pages != 1)}. Print at 100%{sides}.")
