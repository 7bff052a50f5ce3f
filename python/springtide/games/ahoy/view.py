"""An Ahoy position, as one seat knows it or with every secret shown."""

from springtide.engine.structs import Part
from springtide.games.ahoy.agenda import Awaiting
from springtide.games.ahoy.nouns import (
    Card,
    Corner,
    Direction,
    Faction,
    Figure,
    Plan,
    Region,
    Slot,
    Space,
    Tile,
)


class LaidTile(Part, frozen=True):
    tile: Tile
    x: int
    y: int
    """The north-west cell. x grows east, and y south."""
    island: Corner
    wealth: int


class PlacedDie(Part, frozen=True):
    slot: Slot
    value: int


class SpentDie(Part, frozen=True):
    """A die that lies on a Crew card as its cost."""

    card: Card
    value: int


class Rebels(Part, frozen=True):
    """A Yellow faction's Comrades and plans. Its deck is the plans that are not shown here."""

    supply: int
    ready: int
    on_islands: dict[Region, int]
    hand_size: int
    hand: dict[Plan, int] | None
    """None if it is hidden."""
    played: dict[Plan, int]


class Marker(Part, frozen=True):
    row: int
    column: int
    heading: Direction | None
    """The way it last moved."""


class Smuggling(Part, frozen=True):
    cargo: tuple[Card, ...]
    pledged: tuple[Card, ...]
    pledged_to_blue: tuple[Card, ...] | None
    """None if it is hidden. The other pledged cards went to Yellow."""
    marker: Marker
    bonus_moves: int
    """During the present turn."""


class Player(Part, frozen=True):
    faction: Faction
    fame: int
    """Teammates both show their team's total."""
    gold: int
    dice: tuple[int, ...]
    """Those not yet placed."""
    placed: tuple[PlacedDie, ...]
    spent: tuple[SpentDie, ...]
    set_aside: int
    damaged: tuple[Slot, ...]
    crew: tuple[Card, ...]
    rebels: Rebels | None
    smuggling: Smuggling | None


class Turn(Part, frozen=True):
    """The turn under way, or between turns the last one."""

    seat: int
    placements: int
    """Those still owed."""
    used: tuple[Card, ...]
    """The Crew whose powers have been used."""
    flights: int
    proposals: int
    trawled: tuple[Space, ...]
    """The spaces that have paid a Trawler since the last placement."""


class View(Part, frozen=True):
    """Supplies and decks are whatever a view of everything does not show."""

    round: int
    """0 during setup."""
    turn: Turn
    players: tuple[Player, ...]
    regions: tuple[LaidTile, ...]
    """Regions a, b, c and so on."""
    drawn: Tile | None
    """A tile that waits to be laid."""
    figures: dict[Figure, Space]
    loads: dict[Figure, int]
    """The Comrades under each Launcher that has any."""
    whale_pod: Region | None
    pod_tile: dict[Corner, Figure]
    range: int | None
    united: bool
    """Whether United We Stand was played this round."""
    market: tuple[Card, ...]
    boxed: tuple[Card, ...]
    """The cards that were boxed face up."""
    bank: int
    agenda: Awaiting
