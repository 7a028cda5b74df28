"""A card's layout, in quarters of a millimetre: a picture, a name and, on paper, its text and sticker."""

import math
import zlib
from collections.abc import Callable

from tapref.cards.art import objects, people, specials, symbols
from tapref.cards.art.colours import (
    BLUE,
    GOLD,
    GREEN,
    ORANGE,
    PAPER,
    PINK,
    RED,
    SAND,
    SLATE,
    STEEL,
    TEAL,
    VIOLET,
    WHITE,
)
from tapref.cards.deck import Card
from tapref.cards.drawing import INK, Mark, Pen, mix

WIDTH = 252
HEIGHT = 352
# The common NTAG sticker is 25 mm across.
STICKER_RADIUS = 50

_MARGIN = 14
_INNER = WIDTH - 2 * _MARGIN

_Picture = tuple[Callable[[Pen], None], str]

# By a card's word, or else by its effect.
_PICTURES: dict[str, _Picture] = {
    "meat": (objects.meat, GREEN),
    "lantern": (objects.lantern, VIOLET),
    "golden": (objects.golden_bullet, SLATE),
    "star": (objects.sheriff_star, TEAL),
    "bomb": (objects.bomb, ORANGE),
    "bandit": (objects.bandit, SAND),
    "red": (objects.red_bullet, RED),
    "blue": (objects.blue_bullet, BLUE),
    "eject": (objects.eject, TEAL),
    "flip": (objects.turn_over, VIOLET),
    "steal": (symbols.steal, SAND),
    "discard": (symbols.discard, PINK),
    "draw": (symbols.draw, GOLD),
    "skip": (symbols.skip, SLATE),
    "redirect": (symbols.redirect, GREEN),
    "cancel": (symbols.cancel, STEEL),
    "manual": (symbols.scroll, TEAL),
    "swap": (symbols.swap, TEAL),
    "granny": (people.great_grandmother, PINK),
    "dodge": (specials.dodge, GREEN),
    "let-me": (specials.let_me, VIOLET),
    "coalition": (specials.coalition, SAND),
    "virus": (specials.virus, SLATE),
    "banzai": (specials.banzai, ORANGE),
    "torpedo": (specials.torpedo, BLUE),
    "undo": (symbols.undo, SLATE),
    "rematch": (symbols.rematch, GREEN),
    "staff": (symbols.key, VIOLET),
    "blank": (symbols.sticker, STEEL),
}
_LIKE = {
    "heal": "meat",
    "peek": "lantern",
    "boost": "golden",
    "shield": "star",
    "shots": "bandit",
    "strike": "banzai",
}
_COLOURS = (ORANGE, BLUE, GREEN, VIOLET, PINK, TEAL, GOLD, SLATE)


def face(card: Card, printed: bool = False) -> list[Mark]:
    """The front of a card. On a screen it is small, so the picture takes the place of the text."""
    pen = Pen()
    height = 180 if printed else 262
    if not printed:
        pen.box(0, 0, (WIDTH, HEIGHT), 18, PAPER, None)
    panel = pen.at(WIDTH / 2, _MARGIN + height / 2)
    _PANELS.get(card.kind, _picture)(panel, card, height)
    panel.shape(_frame(height), None)
    if card.reaction:
        pen.disc(WIDTH - 44, 44, 22, PAPER)
        symbols.endless(pen.at(WIDTH - 44, 44))
    if printed:
        pen.text(WIDTH / 2, 224, card.title, 25, room=_INNER)
        pen.paragraph(_MARGIN, 238, (_INNER - 2 * STICKER_RADIUS - 6, 102), card.help, 13)
        _sticker_place(pen.at(WIDTH - _MARGIN - STICKER_RADIUS, HEIGHT - _MARGIN - STICKER_RADIUS))
    else:
        _name(pen, card.name)
    return pen.marks


def back(game: str, kind: str, printed: bool = False) -> list[Mark]:
    """The back of a card. Its colour keeps clear of the cut, since no printer lines two sides up exactly."""
    pen = Pen()
    colour = {"bullet": SLATE, "character": VIOLET}.get(kind, {"pistol": "#b5533c"}.get(game, TEAL))
    if not printed:
        pen.box(0, 0, (WIDTH, HEIGHT), 18, PAPER, None)
    pen.box(_MARGIN, _MARGIN, (_INNER, HEIGHT - 2 * _MARGIN), 10, colour, None)
    for row in range(9):
        for column in range(6 - row % 2):
            spot = pen.at(36 + 36 * column + 18 * (row % 2), 38 + 34.5 * row)
            spot.star(4, 8, 3.2, mix(colour, WHITE, 0.22), None)
    middle = pen.at(WIDTH / 2, HEIGHT / 2)
    middle.disc(0, 0, 70, mix(colour, INK, 0.3), PAPER)
    emblems: dict[str, Callable[[Pen], None]] = {"pistol": objects.cylinder, "molars": specials.smiling_tooth}
    emblems.get(game, symbols.sticker)(middle.at(scale=1.1))
    return pen.marks


