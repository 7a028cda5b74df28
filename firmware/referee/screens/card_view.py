"""What the views of games with hands of cards share: who plays a card, and hands that the device holds."""

from referee.games.state import TABLE
from referee.screens.view import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from referee.games.state import Move
    from referee.screens.view import Item


class CardView(View):
    def likeliest_seat(self, card: str) -> int:
        """Who most likely plays this card now."""
        return int(self.state.turn)

    def hand_text(self, seat: int) -> str:
        """A hand that the device holds, as its secret shows it."""
        raise NotImplementedError

    def choices(self, start: "Move") -> "list[Any]":
        words: list[Any] = self.state.choices(start) or self._shuffled(lambda: self.state.choices(start))
        return words

    def _shuffled(self, look: "Callable[[], Any]") -> "Any":
        """What `look` finds if no card is used up. Such a card's refusal offers the shuffle."""
        saved = self.state.save()
        self.state.apply((TABLE, "shuffle"))
        try:
            return look()
        finally:
            self.state.restore(saved)

    def plays_alone(self, seat: int) -> bool:
        """Whether a held hand has nobody to hide from, so that the menus may list its cards."""
        return self.people == [seat] and seat in self.match.setup["held"]

    def _may_play(self, seat: int, verb: str, card: str) -> bool:
        if self.plays_alone(seat) and card not in self.match.dealer.hand(seat):
            return False
        return bool(self.state.choices((seat, verb, card)))

    async def tapped(self, card: str) -> "Move | None":
        held = self.match.setup["held"]
        return await self.play_card(card, [seat for seat in self.people if seat not in held] or self.people)

    async def play_card(self, card: str, seats: "list[int]", verb: str = "play") -> "Move | None":
        """Ask who plays a card, if that cannot be deduced, and then how."""
        if self.speaker:
            seats, self.speaker = [self.speaker], 0

        def able() -> "list[int]":
            return [seat for seat in seats if self._may_play(seat, verb, card)]

        players = able() or self._shuffled(able)
        likeliest = self.likeliest_seat(card)
        if not players:
            # The rules will say why not.
            return (likeliest if likeliest in seats or not seats else seats[0], verb, card)
        if len(players) == 1:
            return await self.finish((players[0], verb, card))
        items = [(self.names[seat], self._finisher((seat, verb, card)), seat) for seat in players]
        prompt = self.fitting(self.words("who_plays", self.card_name(card)), self.words("who"))
        move: Move | None = await self.ask(
            prompt, items, players.index(likeliest) if likeliest in players else 0
        )
        return move

    async def finish(self, start: "Move") -> "Move | None":
        """Ask what a card needs once its player is known."""
        return await self.complete(start)

    def _finisher(self, start: "Move") -> "Any":
        return lambda: self.finish(start)

    def card_items(self, cards: "list[str]", verb: str = "play") -> "list[Item]":
        """An item for each of these cards that some person may play now."""
        turn = self.state.turn
        seats = sorted(self.people, key=lambda seat: seat != turn)

        def someone_may(card: str) -> bool:
            for seat in seats:  # noqa: SIM110 (a generator is slow on the board)
                if self._may_play(seat, verb, card):
                    return True
            return False

        def item(card: str) -> "Item":
            return self.card_name(card), lambda: self.play_card(card, self.people, verb)

        return [item(card) for card in self._shuffled(lambda: [card for card in cards if someone_may(card)])]

    def hand_items(self) -> "list[Item]":
        """An item to look at their hand, if the device holds any person's."""
        seats = [seat for seat in self.match.setup["held"] if seat in self.people]
        return [(self.words("my_hand"), lambda: self._show_hand(seats))] if seats else []

    async def _show_hand(self, seats: "list[int]") -> None:
        seat = seats[0]
        if len(seats) > 1:
            items = [(self.names[seat], seat, seat) for seat in seats]
            turn = self.state.turn
            seat = await self.ask(self.words("whose_hand"), items, seats.index(turn) if turn in seats else 0)
        if seat:
            await self.ui.open("secret", self.names[seat], "", self.hand_text(seat) or self.words("no_cards"))

    async def explain(self, card: str) -> None:
        """Show the text of a card that the table applies by itself."""
        text = self.match.pack["help"][self.ui.language].get(card)
        if text:
            await self.ui.tell(self.card_name(card), text)
