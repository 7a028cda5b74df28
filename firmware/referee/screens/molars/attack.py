"""Asks with which card a player attacks, when none was tapped."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from referee.games.state import Move
    from referee.screens.molars.view import View
    from referee.screens.table import Item
    from referee.screens.ui import Ui

_LIKELIEST_BLOWS = 3


async def run(ui: "Ui", view: "View", target: int) -> "Any":
    state, words, attack = view.state, view.words, (view.state.turn, "attack", target)
    items: list[Item]
    if state.turn in view.held:
        from referee.screens.molars.held import attacks

        prompt, items, cursor = words("which_card"), attacks(view, attack), 0
    else:
        # M27: the number printed on the card is enough, whatever card it is.
        prompt = view.fitting(words("how_many", view.card_name(state.ring[target])), words("how_many_short"))
        cursor = _LIKELIEST_BLOWS - 1
        items = [(blows(view, count), attack + ("blows", count)) for count in range(1, 7)]
        items += _cards(view, attack, state.specials, "strike")
        items.append((words("by_name"), lambda: _name_card(view, attack)))
        items.append((words("no_card"), attack))
    move = await view.ask(prompt, items, cursor)
    view.chosen_target = target if ui.unread else 0
    return move


def blows(view: "View", count: int) -> str:
    return view.words("blow") if count == 1 else view.words("blows", count)


def _cards(view: "View", attack: "Move", cards: "list[str]", effect: str) -> "list[Item]":
    state = view.state
    cards = [card for card in cards if state.effect(card) == effect and state.copies(card)]
    return [(view.card_name(card), attack + (card,)) for card in cards]


async def _name_card(view: "View", attack: "Move") -> "Any":
    items = _cards(view, attack, view.state.cards, "combat")
    return await view.ask(view.words("which_card"), items or [(view.words("no_card"), attack)])
