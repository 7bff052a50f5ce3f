"""A Tricky Tides position, as one seat knows it or with every secret shown."""

from springtide.engine.structs import Part
from springtide.games.tricky_tides.agenda import Awaiting
from springtide.games.tricky_tides.nouns import Card, Cubes, EventCard, Monster, Sighting, Space


class MapSpace(Part, frozen=True):
    space: Space
    island: int
    """The card laid here, which is face down if it became open sea."""
    open_sea: bool
    cubes: Cubes
    order: int | None


class Lairs(Part, frozen=True, omit_defaults=True, repr_omit_defaults=True):
    octopus: Space | None = None
    dragon: Space | None = None
    shark: Space | None = None
    whale: Space | None = None


class Player(Part, frozen=True):
    ship: Space | None
    hold: Cubes
    anchors: int
    orders: tuple[int, ...]
    """The orders delivered."""
    card: Card | None
    """The card played in this trick."""
    voids: tuple[Monster, ...]
    """The suits that the player has failed to follow this round."""
    hand_size: int
    hand: tuple[Card, ...] | None
    """None if it is hidden."""
    sighting: Sighting | None
    """None if it is hidden, or not yet dealt."""


class View(Part, frozen=True):
    """The decks, and the cards set aside, are whatever a view of everything does not show."""

    round: int
    """The last round to have begun: 0 during setup."""
    trick: int
    """From 1; 0 until the hands are dealt, and again once they are discarded."""
    event: EventCard | None
    events_revealed: tuple[EventCard, ...]
    map: tuple[MapSpace, ...]
    """The spaces laid so far, in map order."""
    monsters: Lairs
    bag: Cubes
    spout: Cubes
    """The cubes that the whale has drawn and not yet placed."""
    players: tuple[Player, ...]
    leader: int
    led: Card | None
    played: tuple[Card, ...]
    """Every card played this round, in this trick too."""
    sailing_order: tuple[int, ...]
    """Empty until the trick is won."""
    activator: int | None
    """Who steers the monster in this trick."""
    agenda: Awaiting
