"""A short help page for the game, each of its modes, and each card of the pack."""

from referee.screens.menu import menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from referee.screens.ui import Ui


async def run(ui: "Ui", game: str, pack: "dict[str, Any]", cards: "list[str] | None" = None) -> None:
    """With `cards`, only their pages, if they have any."""
    # A page of the game's own is its title, a line feed and its text.
    words = ui.read(game + ".help", "help")
    pages = [words(key).split("\n", 1) for key in words.keys()]  # noqa: SIM118 (it is no dict)
    names, helps = pack["names"][ui.language], pack["help"][ui.language]
    pages[1:1] = [[names[card], helps[card]] for card, _ in pack["deck"] if helps.get(card)]
    pages = [[names[card], helps[card]] for card in cards or () if helps.get(card)] or pages
    cursor: int | None = 0
    while True:
        cursor = await menu(ui, ui.words("help"), [title for title, _ in pages], cursor or 0)
        if cursor is None:
            return
        await ui.tell(pages[cursor][0], pages[cursor][1])
