"""Matches of thousands of moves, which the table's corrections keep from ever ending."""

import random
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from referee.match.match import start
from referee.storage.store import Store
from tapref import packs
from tapref.bench.tables import MOST_PLAYERS

Move = tuple[Any, ...]


def saved_at(game: str, lengths: Iterable[int]) -> Iterator[dict[str, bytes]]:
    """A device's /data at the first turn after each of these numbers of moves."""
    players, chance = MOST_PLAYERS[game], random.Random(1)
    setup: dict[str, Any] = {"game": game, "header": {"players": [players]}, "pack": "house"}
    setup |= {"names": [""] * players, "throws": True, "bots": [], "held": []}
    with tempfile.TemporaryDirectory(prefix="tapref-") as folder:
        data = Path(folder, "data")
        Path(folder, f"{game}.json").write_bytes(packs.encode(packs.default_pack(game)))
        store = Store(str(data))
        store.packs.defaults = folder
        match = start(store, setup, b"bench")
        for length in lengths:
            while match.count < length or match.state.phase != "turn":
                due = match.dealer.chance()
                match.play(due or _MOVES[game](match.state, chance), not due)
                match.tidy()
            files = [path for path in data.rglob("*") if path.is_file()]
            yield {"/" + path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
        store.close()


def _pistol(state: Any, chance: random.Random) -> Move:
    for seat in range(1, state.players + 1):
        if state.lives[seat] < 3:
            return (0, "set", seat, "lives", 4)
    return (state.turn, "aim", chance.choice(state.choices((state.turn, "aim"))))


def _molars(state: Any, chance: random.Random) -> Move:
    if state.phase == "enter":
        return (state.turn, "enter", state.characters[0])
    for seat in range(1, state.players + 1):
        if state.teeth_of(seat) < state.full_teeth(seat):
            return (0, "set", seat, "teeth", state.full_teeth(seat))
    return (state.turn, "attack", chance.choice(state.choices((state.turn, "attack"))), "blows", 1)


_MOVES = {"pistol": _pistol, "molars": _molars}
