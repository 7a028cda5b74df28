"""What an idle station shows: its name, and bots at play. Nothing stays in one place, to spare the panel."""

from referee.inputs import REDRAW
from referee.screens import moment
from referee.screens.play import Play

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from referee.screens.station.desk import Desk
    from referee.screens.ui import Ui

_BANNER_STEPS = 14
_BANNER_MS = 1500
_DEMO_MOVES = 18


async def run(ui: "Ui", desk: "Desk") -> "Any":
    """Gives the input that woke it."""
    # Any tag wakes it, and a long back is told from a short one, as in a match.
    ui.in_match = ui.wants_uids = ui.devices.stay_awake = True
    try:
        shows = 0
        while True:
            game = desk.games[shows % len(desk.games)]
            key = await _banner(ui, desk.settings["name"], shows)
            try:
                key = key or await _demo(ui, desk, game, shows)
            except MemoryError:
                desk.clear_heap()  # The banner will do: a show is not worth a station marked as faulty.
            if key:
                return key
            shows = (shows + 1) % 840
    finally:
        ui.in_match = ui.wants_uids = ui.devices.stay_awake = False


async def _banner(ui: "Ui", name: str, shows: int) -> "Any":
    canvas, words = ui.canvas, ui.read("station.desk")
    for step in range(shows, shows + _BANNER_STEPS):
        page, shift = step * 3 % 5, step * 5 % 8
        canvas.clear()
        canvas.heading(page, name, shift, 121)
        canvas.text(page + 2, words("invite"), shift, 121)
        canvas.text(page + 3, words("invite_abroad"), shift, 121)
        key = await ui.input(_BANNER_MS)
        if key and key != REDRAW:
            return key
    return None


async def _demo(ui: "Ui", desk: "Desk", game: str, shows: int) -> "Any":
    desk.clear_heap()
    options = ui.borrow("options", game).Options(ui, game, {})
    # A different number of seats each time moves the scores too.
    options.seat_visitors(0, min(options.most, options.least + shows % 3), False, {})
    setup, options = options.setup(), None
    play = Play(ui, desk.begin(setup, False))
    footers = (ui.read("station.desk")("invite"), desk.settings["name"])
    for count in range(_DEMO_MOVES):
        move = play.bot_move() or play.view.due()
        if not move:
            break
        for name, headline, caption, _, ms in play.moments(move, play.match.play(move, False), False):
            play.view.draw()
            key = await moment.show(ui, (name, headline, caption, (), ms), False, footers[count // 3 % 2])
            if key and key != REDRAW:
                return key
        ui.rest()
    return None
