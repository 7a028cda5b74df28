"""After an unexpected exception: a sentence, or the safe screen if it keeps coming back."""

from referee.screens.menu import pick
from referee.screens.ui import REFUSED
from referee.storage import crashes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from referee.screens.ui import Ui

SAFE_AFTER = 3


async def run(ui: "Ui", error: str, streak: int) -> None:
    words = ui.read("crash")
    ui.devices.play(REFUSED)
    if streak < SAFE_AFTER:
        await ui.tell(words("title"), words("text", ui.canvas.small.shorten(error, 128)))
        return
    labels = (words("retry"), words("set_aside"))
    index = None
    while index is None:
        ui.unread = None
        index = await pick(ui, words("safe"), labels, 0, (words("retry_about"), words("set_aside_about")))
    if index:
        crashes.set_match_aside(ui.store)
    crashes.survived(ui.store)
