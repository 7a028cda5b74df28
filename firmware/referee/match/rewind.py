"""Going back in a match, by replaying from a snapshot: undo, the log, and resuming."""

import json

from referee import games
from referee.match.match import SNAPSHOT_EVERY, Match
from referee.storage.files import Damaged, Newer
from referee.storage.journal import Journal
from referee.storage.reader import reader_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from referee.games.state import Move
    from referee.match.match import Played
    from referee.storage.pack_file import PackFile
    from referee.storage.store import Store

# How many moves are decoded at a time.
_BATCH = 32


def undoable(match: Match) -> "Played":
    """See `Match.undoable`."""
    match._back = None
    reader, start = reader_of(match._journal), match.count
    try:
        while start:
            entries = reader.entries(max(start - 4, 0), start)
            while entries:
                start -= 1
                if entries.pop()[1]:
                    return _played(match, start, match.count, True)
    except Damaged:
        match._store.notice("damaged")
    return []


def undo(match: Match) -> bool:
    """See `Match.undo`."""
    if not match._back:
        undoable(match)
    if not match._back:
        return False
    match._journal.count, saved, before = match._back
    match._restore(saved)
    match.last, match.last_events = before[0] if before else (None, [])
    match._save()
    return True


def redoable(match: Match) -> "list[Move]":
    """See `Match.redoable`."""
    journal = match._journal
    moves: list[Move] = []
    try:
        for start in range(journal.count, journal.end, 4):
            for move, by_person in reader_of(journal).entries(start, min(start + 4, journal.end)):
                if by_person and moves:
                    return moves
                moves.append(move)
    except Damaged:
        match._store.notice("damaged")
    return moves


def log(match: Match, start: int, stop: int) -> "Played":
    """See `Match.log`."""
    start, stop = max(start, 0), min(stop, match.count)
    try:
        return _played(match, start, stop, False) if start < stop else []
    except Damaged:
        match._store.notice("damaged")
        return []


def resume(store: "Store") -> "Match | None":
    """See `match.resume`."""
    journal = store.journal or Journal(store, {})
    reader = reader_of(journal)
    match = None
    try:
        if not store.journal and not reader.open():
            journal.close()
            return None
        if journal.header["setup"]["game"] not in games.GAMES:
            raise Newer
        file = pack_file(store, journal.header)
        if file.is_kept and not reader.worn:
            match = Match(store, journal, file.head())
            catch_up(match)
    except Newer:
        journal.close()
        store.found_newer("now/log")
        return None
    except Exception:
        # Damage, or a snapshot that these rules cannot restore. A real bug comes up again in `rebuild`.
        match = None
    if not match or reader.worn:
        from referee.match.rebuild import rebuild

        match = rebuild(store, journal)
    store.journal = match._journal if match else None
    if match and match._journal.closing:
        match.close()
        return None
    return match


def pack_file(store: "Store", header: "dict[str, Any]") -> "PackFile":
    """The copy of its pack that a match kept or, if that is lost, the pack that now has its name."""
    from referee.storage.pack_file import PackFile

    store.memo["pack"] = header["pack"]  # so that making room spares it
    return PackFile(store, header["setup"]["game"], header["setup"].get("pack"), header["pack"])


def catch_up(match: Match) -> None:
    """Bring a new Match to its journal's cursor, and take again the snapshots that the tail had."""
    journal, count = match._journal, match.count
    at = min(count, (journal.snapshots[-1][0] if journal.snapshots else journal.base) + SNAPSHOT_EVERY)
    last = _seek(match, at)
    while at < count:
        journal.snapshots = journal.snapshots[-5:] + [(at, match._snapshot())]
        last = _run(match, at, min(at + SNAPSHOT_EVERY, count))
        at += len(last)
    match.last, match.last_events = last[-1] if last else (None, [])


def _seek(match: Match, count: int) -> "Played":
    """Bring the state to a count of moves, and give the last of them, if any."""
    start, text = reader_of(match._journal).snapshot(max(count - 1, 0))
    match._restore(json.loads(text or match._opening))
    last: Played = []
    for first in range(start, count, _BATCH):
        match._store.pulse()
        last = _run(match, first, min(first + _BATCH, count))[-1:]
    return last


def _run(match: Match, start: int, stop: int) -> "Played":
    apply, observe = match.state.apply, match.dealer.observe
    played = []
    for move, _ in reader_of(match._journal).entries(start, stop):
        events = apply(move)
        observe(move, events)
        played.append((move, events))
    return played


def _played(match: Match, start: int, stop: int, for_undo: bool) -> "Played":
    now = match._state()
    try:
        before = _seek(match, start)
        back = (start, match._state(), before) if for_undo else match._back
        played = _run(match, start, stop)
        match._back = back
        return played
    finally:
        match._restore(now)
