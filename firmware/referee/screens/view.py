"""How a match looks, and what it asks. A game's `view.View` is a subclass; a game without one gets this."""

from referee.games.state import TABLE
from referee.inputs import BACK
from referee.screens.canvas import WIDTH, figures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from referee.games.state import Event, Move
    from referee.match.match import Match
    from referee.screens.moment import Moment
    from referee.screens.ui import Ui

    # A label, what choosing it gives (a move, a screen's name, or a function whose coroutine asks for
    # either), and optionally the seat or word that a tapped card can name instead of the buttons.
    Item = tuple[Any, ...]


class View:
    def __init__(self, ui: "Ui", match: "Match") -> None:
        self.ui = ui
        self.match = match
        self.state: Any = match.state
        setup = match.setup
        self.game: str = setup["game"]
        self.words = ui.read("play", self.game + ".play")
        self.card_names: dict[str, str] = match.pack["names"][ui.language]
        self.seats = range(1, self.state.players + 1)
        self.bots: list[int] = setup["bots"]
        self.people = [seat for seat in self.seats if seat not in self.bots]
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
        self._tiles: list[Any] = []
        self._top = bytearray()

    # What a game's own view overrides.

    def draw_tile(self, seat: int, x: int, score: "Any") -> None:
        """One seat's part of the top of the screen, from what `score` gave."""
        self.ui.canvas.heading(0, figures(seat), x, self.tile, lit=score)
        self.ui.canvas.text(2, self.tag(seat, self.tile), x, self.tile)

    def score(self, seat: int) -> "Any":
        """All that a seat's tile shows. It is drawn again only when this changes."""
        return seat == self.state.turn

    def draw_status(self) -> None:
        """What else the table must know, above the prompt."""
        fields = self.state.fields()
        shown = [name for name in sorted(fields) if name not in ("phase", "turn", "winners")]
        self.ui.canvas.text(3, ", ".join(["%s %s" % (name, fields[name]) for name in shown]))

    def bots_to_ask(self) -> "list[int]":
        return self.bots

    def due(self) -> "Move | None":
        """The table's move that needs no person to say what it is."""
        move: Move | None = self.match.dealer.chance()
        return move

    def waits(self, move: "Move") -> str:
        """What to call a due move if it must wait for an OK, because a person could still react."""
        return ""

    def runs_on(self) -> bool:
        """Whether the due move belongs with the last, so that a pause must come after it."""
        return False

    def plays_out(self) -> bool:
        """Whether the device is in a run of due moves, which OK hurries and any other input pauses."""
        return False

    def question(self) -> "tuple[str, list[Item], int]":
        """The prompt, the items and the likeliest of them, when no move is due."""
        items = []
        for seat in self.state.choices(()):
            for verb in self.state.choices((seat,)) if seat not in self.bots else ():
                if not self.state.is_correction((seat, verb)):
                    items.append((self.label((seat,), verb), self.builder((seat, verb))))
        return self.prompt(), items + self.asides(), 0

    def prompt(self) -> str:
        return self.words("turn", self.names[self.state.turn])

    def reminder(self) -> str:
        """A word for the bottom line, where it costs no press."""
        return ""

    def asides(self) -> "list[Item]":
        """What people may do instead of the due move, or besides the question's own items."""
        return []

    async def tapped(self, card: str) -> "Move | None":
        """The move that a tap on one of this game's cards makes."""
        return await self.complete((self.state.turn, "play", card))

    def named_by(self, meaning: str) -> "Sequence[Any]":
        """The seats and words that a tapped card can stand for in a question."""
        return (int(meaning[5:]),) if meaning.startswith("seat:") else ()

    def is_seat(self, start: "Move") -> bool:
        """Whether the number that follows `start` is a seat."""
        return not start

    def moments(self, move: "Move", events: "list[Event]") -> "list[Moment]":
        return []

    async def follow_up(self) -> bool:
        """Show what the last move owes the table, a secret for one. True to offer the corrections next."""
        return False

    def stands_at(self, start: "Move") -> "Any":
        """The word after `start` that would change nothing, where a correction's picker begins."""
        return None

    def final_scores(self) -> str:
        """What the winner's screen says besides who won."""
        return ""

    def remedies(self, reason: str) -> "list[Item]":
        """What to offer after a refusal."""
        return []

    def outcome(self, events: "list[Event]", hidden: bool) -> str:
        """What a move led to, for the log. If `hidden`, only what the rules let the table look up."""
        return ""

    def hides(self, move: "Move") -> bool:
        """Whether the last word of this move is not to be looked up."""
        return False

    def ends_hiding(self, move: "Move") -> bool:
        """Whether all that came before this move may be looked up again."""
        return False

    def reveals(self, move: "Move", events: "list[Event]") -> bool:
        """Whether a move showed somebody something, so that the table must agree to undo it."""
        return move[0] == TABLE and self.match.setup["throws"] and not self.state.is_correction(move)

    # What every view shares.

    async def ask_number(self, prompt: str, numbers: "Sequence[int]", likeliest: int) -> "int | None":
        items = [(str(number), number) for number in numbers]
        answer: int | None = await self.ask(prompt, items, list(numbers).index(likeliest))
        return answer

    def fitting(self, *texts: str) -> str:
        """The first of these ways to say a thing that fits on a line."""
        for text in texts:
            if self.ui.canvas.small.width(text) <= WIDTH:
                break
        return text

    def tag(self, seat: int, width: int) -> str:
        small, name = self.ui.canvas.small, self.names[seat]
        return name if small.width(name) < width - 2 else small.shorten(self.tags[seat], width - 1)

    def card_name(self, card: str) -> str:
        return self.card_names.get(card) or self.words.table.get("word_" + card, card)

    def label(self, start: "Move", word: "Any") -> str:
        """What to call the word that follows `start`."""
        if isinstance(word, str):
            return self.card_name(word)
        return self.names[word] if self.is_seat(start) else str(word)

    def phrase(self, section: str, move: "Move") -> str:
        """A game's sentence for a move or its start, keyed by its fixed words and length: `set_lives4`."""
        table = self.ui.read(self.game + "." + section).table
        key = "_".join([word for word in move if isinstance(word, str) and word not in self.card_names])
        labels = [self.label(move[:i], word) for i, word in enumerate(move)]
        template = table.get(key + str(len(move))) or table.get(key)
        return template.format(*labels) if template else " ".join(labels)

    def draw(self, prompt: "str | None" = None) -> None:
        """The top of the screen. If no other screen has painted over it, only the tiles that changed."""
        canvas = self.ui.canvas
        x = (WIDTH - self.tile * len(self.seats)) // 2
        if canvas.copy(4) != self._top:
            canvas.clear(0, 3)
            self._tiles = [None] * (len(self.seats) + 1)
        for seat in self.seats:
            score = self.score(seat)
            if score != self._tiles[seat]:
                self._tiles[seat] = score
                self.draw_tile(seat, x, score)
            x += self.tile
        self.draw_status()
        self._top = canvas.copy(4)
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
            back, note = (self.words("undo"), self.reminder()) if top else ("", "")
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

    def choices(self, start: "Move") -> "list[Any]":
        words: list[Any] = self.state.choices(start)
        return words

    def builder(self, start: "Move") -> "Any":
        return lambda: self.complete(start)

    async def complete(self, start: "Move") -> "Move | None":
        """Ask for the rest of a move a word at a time, wherever there is more than one."""
        move = start
        asked: list[Move] = []
        while True:
            words = self.choices(move)
            if not words or words == [None]:
                return move
            index = 0
            if len(words) > 1:
                items = []
                for place, word in enumerate(words):
                    label = self.names[move[0]] if word is None else self.label(move, word)
                    items.append(
                        (label, place, word if isinstance(word, str) or self.is_seat(move) else None)
                    )
                now = self.stands_at(move)
                index = await self.ask(
                    self.phrase("ask", move), items, words.index(now) if now in words else 0
                )
                if index is None:
                    if not asked or self.ui.unread is not None:
                        return None
                    move = asked.pop()
                    continue
                asked.append(move)
            if words[index] is None:
                return move
            move += (words[index],)


def with_extras(items: "list[Item]", extras: "list[Item]") -> "list[Item]":
    """A screen to look at stays last, one press of left from the first item."""
    at = len(items) - (1 if items and callable(items[-1][0]) else 0)
    return items[:at] + extras + items[at:]
