"""Compiles the fonts, pictures and display text into the one file that `referee.screens.assets` reads."""

from tapref.assets import drawings, texts
from tapref.assets.charset import fold, for_board

__all__ = ["compile_assets", "fold"]


def _parts() -> dict[str, bytes]:
    parts = {font: drawings.compile_font(font) for font in drawings.FONTS}
    for path in sorted(texts.SCREENS.rglob("pictures.txt")):
        owner = "" if path.parent == texts.SCREENS else f"{path.parent.name}."
        parts |= {owner + name: picture for name, picture in drawings.compile_pictures(path).items()}
    for name, section in texts.sections().items():
        for column, language in enumerate(texts.LANGUAGES):
            entries = (f"\x1e{key}\x1f{for_board(row[column])}" for key, row in section.items())
            parts[f"{name}.{language}"] = "".join(entries).encode()
    return parts


def compile_assets() -> dict[str, bytes]:
    """The board's file by its path: the index's length in two bytes, the index, then the parts.

    The index has, for each part, a line feed, its name, a colon, and its start and length in four
    hexadecimal digits each (five for the start), so the board finds a part with one `find`.
    """
    index, body = bytearray(), bytearray()
    for name, part in _parts().items():
        index += f"\n{name}:{len(body):05x}{len(part):04x}".encode()
        body += part
    return {"referee/assets.bin": len(index).to_bytes(2, "little") + bytes(index + body)}
