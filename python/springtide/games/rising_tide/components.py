"""Rising Tide's options, and the shape and ranges of its components file."""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
from msgspec import Meta

from springtide.engine.structs import Checked
from springtide.games.rising_tide.names import sides
from springtide.games.rising_tide.nouns import (
    BORDERS,
    COLOURED,
    COLOURS,
    HIGH,
    OBJECTIVE_COLOURS,
    Border,
    Colour,
    Coloured,
    Land,
    Objective,
    Role,
)

Amount = Annotated[int, Meta(ge=1, le=9)]
Depth = Annotated[int, Meta(ge=0, le=3)]
Pieces = Annotated[int, Meta(ge=1, le=8)]
Cubes = Annotated[int, Meta(ge=0, le=120)]
Regions = Annotated[tuple[Coloured, ...], Meta(min_length=1, max_length=28)]
_FOR_EACH_PLAYER_COUNT = Meta(min_length=4, max_length=4)
_MOST_NEIGHBOURS = 12


def _distinct(key: str, things: Sequence[str]) -> None:
    if len(set(things)) < len(things):
        raise ValueError(f"{key} names something twice")


def _coastal(regions: Sequence[str]) -> None:
    _distinct("coast", regions)
    for region in regions:
        if f"noordzee-{region}" not in BORDERS:
            raise ValueError(f"coast names {region}, which does not border the Noordzee")


class Options(Checked, frozen=True):
    players: Annotated[int, Meta(ge=2, le=5)] = 2
    storms: Annotated[int, Meta(ge=6, le=8)] = 6
    objectives: bool = False
    roles: tuple[Role, ...] = ()
    """For the first seats. The other roles are drawn."""
    objective_cards: tuple[Objective, ...] = ()
    """At most one of each colour. The other objectives are drawn."""

    def __post_init__(self) -> None:
        if len(self.roles) > self.players:
            raise ValueError(f"{len(self.roles)} roles are too many for {self.players} players")
        if len(set(self.roles)) < len(self.roles):
            raise ValueError("no two players can have the same role (RT-2.1)")
        if self.objective_cards and not self.objectives:
            raise ValueError("objective_cards needs objectives to be true")
        colours = [OBJECTIVE_COLOURS[card] for card in self.objective_cards]
        for colour in colours:
            if colours.count(colour) > 1:
                raise ValueError(f"objective_cards may have only one {colour} card (RT-15.1)")


class Basics(Checked, frozen=True):
    actions_per_turn: Amount
    hand_limit: Annotated[int, Meta(ge=4, le=10)]
    cards_per_structure: Amount
    population_loss_limit: Annotated[int, Meta(ge=1, le=36)]
    start_region: Land
    sea_level_track: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=4)], ...], Meta(min_length=9, max_length=9)
    ]
    setup_degrades: Annotated[tuple[Annotated[int, Meta(ge=1, le=3)], ...], Meta(max_length=20)]
    events_in_deck: Annotated[tuple[Annotated[int, Meta(ge=0, le=14)], ...], _FOR_EACH_PLAYER_COUNT]
    starting_hand: Annotated[tuple[Annotated[int, Meta(ge=1, le=7)], ...], _FOR_EACH_PLAYER_COUNT]

    def __post_init__(self) -> None:
        if list(self.sea_level_track) != sorted(self.sea_level_track):
            raise ValueError("the sea_level_track must never go down")
        if max(self.starting_hand) > self.hand_limit:
            raise ValueError("a starting_hand is over the hand_limit")


class PieceCounts(Checked, frozen=True):
    dikes: Cubes
    water_cubes: Cubes
    population_cubes: Cubes
    ports: Pieces
    stations: Pieces


class RegionCard(Checked, frozen=True):
    colour: Colour
    defense_km: Annotated[int, Meta(ge=0, le=999)]
    water: Depth


class Site(Checked, frozen=True):
    sites: Regions

    def __post_init__(self) -> None:
        _distinct("sites", self.sites)


class SiteWithAmount(Site, frozen=True):
    amount: Amount


class SiteWithCoast(Site, frozen=True):
    coast: Regions

    def __post_init__(self) -> None:
        super().__post_init__()
        _coastal(self.coast)


