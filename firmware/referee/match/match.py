"""A match as its list of moves: playing, undo, redo and resuming all come from the journal.

This module is what each move needs. `begin` and `rewind` are loaded on demand.
"""

import json
from binascii import unhexlify

from referee import games

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from referee.games.state import Event, Move, Refusal
    from referee.storage.journal import Journal
    from referee.storage.store import Store

    Played = list[tuple[Move, list[Event]]]

# Undo and resuming replay from the last snapshot, so this bounds their time.
SNAPSHOT_EVERY = 12
# `tidy` folds the tail when it has fewer bytes left than this, so that `play` seldom has to.
FOLD_BELOW = 6


class Match:
    """`state` and `dealer` stay the same objects all through a match, whatever is undone.

    `pack` is only the head of the match's pack: see `referee.storage.pack_file`.
    """

    # rare
    def __init__(self, store: "Store", journal: "Journal", pack: "dict[str, Any]") -> None:
        self._store = store
        self._journal = journal
        self.id: str = journal.header["id"]
        self.setup: dict[str, Any] = journal.header["setup"]
        self.seed = unhexlify(journal.header["seed"])
        self.pack = pack
        game = self.setup["game"]
        self.state: Any = games.load("games", game, "rules").Game(self.setup["header"], pack["rules"])
        self.dealer: Any = games.part("match", game, "dealer").Dealer(
            self.state, pack, self.seed, self.setup.get("throws", False), self.setup.get("held", [])
        )
        self.last: Move | None = None
        self.last_events: list[Event] = []
        # The time played, which the application keeps up. It is saved with each move.
        self.seconds = journal.seconds
        self._opening = self._snapshot()
        # What `undoable` found for `undo`: the count to go back to, the state there, and the move before.
        self._back: tuple[int, Any, Played] | None = None
        self._moved = True

    @property
    def count(self) -> int:
        """How many moves were made, not counting those undone."""
        return self._journal.count

    def check(self, move: "Move") -> "Refusal | None":
        """Say why the rules or the dealer refuse a move. It changes nothing."""
        return self._check(move, self.dealer.before(move))

    def play(self, move: "Move", by_person: bool = True) -> "list[Event]":
        """Make a move, after any that the dealer must record first, and save it. Give all their events."""
        before = self.dealer.before(move)
        refusal = self._check(move, before)
        if refusal:
            raise ValueError("%s refuses %r: %s" % (refusal[0], move, refusal[1]))
        events: list[Event] = []
        for step in before + [move]:
            # Applied first, so that a move which crashes the rules is not there to crash the next boot.
            events += self._apply(step)
            self._journal.add(step, by_person)
            by_person = False
        if self._journal.room() < 0:
            self._keep_snapshot(True)
        self._moved = True
        self._save()
        return events

    def tidy(self) -> None:
        """Do the flash work that `play` puts off, and give back heap. Most calls have nothing to do."""
        if self._moved:
            self._moved = False
            full = self._journal.room() < FOLD_BELOW
            self._keep_snapshot(full)
            if full:
                self._journal.save(True)
            self._store.tags.count()  # reads them in after the first frame, and not at the first tap
            self._store.release()

    def undoable(self) -> "Played":
        """The last thing that a person did and all that followed from it, or nothing."""
        from referee.match.rewind import undoable

        return undoable(self)

    def undo(self) -> bool:
        """Take back what `undoable` gives, and say whether there was anything."""
        from referee.match.rewind import undo

        return undo(self)

    def redoable(self) -> "list[Move]":
        """The moves that the last undo took back, unless a different one was made since."""
        if self.count == self._journal.end:
            return []
        from referee.match.rewind import redoable

        return redoable(self)

    def redo(self) -> "Played":
        """Make again what `redoable` gives."""
        played = [(move, self._apply(move)) for move in self.redoable()]
        self._journal.count += len(played)
        self._save()
        return played

    def log(self, start: int, stop: int) -> "Played":
        """The moves from `start` up to `stop`, counted from 0, with their events."""
        from referee.match.rewind import log

        return log(self, start, stop)

    # rare
    def close(self, seconds: int = 0) -> None:
        """File the match in the history, as finished if it has winners and otherwise as abandoned."""
        if self._store.journal is self._journal:
            from referee.storage.history import file_match

            self._journal.seconds = seconds or self.seconds
            file_match(self._store, self._journal, self.state.winners)
        self._journal.saving = False

    def _check(self, move: "Move", before: "list[Move]") -> "Refusal | None":
        saved = self._state() if before else None
        for step in before:
            self.dealer.observe(step, self.state.apply(step))
        refusal: Refusal | None = self.state.check(move) or self.dealer.check(move)
        if before:
            self._restore(saved)
        return refusal

    def _apply(self, move: "Move") -> "list[Event]":
        events: list[Event] = self.state.apply(move)
        self.dealer.observe(move, events)
        self.last, self.last_events = move, events
        return events

    def _save(self) -> None:
        self._back = None
        self._journal.seconds = self.seconds
        self._journal.save()

    def _state(self) -> "Any":
        return self.state.save(), self.dealer.save()

    def _restore(self, saved: "Any") -> None:
        self.state.restore(saved[0])
        self.dealer.restore(saved[1])

    def _snapshot(self) -> bytes:
        return json.dumps(self._state(), separators=(",", ":")).encode()

    def _keep_snapshot(self, folding: bool) -> None:
        """Take a snapshot if one is due. A segment of the log ends with one, in place of any just before."""
        journal = self._journal
        kept = journal.snapshots
        since = journal.count - (kept[-1][0] if kept else journal.base)
        if since >= SNAPSHOT_EVERY or (folding and since > 0 and not journal.pause):
            journal.snapshots = (kept[:-1] if since < 4 else kept[-5:]) + [(journal.count, self._snapshot())]


def start(store: "Store", setup: "dict[str, Any]", entropy: bytes, saved: bool = True) -> Match:
    """Begin a match, closing any current one. One that is not `saved`, for show, leaves the flash alone."""
    from referee.match import begin

    return begin.start(store, setup, entropy, saved)


def resume(store: "Store") -> "Match | None":
    """The current match, as its last saved move left it. A finished one is current until it is closed."""
    from referee.match import rewind

    return rewind.resume(store)
