"""The menu behind a long press of back."""

from referee.inputs import MENU
from referee.screens.menu import confirm, menu
from referee.screens.play import PAUSED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from referee.screens.play import Play
    from referee.screens.ui import Ui


async def run(ui: "Ui", play: "Play") -> None:
    match = play.match
    over = match.state.phase == "over"
    keys = ["log"] + ([] if over else ["corrections"]) + (["redo"] if match.redoable() else [])
    keys += ["help"] + (["call"] if ui.desk else ["settings"] if over else ["settings", "pause"]) + ["leave"]
    cursor: int | None = 0
    while True:
        words = ui.read("match_menu")
        cursor = await menu(ui, words("title"), [words(key) for key in keys], cursor or 0)
        if cursor is None:
            ui.unread = None if ui.unread == MENU else ui.unread
            return
        key = keys[cursor]
        if key == "log":
            await ui.open("log", play.view)
        elif key == "help":
            await ui.open("manual", play.view.game, play.view.pack_file())
        elif key == "call":
            await ui.open("station.call")
            return
        elif key == "settings":
            await ui.open("settings")
            play.dress()
        elif key == "leave":
            if over or await confirm(ui, words("leave_title"), words("leave_about"), words("leave")):
                play.close()
                return
        elif key == "pause":
            play.ending = PAUSED
            return
        else:
            await (play.redo() if key == "redo" else ui.open(key, play))
            return
