"""What each Molars move does. `table.Table` lists the public state, and `checks` says what is legal.

Moves (seat 0 is the table):
    (S, "enter", character)
    (S, "attack", T), (S, "attack", T, card), (S, "attack", T, "blows", N)
    (S, "play", card), (S, "play", swap, character), (S, "play", dodge, T), (S, "discard", swap)
    (0, "roll", position...), (0, "shuffle")
    (0, "set", S, "teeth" or "kos", N), (0, "blows", N), (0, "result", D, A)

Events, in the order in which things happen:
    ("opening", seat, positions, total)   an opening throw
    ("tie", seats)                        they throw again
    ("starts", seat)                      won the opening throws
    ("enter", seat, character)
    ("play", seat, card)                  a swap or a special; its effect follows, unless it is `manual`
    ("discard", seat, card)
    ("swap", seat, old, new)
    ("granny", seat, former)              she joins a family; former is 0 if she was in none
    ("dodge", old, new), ("let-me", old, new)   a new defender or attacker; an "attack" event follows
    ("ally", seat)
    ("virus", molars)                     those left to the attack
    ("attack", attacker, defender, card, base, bonus)
                                          base + bonus blows: base against the defending character, bonus
                                          (0 or 1) for the attacking one; card is as `Table.card`
    ("draw", seat)                        the reminder of M24, after any card
    ("throw", thrower, victim, positions, lost, teeth)   teeth: those that the victim still has
    ("result", seat, lost, teeth)         M28, for the defender and then for the attacker
    ("knockout", seat, character, scorer) scorer is 0 if nobody scores
    ("granny_leaves", seat)
    ("out", seat)                         the family has nobody left
    ("fight_end", attacker, defender)
    ("turn", seat)                        a turn begins, or goes on after an entry
    ("win", seat)
    ("set", seat, field, old, new), ("blows", blows), ("shuffle",)
"""

from referee.games.molars.checks import check
from referee.games.molars.menu import choices
from referee.games.molars.table import OPENING_MOLARS, Table
from referee.games.state import TABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from referee.games.state import Event, Header, Move, Refusal

    Events = list[Event]

ATTACK_MOLARS = 3


