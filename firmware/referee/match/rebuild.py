"""Playing a match again from its moves alone, after damage or an update, and writing its journal afresh."""

from referee import games
from referee.match.match import FOLD_BELOW, Match
from referee.match.rewind import catch_up, pack_file
from referee.storage import repair, rescue, writing
from referee.storage.reader import decode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from referee.storage.journal import Journal
    from referee.storage.pack_file import PackFile
    from referee.storage.store import Store


def rebuild(store: "Store", old: "Journal") -> "Match | None":
    """The current match, with every move that can be read and that the rules accept."""
    if old is store.journal and (old.parent < 0 or old.room() < 0):
        # The flash is full, and memory holds more of the match than it does.
        match = Match(store, old, _pack(store, old.header).head())
        catch_up(match)
        return match
    old.close()
    told = "damaged" in store.notices
    if told:
        store.notices.remove("damaged")
    saved = rescue.recover(store)
    if saved and saved.header["setup"]["game"] not in games.GAMES:
        store.found_newer("now/log")
    if "now/log" in store.newer:
        return None
    if not saved or "damaged" in store.notices:
        _set_aside(store)
    if told:
        store.notice("damaged")
    if not saved:
        writing.remove(store, "now/log")
        return None
    pack = _pack(store, saved.header)
    rebuilt: list[Match] = []
    if not writing.attempt(store, "now/log", lambda: rebuilt.append(_replay(store, saved, pack, True))):
        rebuilt.append(_replay(store, saved, pack, False))
    catch_up(rebuilt[0])
    return rebuilt[0]


def _set_aside(store: "Store") -> None:
    repair.set_aside(store, "now/log")
    repair.set_aside(store, "now/tail")


def _pack(store: "Store", header: "dict[str, Any]") -> "PackFile":
    """The match's pack, which is kept anew if its copy was lost."""
    file = pack_file(store, header)
    if not file.is_kept:
        from referee.match import begin

        pack_id = file.head()["id"]
        if pack_id != header["pack"]:
            store.notice("damaged")
        header["pack"] = pack_id
        begin.keep_pack(store, pack_id, file)
    return file


def _replay(store: "Store", saved: rescue.Saved, pack: "PackFile", write: bool) -> Match:
    """The new segments follow the old ones in the log, which stay in force until the tail is replaced."""
    # Here, so that imports nest less deeply: each level takes much of the board's stack.
    from referee.match import begin
    from referee.storage import folding

    journal = begin.new_journal(store, saved.header, pack)
    journal.seconds, journal.closing = saved.seconds, saved.closing
    match = Match(store, journal, pack.head())
    try:
        for move, by_person in (entry for piece in saved.pieces for entry in decode(piece, saved.code)):
            store.pulse()
            if match.state.check(move):
                _set_aside(store)
                break
            match._apply(move)
            journal.add(move, by_person)
            full = write and journal.room() < FOLD_BELOW
            match._keep_snapshot(full)
            if full:
                folding.empty_tail(journal, folding.append_tail(journal))
        if write:
            match._keep_snapshot(True)
            folding.empty_tail(journal, folding.append_tail(journal))
        journal.count = min(journal.count, saved.count)
        if write:
            journal.log.flush()
            writing.replace(store, "now/tail", [journal.tail_record()], b"")
    finally:
        journal.close()
    return match
