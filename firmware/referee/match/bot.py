"""A bot for any game. A game's own `bot` module has the same `choose`."""

from referee.match.dealer import random_move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from referee.games.state import Move, State
    from referee.match.dice import Dice


def choose(state: "State", dealer: "Any", seat: int, dice: "Dice") -> "Move | None":
    """The seat's move now, at random, or None if it has nothing to do."""
    return random_move(state, seat, dice) if seat in state.choices(()) else None
