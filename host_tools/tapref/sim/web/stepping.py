"""A record that someone opened on the bench, as the state after each of its moves."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from referee.games import record
from tapref.errors import TaprefError
from tapref.packs import Pack
from tapref.replay import explain, read_record
from tapref.textfile import TextError

MOST_BYTES = 2_000_000
_MOST_MOVES = 20_000


def steps(content: bytes, packs: Sequence[Pack]) -> dict[str, Any]:
    """The opening state and each move's, then the line that the record fails at, if it does."""
    with tempfile.TemporaryDirectory(prefix="tapref-") as folder:
        path = Path(folder, "opened.match")
        path.write_bytes(content)
        try:
            text, candidates = read_record(path)
        except TextError as error:
            return {"steps": [], "error": {"line": error.line, "text": error.cause}}

    lines = text.split("\n")
    found: list[dict[str, Any]] = []

    def watch(line: int, state: Any) -> None:
        if len(found) > _MOST_MOVES:
            raise TaprefError(f"the page opens at most {_MOST_MOVES:,} moves; `tapref replay` has no limit")
        move = lines[line - 1].partition("#")[0].strip() if found else ""
        found.append({"line": line, "text": move, "state": state.fields()})

    answer = explain("", record.replay(lines, [*candidates, *packs], watch))
    return {
        "steps": found,
        "error": None if answer["ok"] else {"line": answer["line"], "text": answer["error"]},
    }
