"""Shows a person the hand that the device holds for them, as a secret."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from referee.screens.table import TableView
    from referee.screens.ui import Ui


async def run(ui: "Ui", view: "TableView") -> None:
    seats = [seat for seat in view.held if seat in view.people]
    seat, turn = seats[0], view.state.turn
    if len(seats) > 1:
        items = [(view.names[seat], seat, seat) for seat in seats]
        seat = await view.ask(view.words("whose_hand"), items, seats.index(turn) if turn in seats else 0)
    if seat:
        await ui.open(
            "secret", view.names[seat], "", view.wording().hand_text(seat) or view.words("no_cards")
        )
