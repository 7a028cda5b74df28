"""Pistol's questions between turns (loading, lying, farewells), and the page of standings."""

from referee.games.state import TABLE
from referee.screens.canvas import FLUSH_LEFT, FLUSH_RIGHT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from referee.games.state import Move
    from referee.screens.pistol.view import View
    from referee.screens.view import Item


def question(view: "View") -> "tuple[str, list[Item], int]":
    state, words = view.state, view.words
    if state.phase == "farewell":
        seat = state.leaving[0]
        items: list[Item] = [(words("ghost"), (seat, "ghost")), (words("give"), view.builder((seat, "give")))]
        return view.sentence("farewell", seat), items, 0
    if state.phase == "claim":
        items = [(view.names[seat], lambda seat=seat: _claim(view, seat), seat) for seat in view.people]
        return words("who_loads"), items, view.people.index(state.turn)
    items = [(words("aside", reds, 4 - reds), (TABLE, state.phase, reds)) for reds in range(5)]
    return words("set_aside" if state.phase == "load" else "show_aside"), items, 2


async def _claim(view: "View", seat: int) -> "Move | None":
    """P25."""
    words, reds = view.words, view.match.dealer.loaded()
    if reds is not None:
        await view.ui.open("secret", view.names[seat], words("counts", reds, 12 - reds), words("in_pistol"))
    claim = await view.ask_number(words("claim"), range(4, 9), 6)
    return (seat, "claim", claim) if claim else None


def draw_standings(view: "View") -> None:
    """Each seat's lives, cards and points: in two columns if there are more than six."""
    state, canvas = view.state, view.ui.canvas
    canvas.clear()
    canvas.text(0, view.words("standings"))
    rows = 6 if state.players <= 6 else 4
    width = 128 if rows == 6 else 62
    for seat in view.seats:
        page, x = 1 + (rows == 4) + (seat - 1) % rows, (seat - 1) // rows * 66
        text = "\x01%d \x0e%d" % (state.lives[seat], state.hands[seat])
        if state.rounds > 1:
            text = (text if rows == 6 else text.split()[1]) + " \x08%d" % state.scores[seat]
        room = width - canvas.small.width(text)
        canvas.text(page, view.tag(seat, room - 3), x, room, FLUSH_LEFT)
        canvas.text(page, text, x + room, width - room, FLUSH_RIGHT)
