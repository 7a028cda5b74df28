"""Beginning a match."""

import json

from referee.match.match import Match, resume
from referee.storage import begin, writing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from referee.storage.store import Store


def start(store: "Store", setup: "dict[str, Any]", entropy: bytes, saved: bool) -> Match:
    """See `match.start`."""
    current = resume(store) if saved and (store.journal or writing.size(store, "now/log")) else None
    if current:
        current.close()
    setup = json.loads(json.dumps(setup))
    pack = store.packs.take(setup["game"], setup.get("pack"))
    journal = begin.new_journal(store, begin.new_header(store, setup, pack["id"], entropy, saved), pack)
    match = Match(store, journal, pack)
    if saved and "now/log" in store.newer:
        store.notice("newer")
    journal.saving = saved and "now/log" not in store.newer
    if journal.saving:
        store.journal = journal
        journal.save()
    return match
