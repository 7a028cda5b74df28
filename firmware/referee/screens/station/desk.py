"""A station's round: attract, welcome a visitor, referee, and start afresh when they walk away."""

from referee import games
from referee.inputs import MENU, REDRAW
from referee.match.match import resume
from referee.screens.play import REMATCH, Play

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from referee.match.match import Match
    from referee.screens.ui import Ui

DEFAULTS = {"name": "Tapref", "code": "LRROLORL", "patience": 90, "cards": False, "presets": {}}

_WARNING_SECONDS = 20
_SHORT_PATIENCE_MS = 30_000
_WARNING = (880, 80, 0, 60, 880, 80)


class Abandoned(Exception):
    """Nobody is there: every open screen closes."""


class StaffHere(Exception):
    """The staff card or the code: every open screen closes, and the match waits."""


async def run(ui: "Ui", link: "Any") -> None:
    """Returns only if the staff switch station mode off."""
    desk = Desk(ui, link)
    ui.wait, ui.desk = desk.wait, desk
    try:
        while ui.store.settings.get("station"):
            try:
                await desk.serve()
            except Abandoned:
                desk.dismiss()
    finally:
        ui.wait, ui.desk, ui.devices.stay_awake = ui.devices.input, None, False
        ui.speak(ui.store.settings.get("language", "en"))


class Desk:
    # rare
    def __init__(self, ui: "Ui", link: "Any") -> None:
        self.ui = ui
        self.link = link
        self.settings: dict[str, Any] = dict(DEFAULTS)
        self.settings.update(ui.store.settings.get("station"))
        self.games = [game for game in self.settings.get("games", ()) if game in games.GAMES] or games.GAMES
        self.match: Match | None = resume(ui.store)
        if self.match:
            ui.devices.ignore_held()
        self._guide: Any = None

    async def serve(self) -> None:
        """One visit, or as much of it as comes before the staff do."""
        ui = self.ui
        try:
            self.match = self.match or await self._welcome()
            while self.match:
                setup = await self._referee(self.match)
                self.match = None  # its heap is the rematch's
                if setup:
                    self.match = self.begin(setup)
        except StaffHere:
            ui.desk = ui.unread = None
            ui.speak(ui.store.settings.get("language", "en"))
            self.link.state = "playing" if self.match else "free"
            try:
                await ui.open("station.staff", self)
            finally:
                ui.desk = self

    def dismiss(self) -> None:
        """File the match, if there is one: as abandoned, unless it has a winner."""
        self.ui.unread = None
        if self.match:
            self.match.close()
            self.match = None

    def begin(self, setup: "dict[str, Any]", saved: bool = True) -> "Match":
        """Start a match. With the radio on, the heap has room for that only if little else is loaded."""
        self.clear_heap()
        match = self.ui.start_match(setup, saved)
        self.ui.store.release()
        return match

    def clear_heap(self) -> None:
        for game in games.GAMES:
            games.unload(game)
        self.ui.store.release()

    async def _welcome(self) -> "Match | None":
        ui = self.ui
        self._guide = None
        ui.speak(ui.store.settings.get("language", "en"))
        self.link.state, self.link.game = "free", ""
        if await ui.open("station.attract", self) == MENU:
            await ui.open("station.code", self)
            return None
        self.link.state = "playing"
        self.clear_heap()
        setup = await ui.open("station.welcome", self)
        return self.begin(setup) if setup else None

    async def _referee(self, match: "Match") -> "Any":
        """Gives the set-up of the rematch, if the table wants one."""
        ui, setup = self.ui, match.setup
        ui.speak(setup.get("language", ui.language))
        self.link.state, self.link.game = "playing", setup["game"]
        if setup.get("guided") and not self._guide:
            self._guide = ui.borrow("station.guide").Guide(ui, match)
        play = Play(ui, match)
        if self._guide:
            play.guide = lambda: self._guide.teach(play.view)
        return setup if await play.run() == REMATCH else None

    async def wait(self, timeout_ms: "int | None") -> "Any":
        """The screens' next input, unless it is the staff card, or never comes."""
        ui = self.ui
        if timeout_ms is not None:
            key = await ui.devices.input(timeout_ms)
        elif not ui.desk or (self.match and self.match.state.phase != "over"):
            key = await ui.devices.input(1000 * self.settings["patience"]) or await self._warn()
        else:  # Before a match and after it there is nothing to lose, so the table is soon free again.
            key = await ui.devices.input(_SHORT_PATIENCE_MS)
            if key is None:
                raise Abandoned
        if ui.desk and isinstance(key, bytes) and ui.store.tags.get(key) == "control:staff":
            raise StaffHere
        return key

    # rare
    async def _warn(self) -> "Any":
        ui = self.ui
        canvas, words = ui.canvas, ui.read("station.desk")
        ui.devices.play(_WARNING)
        canvas.clear()
        canvas.heading(0, words("still_there"))
        canvas.lines(5, 7, canvas.small.wrap(words("stay")))
        for seconds in range(_WARNING_SECONDS, 0, -1):
            canvas.heading(2, str(seconds))
            ui.devices.show()
            key = await ui.devices.input(1000)
            if key is not None and key != REDRAW:
                # The press that says "still here" does nothing else; a tap is played.
                return key if isinstance(key, bytes) else REDRAW
        raise Abandoned
