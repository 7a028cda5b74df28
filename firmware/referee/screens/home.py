"""The home screen: the games, and all that is not play."""

from referee.games import GAMES, unload_others
from referee.screens.menu import confirm, menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from referee.match.match import Match
    from referee.screens.ui import Ui

_OTHERS = ["cards", "history", "settings"]


async def run(ui: "Ui") -> "Match | None":
    """Gives the match to play: a new one, or the one that was paused. None if the box became a station."""
    cursor = 0
    while True:
        keys = (["resume"] if ui.paused else []) + GAMES + _OTHERS
        await ui.notices()
        words = ui.read("home")
        labels = [words.get(key) or key[0].upper() + key[1:] for key in keys]
        answer = await menu(ui, words("title"), labels, cursor, lambda meaning: meaning, None)
        if answer is None:
            cursor = 0
        elif answer == "control:staff":
            if await ui.open("station.switch_on"):
                return None
        elif isinstance(answer, str):
            await ui.open("identify", answer)
        elif keys[answer] in _OTHERS:
            cursor = answer
            await ui.open(keys[answer])
        elif keys[answer] == "resume":
            return ui.paused
        elif not ui.paused or await confirm(ui, words("new_title"), words("new_about"), words("new")):
            cursor = GAMES.index(keys[answer])
            _make_room(ui, keys[answer])
            match: Match | None = await ui.open("setup", keys[answer])
            if match:
                return match


def _make_room(ui: "Ui", game: str) -> None:
    """The heap cannot hold one game while another is set up."""
    if ui.paused:
        ui.paused.close()
        ui.paused = None
    unload_others(game)
    ui.store.release()
