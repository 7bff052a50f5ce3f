"""What can happen in Tricky Tides."""

from springtide.engine.structs import Event
from springtide.games.tricky_tides.agenda import Awaiting
from springtide.games.tricky_tides.nouns import (
    Card,
    Cubes,
    EventCard,
    Good,
    Heading,
    Monster,
    Sighting,
    Space,
)


class SightingDealt(Event, frozen=True):
    """Only `seat` sees the card."""

    seat: int
    sighting: Sighting | None


class StartingCubeDrawn(Event, frozen=True):
    seat: int
    good: Good


class IslandLaid(Event, frozen=True):
    space: Space
    island: int
    open_sea: bool


class PortChosen(Event, frozen=True):
    seat: int
    space: Space


class MonsterPlaced(Event, frozen=True):
    monster: Monster
    space: Space


class EventRevealed(Event, frozen=True):
    event: EventCard


class OrderPosted(Event, frozen=True):
    space: Space
    order: int


class IslandStocked(Event, frozen=True):
    """One cube came out of the bag."""

    space: Space
    good: Good


class RoundBegan(Event, frozen=True):
    round: int


class CardDealt(Event, frozen=True):
    """Only `seat` sees the card."""

    seat: int
    card: Card | None


class TrickBegan(Event, frozen=True):
    trick: int


class CardPlayed(Event, frozen=True):
    """`void` is the led suit, if the card does not follow it."""

    seat: int
    card: Card
    void: Monster | None


class TrickWon(Event, frozen=True):
    seat: int
    sailing_order: tuple[int, ...]


class MonsterActivated(Event, frozen=True):
    seat: int
    monster: Monster


class MonsterMoved(Event, frozen=True):
    monster: Monster
    space: Space


class SharkStole(Event, frozen=True):
    seat: int
    space: Space
    good: Good


class OctopusCarried(Event, frozen=True):
    source: Space
    target: Space
    good: Good


class DragonTransformed(Event, frozen=True):
    space: Space
    old: Good
    new: Good
    count: int


class WhaleDrew(Event, frozen=True):
    good: Good


class WhaleAimed(Event, frozen=True):
    heading: Heading


class WhaleSpouted(Event, frozen=True):
    """With no `island` the cube fell in the sea or off the map, and went to the bag."""

    good: Good
    island: Space | None


class ShipSailed(Event, frozen=True):
    seat: int
    space: Space


class ShipStayed(Event, frozen=True):
    seat: int


class AnchorSpent(Event, frozen=True):
    seat: int


class FlotsamFound(Event, frozen=True):
    seat: int
    good: Good


class ShipRobbed(Event, frozen=True):
    seat: int
    victim: int
    good: Good


class CubeSwapped(Event, frozen=True):
    seat: int
    space: Space
    given: Good
    taken: Good


class OfferDeclined(Event, frozen=True):
    """The player turned down what the event offered."""

    seat: int
    event: EventCard


class GoodsLoaded(Event, frozen=True):
    seat: int
    space: Space
    good: Good
    count: int


class CubeDumped(Event, frozen=True):
    """With no `island` the cube went to the bag."""

    seat: int
    good: Good
    island: Space | None


class OrderDelivered(Event, frozen=True):
    seat: int
    space: Space
    order: int
    payment: Cubes
    points: int


class ActionPassed(Event, frozen=True):
    """The ship did nothing at its island."""

    seat: int


class RoundEnded(Event, frozen=True):
    """The cards left in hand are discarded unseen, and the event lapses."""

    round: int


class PlayerScored(Event, frozen=True):
    """The sighting card is shown. The other fields are points."""

    seat: int
    sighting: Sighting
    orders: int
    bonus: int
    bundles: int


AnyEvent = (
    SightingDealt | StartingCubeDrawn | IslandLaid | PortChosen | MonsterPlaced | EventRevealed
    | OrderPosted | IslandStocked | RoundBegan | CardDealt | TrickBegan | CardPlayed | TrickWon
    | MonsterActivated | MonsterMoved | SharkStole | OctopusCarried | DragonTransformed | WhaleDrew
    | WhaleAimed | WhaleSpouted | ShipSailed | ShipStayed | AnchorSpent | FlotsamFound | ShipRobbed
    | CubeSwapped | OfferDeclined | GoodsLoaded | CubeDumped | OrderDelivered | ActionPassed
    | RoundEnded | PlayerScored | Awaiting
)  # fmt: skip
