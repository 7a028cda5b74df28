"""What each effect of a pack's vocabulary does, once the check has accepted its card."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from referee.games.pistol.rules import Game
    from referee.games.state import Event


def draw(game: "Game", seat: int, cards: int) -> int:
    cards = min(cards, game.undrawn())  # P6
    game.hands[seat] += cards
    return cards


# rare
def hand_over(game: "Game", seat: int, to: int, cards: int, events: "list[Event]") -> None:
    """Move up to so many cards out of a hand, into another or, if `to` is 0, onto the discards."""
    cards = min(cards, game.hands[seat])
    game.hands[seat] -= cards
    if to:
        game.hands[to] += cards
    events.append(("passed", seat, to, cards))


def play(game: "Game", seat: int, card: str, target: int, events: "list[Event]") -> None:
    events.append(("play", seat, card, target))
    effect = game.effect(card)
    last, game.last = game.last, []
    if effect == "cancel":  # P41
        played = game.played  # A shuffle since then still stands.
        game.restore(last[2])
        game.played = played
        events.append(("cancelled", last[0], last[1]))

    game.hands[seat] -= 1  # P10
    amount = 0
    if card != "other":  # P31
        kind = game.cards.index(card)
        amount = game.amounts[kind]
        game.played[kind] += 1  # P19
        if seat == game.turn:
            game.kinds.append(card)  # P10
    # What was seen cannot be unseen, and a cancel is final.
    if "cancel" in game.effects and effect != "peek" and effect != "cancel":
        game.last = [seat, card, game.save()]

    if effect == "heal":  # P13
        target = target or seat
        amount = min(amount, game.full_lives - game.lives[target])  # P1
        game.lives[target] += amount
        events.append(("healed", target, amount))
    elif effect == "peek":  # P14
        events.append(("peek", seat))
    elif effect == "boost":  # P15
        game.golden = amount
    elif effect == "shield":  # P16
        game.threatened.remove(seat)
    elif effect == "bomb":  # P17
        game.phase, game.attacker, game.blast = "bomb", seat, amount
        game.threatened = sorted(game.opponents(seat))
    elif effect == "shots":  # P18
        game.duels += amount - 1
    elif effect == "eject":  # P34
        game.bullets -= 1
        game.counted = game.flipped = False
        events.append(("ejected",))
    elif effect == "flip":  # P35
        game.flipped = not game.flipped
    elif effect == "steal" or effect == "discard":  # P36, P37
        hand_over(game, target, seat if effect == "steal" else 0, amount, events)
    elif effect == "draw":  # P38
        events.append(("drew", seat, draw(game, seat, amount)))
    elif effect == "skip":  # P39
        game.skipped.append(target)
    elif effect == "redirect":  # P40
        game.target, game.threatened = target, [target]
    elif effect == "manual":  # P31, P42
        events.append(("manual", seat, card))
