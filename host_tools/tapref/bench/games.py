"""How the bench's people play each game: random targets, cards from the real decks, and fair chance."""

import re
from collections.abc import Iterator
from typing import Any

from referee.games.molars.rules import Game as Molars
from tapref.bench.player import Player
from tapref.bench.tables import Table, deck
from tapref.packs import default_pack
from tapref.sim.device import Device

_POSITIONS = (0, 0, 0, 1, 1, 2)  # M9
_SPECIAL_ODDS = 0.4
_PLAYED_SPECIALS = ("granny", "coalition", "virus")


class PistolPlayer(Player):
    def __init__(self, device: Device, table: Table) -> None:
        super().__init__(device, table)
        self._pistol: list[str] = []
        # The lantern's secret is held, not pressed, and a star is for a shot.
        self._objects = [card for card in deck("pistol") if card not in ("red", "blue", "lantern", "star")]

    def answer(self) -> None:
        if "aside" in self.text:
            self._pistol = self.random.sample(["red", "blue"] * 8, 12)
            self.go(8 - self._pistol.count("red"))
        elif "Red Blue" in self.item:
            self._turn_bullet()
        elif not self.item.startswith("Shoot Player") and not self.item.startswith("Shoot Bot"):
            self.press("ok")
        elif self.table.specials and self.random.random() < _SPECIAL_ODDS:
            self.tap(self.random.choice(self._objects))
        elif self.table.specials and self._has_rival():
            self.press("ok")
        else:
            self.turns += 1
            self.aim()

    def _has_rival(self) -> bool:
        """After a bandit's first shot the bar offers one opponent, and any place past it is an aside."""
        shown = re.search(r"/(\d+) OK", self.text)
        return shown is not None and int(shown[1]) < self.in_play() + 3

    def _turn_bullet(self) -> None:
        colour = self._pistol.pop()
        if self.table.tagged:
            self.tap(colour)
        else:
            self.press("left" if colour == "red" else "right")


class MolarsPlayer(Player):
    """With real molars, `_figures` stands for what is on the table: it follows each move that is made."""

    def __init__(self, device: Device, table: Table) -> None:
        super().__init__(device, table)
        pack = default_pack("molars")
        self._names: dict[str, str] = pack["names"]["en"]
        self._figures: Any = Molars({"players": [table.players], "first": [1]}, pack["rules"])
        effects = [(card, self._figures.effect(card)) for card in deck("molars")]
        self._combat = self._pile([card for card, effect in effects if effect == "combat"])
        self._specials = self._pile([card for card, effect in effects if effect in _PLAYED_SPECIALS])

    def answer(self) -> None:
        if self.item.startswith("Attack") or "your card" in self.text:
            self.turns += 1
            self._attack(next(self._combat))
        elif "who goes in" in self.text and not self.table.throws:
            figures = self._figures
            name = next(word for word in figures.characters if self.item.startswith(self._names[word]))
            figures.apply((figures.turn, "enter", name))
            self.press("ok")
        elif self.item.startswith("Throw") and self.table.specials and self.random.random() < _SPECIAL_ODDS:
            self.tap(next(self._specials))
        else:
            self.press("ok")

    def _pile(self, cards: list[str]) -> Iterator[str]:
        """A card comes again only once the discards are shuffled."""
        while True:
            yield from self.random.sample(cards, len(cards))

    def _attack(self, card: str) -> None:
        if self.table.throws:
            self.tap(card)
            if "whom" in self.text:
                self.aim()
            return
        figures = self._figures
        attacker = figures.turn
        place = self.aim() if self.item.startswith("Attack") else 0
        clockwise = [(attacker + step - 1) % figures.players + 1 for step in range(1, figures.players)]
        defender = [seat for seat in clockwise if figures.ring[seat]][place]
        blows = min(6, sum(figures.card_blows(card, figures.ring[attacker], figures.ring[defender])))
        self.count_to(blows)
        figures.apply((attacker, "attack", defender, "blows", blows))
        lost = {attacker: 0, defender: 0}
        while figures.phase == "fight":
            roll = [self.random.choice(_POSITIONS) for _ in range(figures.molars)]
            for event in figures.apply((0, "roll", *roll)):
                if event[0] == "throw":
                    lost[event[2]] += event[4]
        for seat in (defender, attacker):
            if "lost by" in self.text and re.search(rf"by \D+{seat}", self.text):
                self.count_to(lost[seat])


def seat(device: Device, table: Table) -> Player:
    """The people for a table."""
    return (PistolPlayer if table.game == "pistol" else MolarsPlayer)(device, table)