class Game(Table):
    """A match of Molars."""

    def __init__(self, header: "Header", rules: "dict[str, Any]") -> None:
        super().__init__(header, rules)
        if "first" in header:
            self._fill_ring(header["first"][0], [])
        else:
            self.phase = "opening"
            self._tied = list(range(1, self.players + 1))
            self.turn = self.thrower = 1
            self.molars = OPENING_MOLARS

    def check(self, move: "Move") -> "Refusal | None":
        refusal = check(self, move)
        if refusal is None:
            return None
        rule, reason = refusal.split()
        return rule, reason

    def choices(self, start: "Move") -> "list[Any]":
        return choices(self, start)

    def is_correction(self, move: "Move") -> bool:
        return bool(move[0] == TABLE and move[1] != "roll")

    def apply(self, move: "Move") -> "Events":
        events: Events = []
        seat, verb = move[0], move[1]
        if verb == "roll":
            if self.phase == "opening":
                self._opening_throw(move[2:], events)
            else:
                self._throw(move[2:], events)
        elif verb == "attack":
            self._attack(move, events)
        elif verb == "enter":  # M4, M11
            self.ring[seat] = move[2]
            events.append(("enter", seat, move[2]))
            self._fill_ring(self._due, events)
        elif verb == "play":
            self._play(move, events)
        elif verb == "discard":  # M15
            events.append(("discard", seat, move[2]))
            self._spend(seat, move[2], events)
        elif verb == "shuffle":  # M25
            self.used = [0] * len(self.cards)
            events.append(("shuffle",))
        elif verb == "set":
            self._set(move[2], move[3], move[4], events)
        elif verb == "blows":  # M27
            self.blows = move[2]
            self._given = True
            events.append(("blows", self.blows))
            if not self.blows:
                self._end_fight(events)
        else:
            self._result(move[2], move[3], events)
        if self.phase == "fight":
            self._call_throw()
        return events

    # rare
    def _opening_throw(self, positions: "Move", events: "Events") -> None:
        """M3."""
        seat = self._tied.pop(0)
        self.totals[seat] = sum(positions)
        events.append(("opening", seat, positions, self.totals[seat]))
        if not self._tied:
            best = max(self.totals)
            leaders = [leader for leader in range(1, self.players + 1) if self.totals[leader] == best]
            if len(leaders) == 1:
                self.thrower = self.molars = 0
                events.append(("starts", leaders[0]))
                self._fill_ring(leaders[0], events)
                return
            self._tied = leaders
            self.totals = [-1] * len(self.totals)
            events.append(("tie", tuple(leaders)))
        self.turn = self.thrower = self._tied[0]

    def _attack(self, move: "Move", events: "Events") -> None:
        """M5."""
        self.phase = "fight"
        self.attacker, self.defender = move[0], move[2]
        self.card = move[3] if len(move) > 3 else ""
        self.attack_molars = ATTACK_MOLARS if self.card else 1  # M7, M8
        self._answered = True
        if len(move) == 5:  # M27
            self.blows = move[4]
            self._given = True
        elif self.card in self._specials:  # M22
            _, self.attack_molars, answered = self.numbers(self.card)
            self._answered = bool(answered)
        self._pair_off(events)
        if self.card:
            self._spend(self.attacker, self.card, events)

    def _pair_off(self, events: "Events") -> None:
        """Work out the blows for the attacker and the defender (M6), unless the table gave them (M27)."""
        base, bonus = self.blows, 0
        if not self._given:
            base, bonus = self.card_blows(self.card, self.ring[self.attacker], self.ring[self.defender])
        self.blows = base + bonus
        events.append(("attack", self.attacker, self.defender, self.card, base, bonus))

    def _call_throw(self) -> None:
        """M8: the attacker throws, then each ally, then the defender."""
        step = self._step
        self.between_blows = step == 0
        self.victim = self.defender
        if step == 0:
            self.thrower, self.molars = self.attacker, self.attack_molars
        elif step <= len(self.allies):
            self.thrower, self.molars = self.allies[step - 1], self._ally_molars[step - 1]
        else:
            self.thrower, self.molars, self.victim = self.defender, 1, self.attacker

    def answers(self) -> int:
        """How many times the defender throws in each blow."""
        if not self._answered:
            return 0  # M22
        return self._granny_answers if self.granny == self.defender else 1  # M17, M8

    def _throw(self, positions: "Move", events: "Events") -> None:
        self.begun = True
        victim = self.victim
        damage = 0
        for position in positions:
            damage += self.damage[position]  # M9
        had = self.teeth_of(victim)
        teeth = max(0, had - damage)  # M10
        self._put_teeth(victim, teeth)
        events.append(("throw", self.thrower, victim, positions, had - teeth, teeth))
        if not teeth:  # M11
            self._knock_out(victim, self.thrower, events)
            self._end_fight(events)
            return
        self._step += 1
        if self._step > len(self.allies) + self.answers():
            self._step = 0
            self.blows -= 1
            if not self.blows:
                self._end_fight(events)

    def _play(self, move: "Move", events: "Events") -> None:
        seat, card = move[0], move[2]
        effect = self.effect(card)
        events.append(("play", seat, card))
        if effect == "swap":  # M14
            events.append(("swap", seat, self.ring[seat], move[3]))
            self.ring[seat] = move[3]
        elif effect == "granny":  # M17
            events.append(("granny", seat, self.granny))
            self.granny, self._granny_answers = seat, self.numbers(card)[0]
        elif effect == "dodge":  # M18
            events.append(("dodge", seat, move[3]))
            self.defender = move[3]
            self._pair_off(events)
        elif effect == "let-me":  # M19
            events.append(("let-me", self.attacker, seat))
            self.attacker = seat
            self._pair_off(events)
        elif effect == "coalition":  # M20
            self.allies.append(seat)
            self._ally_molars.append(self.numbers(card)[0])
            events.append(("ally", seat))
        elif effect == "virus":  # M21
            self.attack_molars = max(1, self.attack_molars - self.numbers(card)[0])
            events.append(("virus", self.attack_molars))
        self._spend(seat, card, events)

    def _spend(self, seat: int, card: str, events: "Events") -> None:
        if card != "blows":
            self.used[self.cards.index(card)] += 1  # M25
        events.append(("draw", seat))  # M24

    # rare
    def _set(self, seat: int, field: str, number: int, events: "Events") -> None:
        """M26."""
        events.append(("set", seat, field, self.kos[seat] if field == "kos" else self.teeth_of(seat), number))
        if field == "kos":
            self.kos[seat] = number
            if number == self.goal:
                self._win(seat, events)
            return
        self._put_teeth(seat, number)
        if not number:
            self._knock_out(seat, 0, events)
            self._go_on(self.turn, events)

    def _result(self, defender_lost: int, attacker_lost: int, events: "Events") -> None:
        """M28."""
        sides = ((self.defender, defender_lost, self.attacker), (self.attacker, attacker_lost, self.defender))
        for seat, lost, _ in sides:
            self._put_teeth(seat, self.teeth_of(seat) - lost)
            events.append(("result", seat, lost, self.teeth_of(seat)))
        for seat, _, other in sides:
            if not self.teeth_of(seat):
                self._knock_out(seat, other, events)
        self._end_fight(events)

    def _put_teeth(self, seat: int, teeth: int) -> None:
        self.teeth[seat][self.characters.index(self.ring[seat])] = teeth

    def _knock_out(self, seat: int, scorer: int, events: "Events") -> None:
        """M11."""
        events.append(("knockout", seat, self.ring[seat], scorer))
        self.ring[seat] = ""
        if scorer:
            self.kos[scorer] += 1
        if seat == self.granny:  # M17
            self.granny = self._granny_answers = 0
            events.append(("granny_leaves", seat))
        if not self.left(seat):  # M12
            events.append(("out", seat))

    def _end_fight(self, events: "Events") -> None:
        events.append(("fight_end", self.attacker, self.defender))
        self._clear_fight()
        self._go_on(self.turn % self.players + 1, events)  # M13

    def _go_on(self, seat: int, events: "Events") -> None:
        """End the match if it is won, or give the turn to the first seat in play from this one on."""
        if self.goal in self.kos:  # M2
            self._win(self.kos.index(self.goal), events)
            return
        seat = self._in_play_from(seat)
        if self._in_play_from(seat % self.players + 1) == seat:  # M12
            self._win(seat, events)
        else:
            self._fill_ring(seat, events)

    def _in_play_from(self, seat: int) -> int:
        while not self.left(seat):
            seat = seat % self.players + 1
        return seat

    def _fill_ring(self, due: int, events: "Events") -> None:
        """M4, M11: each family in play needs a character on the ring before `due` has the turn."""
        self._due = seat = due
        for _ in range(self.players):
            if not self.ring[seat] and self.left(seat):
                self.phase, self.turn = "enter", seat
                return
            seat = seat % self.players + 1
        self.phase, self.turn = "turn", due
        events.append(("turn", due))

    def _win(self, seat: int, events: "Events") -> None:
        self.phase, self.turn, self.winners = "over", 0, [seat]
        events.append(("win", seat))
