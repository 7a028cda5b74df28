"""The properties that every game keeps, checked along one match of random play.

A game joins by being in GAMES, with SAMPLES in its grammar. `extra_game` adds one kept elsewhere.
"""

import json
from contextlib import contextmanager
from random import Random

from referee import games
from referee.games import record
from tapref.packs import trial

# Corrections could keep a match going for ever, so they stop after this many moves.
CORRECTED_MOVES = 60
ODD_NUMBERS = (-1, 0, 1, 2, 3, 4, 5, 8, 9, 13, 10**12)


@contextmanager
def extra_game(name, folder):
    """Register the game whose package is `folder/name`, as its line in GAMES would."""
    games.GAMES.append(name)
    games.__path__.append(str(folder))
    try:
        yield
    finally:
        games.unload(name)
        games.__path__.remove(str(folder))
        games.GAMES.remove(name)


def headers(pack):
    return trial.sample_headers(games.load("games", pack["game"], "grammar"), pack["rules"])


def check_match(pack, header, seed, corrections=True, invariant=None):
    """Play one match and give its record's lines. `invariant(state)` may add a game's own assertions."""
    random = Random(seed)
    grammar = games.load("games", pack["game"], "grammar")
    game = games.load("games", pack["game"], "rules").Game
    rules_before = json.dumps(pack["rules"])
    state, twin = game(header, pack["rules"]), game(header, pack["rules"])
    moves = []
    while not state.winners:
        assert len(moves) < trial.MOVE_LIMIT, "the match does not end"
        saved = json.dumps(state.save())
        move = trial.random_move(state, random)
        assert move is not None, f"stuck in phase {state.phase}"
        if corrections and len(moves) < CORRECTED_MOVES and random.random() < 0.15:
            move = trial.random_move(state, random, corrections=True)
        assert grammar.is_move(move), f"a menu builds {move}, which no record can hold"
        assert state.check(move) is None, f"a menu builds {move}, which is refused"
        _check_menu(state, move, random)
        for other in _near_misses(moves, move, random):
            if grammar.is_move(other):
                _check_against_menu(state, other)
        assert json.dumps(state.save()) == saved, "a check or a menu changed the state"

        # A state restored over an older one must go on exactly as the original does.
        given, kept = json.loads(saved), state.save()
        twin.restore(given)
        assert twin.apply(move) == state.apply(move), "a restored state gives other events"
        assert (twin.save(), twin.fields()) == (state.save(), state.fields()), "`save` leaves something out"
        assert json.dumps(given) == json.dumps(kept) == saved, "a saved state is shared with a live one"
        if random.random() < 0.2:
            twin = game(header, pack["rules"])
        moves.append(move)
        if invariant:
            invariant(state)

    assert state.phase == "over"
    assert state.choices(()) == []
    assert all(state.check(move) for move in moves), "a move is accepted after the end"
    assert json.dumps(pack["rules"]) == rules_before, "the match changed its pack"

    lines = [f"game {pack['game']}", *(" ".join(map(str, [key, *header[key]])) for key in header)]
    lines += map(record.format_move, moves)
    assert record.replay(lines, [pack]) == {"ok": True, "moves": len(moves), "state": state.fields()}
    return lines


def _check_menu(state, move, random):
    """At one step of this move, every word on offer leads to a legal move."""
    start = move[: random.randint(0, len(move))]
    words = state.choices(start)
    assert len(set(words)) == len(words), f"a word is offered twice after {start}"
    for word in random.sample(words, min(len(words), 4)):
        built = start
        while word is not None:
            built += (word,)
            following = state.choices(built)
            assert following, f"the menu has a dead end at {built}"
            word = random.choice(following)
        assert state.check(built) is None, f"a menu builds {built}, which is refused"


def _near_misses(moves, move, random):
    """Moves that are mostly illegal: earlier ones, and this one with a word changed, added or dropped."""
    others = random.sample(moves, min(len(moves), 2))
    for original in (move, *others):
        place = random.randrange(len(original))
        word = random.choice(ODD_NUMBERS) if isinstance(original[place], int) else "nonsense"
        if place != 1:
            yield (*original[:place], word, *original[place + 1 :])
    yield from others
    yield (*move, random.choice(ODD_NUMBERS))
    if len(move) > 2:
        yield move[:-1]


def _check_against_menu(state, move):
    refusal = state.check(move)
    if refusal:
        rule, reason = refusal
        assert rule[0].isupper() and rule[1:].isdigit() and reason.islower(), refusal
        offered = all(word in state.choices(move[:place]) for place, word in enumerate((*move, None)))
        assert not offered, f"a menu builds {move}, which is refused"
    else:
        # Past its third word, a move may have two spellings of which a menu offers one.
        offered = all(word in state.choices(move[:place]) for place, word in enumerate(move[:3]))
        assert offered, f"no menu builds {move}, which is legal"