class Structures(Checked, frozen=True):
    afsluitdijk: Site
    deltawerken: SiteWithCoast
    normaliseringswerken: SiteWithAmount
    ruimte_voor_de_rivier: SiteWithAmount


class Events(Checked, frozen=True):
    delta_plan: Amount
    engineering_corps: Amount
    hoogheemraadschappen: Amount
    stormvloedseindienst: Annotated[int, Meta(ge=1, le=4)]
    calm_before_the_storm: Annotated[int, Meta(ge=1, le=5)]
    water_management: Amount


class Area(Checked, frozen=True):
    regions: Regions

    def __post_init__(self) -> None:
        _distinct("regions", self.regions)


class Settlement(Area, frozen=True):
    at_least: Annotated[int, Meta(ge=1, le=36)]


class Breach(Area, frozen=True):
    coast: Regions
    water: Annotated[int, Meta(ge=1, le=3)]

    def __post_init__(self) -> None:
        super().__post_init__()
        _coastal(self.coast)


class Network(Checked, frozen=True):
    at_least: Pieces


class Objectives(Checked, frozen=True):
    wadlopen: Settlement
    dutch_created_the_netherlands: Area
    randstad: Settlement
    watersnood: Breach
    farmhands: Settlement
    textile_manufacturing: Network
    biesbosch: Settlement
    ports_on_the_maas: Network


def _table(name: str, fields: Mapping[str, Any]) -> Any:
    """A Struct with just these keys. Unlike a dict's, its errors name the key at fault."""
    return msgspec.defstruct(name, list(fields.items()), bases=(Checked,), module=__name__)


def _dike_tables() -> dict[str, Any]:
    """For each first side of a dike location, the table of its second sides."""
    tables: dict[str, dict[str, Any]] = {}
    for one, other in map(sides, BORDERS):
        tables.setdefault(one, {})[other] = Annotated[int, Meta(ge=0, le=9)]
    return {one: _table("Shores", fields) for one, fields in tables.items()}


Neighbours = Annotated[tuple[Land, ...], Meta(min_length=1, max_length=_MOST_NEIGHBOURS)]

if TYPE_CHECKING:
    RegionCards = Checked
    Dikes = Checked
    HighBorders = Checked
else:
    RegionCards = _table("RegionCards", dict.fromkeys(COLOURED, RegionCard))
    Dikes = _table("Dikes", _dike_tables())
    HighBorders = _table("HighBorders", dict.fromkeys(HIGH, Neighbours))


class Components(Checked, frozen=True):
    game: Basics
    pieces: PieceCounts
    regions: RegionCards
    dikes: Dikes
    high_borders: HighBorders
    structures: Structures
    events: Events
    objectives: Objectives

    def __post_init__(self) -> None:
        if sum(self.starting_dikes().values()) > self.pieces.dikes:
            raise ValueError("more dikes start on the board than pieces.dikes allows")
        cards = [self.card(region) for region in COLOURED]
        water = 2 * self.game.sea_level_track[0] + sum(card.water for card in cards)
        if water > self.pieces.water_cubes:
            raise ValueError("more water starts on the board than pieces.water_cubes allows")
        if {card.colour for card in cards} != set(COLOURS):
            raise ValueError("regions must have at least one of each colour")
        for high in HIGH:
            _distinct(f"high_borders.{high}", [high, *getattr(self.high_borders, high)])
        for region in (*COLOURED, *HIGH):
            if len(self.neighbours(region)) > _MOST_NEIGHBOURS:
                raise ValueError(f"{region} has more than {_MOST_NEIGHBOURS} neighbours")

    def card(self, region: str) -> RegionCard:
        card: RegionCard = getattr(self.regions, region)
        return card

    def starting_dikes(self) -> dict[Border, int]:
        return {border: attrgetter(".".join(sides(border)))(self.dikes) for border in BORDERS}

    def neighbours(self, region: str) -> set[str]:
        """RT-1.2: the adjacent spaces, seas included."""
        pairs = [sides(border) for border in BORDERS if region in border]
        pairs += [[high, other] for high in HIGH for other in getattr(self.high_borders, high)]
        return {side for pair in pairs if region in pair for side in pair} - {region}
