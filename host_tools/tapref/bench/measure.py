"""Takes every figure. Where there are two games, or two ways to play, the worse one counts."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor

from referee.games import GAMES
from tapref.bench import bots, heap, long_match, peers, sessions
from tapref.bench.heap import wasm
from tapref.bench.spans import Response, Span, percentile_95
from tapref.bench.tables import TAGS, Table, fullest

Figures = dict[str, float]

FULL_FRAME_BYTES = 1044
USUAL_MOVES, MANY_MOVES = 500, 5000
_COUNTED_PLAYERS = 4
_COUNTED_MATCHES = 2
_PEER_FRAMES = 60


def measure(timed: bool, progress: Callable[[str], object] = lambda step: None) -> Figures:
    """The budgets by their keys, and the figures that explain them. Unless `timed`, the counts only."""
    if timed:
        wasm.program("node")
        peers.require()
    figures: Figures = {}
    progress("playing whole matches")
    matches = [
        sessions.whole_match(fullest(game, throws=throws, tagged=throws, specials=throws), timed)
        for game in GAMES
        for throws in (True, False)
    ]
    progress("counting inputs and transactions, and weighing the heap")
    figures |= _counts(matches)
    with ProcessPoolExecutor(2) as pool:  # Neither is timed, so they may share the computer.
        for done in [pool.submit(job) for job in ((_inputs, _heap) if timed else (_inputs,))]:
            figures |= done.result()
    if timed:
        progress("resuming long matches")
        for name, groups in (_play_spans(matches) | _growth_spans()).items():
            figures |= _time(name, max(map(percentile_95, groups), key=Span.total))
        figures["bot_ms"] = round(bots.longest_thought_ms() + figures["move_ms"], 1)
        progress("running the peers")
        figures |= _peers(matches[0].frames[:_PEER_FRAMES])
    return {key: round(value, 3) for key, value in figures.items()}


def _counts(matches: Sequence[sessions.Played]) -> Figures:
    poll, read = sessions.reader_polls(fullest("pistol"))
    redraws = [
        sum(found.still_bytes for found in match.responses) / len(match.responses) for match in matches
    ]
    return {
        "poll_transactions": poll,
        "read_transactions": read,
        "redraw_ratio": max(redraws) / FULL_FRAME_BYTES,
        "erases_per_move": max(match.erases / match.moves for match in matches),
    }


def _inputs() -> Figures:
    def mean(game: str, throws: bool) -> float:
        tables = [
            Table(game, _COUNTED_PLAYERS, throws, tagged=throws, specials=False, seed=seed)
            for seed in range(_COUNTED_MATCHES)
        ]
        inputs, turns = map(sum, zip(*map(sessions.inputs_and_turns, tables), strict=True))
        return float(inputs / turns)

    return {
        "pistol_turn_inputs": max(mean("pistol", True), mean("pistol", False)),
        "molars_fight_inputs": mean("molars", True),
        "molars_table_inputs": mean("molars", False),
    }


def _heap() -> Figures:
    figures: Figures = {f"heap_{game}_bytes": heap.weigh(fullest(game)).heap.live for game in GAMES}
    figures["heap_bytes"] = max(figures.values())
    figures["heap_bots_bytes"] = max(heap.weigh(fullest(game, bots=2)).heap.live for game in GAMES)
    return figures


def _play_spans(matches: Sequence[sessions.Played]) -> dict[str, list[list[Span]]]:
    def pooled(wanted: Callable[[Response], bool]) -> list[list[Span]]:
        return [[found.first for match in matches for found in match.responses if wanted(found)]]

    return {
        "cursor": pooled(lambda found: found.purpose == "cursor"),
        "move": pooled(lambda found: found.purpose == "answer" and found.saved),
        "tap": pooled(lambda found: found.purpose == "tap"),
    }


def _growth_spans() -> dict[str, list[list[Span]]]:
    spans: dict[str, list[list[Span]]] = {}
    for game in GAMES:
        saves = long_match.saved_at(game, (USUAL_MOVES, MANY_MOVES))
        for size, saved in zip((f"_{USUAL_MOVES}_moves", ""), saves, strict=True):
            found = sessions.cuts_and_undos(fullest(game, specials=False), saved)
            asked, done = _spans(found, "ask undo"), _spans(found, "undo")
            spans.setdefault("resume" + size, []).append(_spans(found, "boot"))
            spans.setdefault("undo_question" + size, []).append(asked)
            spans.setdefault("undo" + size, []).append([a + b for a, b in zip(asked, done, strict=True)])
    for tags in (TAGS, 10 * TAGS):
        taps = sessions.taps(fullest("molars", specials=False, tags=tags))
        spans[f"tap_{tags}_tags"] = [[found.first for found in taps]]
    return spans


def _spans(found: Iterable[Response], purpose: str) -> list[Span]:
    return [response.first for response in found if response.purpose == purpose]


def _time(name: str, span: Span) -> Figures:
    split = {f"{name}_{part}_ms": round(ms, 1) for part, ms in vars(span).items()}
    return {f"{name}_ms": round(span.total(), 1)} | split


def _peers(frames: Sequence[bytes]) -> Figures:
    poll, read = peers.pi_rc522()
    return {
        "peer_poll_transactions": poll,
        "peer_read_transactions": read,
        "peer_redraw_ratio": peers.luma_oled(frames) / FULL_FRAME_BYTES,
        "peer_erases_per_move": peers.plain_append(),
    }
