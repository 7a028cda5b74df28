"""Compiles the fonts, pictures and display text into parts of the board's archive."""

from tapref.assets import drawings, texts
from tapref.assets.charset import fold, for_board

__all__ = ["compile_assets", "fold"]


def compile_assets() -> dict[str, bytes]:
    """Each font, picture and section of text, by the name that the screens ask for."""
    parts = {font: drawings.compile_font(font) for font in drawings.FONTS}
    for path in sorted(texts.SCREENS.rglob("pictures.txt")):
        owner = "" if path.parent == texts.SCREENS else f"{path.parent.name}."
        parts |= {owner + name: picture for name, picture in drawings.compile_pictures(path).items()}
    for name, section in texts.sections().items():
        for column, language in enumerate(texts.LANGUAGES):
            entries = (f"\x1e{key}\x1f{for_board(row[column])}" for key, row in section.items())
            parts[f"{name}.{language}"] = "".join(entries).encode()
    return parts
