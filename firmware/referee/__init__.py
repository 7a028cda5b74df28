"""Tapref's firmware: a referee for card games, on MicroPython."""

VERSION = "1.0.0"

# Where this package lies, and with it the archive and the default packs.
ROOT = __file__[: __file__.rfind("/")]

if __file__.endswith(".mpy"):
    from referee.archive import mount

    __path__ = mount()  # type: ignore[assignment]
