"""A title and a text, over as many pages as it needs."""

from referee.inputs import LEFT, OK, RIGHT
from referee.screens.canvas import CENTRE, FLUSH_LEFT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from referee.screens.ui import Ui

_LINES = 6


async def run(ui: "Ui", title: str, text: str, ok: str) -> bool:
    canvas = ui.canvas
    lines = canvas.small.wrap(text)
    last = (len(lines) - 1) // _LINES
    page = 0
    while True:
        if len(lines) < _LINES:  # A short text leaves room for a large title.
            canvas.heading(0, title)
            canvas.lines(2, 6, [""] + lines if len(lines) < 4 else lines)
        else:
            canvas.text(0, "- %s -" % title if canvas.small.width(title) < 110 else title)
            canvas.lines(1, 6, lines[page * _LINES :], 0, FLUSH_LEFT if last else CENTRE)
        if ok and page == last:
            ui.hints("", ok)
        else:
            ui.hints("", "", page, last + 1)
        key = await ui.input()
        if key == OK and page == last:
            return True
        if key == LEFT or key == RIGHT or key == OK:
            page = (page + (-1 if key == LEFT else 1)) % (last + 1)
        elif ui.closes(key):
            return False
