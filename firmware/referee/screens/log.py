"""The match in plain words, newest first, keeping back what the rules say must be remembered."""

from referee.inputs import LEFT, OK, RIGHT
from referee.screens.canvas import FLUSH_LEFT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from referee.screens.table import TableView
    from referee.screens.ui import Ui
    from referee.screens.wording import Wording

_LINES = 6


async def run(ui: "Ui", view: "TableView") -> None:
    canvas, words = ui.canvas, ui.read("log")
    wording = view.wording()
    # For each page read so far: the move that it ends before, and whether hiding still holds there.
    pages = [(view.match.count, True)]
    while True:
        stop, hiding = pages[-1]
        lines, start, hiding = _page(wording, stop, hiding)
        canvas.text(0, words("title", stop, start + 1) if stop else words("empty"))
        canvas.lines(1, 6, lines, 0, FLUSH_LEFT)
        canvas.ends(7, "\x04" + ui.words("back"), words("older") if start else "")
        key = await ui.input()
        if (key == RIGHT or key == OK) and start:
            pages.append((start, hiding))
        elif key == LEFT and len(pages) > 1:
            pages.pop()
        elif key == OK or ui.closes(key):
            return


def _page(wording: "Wording", stop: int, hiding: bool) -> "tuple[list[str], int, bool]":
    view = wording.view
    lines: list[str] = []
    for move, events in reversed(view.match.log(max(0, stop - _LINES), stop)):
        hidden = hiding and wording.hides(move)
        text = wording.phrase("log", move[:-1] if hidden else move) + wording.outcome(events, hidden)
        entry = view.ui.canvas.small.wrap(text, 121)[:_LINES]
        if len(lines) + len(entry) > _LINES:
            break
        lines += ["\x0c " + entry[0]] + ["  " + line for line in entry[1:]]
        stop -= 1
        hiding = hiding and not wording.ends_hiding(move)
    return lines, stop, hiding
