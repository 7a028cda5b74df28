"""A tap on a character whom no question asked for: they enter, or are swapped in."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from referee.games.state import Move
    from referee.screens.molars.view import View
    from referee.screens.ui import Ui


async def run(ui: "Ui", view: "View", card: str) -> "Move | None":
    state, (character, _, family) = view.state, card.partition(".")
    seat = view.seat_of(family)
    if seat in view.people:
        if state.phase == "enter" and not state.ring[seat]:
            return (seat, "enter", character)
        for swap in state.specials:
            if state.effect(swap) == "swap":
                return (seat, "play", swap, character)
    await ui.tell(view.words("not_now"), view.words("card_not_now"))
    return None
