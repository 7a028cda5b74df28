"""The games' pure rules, and the registry that names them."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

GAMES = ["pistol", "molars"]


def load(layer: str, game: str, module: str) -> "Any":
    """Import `referee.LAYER.GAME.MODULE`, so that only the game in play takes memory."""
    name = "referee.%s.%s.%s" % (layer, game, module)
    __import__(name)
    return sys.modules[name]


def unload(game: str) -> None:
    """Forget every module of a game, in every layer."""
    for name in list(sys.modules):
        parts = name.split(".")
        if parts[0] == "referee" and parts[2:3] == [game]:
            del sys.modules[name]
            if len(parts) == 3:
                delattr(sys.modules["referee." + parts[1]], game)
