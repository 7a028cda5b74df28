"""Pistol at the table: lives, the pistol, and the questions of a turn and a shot."""

from referee.games.state import TABLE
from referee.inputs import BACK, LEFT, OK, RIGHT
from referee.screens.canvas import figures
from referee.screens.card_view import CardView
from referee.screens.pistol.moments import moments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from referee.games.pistol.rules import Game
    from referee.games.state import Event, Move
    from referee.match.match import Match
    from referee.screens.moment import Moment
    from referee.screens.ui import Ui
    from referee.screens.view import Item

_HEART, _BULLET, _GOLDEN, _HAND, _SKULL, _GHOST = "\x01", "\x07", "\x08", "\x0e", "\x1b", "\x1d"
_SEAT_FOLLOWS = ("aim", "give", "play", "spare", "target")


class View(CardView):
    state: "Game"

    def __init__(self, ui: "Ui", match: "Match") -> None:
        super().__init__(ui, match)
        self.coach: bool = ui.store.settings.get("coach", False)
        self.throws: bool = match.setup["throws"]

    def score(self, seat: int) -> "Any":
        state = self.state
        return state.lives[seat], seat in state.ghosts, seat == state.turn

    def draw_tile(self, seat: int, x: int, score: "Any") -> None:
        lives, ghost, turn = score
        text = figures(lives) if lives else _GHOST if ghost else _SKULL
        if lives and self.tile >= 25:
            text = _HEART + " " * (self.tile > 30) + text
        self.ui.canvas.heading(0, text, x, self.tile, lit=turn)
        self.ui.canvas.text(2, self.tag(seat, self.tile), x, self.tile)

    def draw_status(self) -> None:
        state, last = self.state, self.match.last
        left = "%s %d" % (_BULLET, state.chambers if state.phase == "roulette" else state.bullets)
        if state.golden:
            left += " %s%d" % (_GOLDEN, state.golden)
        if self.coach:
            right = (
                self.words("coach", state.reds, state.blues) if state.counted else self.words("coach_blind")
            )
        elif last and last[1] in ("load", "reveal") and state.loaded is not None and state.dealt:
            # P23: the load's counts stay until the next move, and are never shown again.
            right = self.words("counts", state.loaded, 12 - state.loaded)
        else:
            right = "%s %d" % (_HAND, state.hands[state.turn]) if state.dealt and state.turn else ""
            if state.rounds > 1:
                right = self.words("round", state.round, state.rounds) + "  " + right
        self.ui.canvas.ends(3, left, right)

    def bots_to_ask(self) -> "list[int]":
        if self.state.phase == "claim":  # Any seat may load: a bot does when it starts.
            return [self.state.turn] if self.state.turn in self.bots else []
        return self.bots

    def due(self) -> "Move | None":
        phase = self.state.phase
        if phase == "bomb" or phase == "accuse":
            return (TABLE, "blast" if phase == "bomb" else "deal")
        if self.throws:
            return super().due()
        return (
            (TABLE, "load", "?") if phase == "load" and not self.state.check((TABLE, "load", "?")) else None
        )

    def waits(self, move: "Move") -> str:
        state, verb = self.state, move[1]
        if verb == "load" or verb == "reveal":
            return "" if self.throws else self.words("loaded_ok")
        if verb == "deal":
            return self.words("deal") if [seat for seat in self.people if seat != state.loader] else ""
        if state.phase == "roulette":
            return self.words("fire") if [seat for seat in self.people if seat in state.tied] else ""
        for seat in self.people:
            if state.hands[seat] and (state.lives[seat] or seat in state.ghosts):
                return self.words("fire" if verb == "bullet" else "explode")
        return ""

    def prompt(self) -> str:
        state, words, phase = self.state, self.words, self.state.phase
        if phase == "shot":
            key = (
                "stopped" if not state.threatened else "at_self" if state.target == state.attacker else "aims"
            )
            return self.sentence(key, state.attacker, state.target)
        if phase == "accuse":
            return self.sentence("claims", state.loader, state.claim)
        if phase == "bomb" or phase == "roulette":
            return self.sentence(phase, state.turn)
        if phase == "load":
            return words("load_hidden") if not self.throws else words("empty")
        return super().prompt()

    def sentence(self, key: str, seat: int, other: int = 0) -> str:
        """A line about one or two seats, with their short names if it must. `{2}` is `other` as a number."""
        second = other if other < len(self.names) else 0
        return self.fitting(*[self.words(key, n[seat], n[second], other) for n in (self.names, self.tags)])

    def question(self) -> "tuple[str, list[Item], int]":
        state = self.state
        if state.phase != "turn":
            from referee.screens.pistol.interludes import question

            return question(self)
        seat, items = state.turn, []
        if state.duels:
            for target in [state.rival] if state.rival else state.opponents(seat):
                items.append((self.words("shoot", self.names[target]), (seat, "aim", target), target))
        if state.self_shots:
            items.append((self.words("shoot_self"), (seat, "aim", seat), seat))
        asides = self.asides()
        if not state.check((seat, "heal")):
            asides.insert(1, (self.words("heal"), (seat, "heal")))
        return self.prompt(), items + asides, 0

    def asides(self) -> "list[Item]":
        state, words = self.state, self.words
        items: list[Item] = []
        if state.phase in ("turn", "shot", "bomb"):
            items.append((words("object" if state.phase == "turn" else "react"), self._pick_object))
            items.append((words("word_other"), self._another_card))
            items += self.hand_items()
        elif state.phase == "accuse":
            for seat in self.people:
                if seat != state.loader:
                    items.append((words("liar", self.names[seat]), (seat, "accuse"), seat))
        elif state.phase == "roulette" and not state.spins:
            items.append((words("share"), (TABLE, "share")))
        return items + [(self._draw_standings, None)]

    def _draw_standings(self) -> None:
        from referee.screens.pistol.interludes import draw_standings

        draw_standings(self)

    async def _pick_object(self) -> "Any":
        state = self.state
        items = self.card_items(state.cards if state.phase == "turn" else state.reactions)
        items.append((self.words("word_other"), self._another_card))
        return await self.ask(self.words("which_object"), items)

    async def _another_card(self) -> "Any":
        held = self.match.setup["held"]
        seats = [seat for seat in self.people if seat not in held and self.state.hands[seat]]
        return await self.play_card("other", seats) if seats else "corrections"

    async def ask_table(self, extras: "list[Item]") -> "Any":
        if not self.state.bullet_due():
            return await super().ask_table(extras)
        # P23: both colours, always in the same places, whatever the pistol can still hold.
        ui, canvas = self.ui, self.ui.canvas
        while True:
            self.draw(self.prompt())
            canvas.clear(5, 6)
            canvas.heading(5, self.words("red_key"), 0, 62, lit=True)
            canvas.heading(5, self.words("blue_key"), 66, 62, lit=True)
            ui.hints(self.words("undo"), self.words("more"))
            key = await ui.input()
            if key == LEFT or key == RIGHT:
                return (TABLE, "bullet", "red" if key == LEFT else "blue")
            if key == OK:
                answer = await self.ask(self.prompt(), extras + self.asides())
                if answer or ui.unread is not None:
                    return answer
            elif ui.closes(key):
                ui.unread = ui.unread or BACK
                return None

    async def tapped(self, card: str) -> "Move | None":
        if card != "red" and card != "blue":
            return await super().tapped(card)
        if not self.throws:
            return (TABLE, "bullet", card)
        await self.ui.tell(self.words("not_now"), self.words("device_deals"))
        return None

    def likeliest_seat(self, card: str) -> int:
        state = self.state
        if state.threatened and state.effect(card) in ("shield", "redirect"):
            return state.threatened[0]
        return state.turn

    def is_seat(self, start: "Move") -> bool:
        return not start or (len(start) > 1 and (start[1] in _SEAT_FOLLOWS or start[1:] == ("set",)))

    def stands_at(self, start: "Move") -> "Any":
        state = self.state
        if start[1] == "set" and len(start) == 4:
            return (state.lives if start[3] == "lives" else state.hands)[start[2]]
        if start[1] == "give":
            return start[-1]
        return state.bullets if start[1] == "pistol" else state.target or state.turn

    def hand_text(self, seat: int) -> str:
        hand = self.match.dealer.hand(seat)
        kinds = [
            "%d× %s" % (hand.count(card), self.card_name(card)) for card in self.state.cards if card in hand
        ]
        return "\n".join(kinds)

    def moments(self, move: "Move", events: "list[Event]") -> "list[Moment]":
        return moments(self, move, events)

    async def follow_up(self) -> bool:
        for event in self.match.last_events:
            if event[0] == "peek" and self.throws and event[1] in self.people:
                colour = self.words(self.match.dealer.peek() + "_secret")
                await self.ui.open("secret", self.names[event[1]], colour, self.words("next_bullet"))
            elif event[0] == "manual" and self.people:
                await self.explain(event[2])
                return True
        return False

    def remedies(self, reason: str) -> "list[Item]":
        if reason != "colour_gone":
            return []
        return [(self.words("undo"), "undo"), (self.words("recount"), self.builder((TABLE, "pistol")))]

    def final_scores(self) -> str:
        if "rounds" not in self.state.modes:
            return ""
        return "  ".join(["%s:%d" % (self.tag(seat, 20), self.state.scores[seat]) for seat in self.seats])

    def outcome(self, events: "list[Event]", hidden: bool) -> str:
        text = ""
        for event in events:
            if event[0] == "out":
                text += " %s %s" % (_SKULL, self.names[event[1]])
            elif event[0] == "hit" and event[2] and not hidden:
                text += " %s -%d%s" % (self.tags[event[1]], event[2], _HEART)
        return text

    def hides(self, move: "Move") -> bool:
        return not self.coach and move[1] in ("bullet", "load", "reveal")

    def ends_hiding(self, move: "Move") -> bool:
        return bool(move[1] == "load")

    def reveals(self, move: "Move", events: "list[Event]") -> bool:
        seen = move[1] in ("bullet", "reveal") or (move[1] == "play" and events[-1][0] == "peek")
        return seen and not self.coach
