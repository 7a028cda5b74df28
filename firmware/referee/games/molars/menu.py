"""Builds Molars moves a word at a time. It only proposes words: `checks` has the say on each."""

from referee.games.molars.checks import check
from referee.games.molars.table import MOST_BLOWS
from referee.games.state import TABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from referee.games.molars.table import Table
    from referee.games.state import Move

_END = (None,)


def choices(table: "Table", start: "Move") -> "list[Any]":
    if table.phase == "over":
        return []
    return [word for word in _words(table, start) if _leads_on(table, start, word)]


def _leads_on(table: "Table", start: "Move", word: "Any") -> bool:
    if word is None:
        return check(table, start) is None
    move = start + (word,)
    for following in _words(table, move):  # noqa: SIM110 (a generator is slow, and doubles the depth)
        if _leads_on(table, move, following):
            return True
    return False


def _words(table: "Table", start: "Move") -> "Iterable[Any]":
    """Each word that could follow, and None if the move could end here."""
    size = len(start)
    if size == 0:
        return range(table.players + 1)
    if start[0] == TABLE:
        return ("roll", "result", "blows", "set", "shuffle") if size == 1 else _table_words(table, start)
    if size == 1:
        return ("enter", "attack", "play", "discard") if start[0] == table.turn else ("play", "discard")
    verb = start[1]
    if verb == "attack":
        if size == 2:
            return range(1, table.players + 1)
        if size == 3:
            # No card helps an attack that is refused without one (M7), which spares a check for each.
            return () if check(table, start) else [None] + table.cards + ["blows"]
        return range(1, MOST_BLOWS + 1) if size == 4 and start[3] == "blows" else _END
    if size == 2:
        return table.characters if verb == "enter" else table.specials
    if size == 3 and verb == "play":
        effect = table.effect(start[2])
        if effect == "swap":
            return table.characters
        if effect == "dodge":
            return range(1, table.players + 1)
    return _END


# rare
def _table_words(table: "Table", start: "Move") -> "Iterable[Any]":
    verb, given = start[1], len(start) - 2
    if verb == "roll":
        return range(3) if given < table.molars else _END
    if verb == "blows" and given == 0:
        return range(MOST_BLOWS + 1)
    if verb == "result" and given < 2:
        if check(table, (TABLE, "result", 0, 0)):  # then no result is legal
            return ()
        return range(table.teeth_of(table.attacker if given else table.defender) + 1)
    if verb == "set" and given < 3:
        if given == 0:
            return range(1, table.players + 1)
        if check(table, (TABLE, "set", start[2], "kos", 0)):  # then nothing of this seat can be set
            return ()
        if given == 1:
            return ("teeth", "kos")
        return range((table.full_teeth(start[2]) if start[3] == "teeth" else table.goal) + 1)
    return _END
