"""Which Molars moves are legal. Nothing here changes the table."""

from referee.games.molars import refusals as no
from referee.games.molars.table import MOST_BLOWS
from referee.games.state import TABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from referee.games.molars.table import Table
    from referee.games.state import Move, Refusal


def check(table: "Table", move: "Move") -> "Refusal | None":
    seat, verb = move[0], move[1]
    if table.phase == "over":
        return no.MATCH_OVER  # M2
    if seat == TABLE:
        if verb == "roll":
            return _roll(table, move[2:])
        if verb == "set":
            return _set(table, move[2], move[3], move[4])
        if verb == "blows":
            return _blows(table, move[2])
        if verb == "result":
            return _result(table, move[2], move[3])
        return None  # M25: the table shuffles when it likes
    if not 1 <= seat <= table.players:
        return no.NO_SUCH_SEAT  # M1
    if verb == "enter":
        return _enter(table, seat, move[2])
    if verb == "attack":
        return _attack(table, move)
    if verb == "discard":
        return _discard(table, seat, move[2])
    return _play(table, seat, move[2], move[3] if len(move) > 3 else None)


def _roll(table: "Table", positions: "Move") -> "Refusal | None":
    if not table.molars:
        return no.NO_THROW_DUE  # M8
    if len(positions) != table.molars:
        return no.THROW_FOUR if table.phase == "opening" else no.WRONG_MOLARS  # M3, M8
    if min(positions) < 0 or max(positions) > 2:
        return no.NO_SUCH_POSITION  # M9
    return None


def _enter(table: "Table", seat: int, character: str) -> "Refusal | None":
    if character not in table.characters:
        return no.NO_SUCH_CHARACTER  # M1
    if table.phase != "enter" or seat != table.turn:
        return no.NOT_YOUR_ENTRY  # M4
    if not table.teeth_of(seat, character):
        return no.ENTRY_WITHOUT_TEETH  # M4
    return None


def _attack(table: "Table", move: "Move") -> "Refusal | None":
    seat, target = move[0], move[2]
    if table.phase != "turn":
        return no.FIGHT_UNDER_WAY if table.phase == "fight" else no.NO_FIGHT_YET  # M5
    if seat != table.turn:
        return no.NOT_YOUR_TURN  # M5
    if target == seat or not _on_ring(table, target):
        return no.NOT_AN_OPPONENT  # M5
    if len(move) == 3:
        return None  # M7
    if len(move) == 5:
        return None if 1 <= move[4] <= MOST_BLOWS else no.CARD_BLOWS_RANGE  # M27
    card = move[3]
    effect = table.effect(card)
    if not effect:
        return no.UNKNOWN_CARD  # M30
    if effect != "combat" and effect != "strike":
        return no.NOT_A_COMBAT_CARD  # M5, M22
    return _in_deck(table, card) or _unused(table, card)


def _discard(table: "Table", seat: int, card: str) -> "Refusal | None":
    effect = table.effect(card)
    if effect != "swap":
        return no.ONLY_SWAPS if effect else no.UNKNOWN_CARD  # M15, M30
    if table.phase == "opening":
        return no.DISCARD_TOO_SOON  # M15
    if not table.left(seat):
        return no.DISCARD_OUT_OF_PLAY  # M15
    return _in_deck(table, card) or _unused(table, card)


def _play(table: "Table", seat: int, card: str, whom: "Any") -> "Refusal | None":
    effect = table.effect(card)
    if not effect:
        return no.UNKNOWN_CARD  # M30
    if effect == "combat":
        return no.COMBAT_CARD_ATTACKS  # M5
    if effect == "strike":
        return no.STRIKE_ATTACKS  # M22
    return (
        _in_deck(table, card)
        or (_swap(table, seat, whom) if effect == "swap" else _special(table, seat, effect, whom))
        or _unused(table, card)
    )


