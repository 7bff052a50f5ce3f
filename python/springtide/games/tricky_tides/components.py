"""Tricky Tides' options, and the shape and ranges of its components file."""

from collections.abc import Sequence
from typing import Annotated, get_args

from msgspec import Meta
from msgspec.structs import asdict

from springtide.engine.structs import Checked, Name
from springtide.games.tricky_tides.nouns import Colour, Heading, Monster

ISLANDS, ORDERS = 12, 36

Supply = Annotated[int, Meta(ge=1, le=50)]
Load = Annotated[int, Meta(ge=1, le=9)]
Need = Annotated[int, Meta(ge=0, le=9)]
Points = Annotated[int, Meta(ge=0, le=99)]
Headings = Annotated[tuple[Heading, ...], Meta(max_length=8)]
Sentence = Annotated[str, Meta(min_length=1, max_length=200, pattern=r"\A[^\x00-\x1f\x7f-\x9f]*\Z")]


class Options(Checked, frozen=True):
    players: Annotated[int, Meta(ge=2, le=4)] = 2
    events: bool = False
    monsters: bool = False


class Basics(Checked, frozen=True):
    rounds: Annotated[int, Meta(ge=1, le=12)]
    cards_dealt: Annotated[int, Meta(ge=1, le=8)]
    tricks_per_round: Annotated[int, Meta(ge=1, le=8)]
    hold_limit: Load
    anchors: Annotated[int, Meta(ge=0, le=9)]

    def __post_init__(self) -> None:
        if self.tricks_per_round > self.cards_dealt:
            raise ValueError(f"tricks_per_round must be from 1 to cards_dealt, {self.cards_dealt}")


class Bundles(Checked, frozen=True):
    sugar: Load
    coffee: Load
    silk: Load
    spice: Load
    gold: Load


class Supplies(Checked, frozen=True):
    sugar: Supply
    coffee: Supply
    silk: Supply
    spice: Supply
    gold: Supply


class IslandFace(Checked, frozen=True, omit_defaults=True):
    id: Annotated[int, Meta(ge=1, le=ISLANDS)]
    name: Name
    stock: Annotated[int, Meta(ge=0, le=20)]
    port: Colour | None = None
    monster: Monster | None = None

    def __post_init__(self) -> None:
        if (self.port is None) == (self.monster is None):
            raise ValueError("an island needs a port or a monster, and not both")


class Islands(Checked, frozen=True):
    cards: Annotated[tuple[IslandFace, ...], Meta(min_length=ISLANDS, max_length=ISLANDS)]

    def __post_init__(self) -> None:
        _check_numbering(self.cards)
        marks = [card.port or card.monster for card in self.cards]
        for key, kinds, due in (("port", Colour, 2), ("monster", Monster, 1)):
            for mark in get_args(kinds):
                if (found := marks.count(mark)) != due:
                    raise ValueError(
                        f'exactly {due} of the cards must have {key} = "{mark}", not {found}'
                    )


class Navigation(Checked, frozen=True):
    O1: Headings
    O2: Headings
    O3: Headings
    O4: Headings
    O5: Headings
    O6: Headings
    O7: Headings
    O8: Headings
    D1: Headings
    D2: Headings
    D3: Headings
    D4: Headings
    D5: Headings
    D6: Headings
    D7: Headings
    D8: Headings
    S1: Headings
    S2: Headings
    S3: Headings
    S4: Headings
    S5: Headings
    S6: Headings
    S7: Headings
    S8: Headings
    W1: Headings
    W2: Headings
    W3: Headings
    W4: Headings
    W5: Headings
    W6: Headings
    W7: Headings
    W8: Headings

    def __post_init__(self) -> None:
        for card, headings in asdict(self).items():
            if len(set(headings)) < len(headings):
                raise ValueError(f"{card} may name each heading only once")


class Needs(Checked, frozen=True, omit_defaults=True):
    sugar: Need = 0
    coffee: Need = 0
    silk: Need = 0
    spice: Need = 0
    gold: Need = 0

    def __post_init__(self) -> None:
        if not 1 <= (total := sum(asdict(self).values())) <= 9:
            raise ValueError(f"an order must need from 1 to 9 cubes in all, not {total}")


class OrderFace(Checked, frozen=True):
    id: Annotated[int, Meta(ge=1, le=ORDERS)]
    value: Points
    monster: Monster
    needs: Needs


class Orders(Checked, frozen=True):
    cards: Annotated[tuple[OrderFace, ...], Meta(min_length=ORDERS, max_length=ORDERS)]

    def __post_init__(self) -> None:
        _check_numbering(self.cards)


class Bonuses(Checked, frozen=True):
    octopus: Points
    dragon: Points
    shark: Points
    whale: Points


class Sightings(Checked, frozen=True):
    A: Bonuses
    B: Bonuses
    C: Bonuses
    D: Bonuses


class EventFace(Checked, frozen=True):
    name: Name
    text: Sentence


class EventDeck(Checked, frozen=True, omit_defaults=True):
    """A card that is left out is not in the deck."""

    low_tide: EventFace | None = None
    edge_of_the_world: EventFace | None = None
    rich_harvest: EventFace | None = None
    undertow: EventFace | None = None
    trade_winds: EventFace | None = None
    slack_water: EventFace | None = None
    convoy: EventFace | None = None
    flotsam: EventFace | None = None
    privateers: EventFace | None = None
    squall: EventFace | None = None
    dockside_swap: EventFace | None = None
    barter: EventFace | None = None


class Events(Checked, frozen=True):
    squall_load: Load
    barter_bundles: Bundles
    cards: EventDeck


class Components(Checked, frozen=True):
    game: Basics
    bundles: Bundles
    cubes: Supplies
    islands: Islands
    navigation: Navigation
    orders: Orders
    sightings: Sightings
    events: Events

    def island(self, number: int) -> IslandFace:
        return self.islands.cards[number - 1]

    def order(self, number: int) -> OrderFace:
        return self.orders.cards[number - 1]

    def event(self, card: str) -> EventFace:
        """The face of an event card, or a bare one if a log names a card that the deck lacks."""
        face: EventFace | None = getattr(self.events.cards, card)
        return face or EventFace(card.replace("_", " ").title(), "It is not in this deck.")


def _check_numbering(cards: Sequence[IslandFace | OrderFace]) -> None:
    for place, card in enumerate(cards):
        if card.id != place + 1:
            raise ValueError(f"cards[{place}].id must be exactly {place + 1}: ids count up from 1")
