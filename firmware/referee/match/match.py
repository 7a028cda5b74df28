"""A match as its list of moves: playing, undo, redo and resuming all come from the journal."""

import json
from binascii import unhexlify

from referee import games
from referee.storage.files import Damaged, Newer
from referee.storage.journal import Journal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from referee.games.state import Event, Move, Refusal
    from referee.storage.store import Store

    Played = list[tuple[Move, list[Event]]]

# Undo and resuming replay from the last snapshot, so this bounds their time.
SNAPSHOT_EVERY = 16
# `tidy` folds the tail when it has fewer bytes left than this, so that `play` seldom has to.
FOLD_BELOW = 8


class Match:
    """`state` and `dealer` stay the same objects all through a match, whatever is undone.

    `pack` is the match's own: the screens may drop from it what they do not show, to save heap.
    """

    def __init__(self, store: "Store", journal: Journal, pack: "dict[str, Any]") -> None:
        self._store = store
        self._journal = journal
        self.id: str = journal.header["id"]
        self.setup: dict[str, Any] = journal.header["setup"]
        self.seed = unhexlify(journal.header["seed"])
        self.pack = pack
        game = self.setup["game"]
        self.state: Any = games.load("games", game, "rules").Game(self.setup["header"], pack["rules"])
        self.dealer: Any = _dealer_class(game)(
            self.state, pack, self.seed, self.setup.get("throws", False), self.setup.get("held", [])
        )
        self.last: Move | None = None
        self.last_events: list[Event] = []
        # The time played, which the application keeps up. It is saved with each move.
        self.seconds = journal.seconds
        self._opening = self._snapshot()
        # What `undoable` found for `undo`: the count to go back to, the state there, and the move before.
        self._back: tuple[int, Any, Played] | None = None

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
            self._keep_snapshot(1)
        self._save()
        return events

    def tidy(self) -> None:
        """Do the flash work that `play` puts off. Most calls have nothing to do."""
        if self._journal.room() < FOLD_BELOW:
            self._keep_snapshot(1)
            self._journal.fold()
        else:
            self._keep_snapshot(SNAPSHOT_EVERY)

    def undoable(self) -> "Played":
        """The last thing that a person did and all that followed from it, or nothing."""
        self._back = None
        start = self.count
        try:
            while start:
                entries = self._journal.entries(max(start - 32, 0), start)
                while entries:
                    start -= 1
                    if entries.pop()[1]:
                        return self._played(start, self.count, True)
        except Damaged:
            self._store.notice("damaged")
        return []

    def undo(self) -> bool:
        """Take back what `undoable` gives, and say whether there was anything."""
        if not self._back:
            self.undoable()
        if not self._back:
            return False
        self._journal.count, saved, before = self._back
        self._restore(saved)
        self.last, self.last_events = before[0] if before else (None, [])
        self._save()
        return True

    def redoable(self) -> "list[Move]":
        """The moves that the last undo took back, unless a different one was made since."""
        journal = self._journal
        moves: list[Move] = []
        try:
            for start in range(journal.count, journal.end, 32):
                for move, by_person in journal.entries(start, min(start + 32, journal.end)):
                    if by_person and moves:
                        return moves
                    moves.append(move)
        except Damaged:
            self._store.notice("damaged")
        return moves

    def redo(self) -> "Played":
        """Make again what `redoable` gives."""
        played = [(move, self._apply(move)) for move in self.redoable()]
        self._journal.count += len(played)
        self._save()
        return played

    def log(self, start: int, stop: int) -> "Played":
        """The moves from `start` up to `stop`, counted from 0, with their events."""
        start, stop = max(start, 0), min(stop, self.count)
        try:
            return self._played(start, stop, False) if start < stop else []
        except Damaged:
            self._store.notice("damaged")
            return []

    def close(self, seconds: int = 0) -> None:
        """File the match in the history, as finished if it has winners and otherwise as abandoned."""
        if self._store.journal is self._journal:
            from referee.storage import history

            self._journal.seconds = seconds or self.seconds
            history.file_match(self._store, self._journal, self.state.winners)
            self._store.journal = None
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

    def _keep_snapshot(self, after: int) -> None:
        if self._journal.unsnapped() >= after:
            self._journal.keep_snapshot(self.count, self._snapshot())

    def _seek(self, count: int) -> "Played":
        """Bring the state to a count of moves, and give the last of them, if any."""
        start, text = self._journal.snapshot(max(count - 1, 0))
        self._restore(json.loads(text or self._opening))
        last: Played = []
        for first in range(start, count, 64):
            self._store.pulse()
            last = self._run(first, min(first + 64, count))[-1:]
        return last

    def _run(self, start: int, stop: int) -> "Played":
        apply, observe = self.state.apply, self.dealer.observe
        played = []
        for move, _ in self._journal.entries(start, stop):
            events = apply(move)
            observe(move, events)
            played.append((move, events))
        return played

    def _played(self, start: int, stop: int, for_undo: bool) -> "Played":
        now = self._state()
        try:
            before = self._seek(start)
            back = (start, self._state(), before) if for_undo else self._back
            played = self._run(start, stop)
            self._back = back
            return played
        finally:
            self._restore(now)

    def _catch_up(self) -> None:
        """Bring the state to the journal's cursor, and take again the snapshots that the tail had."""
        journal, count = self._journal, self.count
        at = min(count, count - journal.unsnapped() + SNAPSHOT_EVERY)
        last = self._seek(at)
        while at < count:
            journal.keep_snapshot(at, self._snapshot())
            last = self._run(at, min(at + SNAPSHOT_EVERY, count))
            at += len(last)
        self.last, self.last_events = last[-1] if last else (None, [])


def start(store: "Store", setup: "dict[str, Any]", entropy: bytes, saved: bool = True) -> Match:
    """Begin a match, closing any current one. One that is not `saved`, for show, leaves the flash alone."""
    from referee.storage import begin

    current = resume(store) if saved else None
    if current:
        current.close()
    setup = json.loads(json.dumps(setup))
    journal = Journal(store, begin.new_header(store, setup, entropy, saved))
    match = Match(store, journal, store.packs.load(setup["game"], setup.get("pack")))
    if saved and "now/log" in store.newer:
        store.notice("newer")
    journal.saving = saved and "now/log" not in store.newer
    if journal.saving:
        store.journal = journal
        journal.save()
    store.release()
    return match


def resume(store: "Store") -> "Match | None":
    """The current match, as its last saved move left it. A finished one is current until it is closed."""
    journal = store.journal or Journal(store, {})
    match = None
    try:
        if not store.journal and not journal.open():
            journal.close()
            return None
        if journal.header["setup"]["game"] not in games.GAMES:
            raise Newer
        store.memo["pack"] = journal.header["pack"]
        pack = store.packs.kept(journal.header["pack"])
        if pack and not journal.worn:
            match = Match(store, journal, pack)
            match._catch_up()
    except Newer:
        journal.close()
        store.found_newer("now/log")
        return None
    except Exception:
        # Damage, or a snapshot that these rules cannot restore. A real bug will come up again below.
        match = None
    if not match or journal.worn:
        from referee.match.rebuild import rebuild

        match = rebuild(store, journal)
    store.journal = match._journal if match else None
    if match and match._journal.closing:
        match.close()
        match = None
    store.release()
    return match


def _dealer_class(game: str) -> "Any":
    try:
        return games.load("match", game, "dealer").Dealer
    except ImportError as error:
        if "referee.match." + game not in str(error):
            raise
        from referee.match.dealer import Dealer

        return Dealer
