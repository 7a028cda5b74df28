"""Shows a secret only while its player holds OK, in silence, after telling the others to look away."""

from referee.inputs import OK
from referee.screens.canvas import FLUSH_LEFT, WIDTH
from referee.screens.menu import pick

TYPE_CHECKING = False
if TYPE_CHECKING:
    from referee.screens.ui import Ui

_POLL_MS = 20
_POLLS_A_PAGE = 125
_MOST_POLLS = 3000  # a minute: after that the button is stuck, not held
_LINES = 7


async def run(ui: "Ui", name: str, headline: str, text: str) -> None:
    """A secret is a `headline` under the line `text`, or a longer `text` alone."""
    canvas, words = ui.canvas, ui.read("secret")
    while True:
        canvas.clear()
        canvas.picture(0, 0, ui.assets.read("eye"))
        canvas.heading(0, words("look_away"), 34, WIDTH - 34)
        canvas.text(2, words("but", name), 34, WIDTH - 34)
        canvas.text(4, words("hold", name))
        ui.hints("", words("held"))
        key = await ui.input()
        if key == OK:
            await _while_held(ui, headline, text)
            if not await pick(ui, name, (words("done"), words("again")), 0, words("hidden")):
                return
        elif ui.closes(key):
            return


async def _while_held(ui: "Ui", headline: str, text: str) -> None:
    canvas = ui.canvas
    lines = canvas.small.wrap(text)
    pages = (len(lines) + _LINES - 1) // _LINES
    polls = 0
    # The secret comes from and goes to a dark panel, on a lit bar: whatever it says, as many bytes are sent.
    while ui.devices.is_down(OK) and polls < _MOST_POLLS:
        if polls % _POLLS_A_PAGE == 0:
            canvas.clear()
            if headline:
                canvas.text(3, text)
                canvas.heading(5, headline, lit=True)
            else:
                canvas.lines(0, 7, lines[polls // _POLLS_A_PAGE % pages * _LINES :][:_LINES], 0, FLUSH_LEFT)
            ui.devices.show()
        polls += 1
        # Not the screens' own input: a tap must not open another screen over a secret.
        await ui.devices.input(_POLL_MS)
    canvas.clear()
    ui.devices.show()