def _swap(table: "Table", seat: int, character: "Any") -> "Refusal | None":
    if not table.ring[seat]:
        return no.NOBODY_TO_REPLACE  # M14
    if table.fights(seat):
        return no.SWAP_IN_FIGHT  # M14
    if not isinstance(character, str) or character == table.ring[seat]:
        return no.SWAP_FOR_ANOTHER  # M14
    if character not in table.characters:
        return no.NO_SUCH_CHARACTER  # M1
    if not table.teeth_of(seat, character):
        return no.SWAP_WITHOUT_TEETH  # M14
    return None


def _special(table: "Table", seat: int, effect: str, whom: "Any") -> "Refusal | None":
    if not table.ring[seat]:
        return no.NOT_ON_RING  # M16
    if effect == "dodge":  # M18
        if table.phase != "fight" or table.begun:
            return no.DODGE_NOT_NOW
        if seat != table.defender:
            return no.DODGE_NOT_DEFENDER
        if not isinstance(whom, int) or not _on_ring(table, whom) or table.fights(whom):
            return no.DODGE_TO_BYSTANDER
    elif whom is not None:
        return no.NAMES_NOBODY  # M16
    elif effect == "granny":  # M17
        if table.phase != "turn" and not table.between_blows:
            return no.GRANNY_NOT_NOW
        if seat == table.granny:
            return no.HAS_GRANNY
    elif effect == "let-me":  # M19
        if table.phase != "fight" or table.begun:
            return no.LET_ME_NOT_NOW
        if table.fights(seat):
            return no.LET_ME_NOT_BYSTANDER
    elif effect == "coalition":  # M20
        if not table.between_blows:
            return no.COALITION_NOT_NOW
        if table.fights(seat):
            return no.COALITION_NOT_BYSTANDER
    elif effect == "virus":  # M21
        if not table.between_blows:
            return no.VIRUS_NOT_NOW
        if seat != table.defender:
            return no.VIRUS_NOT_DEFENDER
        if table.attack_molars == 1:
            return no.LAST_MOLAR
    elif table.phase != "turn" and table.phase != "fight":
        return no.MANUAL_NOT_NOW  # M29
    return None


def _set(table: "Table", seat: int, field: str, number: int) -> "Refusal | None":
    """M26."""
    if table.phase != "turn" and table.phase != "fight":
        return no.SET_NOT_NOW
    if not _on_ring(table, seat):
        return no.SET_OUT_OF_PLAY
    if field == "teeth":
        if not 0 <= number <= table.full_teeth(seat):
            return no.TEETH_RANGE
    elif not 0 <= number <= table.goal:
        return no.SCORE_RANGE
    if table.phase == "fight" and number == (0 if field == "teeth" else table.goal):
        return no.SET_ENDS_FIGHT
    return None


def _blows(table: "Table", blows: int) -> "Refusal | None":
    """M27."""
    if not table.between_blows:
        return no.BLOWS_NOT_NOW
    return None if 0 <= blows <= MOST_BLOWS else no.BLOWS_RANGE


def _result(table: "Table", defender_lost: int, attacker_lost: int) -> "Refusal | None":
    """M28."""
    if not table.between_blows:
        return no.RESULT_NOT_NOW
    if table.allies:
        return no.RESULT_WITH_ALLY
    defender_has, attacker_has = table.teeth_of(table.defender), table.teeth_of(table.attacker)
    if not (0 <= defender_lost <= defender_has and 0 <= attacker_lost <= attacker_has):
        return no.RESULT_TOO_HIGH
    if defender_lost == defender_has and attacker_lost == attacker_has:
        return no.DOUBLE_KNOCKOUT
    return None


def _on_ring(table: "Table", seat: int) -> bool:
    return 1 <= seat <= table.players and table.ring[seat] != ""


def _in_deck(table: "Table", card: str) -> "Refusal | None":
    return None if table.copies(card) else no.NOT_IN_DECK  # M23


def _unused(table: "Table", card: str) -> "Refusal | None":
    """M25. It is asked last, so that a shuffle always cures it."""
    return no.USED_UP if table.used[table.cards.index(card)] >= table.copies(card) else None
