"""What every screen works with: the canvas, the words, the next input, and the bar that asks a question."""

import gc
import sys

from referee.inputs import BACK, CROWDED, LEFT, MENU, OK, REDRAW, RIGHT
from referee.screens.assets import Assets, Words
from referee.screens.canvas import FLUSH_LEFT, Canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from referee.storage.store import Store

    # A button, or what a tapped tag means: "pistol:star". Only screens that ask for tags get a UID.
    Input = int | str | bytes
    Draw = Callable[[], None]
    # Gives the answer that a tap stands for, or None if this question has no use for it.
    ByTap = Callable[[Any], Any]

_HINTS = 7  # the page that says what the buttons do
_BAR = 5
_TEXT_PAGES = 6

REFUSED = (220, 90, 0, 30, 165, 160)
ACCEPTED = (1568, 35)


class Ui:
    def __init__(self, devices: "Any", store: "Store") -> None:
        self.devices = devices
        self.store = store
        self.assets = Assets()
        self.canvas = Canvas(devices.frame, self.assets)
        self.speak(store.settings.get("language", "en"))
        # In a match, a tap or the menu closes whatever is open, to be dealt with at the table.
        self.in_match = False
        self.wants_uids = False
        # Work that can wait until a frame is on the panel.
        self.when_shown: Draw | None = None
        self.unread: Input | None = None

    def speak(self, language: str) -> None:
        self.language = language
        self.words = self.read("common")

    def read(self, *sections: str) -> Words:
        return Words(self.assets, self.language, sections)

    async def open(self, screen: str, *arguments: "Any") -> "Any":
        """Run `referee.screens.SCREEN`, and give its memory back afterwards."""
        name = "referee.screens." + screen
        loaded = name in sys.modules
        __import__(name)
        try:
            return await sys.modules[name].run(self, *arguments)
        finally:
            if not loaded:
                del sys.modules[name]
                package, _, module = name.rpartition(".")
                delattr(sys.modules[package], module)

    async def input(self, timeout_ms: "int | None" = None) -> "Input | None":
        """Show the frame and wait. After REDRAW the caller draws its whole screen again."""
        key, self.unread = self.unread, None
        if key is None:
            self.devices.show()
            if timeout_ms is None and not self.devices.pending():
                self._use_the_pause()
            key = await self.devices.input(timeout_ms)
        if key == CROWDED:
            self.devices.play(REFUSED)
            self.canvas.clear()
            self.canvas.lines(3, 4, self.canvas.small.wrap(self.words("crowded")))
            self.devices.show()
            key = await self.devices.input(1500)
            self.unread = None if isinstance(key, int) else key
            return REDRAW
        if isinstance(key, bytes) and not self.wants_uids:
            meaning: str | None = self.store.tags.get(key)
            if meaning:
                return meaning
            await self.open("learn", key)
            return REDRAW
        return BACK if key == MENU and not self.in_match else key

    def _use_the_pause(self) -> None:
        if self.when_shown:
            self.when_shown()
        gc.collect()

    def closes(self, key: "Input | None") -> bool:
        """Whether an input that a screen has no use for closes it, to be read by one further out."""
        tap = isinstance(key, str) and self.in_match
        if tap or key == MENU or isinstance(key, bytes):
            self.unread = key
            return True
        return key == BACK

    def hints(
        self, back: "str | None" = "", ok: str = "", position: int = 0, count: int = 0, note: str = ""
    ) -> None:
        """The bottom line: what back and OK do, if not the usual, and where left and right have led."""
        words = self.words
        middle = note + "  " if note else "\x02\x03 %d/%d  " % (position + 1, count) if count > 1 else ""
        if not self.devices.reader_ok:
            middle = "\x0b " if ok else words("no_reader") + "  "
        left = "" if back is None else "\x04" + (back or words("back"))
        self.canvas.ends(_HINTS, left, middle + "OK" + (" " + ok if ok else ""))

    async def choose(
        self,
        backdrop: "Draw",
        labels: "Sequence[str | Draw]",
        cursor: int = 0,
        by_tap: "ByTap | None" = None,
        back: str = "",
        about: "Callable[[int], None] | None" = None,
        note: str = "",
    ) -> "Any":
        """Ask with a bar that shows one label at a time. Gives its index, or None if closed.

        `backdrop` draws pages 0 to 4, and `about` what changes there with the cursor. A label that is
        a function is no answer but a whole screen to look at, which it draws.
        """
        canvas, count, stale = self.canvas, len(labels), True
        while True:
            label = labels[cursor]
            if isinstance(label, str):
                if stale:
                    backdrop()
                    canvas.heading(_BAR, "\x02" if count > 1 else "", 0, 7)
                    canvas.heading(_BAR, "\x03" if count > 1 else "", 121, 7)
                if about:
                    about(cursor)
                canvas.heading(_BAR, label, 7, 114, lit=True)
                self.hints(back, "", cursor, count, note)
            else:
                label()
                self.hints("", "", cursor, count)
            key = await self.input()
            stale = not isinstance(label, str)
            if key == LEFT or key == RIGHT:
                cursor = (cursor + (1 if key == RIGHT else -1)) % count
            elif stale and (key == OK or key == BACK):
                cursor = 0
            elif key == OK:
                return cursor
            else:
                answer = by_tap(key) if by_tap and not isinstance(key, int) else None
                if answer is not None or self.closes(key):
                    return answer
                stale = True

    async def tell(self, title: str, text: str, ok: str = "", back: str = "") -> bool:
        """A page of text, or several. True if it was closed with OK."""
        canvas = self.canvas
        lines = canvas.small.wrap(text)
        count = (len(lines) + _TEXT_PAGES - 1) // _TEXT_PAGES
        page = 0
        while True:
            # A short text leaves room for a large title.
            first = 2 if len(lines) < _TEXT_PAGES else 1
            if first == 2:
                canvas.heading(0, title)
            else:
                canvas.text(0, "- %s -" % title if canvas.small.width(title) < 110 else title)
            shown = lines[page * _TEXT_PAGES :]
            canvas.lines(
                first, 6, [""] + shown if len(lines) < 4 else shown, 0, FLUSH_LEFT if count > 1 else 1
            )
            self.hints(back, ok if page == count - 1 else "", page, 0 if ok and page == count - 1 else count)
            key = await self.input()
            if key == OK and page == count - 1:
                return True
            if key == LEFT or key == RIGHT or key == OK:
                page = (page + (-1 if key == LEFT else 1)) % count
            elif self.closes(key):
                return False

    async def notices(self) -> None:
        """Say what the store has met with: a full flash, a damaged file, data from a later version."""
        while self.store.notices and self.unread is None:
            words = self.read("notices")
            self.devices.play(REFUSED)
            await self.tell(words("title"), words(self.store.notices.pop(0)))
