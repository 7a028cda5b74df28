"""The view of a game that has none of its own: its state's fields, and a menu of its legal moves."""

from referee.screens.canvas import figures
from referee.screens.table import TableView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from referee.screens.table import Item


class View(TableView):
    def score(self, seat: int) -> "Any":
        return seat == self.state.turn

    def draw_tile(self, seat: int, x: int, score: "Any") -> None:
        self.ui.canvas.heading(0, figures(seat), x, self.tile, lit=score)
        self.ui.canvas.text(2, self.tag(seat, self.tile), x, self.tile)

    def draw_status(self) -> None:
        fields = self.state.fields()
        shown = [name for name in sorted(fields) if name not in ("phase", "turn", "winners")]
        self.ui.canvas.text(3, ", ".join(["%s %s" % (name, fields[name]) for name in shown]))

    def question(self) -> "tuple[str, list[Item], int]":
        items = []
        for seat in self.state.choices(()):
            for verb in self.state.choices((seat,)) if seat not in self.bots else ():
                if not self.state.is_correction((seat, verb)):
                    items.append((self.card_name(verb), self.builder((seat, verb))))
        return self.prompt(), items, 0

    async def tapped(self, card: str) -> "Any":
        """A card plays the first verb that takes it."""
        seat = self.state.turn
        for verb in self.state.choices((seat,)):
            if card in self.state.choices((seat, verb)):
                return await self.builder((seat, verb, card))()
        await self.ui.tell(self.words("not_now"), self.words("card_not_now"))
        return None
