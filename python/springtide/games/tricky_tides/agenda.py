"""What Tricky Tides can be waiting for. In a power, `moved` says that the monster has moved."""

from typing import Literal

from springtide.engine.structs import AwaitingEvent, Tagged
from springtide.games.tricky_tides.nouns import Heading, Space


class Sighting(Tagged, frozen=True):
    seat: int


class StartingCube(Tagged, frozen=True):
    seat: int


class Island(Tagged, frozen=True):
    pass


class Port(Tagged, frozen=True):
    pass


class Event(Tagged, frozen=True):
    pass


class FirstOrder(Tagged, frozen=True):
    space: Space


class Fill(Tagged, frozen=True):
    space: Space


class Harvest(Tagged, frozen=True):
    space: Space


class Deal(Tagged, frozen=True):
    seat: int
    left: int


class Card(Tagged, frozen=True):
    pass


class Monster(Tagged, frozen=True):
    pass


class Shark(Tagged, frozen=True):
    moved: bool


class Octopus(Tagged, frozen=True):
    moved: bool


class Carry(Tagged, frozen=True):
    moved: bool
    source: Space
    target: Space


class Dragon(Tagged, frozen=True):
    moved: bool


class WhaleDraw(Tagged, frozen=True):
    moved: bool


class WhaleDrop(Tagged, frozen=True):
    moved: bool


class WhaleHeading(Tagged, frozen=True):
    moved: bool


class WhaleSpout(Tagged, frozen=True):
    moved: bool
    heading: Heading


class MonsterMove(Tagged, frozen=True):
    pass


class Sail(Tagged, frozen=True):
    pass


class Flotsam(Tagged, frozen=True):
    pass


class Privateers(Tagged, frozen=True):
    pass


class Squall(Tagged, frozen=True):
    pass


class Swap(Tagged, frozen=True):
    pass


class Action(Tagged, frozen=True):
    pass


class Payment(Tagged, frozen=True):
    pass


class NextOrder(Tagged, frozen=True):
    pass


class Dump(Tagged, frozen=True):
    then: Literal["monster_move", "first_ship", "action", "next_ship"]


class Over(Tagged, frozen=True):
    pass


Step = (
    Sighting | StartingCube | Island | Port | Event | FirstOrder | Fill | Harvest | Deal | Card
    | Monster | Shark | Octopus | Carry | Dragon | WhaleDraw | WhaleDrop | WhaleHeading | WhaleSpout
    | MonsterMove | Sail | Flotsam | Privateers | Squall | Swap | Action | Payment | NextOrder
    | Dump | Over
)  # fmt: skip


class Awaiting(AwaitingEvent, frozen=True):
    turn: int
    """How many ships have finished their turn in this trick."""
    step: Step
