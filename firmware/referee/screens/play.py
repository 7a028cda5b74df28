"""Runs a match: lets the dealer and the bots move, puts the view's questions, and carries out the answers."""

from time import ticks_add, ticks_diff, ticks_ms

from referee import games
from referee.games.state import TABLE
from referee.inputs import BACK, LEFT, MENU, OK, REDRAW, RIGHT
from referee.match.dice import Dice
from referee.screens import moment
from referee.screens.table import TableView, with_extras
from referee.screens.ui import ACCEPTED, REFUSED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from referee.games.state import Event, Move
    from referee.match.match import Match
    from referee.screens.moment import Moment
    from referee.screens.ui import Ui

_BOT_MS = 1100
_LONGEST_THINK = 600  # seconds; a longer gap is a break, and is left out of the match's length

# How a match leaves the screen.
PAUSED, CLOSED, REMATCH = 1, 2, 3


class Play:
    def __init__(self, ui: "Ui", match: "Match") -> None:
        self.ui = ui
        self.match = match
        self.dress()
        # While paused, the dealer and the bots wait for an OK.
        self.paused = False
        self.ending = 0
        self.moved = False  # since the match came on screen, or was last celebrated
        # A guided match teaches what is due before each step.
        self.guide: Any = None
        self._hurry = False
        self._asked = True  # whether a question was put since the last move
        self._timed_to = ticks_ms()
        self._bot: Any = None
        if match.setup["bots"]:
            self._bot = games.part("match", self.view.game, "bot")

    def dress(self) -> None:
        """Make the view, in today's language and settings."""
        self.view: TableView = games.part("screens", self.match.setup["game"], "view").View(
            self.ui, self.match
        )

    async def run(self) -> int:
        ui = self.ui
        ui.in_match, ui.when_shown = True, self.match.tidy
        try:
            await self.follow_up()
            while not self.ending:
                await self._step()
        finally:
            ui.in_match, ui.when_shown = False, None
        return self.ending

    def close(self, ending: int = CLOSED) -> None:
        self.match.close()
        self.ui.when_shown = None
        self.ending = ending

    async def _step(self) -> None:
        ui, view = self.ui, self.view
        await ui.notices()
        if ui.unread is not None and not view.runs_on() and not self._answers_next():
            key = await ui.input()
            if key == BACK or key == "control:undo":
                await ui.open("undo", self)
            elif key == MENU:
                await ui.open("match_menu", self)
            elif isinstance(key, str):
                await self._tap(key)
            return
        self._asked = True
        if self.guide and ui.unread is None and not view.runs_on():
            await self.guide()
            if ui.unread is not None:
                return
        if self.match.state.phase == "over":
            await ui.open("winner", self)
            return

        move, label = self.bot_move(), ""
        if move is None:
            move = view.due()
            label = view.waits(move) if move else ""
        elif view.holds_bots():
            self.paused = True
        if move and not label and (not self.paused or view.runs_on()):
            await self.commit(move, False)
            return
        extras = [(view.words("redo"), "redo")] if self.match.redoable() else []
        if move:
            items = [(label or view.words("go_on"), move)] + view.asides()
            answer = await view.ask(view.prompt(), with_extras(items, extras), 0, True)
        else:
            answer = await view.ask_table(extras)
        if answer == "redo":
            await self.redo()
        elif answer and isinstance(answer, str):
            await ui.open(answer, self)
        elif answer:
            self.paused = False
            await self.attempt(answer, answer != move or bool(label))

    def _answers_next(self) -> bool:
        """Whether a tap that cut a moment short names someone for the question that is about to come."""
        key, view = self.ui.unread, self.view
        if self._asked or not isinstance(key, str) or not view.named_by(key):
            return False
        return not (view.due() or self.bot_move())

    def bot_move(self) -> "Move | None":
        match = self.match
        if self._bot:
            for seat in self.view.bots_to_ask():
                dice = Dice(match.seed, "bot", match.count, seat)
                move: Move | None = self._bot.choose(match.state, match.dealer, seat, dice)
                if move:
                    return move
        return None

    async def _tap(self, meaning: str) -> None:
        owner, _, card = meaning.partition(":")
        view = self.view
        playing = view.people and self.match.state.phase != "over"
        if playing and owner == view.game:
            view.tapping = True
            move = await view.tapped(card)
            view.tapping = False
            if move:
                self.paused = False
                await self.attempt(move)
        elif playing and owner == "seat" and int(card) in view.people:
            # A seat card says who reacts: it answers for the card that comes next.
            view.speaker = int(card)
            self.ui.devices.play(ACCEPTED)
        else:
            self.ui.devices.play(REFUSED)
            await self.ui.tell(view.words("not_now"), view.words("card_not_now"))

    async def attempt(self, move: "Move", by_person: bool = True) -> None:
        """Make a move, or say why not and offer what would mend it."""
        refusal = self.match.check(move)
        if refusal:
            await self.ui.open("refusal", self, move, refusal)
        else:
            await self.commit(move, by_person)

    async def commit(self, move: "Move", by_person: bool) -> None:
        """Save a legal move, and only then show it."""
        now = ticks_ms()
        seconds, spare = divmod(ticks_diff(now, self._timed_to), 1000)
        self._timed_to = ticks_add(now, -spare)
        if 0 < seconds < _LONGEST_THINK:
            self.match.seconds += seconds
        events = self.match.play(move, by_person)
        self.moved, self._asked, self.view.speaker = True, False, 0
        await self._show(self.moments(move, events, by_person))
        if self.ui.unread != BACK:  # which is for undo, and would only close what follows
            await self.follow_up()

    async def redo(self) -> None:
        self.match.redo()
        self.paused = True
        self.ui.devices.play(ACCEPTED)
        await self.follow_up()

    async def follow_up(self) -> None:
        card = await self.view.follow_up()
        if card:
            await self.ui.open("corrections", self, card)

    def moments(self, move: "Move", events: "list[Event]", by_person: bool) -> "list[Moment]":
        """The view's own, or else a sentence for a correction and for what no person chose."""
        moments = self.view.moments(move, events)
        if moments or (by_person and (move[0] != TABLE or not self.match.state.is_correction(move))):
            return moments
        return [("", "", self.view.wording().phrase("log", move), ACCEPTED, _BOT_MS)]

    async def _show(self, moments: "list[Moment]") -> None:
        ui, view = self.ui, self.view
        if not moments:
            ui.devices.play(ACCEPTED)
            return
        plays_out = view.plays_out()
        self._hurry = self._hurry and plays_out
        back = view.words("pause" if plays_out else "undo")
        for shown in moments:
            view.draw()
            key = await moment.show(ui, shown, self._hurry, back=back)
            if key == OK:
                self._hurry = plays_out
            elif key == LEFT or key == RIGHT:
                self.paused = self.paused or plays_out
            elif key is not None and key != REDRAW:
                self.paused = True
                ui.unread = None if key == BACK and plays_out else key
            if key is not None:
                return
        if not self._hurry:
            ui.rest()
