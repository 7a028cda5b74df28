"""The home screen: the games, and all that is not play."""

from referee.games import GAMES
from referee.screens.menu import confirm, menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from referee.match.match import Match
    from referee.screens.ui import Ui

_OTHERS = ["cards", "history", "settings"]


async def run(ui: "Ui", paused: "Match | None") -> "Match | None":
    """Gives the match to play: a new one, or the one that was paused. None if the box became a station."""
    keys = (["resume"] if paused else []) + GAMES + _OTHERS
    cursor = 0
    while True:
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
        elif paused and keys[answer] == "resume":
            return paused
        elif not paused or await confirm(ui, words("new_title"), words("new_about"), words("new")):
            cursor = answer
            match: Match | None = await ui.open("setup", keys[answer])
            if match:
                return match