def _name(pen: Pen, name: str) -> None:
    words = name.split()
    if len(name) <= 12 or len(words) < 2:
        pen.text(WIDTH / 2, 326, name, 38, room=_INNER)
        return
    halves = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words))]
    for y, line in zip((309, 338), min(halves, key=lambda pair: max(map(len, pair))), strict=True):
        pen.text(WIDTH / 2, y, line, 31, room=_INNER)


def _frame(height: float) -> str:
    x, y = _INNER / 2, height / 2
    return (
        f"M{10 - x} {-y}H{x - 10}Q{x} {-y} {x} {10 - y}V{y - 10}Q{x} {y} {x - 10} {y}"
        f"H{10 - x}Q{-x} {y} {-x} {y - 10}V{10 - y}Q{-x} {-y} {10 - x} {-y}Z"
    )


def _backdrop(pen: Pen, colour: str, height: float) -> None:
    pen.shape(_frame(height), colour, None)
    radius = min(_INNER, height) / 2 - 4
    pen.star(18, radius, radius * 0.9, mix(colour, WHITE, 0.2), None)
    pen.dot(0, 0, radius * 0.76, mix(colour, WHITE, 0.38))


def _picture(pen: Pen, card: Card, height: float) -> None:
    like = _LIKE.get(card.effect, card.effect)
    draw, colour = _PICTURES.get(card.word) or _PICTURES.get(like) or _PICTURES["manual"]
    if card.word not in _PICTURES:  # so that two cards with one effect seldom look alike
        colour = _COLOURS[zlib.crc32(card.word.encode()) % len(_COLOURS)]
    _backdrop(pen, colour, height)
    draw(pen.at(scale=min(1.85, height / 118)))


def _seat(pen: Pen, card: Card, height: float) -> None:
    _backdrop(pen, _COLOURS[(int(card.word) - 1) % len(_COLOURS)], height)
    figure = pen.at(scale=min(2.1, height / 112))
    symbols.pawn(figure)
    figure.text(0, 38, card.word, 44)


def _character(pen: Pen, card: Card, height: float) -> None:
    kin = people.family(card.family)
    _backdrop(pen, kin.colour, height)
    scale = min(1.85, height / 122)
    people.boxer(pen.at(0, height / 2 - 63 * scale, scale), card.word, kin)
    crest = pen.at(28 - _INNER / 2, 28 - height / 2)
    crest.disc(0, 0, 20, PAPER)
    crest.at(scale=1.2).shape(kin.crest, INK, None)
    teeth = pen.at(_INNER / 2 - 30, 32 - height / 2)
    people.tooth(teeth.at(scale=0.6))
    teeth.text(0, 3, str(card.teeth), 27, room=36)


def _combat(pen: Pen, card: Card, height: float) -> None:
    """A tile for each character that the card names: its blows, or the extra one for attacking with it."""
    pen.shape(_frame(height), mix(ORANGE, WHITE, 0.55), None)
    columns = math.ceil(math.sqrt(len(card.blows)))
    rows = math.ceil(len(card.blows) / columns)
    width, depth = _INNER / columns, height / rows
    for place, blows in enumerate(card.blows):
        row, column = divmod(place, columns)
        x, y = width * (column + 0.5) - _INNER / 2, depth * (row + 0.5) - height / 2
        if blows.extra:
            pen.box(x - width / 2 + 4, y - depth / 2 + 4, (width - 8, depth - 8), 8, TEAL, None)
        tile = pen.at(x, y, min(width / 112, depth / 100))
        if blows.role:
            people.head(tile.at(-11, -7, 0.76), blows.role, people.ANY_FAMILY)
        else:
            specials.smiling_tooth(tile.at(-13, -7, 0.7))
        if blows.extra:
            people.glove(tile.at(-36, 13, 0.36, 12))
        tile.disc(30, 6, 20, PAPER if blows.extra else INK)
        number = f"+{blows.count}" if blows.extra else str(blows.count)
        tile.text(30, 16.5, number, 30, INK if blows.extra else WHITE, room=28)
        tile.text(0, 42 if depth < width else 50, blows.name, 16, WHITE if blows.extra else INK, room=96)


def _sticker_place(pen: Pen) -> None:
    for dot in range(36):
        pen.at(turn=10 * dot).dot(0, 1.5 - STICKER_RADIUS, 1, STEEL)
    symbols.waves(pen.at(2, 0), STEEL)


_PANELS = {"seat": _seat, "character": _character, "combat": _combat}
