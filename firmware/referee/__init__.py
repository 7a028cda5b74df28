"""Tapref's firmware: a referee for card games, on MicroPython."""

VERSION = "1.0.0"

# Where this package lies, and with it the compiled fonts, text and default packs.
ROOT = __file__[: __file__.rfind("/")]
