"""The table's last word: whatever a card did, or a person got wrong, can be said here."""

from referee.games.state import TABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from referee.screens.play import Play
    from referee.screens.ui import Ui
    from referee.screens.view import Item


async def run(ui: "Ui", play: "Play") -> None:
    view, state = play.view, play.match.state
    labels = ui.read("corrections", view.game + ".corrections")
    phase, turn = state.phase, state.turn
    # A correction that moves play on ends the list; after any other there may be more to say.
    while ui.unread is None and (state.phase, state.turn) == (phase, turn):
        items: list[Item] = [(labels("done"), None)]
        for verb in state.choices((TABLE,)):
            if state.is_correction((TABLE, verb)):
                items.append((labels.table.get(verb, verb), view.builder((TABLE, verb))))
        move = await view.ask(labels("prompt"), items)
        if not move:
            return
        await play.attempt(move)
