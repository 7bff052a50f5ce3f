"""A Rising Tide position. There are no secrets, so every seat's view is the same."""

from springtide.engine.structs import Part
from springtide.games.rising_tide.agenda import Awaiting
from springtide.games.rising_tide.nouns import (
    Border,
    Card,
    Coloured,
    Ending,
    EventCard,
    Objective,
    Pile,
    Region,
    Role,
    Structure,
)


class Hand(Part, frozen=True):
    regions: tuple[Coloured, ...] = ()
    events: tuple[EventCard, ...] = ()


class Player(Part, frozen=True):
    role: Role | None
    region: Region
    hand: Hand


class Supply(Part, frozen=True):
    water: int
    dikes: int
    population: int


class PlayerDeck(Part, frozen=True):
    """All that anyone knows about it (RT-17.3, RT-17.4)."""

    known: tuple[Card, ...]
    """The cards on top that The Calm Before the Storm has shown, the next one first."""
    piles: tuple[Pile, ...]
    """The piles under them, the top one last."""
    regions: tuple[Coloured, ...]
    event_slots: int
    """How many of the cards in the piles are events."""
    unseen_events: tuple[EventCard, ...]
    """The events that those may turn out to be."""

    @property
    def size(self) -> int:
        storms = sum(pile.storm for pile in self.piles)
        return len(self.known) + len(self.regions) + self.event_slots + storms


class FailureDeck(Part, frozen=True):
    layers: tuple[tuple[Coloured, ...], ...]
    """Each layer is shuffled in itself. The top one comes last (RT-17.5)."""
    discard: tuple[Coloured, ...]


class View(Part, frozen=True):
    turn: int
    """0 during setup."""
    active: int
    players: tuple[Player, ...]
    water: dict[Region, int]
    """This and the next two leave out what is 0."""
    population: dict[Region, int]
    dikes: dict[Border, int]
    ports: tuple[Region, ...]
    stations: tuple[Region, ...]
    structures: tuple[Structure, ...]
    zuiderzee_closed: bool
    objectives: tuple[Objective, ...]
    supply: Supply
    population_lost: int
    sea_level: int
    storms_begun: int
    storms_waiting: int
    """Drawn, and not yet begun."""
    deck: PlayerDeck
    discard: Hand
    failures: FailureDeck
    sandbags: bool
    shielded: Region | None
    """The region of The Little Dutch Boy."""
    ending: Ending | None
    agenda: Awaiting
