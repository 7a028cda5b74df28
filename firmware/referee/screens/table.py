"""The table view: how a match looks, and what it asks. Each game's `view.View` is a subclass.

It stays in memory all through a match, so it holds only what every turn needs.
"""

from referee.inputs import BACK
from referee.screens.assets import words_of
from referee.screens.canvas import WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from referee.games.state import Event, Move
    from referee.match.match import Match
    from referee.screens.moment import Moment
    from referee.screens.ui import Ui
    from referee.storage.pack_file import PackFile

    # A label, what choosing it gives (a move, a screen's name, or a function whose coroutine asks for
    # either), and optionally the seat or word that a tapped card can name instead of the buttons.
    Item = tuple[Any, ...]


class TableView:
    # rare
    def __init__(self, ui: "Ui", match: "Match") -> None:
        self.ui = ui
        self.match = match
        self.state: Any = match.state
        setup = match.setup
        self.game: str = setup["game"]
        self.card_names = words_of(self.pack_file().texts("names", ui.language))
        self.words = ui.read("play", self.game + ".play")
        self.throws: bool = setup["throws"]
        self.held: list[int] = setup["held"]
        self.seats = range(1, self.state.players + 1)
        self.bots: list[int] = setup["bots"]
        self.people = [seat for seat in self.seats if seat not in self.bots]
        self.with_cards = [seat for seat in self.people if seat not in self.held]
        # Each seat's name in a sentence, and under its score.
        self.names, self.tags = [self.words("table")], [""]
        self.tile = WIDTH // self.state.players
        for seat in self.seats:
            kind = "bot" if seat in self.bots else "player"
            name = setup["names"][seat - 1]
            self.names.append(name or self.words(kind, seat))
            self.tags.append(name or self.words(kind + "_tag", seat))
        # The seat whose card was tapped to say that the next card is theirs, or 0.
        self.speaker = 0
        self.tapping = False  # while a tapped card's questions are asked, back takes the card back
        # Each seat's score as its tile now shows it, and those four pages of pixels.
        self.drawn: list[Any] = [None] * (self.state.players + 1)
        self._top = bytearray(4 * WIDTH)

    # What every game's view provides.

    def score(self, seat: int) -> "Any":
        """All that a seat's tile shows. It is drawn again only when this changes."""
        raise NotImplementedError

    def draw_tile(self, seat: int, x: int, score: "Any") -> None:
        """One seat's part of the top of the screen, from what `score` gave."""
        raise NotImplementedError

    def question(self) -> "tuple[str, list[Item], int]":
        """The prompt, the items and the likeliest of them, when no move is due."""
        raise NotImplementedError

    # What it may override.

    def draw_status(self) -> None:
        """What else the table must know, above the prompt."""

    async def tapped(self, card: str) -> "Any":
        """The move that a tap on one of this game's cards makes."""
        from referee.screens.card_play import run

        return await run(self.ui, self, card, self.with_cards or self.people)

    def likeliest_seat(self, card: str) -> int:
        """Who most likely plays this card now."""
        return int(self.state.turn)

    async def finish(self, start: "Move") -> "Any":
        """Ask what else a card needs, once its player is known."""
        return await self.builder(start)()

    def bots_to_ask(self) -> "list[int]":
        return self.bots

    def due(self) -> "Move | None":
        """The table's move that needs no person to say what it is."""
        move: Move | None = self.match.dealer.chance()
        return move

    def waits(self, move: "Move") -> str:
        """What to call a due move if it must wait for an OK, because a person could still react."""
        return ""

    def holds_bots(self) -> bool:
        """Whether a bot's move must wait for an OK, because it would take a person's chance away."""
        return False

    def runs_on(self) -> bool:
        """Whether the due move belongs with the last, so that a pause must come after it."""
        return False

    def plays_out(self) -> bool:
        """Whether the device is in a run of due moves, which OK hurries and any other input pauses."""
        return False

    def prompt(self) -> str:
        return self.sentence("turn", self.state.turn)

    def reminder(self) -> str:
        """A word for the bottom line, where it costs no press."""
        return ""

    def asides(self) -> "list[Item]":
        """What people may do instead of the due move, or besides the question's own items."""
        return []

    def named_by(self, meaning: str) -> "Sequence[Any]":
        """The seats and words that a tapped card can stand for in a question."""
        return (int(meaning[5:]),) if meaning.startswith("seat:") else ()

    def moments(self, move: "Move", events: "list[Event]") -> "list[Moment]":
        return []

    async def follow_up(self) -> str:
        """Show any secret that the last move gives. Say which card, if any, the table must now apply."""
        return ""

    # What every view shares.

    def pack_file(self) -> "PackFile":
        return self.ui.pack_file(self.game, self.match.pack["name"], self.match.pack["id"])

    def help(self, card: str) -> str:
        return self.pack_file().help(card, self.ui.language)

    def wording(self) -> "Any":
        return self.ui.borrow("wording", self.game).Wording(self)

    def opens(self, screen: str, *arguments: "Any") -> "Any":
        """An item's value that runs a screen with this view."""
        return lambda: self.ui.open(screen, self, *arguments)

    def builder(self, start: "Move") -> "Any":
        return self.opens("builder", start)

    def hand_items(self) -> "list[Item]":
        """An item to look at a hand, if the device holds any person's."""
        return [(self.words("my_hand"), self.opens("hand"))] if len(self.held) > len(self.bots) else []

    def plays_alone(self, seat: int) -> bool:
        """Whether a held hand has nobody to hide from, so that the menus may list its cards."""
        return self.people == [seat] and seat in self.held

    def may_hold(self, seat: int, card: str) -> bool:
        """False only if a hand is known to lack a card, and there is nobody to hide that from."""
        return not self.plays_alone(seat) or card in self.match.dealer.hand(seat)

    def fitting(self, *texts: str) -> str:
        """The first of these ways to say a thing that fits on a line."""
        for text in texts:
            if self.ui.canvas.small.width(text) <= WIDTH:
                break
        return text

    def sentence(self, key: str, seat: int, other: int = 0) -> str:
        """A line about one or two seats, with shorter names if it must. `{2}` is `other` as a number."""
        names = self.names
        second = other if other < len(names) else 0
        for length in (8, 5, 3, 0):
            text = self.words(key, names[seat], names[second], other)
            if self.ui.canvas.small.width(text) <= WIDTH:
                break
            names = [tag[:length] for tag in self.tags]
        return text

    def tag(self, seat: int, width: int) -> str:
        """A seat's name, as long as leaves a gap in `width`."""
        small, name = self.ui.canvas.small, self.names[seat]
        given = self.match.setup["names"][seat - 1]
        # A narrow 1 must not let "Player 1" fit where the other players do not.
        if small.width(given or name[:-1] + "0") < width - 1:
            return name
        if width < 13 and not given:
            return str(seat)
        return small.shorten(self.tags[seat], max(width - 3, 11))

    def note(self) -> str:
        return self.words("speaker", self.tag(self.speaker, 30)) if self.speaker else self.reminder()

    def card_name(self, card: str) -> str:
        return self.card_names.get(card) or self.words.get("word_" + card) or card

    def draw(self, prompt: "str | None" = None) -> None:
        """The top of the screen: first as it last was, and then the tiles that changed."""
        canvas = self.ui.canvas
        x = (WIDTH - self.tile * len(self.seats)) // 2
        canvas.columns(0, 0, self._top)
        for seat in self.seats:
            score = self.score(seat)
            if score != self.drawn[seat]:
                self.draw_tile(seat, x, score)
                self.drawn[seat] = score
            x += self.tile
        self.draw_status()
        canvas.copy(self._top)
        if prompt is not None:
            canvas.text(4, prompt)

    async def ask(self, prompt: str, items: "list[Item]", cursor: int = 0, top: bool = False) -> "Any":
        """Gives the chosen item's value, or None if closed. At the `top`, back is left unread, for undo."""

        def by_tap(meaning: str) -> "int | None":
            named = self.named_by(meaning)
            for index, item in enumerate(items):
                if len(item) > 2 and item[2] in named:
                    return index
            return None

        ui, labels = self.ui, [item[0] for item in items]
        while True:
            back, note = self.words("undo") if top or self.tapping else "", self.note() if top else ""
            index = await ui.choose(lambda: self.draw(prompt), labels, cursor, by_tap, back, note=note)
            if index is None:
                if top and ui.unread is None:
                    ui.unread = BACK
                return None
            value = items[index][1]
            if not callable(value):
                return value
            value, cursor = await value(), index
            if value is not None or ui.unread is not None:
                return value

    async def ask_table(self, extras: "list[Item]") -> "Any":
        """Put the question, and give the chosen item's value."""
        prompt, items, cursor = self.question()
        return await self.ask(prompt, with_extras(items, extras), cursor, True)


def with_extras(items: "list[Item]", extras: "list[Item]") -> "list[Item]":
    """A screen to look at stays last, one press of left from the first item."""
    at = len(items) - (1 if items and callable(items[-1][0]) else 0)
    return items[:at] + extras + items[at:]
