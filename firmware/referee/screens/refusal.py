"""Says what is wrong with a move and what to do, and offers the remedy where there is one."""

from referee.games.state import TABLE
from referee.screens.ui import REFUSED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from referee.games.state import Move, Refusal
    from referee.screens.play import Play
    from referee.screens.ui import Ui


async def run(ui: "Ui", play: "Play", move: "Move", refusal: "Refusal") -> None:
    view = play.view
    rule, reason = refusal
    words = ui.read("refusal")
    sentence = ui.assets.read("%s.refusals.%s.%s" % (view.game, reason, ui.language)).decode()
    ui.devices.play(REFUSED)
    shuffle = reason == "used_up"
    remedies = view.wording().remedies(move, reason)
    ok = words("shuffle") if shuffle else words("mend") if remedies else ""
    if len(remedies) == 1:
        ok = remedies[0][0] or ok
    if not await ui.tell(words("title", rule), sentence or reason.replace("_", " "), ok):
        return
    if shuffle:
        play.match.play((TABLE, "shuffle"))
        await play.attempt(move, False)
    elif remedies:
        answer = await view.ask(words("what_now"), remedies) if len(remedies) > 1 else remedies[0][1]
        if callable(answer):
            answer = await answer()
        if isinstance(answer, str):
            await ui.open(answer, play)
        elif answer:
            await play.attempt(answer)
