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


def part(layer: str, game: str, module: str) -> "Any":
    """A game's own module in a layer or, if it has none, that layer's module for any game."""
    try:
        return load(layer, game, module)
    except ImportError as error:
        own = "referee.%s.%s" % (layer, game)
        if own + "'" not in str(error) and "%s.%s'" % (own, module) not in str(error):
            raise
    name = "referee.%s.%s" % (layer, module)
    __import__(name)
    return sys.modules[name]


def unload_others(game: str) -> None:
    for other in GAMES:
        if other != game and "referee.games." + other in sys.modules:
            unload(other)


# rare
def unload(game: str) -> None:
    """Forget every module of a game, in every layer."""
    for name in list(sys.modules):
        parts = name.split(".")
        if parts[0] == "referee" and parts[2:3] == [game]:
            del sys.modules[name]
            if len(parts) == 3:
                delattr(sys.modules["referee." + parts[1]], game)
