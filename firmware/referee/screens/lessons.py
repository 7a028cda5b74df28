"""The lessons that any game has. A game's own `lessons.due` adds its rules, by their keys in its text."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from referee.screens.table import TableView


def due(view: "TableView") -> "list[str]":
    """The keys of the lessons that matter now, taught or not."""
    if view.state.turn not in view.people or view.due():
        return []
    return ["buttons", "hand"] if view.state.turn in view.held else ["buttons"]
