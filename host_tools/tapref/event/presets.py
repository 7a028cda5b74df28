"""The [presets.GAME] sections of an event file: what a table would choose before a match."""

from collections.abc import Collection, Mapping
from typing import Any

from referee.games import GAMES
from referee.games.molars.table import GOAL, MOST_PLAYERS
from referee.storage.store import DEFAULT_PACK
from tapref.packs import Pack
from tapref.packs.source import Table, shown, suggest

# Each is a range of numbers, `bool`, or the words that a list may hold. Couples is left out: it needs
# exactly four, and a station seats whoever comes.
_CHOICES: dict[str, dict[str, Any]] = {
    "pistol": {
        "players": range(2, 9),
        "lives": range(4, 6),
        "first": range(1, 9),
        "modes": ("blind", "liar", "rounds"),
        "round_count": range(1, 10),
    },
    "molars": {
        "players": range(2, MOST_PLAYERS + 1),
        "goal": range(1, GOAL + 1),
        "first": range(MOST_PLAYERS + 1),
        "results": bool,
    },
}
_ANY_GAME = {"players": range(2, 9), "throws": bool}


def words(table: Table, key: str, known: Collection[str], default: list[str], least: int = 0) -> list[str]:
    """A list of known words, or one alone."""
    if isinstance(table.values.get(key), str):
        table.values[key] = [table.values[key]]
    given = [str(word).strip().lower() for word in table.get(key, list, "a list of words in quotes", default)]
    for word in given:
        if word not in known:
            table.fault(key, f"{shown(word)} is unknown; {suggest(word, known)}")
    if len(given) < least:
        table.fault(key, f"is empty; use any of {', '.join(known)}")
    return [word for word in dict.fromkeys(given) if word in known]


def read(
    section: Table, base: Mapping[str, Mapping[str, Any]], packs: list[Pack] | None
) -> dict[str, dict[str, Any]]:
    """`base` with what the section changes. A game is played with the event's first pack for it."""
    presets = {}
    for game in GAMES:
        table = section.table(game)
        names = [pack["name"] for pack in packs or () if pack["game"] == game]
        preset = ({"pack": names[0]} if names else {}) | dict(base.get(game, {}))
        for key, kind in (_ANY_GAME | _CHOICES.get(game, {})).items():
            value = _choice(table, key, kind)
            if key in table.values:
                preset[key] = value
        if pack := table.word("pack", None if packs is None else [*names, DEFAULT_PACK], ""):
            preset["pack"] = pack
        if preset:
            presets[game] = preset
    return presets


def _choice(table: Table, key: str, kind: Any) -> Any:
    if kind is bool:
        return table.flag(key, False)
    if isinstance(kind, range):
        return table.number(key, kind[0], kind[-1], kind[0])
    return words(table, key, kind, [])
