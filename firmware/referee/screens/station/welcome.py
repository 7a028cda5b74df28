"""Four short questions, from a visitor's first press to their match."""

from referee.screens.menu import menu, pick

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from referee.screens.station.desk import Desk
    from referee.screens.ui import Ui

_LANGUAGES = ("en", "fr")
_MOST_VISITORS = 4


async def run(ui: "Ui", desk: "Desk") -> "dict[str, Any] | None":
    """Gives the match's set-up, or None if the visitor backs out. Back returns to the first question."""
    while await _language(ui, desk):
        words = ui.read("station.welcome")
        index = 0
        if len(desk.games) > 1:
            about = [ui.read(game + ".setup").get("pitch") for game in desk.games]
            index = await pick(
                ui, words("game"), [game[0].upper() + game[1:] for game in desk.games], 0, about
            )
        if index is None:
            continue
        game = desk.games[index]
        preset = desk.settings["presets"].get(game, {})
        options = ui.borrow("options", game).Options(ui, game, {})
        most = min(options.most, preset.get("players", _MOST_VISITORS))
        labels = [words("alone")] + [words("people", people) for people in range(2, most + 1)]
        index = await pick(ui, words("how_many"), labels, 0, [words("alone_about")] + [""] * (most - 1))
        if index is None:
            continue
        knows = await pick(ui, words("first_time"), (words("teach"), words("know")), 0, words("guided_about"))
        if knows is not None:
            options.seat_visitors(index + 1, max(index + 1, options.least), desk.settings["cards"], preset)
            setup: dict[str, Any] = options.setup()
            setup["language"], setup["guided"] = ui.language, not knows
            return setup
    return None


async def _language(ui: "Ui", desk: "Desk") -> bool:
    while True:
        words = ui.read("station.welcome")
        labels = ("English", "Français", words("call"))
        index = await menu(ui, desk.settings["name"], labels, _LANGUAGES.index(ui.language))
        if index is None:
            return False
        if index < len(_LANGUAGES):
            ui.speak(_LANGUAGES[index])
            return True
        await ui.open("station.call")
