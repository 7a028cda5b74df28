"""The arguments of `serving.run`. They stand apart, for a command to list without loading aiohttp."""

import argparse

LOOPBACK = "127.0.0.1"


def add_arguments(parser: argparse.ArgumentParser, port: int) -> None:
    """Add `--port`, `--host` and `--no-browser`."""
    parser.add_argument(
        "--port", type=_port, default=port, help=f"the page's port, or the next free one (default: {port})"
    )
    parser.add_argument(
        "--host",
        default=LOOPBACK,
        help="the address to listen on; 0.0.0.0 lets in your whole network (default: this computer only)",
    )
    parser.add_argument("--no-browser", action="store_true", help="print the address without opening it")


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) < 65536):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port; give a number from 0 to 65535")
    return int(text)
