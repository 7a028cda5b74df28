"""The staff card, tapped on the home screen, makes the box a station."""

from referee.screens.menu import confirm
from referee.screens.station.desk import DEFAULTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from referee.screens.ui import Ui


async def run(ui: "Ui") -> bool:
    words, settings = ui.read("station.staff"), ui.store.settings
    if not await confirm(ui, words("station"), words("on_about"), words("on")):
        return False
    settings.set("station", settings.get("station_off") or {"name": DEFAULTS["name"]})
    return True
