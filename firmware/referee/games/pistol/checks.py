"""Which moves of Pistol are legal: the one check, its refusals, and the menus that follow from it."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from referee.games.pistol.rules import Game
    from referee.games.state import Move, Refusal

NO_SUCH_SEAT = ("P1", "no_such_seat")
BAD_LOAD = ("P2", "bad_load")
NO_LOAD_DUE = ("P5", "no_load_due")
LOAD_FIRST = ("P5", "load_first")
NOT_YOUR_TURN = ("P7", "not_your_turn")
TARGET_IS_OUT = ("P7", "target_is_out")
SELF_SHOT_FIRED = ("P7", "self_shot_fired")
DUEL_FIRED = ("P7", "duel_fired")
NO_SHOT = ("P8", "no_shot")
BULLET_FIRST = ("P8", "bullet_first")
COLOUR_GONE = ("P9", "colour_gone")
NO_OBJECTS_NOW = ("P10", "no_objects_now")
EMPTY_HAND = ("P10", "empty_hand")
SAME_KIND = ("P10", "same_kind")
TAKES_NO_TARGET = ("P10", "takes_no_target")
NOT_IN_HAND = ("P10", "not_in_hand")  # The dealer's, for a hand that it holds.
NOT_A_REACTION = ("P11", "not_a_reaction")
NO_HEAL_NOW = ("P12", "no_heal_now")
ALREADY_HEALED = ("P12", "already_healed")
TOO_FEW_OBJECTS = ("P12", "too_few_objects")
GOLDEN_WAITING = ("P15", "golden_waiting")
GOLDEN_IN_BOMB = ("P15", "golden_in_bomb")
NO_BOMB = ("P17", "no_bomb")
BLAST_FIRST = ("P17", "blast_first")
TOO_LATE = ("P18", "too_late")
SAME_OPPONENT = ("P18", "same_opponent")
USED_UP = ("P19", "used_up")
NO_FAREWELL = ("P21", "no_farewell")
FAREWELL_FIRST = ("P21", "farewell_first")
BAD_GIFT = ("P21", "bad_gift")
IS_OUT = ("P21", "is_out")
MATCH_OVER = ("P22", "match_over")
LOAD_IS_OPEN = ("P24", "load_is_open")
NOT_THIS_STEP = ("P25", "not_this_step")
DEAL_FIRST = ("P25", "deal_first")
BAD_CLAIM = ("P25", "bad_claim")
OWN_CLAIM = ("P25", "own_claim")
ROULETTE_FIRST = ("P28", "roulette_first")
SIXTH_BLUE = ("P28", "sixth_blue")
NO_SHARE = ("P28", "no_share")
PARTNER = ("P29", "partner")
BAD_LIVES = ("P30", "bad_lives")
BAD_HAND = ("P30", "bad_hand")
UNKNOWN_CARD = ("P31", "unknown_card")
BAD_PISTOL = ("P33", "bad_pistol")
LAST_BULLET = ("P34", "last_bullet")
ALREADY_SKIPPED = ("P39", "already_skipped")
NOTHING_TO_CANCEL = ("P41", "nothing_to_cancel")

# Reasons that several rules give, each under its own id.
FULL_LIVES = "full_lives"
NOT_THREATENED = "not_threatened"
BAD_TARGET = "bad_target"
NOTHING_TO_TAKE = "nothing_to_take"
LOAD_IS_HIDDEN = "load_is_hidden"
NO_CORRECTION_NOW = "no_correction_now"

_PLAY = ("turn", "shot", "bomb")

# What the table must do before anyone can aim.
_DUE = {
    "load": LOAD_FIRST,
    "shot": BULLET_FIRST,
    "bomb": BLAST_FIRST,
    "farewell": FAREWELL_FIRST,
    "roulette": ROULETTE_FIRST,
}

# Each verb's phases, and its refusal in the others. Those with no refusal here have one in _DUE.
_WHEN: "dict[str, tuple[tuple[str, ...], Refusal | None]]" = {
    "aim": (("turn",), None),
    "play": (_PLAY, NO_OBJECTS_NOW),
    "heal": (("turn",), NO_HEAL_NOW),
    "ghost": (("farewell",), NO_FAREWELL),
    "give": (("farewell",), NO_FAREWELL),
    "claim": (("claim",), NOT_THIS_STEP),
    "accuse": (("accuse",), NOT_THIS_STEP),
    "load": (("load",), NO_LOAD_DUE),
    "deal": (("accuse",), NOT_THIS_STEP),
    "reveal": (("reveal",), NOT_THIS_STEP),
    "bullet": (("shot", "roulette"), NO_SHOT),
    "blast": (("bomb",), NO_BOMB),
    "share": (("roulette",), NO_SHARE),
    "set": (_PLAY, ("P30", NO_CORRECTION_NOW)),
    "spare": (_PLAY, ("P32", NO_CORRECTION_NOW)),
    "target": (("shot",), ("P32", NO_CORRECTION_NOW)),
    "pass": (("turn",), ("P32", NO_CORRECTION_NOW)),
    "pistol": (_PLAY, ("P33", NO_CORRECTION_NOW)),
}
CORRECTIONS = ("set", "spare", "target", "pass", "pistol", "shuffle")
_SEAT_VERBS = ("aim", "play", "heal", "ghost", "give", "claim", "accuse")
_TABLE_VERBS = ("load", "deal", "reveal", "bullet", "blast", "share") + CORRECTIONS

# The effects that name a player, with their rules.
_AIMED = {"heal": "P13", "steal": "P36", "discard": "P37", "skip": "P39", "redirect": "P40"}


def check(game: "Game", move: "Move") -> "Refusal | None":
    seat, verb = move[0], move[1]
    if game.phase == "over":
        return MATCH_OVER  # P22
    if verb == "shuffle":
        return None  # P19
    if not 0 <= seat <= game.players:
        return NO_SUCH_SEAT  # P1
    phases, refusal = _WHEN[verb]
    if game.phase not in phases:
        return refusal or _DUE.get(game.phase, DEAL_FIRST)
    if verb == "aim":
        return _check_aim(game, seat, move[2])
    if verb == "play":
        return _check_play(game, seat, move[2], move[3] if len(move) > 3 else None)
    return _check_seat(game, seat, verb, move) if seat else _check_table(game, verb, move)


def _check_aim(game: "Game", seat: int, target: int) -> "Refusal | None":
    if seat != game.turn:
        return NOT_YOUR_TURN  # P7
    if target == seat:
        return None if game.self_shots else SELF_SHOT_FIRED  # P7
    if not game.alive(target):
        return TARGET_IS_OUT  # P7
    if not game.duels:
        return DUEL_FIRED  # P7
    if target == game.partner(seat):
        return PARTNER  # P29
    if game.rival and target != game.rival:
        return SAME_OPPONENT  # P18
    return None


def _check_play(game: "Game", seat: int, card: str, target: "int | None") -> "Refusal | None":
    if not game.hands[seat]:
        return EMPTY_HAND if game.lives[seat] or seat in game.ghosts else IS_OUT  # P10, P21
    if card == "other":
        return None if target is None else TAKES_NO_TARGET  # P31
    if card not in game.cards:
        return UNKNOWN_CARD  # P31
    if (seat != game.turn or game.phase != "turn") and card not in game.reactions:
        return NOT_A_REACTION  # P11
    if seat == game.turn and card in game.kinds:
        return SAME_KIND  # P10
    kind = game.cards.index(card)
    effect = game.effects[kind]
    if effect in _AIMED:
        refusal = _check_aimed(game, seat, effect, target)
    else:
        refusal = _check_effect(game, seat, effect) if target is None else TAKES_NO_TARGET
    # Last of all, so that a shuffle is always enough to mend it.
    return refusal or (USED_UP if game.played[kind] >= game.copies[kind] else None)  # P19


def _check_effect(game: "Game", seat: int, effect: str) -> "Refusal | None":
    if effect == "boost":
        return GOLDEN_IN_BOMB if game.phase == "bomb" else GOLDEN_WAITING if game.golden else None  # P15
    if effect == "shield" and seat not in game.threatened:
        return ("P16", NOT_THREATENED)
    if effect == "bomb":
        return _DUE.get(game.phase)  # P17: one threat at a time
    if effect == "shots":
        return NOT_YOUR_TURN if seat != game.turn else TOO_LATE if game.rival else None  # P18
    if effect == "eject" and game.phase != "turn" and game.bullets == 1:
        return LAST_BULLET  # P34
    if effect == "draw" and not game.lives[seat]:
        return IS_OUT  # P21
    if effect == "cancel" and (not game.last or game.last[0] == seat):
        return NOTHING_TO_CANCEL  # P41
    return None


def _check_aimed(game: "Game", seat: int, effect: str, target: "int | None") -> "Refusal | None":
    rule = _AIMED[effect]
    if effect == "heal":  # P13
        target = seat if target is None else target
        if not game.alive(target) or target not in (seat, game.partner(seat)):
            return (rule, BAD_TARGET)
        return (rule, FULL_LIVES) if game.lives[target] == game.full_lives else None
    if effect == "redirect" and (game.phase != "shot" or seat not in game.threatened):  # P40
        return (rule, NOT_THREATENED)
    if target is None or not 1 <= target <= game.players or target in (seat, game.partner(seat)):
        return (rule, BAD_TARGET)
    if effect == "steal" or effect == "discard":  # P36, P37
        return None if game.hands[target] else (rule, NOTHING_TO_TAKE)
    if not game.lives[target]:
        return (rule, BAD_TARGET)
    return ALREADY_SKIPPED if effect == "skip" and target in game.skipped else None  # P39


def _check_seat(game: "Game", seat: int, verb: str, move: "Move") -> "Refusal | None":
    if verb == "heal":  # P12
        if seat != game.turn:
            return NO_HEAL_NOW
        if game.healed:
            return ALREADY_HEALED
        if game.lives[seat] == game.full_lives:
            return ("P12", FULL_LIVES)
        return TOO_FEW_OBJECTS if game.hands[seat] < 3 else None
    if verb == "claim":
        return None if 4 <= move[2] <= 8 else BAD_CLAIM  # P25
    if verb == "accuse":
        return OWN_CLAIM if seat == game.loader else None  # P25
    if seat != game.leaving[0]:
        return NO_FAREWELL  # P21
    if verb == "give" and (len(move) - 2 != game.hands[seat] or not all(map(game.alive, move[2:]))):
        return BAD_GIFT  # P21
    return None


def _check_table(game: "Game", verb: str, move: "Move") -> "Refusal | None":
    word = move[-1]
    if verb == "bullet":
        if game.phase == "roulette":
            return SIXTH_BLUE if word == "blue" and game.chambers == 1 else None  # P28
        return None if (game.reds if word == "red" else game.blues) else COLOUR_GONE  # P9
    if verb == "load":
        lying = "liar" in game.modes and not game.dealt
        if lying or "blind" in game.modes:
            return None if word == "?" else ("P25" if lying else "P24", LOAD_IS_HIDDEN)  # P26
        return LOAD_IS_OPEN if word == "?" else None if 0 <= word <= 4 else BAD_LOAD  # P24, P2
    if verb == "reveal" and not 0 <= word <= 4:
        return ("P25", BAD_LOAD[1])
    if verb == "share" and game.spins:
        return NO_SHARE  # P28
    if verb == "spare" and word not in game.threatened:
        return ("P32", NOT_THREATENED)
    if verb == "target" and not game.alive(word):
        return ("P32", BAD_TARGET)
    least = 0 if game.phase == "turn" else 1
    if verb == "pistol" and not least <= word <= 12:
        return BAD_PISTOL  # P33
    if verb == "set":  # P30
        seat = move[2]
        if not game.alive(seat) and (move[3] == "lives" or seat not in game.ghosts):
            return ("P30", BAD_TARGET)
        if move[3] == "lives":
            return None if least <= word <= game.full_lives else BAD_LIVES
        return None if 0 <= word <= game.hands[seat] + game.undrawn() else BAD_HAND
    return None


def choices(game: "Game", start: "Move") -> "list[Any]":
    return [word for word in _words(game, start) if _can_follow(game, start, word)]


def _can_follow(game: "Game", start: "Move", word: "Any") -> bool:
    if word is None:
        return check(game, start) is None
    start += (word,)
    if start[1:2] == ("give",):
        # Gifts have millions of forms, but if one ending is legal then all are.
        missing = game.hands[start[0]] + 2 - len(start)
        return check(game, start + (game.lives.index(max(game.lives)),) * missing) is None
    for following in _words(game, start):  # noqa: SIM110 (a generator costs a frame on the heap)
        if _can_follow(game, start, following):
            return True
    return False


def _words(game: "Game", start: "Move") -> "Any":
    """Every word worth trying after `start`; only the check says which are legal."""
    size = len(start)
    if size == 0:
        return range(game.players + 1)
    if size == 1:
        verbs = _SEAT_VERBS if start[0] else _TABLE_VERBS
        return [verb for verb in verbs if verb == "shuffle" or game.phase in _WHEN[verb][0]]
    verb = start[1]
    seats = range(1, game.players + 1)
    if verb == "give":
        return seats if size - 2 < game.hands[start[0]] else (None,)
    if size == 2:
        if verb in ("aim", "set", "spare", "target"):
            return seats
        if verb == "play":
            return game.cards + ["other"]
        if verb == "bullet":
            return ("red", "blue")
        if verb == "load":
            return (0, 1, 2, 3, 4, "?")
        if verb in ("claim", "reveal", "pistol"):
            return range(13)
    elif verb == "set" and size < 5:
        if size == 3:
            return ("lives", "hand")
        return range(1 + (game.full_lives if start[3] == "lives" else game.hands[start[2]] + game.undrawn()))
    elif verb == "play" and size == 3 and game.effect(start[2]) in _AIMED:
        # Naming oneself is the same move as naming nobody, so a menu need not ask.
        return [None] + [seat for seat in seats if seat != start[0]]
    return (None,)
