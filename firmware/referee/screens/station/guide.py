"""A guided match: a real match that stops to teach each rule, and each card, the first time it matters."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from referee.screens.play import Play


class Guide:
    def __init__(self, play: "Play", taught: "list[str]") -> None:
        self._play = play
        self._taught = taught
        self._lessons: Any = play.ui.borrow("lessons", play.view.game)

    async def teach(self) -> None:
        view, ui, last = self._play.view, self._play.ui, self._play.match.last
        if last and last[1] == "play" and self._is_new("card " + last[2]):
            text = view.whole_pack()["help"][ui.language].get(last[2])
            if text:
                await ui.tell(view.card_name(last[2]), text)
        for key in self._lessons.due(view):
            if self._is_new(key):
                title, text = ui.read("lessons", view.game + ".lessons")(key).split("\n", 1)
                await ui.tell(title, text)

    def _is_new(self, key: str) -> bool:
        # A tap or the menu goes first: the lesson will still be due afterwards.
        if key in self._taught or self._play.ui.unread is not None:
            return False
        self._taught.append(key)
        return True
