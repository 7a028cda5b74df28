"""The cards of a pack, and those that every box has, with all that their faces show."""

from dataclasses import dataclass, replace
from statistics import mode

from referee.games.molars.table import Table
from tapref.cards.words import say
from tapref.packs import Pack

SEATS = 8
CONTROLS = ("undo", "rematch", "staff")


@dataclass(frozen=True)
class Blows:
    """What a combat card gives against a character or, if `extra`, adds for attacking with it."""

    role: str  # or "" for all who are not named
    name: str
    count: int
    extra: bool = False


@dataclass(frozen=True)
class Card:
    game: str  # or "seat", "control" or "blank"
    key: str  # as the pack's deck has it
    kind: str  # object, bullet, character, combat, special, seat, control or blank
    name: str
    help: str
    copies: int = 1
    effect: str = ""
    reaction: bool = False
    family: int = 0  # from 0
    family_name: str = ""
    teeth: int = 0
    blows: tuple[Blows, ...] = ()

    @property
    def meaning(self) -> str:
        """What a tag on this card means to the device."""
        return f"{self.game}:{self.key}"

    @property
    def word(self) -> str:
        return self.key.partition(".")[0]

    @property
    def title(self) -> str:
        return f"{self.name} {self.family_name}".strip()


def pack_cards(pack: Pack, language: str) -> list[Card]:
    """One of each card of a pack, in the pack's order."""
    describe = {"pistol": _pistol_card, "molars": _molars_card}.get(pack["game"])
    cards = []
    for key, copies in pack["deck"]:
        word = key.partition(".")[0]
        name, text = pack["names"][language].get(word, word), pack["help"][language].get(word, "")
        card = Card(pack["game"], key, "object", name, text, copies)
        cards.append(describe(card, pack, language) if describe else card)
    return cards


def table_cards(language: str) -> list[Card]:
    """The seat and control cards."""
    seats = [
        Card("seat", str(seat), "seat", say(language, "seat", seat), say(language, "seat.help"))
        for seat in range(1, SEATS + 1)
    ]
    return seats + [
        Card("control", word, "control", say(language, word), say(language, f"{word}.help"))
        for word in CONTROLS
    ]


def blank_tag(language: str) -> Card:
    return Card("blank", "blank", "blank", say(language, "blank"), say(language, "blank.help"))


def _pistol_card(card: Card, pack: Pack, language: str) -> Card:
    if card.key in ("red", "blue"):
        return replace(card, kind="bullet", help=say(language, f"{card.key}.help"))
    rules = pack["rules"]
    effect = rules["effects"][rules["cards"].index(card.key)]
    return replace(card, effect=effect, reaction=card.key in rules["reactions"])


def _molars_card(card: Card, pack: Pack, language: str) -> Card:
    names = pack["names"][language]
    _, _, family = card.key.partition(".")
    number = int(family[1:] or 1)
    table = Table({"players": [1], "families": [number]}, pack["rules"])
    if family:
        teeth = table.full_teeth(1, card.word)
        text = card.help or say(language, "character.help", teeth)
        return replace(
            card, kind="character", help=text, family=number - 1, family_name=names[family], teeth=teeth
        )
    if table.effect(card.key) != "combat":
        return replace(card, kind="special", effect=table.effect(card.key))

    by_role = {role: table.card_blows(card.key, role, role) for role in table.characters}
    usual = mode(sorted(count for count, _ in by_role.values()))
    named = [Blows(role, names[role], count) for role, (count, _) in by_role.items() if count != usual]
    named.sort(key=lambda blows: -blows.count)
    extra = [Blows(role, names[role], 1, extra=True) for role, (_, more) in by_role.items() if more]
    listed = ", ".join(f"{blows.name}\u00a0{blows.count}" for blows in named)
    sentences = [
        say(language, "combat.help", listed, usual) if named else say(language, "combat.flat", usual)
    ]
    sentences += [say(language, "combat.extra", blows.name) for blows in extra]
    # One blow against the others goes without saying.
    rest = (
        [Blows("", say(language, "others" if named else "anyone"), usual)] if usual != 1 or not named else []
    )
    return replace(card, kind="combat", help=card.help or " ".join(sentences), blows=(*named, *rest, *extra))
