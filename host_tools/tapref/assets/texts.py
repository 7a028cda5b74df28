"""The display text: TOML tables of `key = ["English", "Français"]`, one beside each folder of screens."""

import tomllib

from tapref import FIRMWARE

LANGUAGES = ("en", "fr")
SCREENS = FIRMWARE / "referee" / "screens"


def sections() -> dict[str, dict[str, list[str]]]:
    """Every section by name. A game's are `GAME.SECTION`, and its refusals.toml is `GAME.refusals`."""
    found = {}
    for path in sorted(SCREENS.rglob("*.toml")):
        table = tomllib.loads(path.read_text(encoding="utf-8"))
        owner = "" if path.parent == SCREENS else f"{path.parent.name}."
        for name, section in (table if path.stem == "text" else {path.stem: table}).items():
            found[owner + name] = section
    return found
