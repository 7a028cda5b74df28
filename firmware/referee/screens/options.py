"""What a table chooses before a match. A game's `options.Options` is a subclass; one without gets this."""

from referee.screens.menu import pick_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from referee.games.state import Header
    from referee.screens.ui import Ui
    from referee.storage.pack_file import PackFile

    # A label, and a function whose coroutine changes what it says.
    Row = tuple[str, Any]

MOST_SEATS = 8
# Who sits in a seat: a person with real cards, a person whose hand the device holds, or a bot.
PERSON, VISITOR, BOT = 0, 1, 2


class Options:
    least, most = 2, 4
    defaults: "dict[str, Any]" = {}
    # What makes a match last about five minutes, at a station.
    short: "dict[str, Any]" = {}

    def __init__(self, ui: "Ui", game: str, chosen: "dict[str, Any]") -> None:
        self.ui = ui
        self.game = game
        self.words = ui.read("setup", game + ".setup")
        self.chosen: dict[str, Any] = {"players": self.least, "throws": True, "pack": None}
        self.chosen.update({"names": [""] * MOST_SEATS, "kinds": [PERSON] * MOST_SEATS})
        self.chosen.update(self.defaults)
        self.chosen.update(chosen)
        # The seats that have joined by a tap, since this set-up began.
        self.joined = 0
        self._read: tuple[str | None, dict[str, Any]] | None = None

    @property
    def pack(self) -> "dict[str, Any]":
        """The head of the chosen pack."""
        if not self._read or self._read[0] != self.chosen["pack"]:
            self._read = self.chosen["pack"], self.pack_file().head()
        return self._read[1]

    def pack_file(self) -> "PackFile":
        return self.ui.pack_file(self.game, self.chosen["pack"])

    def seats(self) -> range:
        return range(1, self.chosen["players"] + 1)

    def name(self, seat: int) -> str:
        kind = "bot" if self.chosen["kinds"][seat - 1] == BOT else "player"
        return self.chosen["names"][seat - 1] or self.words(kind, seat)

    def rows(self) -> "list[Row]":
        """The game's own rows of the set-up list."""
        return []

    def header(self) -> "Header":
        return {"players": [self.chosen["players"]]}

    def tapped(self, meaning: str) -> str:
        """Let a card join the table, and say who joined; nothing if it cannot."""
        seat = int(meaning[5:]) if meaning.startswith("seat:") else 0
        if not 0 < seat <= self.most:
            return ""
        self.join(seat)
        return self.name(seat)

    def join(self, seat: int) -> None:
        self.joined = max(self.joined, seat)
        self.chosen["players"] = max(self.joined, self.least)

    def seat_visitors(self, people: int, players: int, cards: bool, preset: "dict[str, Any]") -> None:
        """Choose for a station: the people take the first seats, and bots the rest."""
        self.chosen.update(self.short)
        self.chosen.update(preset)
        self.chosen["players"] = players
        self.chosen["kinds"] = [PERSON if cards else VISITOR] * people + [BOT] * (MOST_SEATS - people)

    def setup(self) -> "dict[str, Any]":
        """What `referee.match.match.start` takes."""
        chosen, kinds = self.chosen, self.chosen["kinds"]
        return {
            "game": self.game,
            "header": self.header(),
            "pack": self.pack["name"],
            "names": chosen["names"][: chosen["players"]],
            "throws": chosen["throws"],
            "bots": [seat for seat in self.seats() if kinds[seat - 1] == BOT],
            "held": [seat for seat in self.seats() if kinds[seat - 1] != PERSON],
        }

    def number_row(self, key: str, least: int, most: int) -> "Row":
        async def change() -> None:
            title, about = self.words(key + "_title"), self.words(key + "_about")
            self.chosen[key] = await pick_number(self.ui, title, least, most, self.chosen[key], about)

        return self.words(key, self.chosen[key]), change
