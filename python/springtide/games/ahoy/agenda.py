"""What Ahoy can be waiting for. A step with no `seat` belongs to the seat whose turn it is."""

from typing import Literal

from springtide.engine.structs import AwaitingEvent, Part, Tagged
from springtide.games.ahoy.nouns import Action, Card, Direction, Figure, Region, Slot, Space, Spoils

Drive = Literal[
    "plain", "sail", "tailwind", "trawler", "peaceful", "scramble", "surge", "shove", "broadside",
]  # fmt: skip
Leg = Literal["helm", "landfall", "battles", "drift"]
Reach = Literal["tailwind", "fog", "anywhere"]
Command = Literal["order", "whale_song", "convincing_official", "aim", "scramble"]
Clash = Literal[
    "emissary", "plans", "attacker_fires", "defender_fires", "roll", "grogmaster", "reroll",
]  # fmt: skip
Aftermath = Literal["choice", "loot", "buccaneer", "departure"]
Harm = Literal["dealt", "wreckage", "mystic", "grogmaster"]
Purpose = Literal["assemble", "load", "build", "build_plan", "launch", "rally"]


class Fighter(Part, frozen=True):
    """One side of a battle. `bonus` is all of its total but the roll."""

    seat: int
    figure: Figure
    bonus: int
    roll: int
    dice_left: int
    secret_weapon: bool


class Over(Tagged, frozen=True):
    pass


class StartingTile(Tagged, frozen=True):
    pass


class ActionRoll(Tagged, frozen=True):
    seat: int


class Preparation(Tagged, frozen=True):
    """The seats, in order, draw plans and roll the Range die; in setup they also place."""

    seats_done: int


class Turn(Tagged, frozen=True):
    pass


class TurnEnd(Tagged, frozen=True):
    pass


class NextRound(Tagged, frozen=True):
    pass


class StartingSpace(Tagged, frozen=True):
    seat: int


class FirstLauncher(Tagged, frozen=True):
    seat: int


class PlanDraw(Tagged, frozen=True):
    seat: int
    left: int


class RangeRoll(Tagged, frozen=True):
    seat: int


class Wealth(Tagged, frozen=True):
    """`raised` is the region that the teammate chose."""

    seat: int
    raised: Region | None


class Redeal(Tagged, frozen=True):
    seat: int


class Placement(Tagged, frozen=True):
    action: Action


class Cost(Tagged, frozen=True):
    card: Card


class Refill(Tagged, frozen=True):
    pass


class Steal(Tagged, frozen=True):
    """Naive Noble."""


class Convince(Tagged, frozen=True):
    """Convincing Comrade."""

    origin: Region | None
    region: Region | None
    moved: int


class Target(Tagged, frozen=True):
    """Mystic or Powder Monkey."""

    seat: int
    card: Card


class GunnersMate(Tagged, frozen=True):
    seat: int


class Shove(Tagged, frozen=True):
    seat: int
    figure: Figure


class Sack(Tagged, frozen=True):
    """Buccaneer: the loser's Crew to box."""

    seat: int
    loser: int
    left: int


class Squad(Tagged, frozen=True):
    """An effect that moves several figures, each by up to `steps`."""

    command: Command
    steps: int
    moved: tuple[Figure, ...]


class Voyage(Tagged, frozen=True):
    """One figure's movement. `seat` moves it, and `foes` are those it has still to battle."""

    seat: int
    figure: Figure
    drive: Drive
    leg: Leg
    steps: int
    heading: Direction | None
    foes: tuple[Figure, ...]
    carried: tuple[Space, ...]


class Jump(Tagged, frozen=True):
    """`value` is the tailwind face that the jump needs, if not just any."""

    seat: int
    figure: Figure
    drive: Drive
    reach: Reach
    value: int | None
    optional: bool


class TileDraw(Tagged, frozen=True):
    pass


class Lay(Tagged, frozen=True):
    seat: int
    space: Space
    heading: Direction


class Harbor(Tagged, frozen=True):
    seat: int


class Reload(Tagged, frozen=True):
    """The die on `slot`, or the one that paid for `card`, goes to Cannons."""

    seat: int
    slot: Slot | None
    card: Card | None


class Battle(Tagged, frozen=True):
    attacker: Fighter
    defender: Fighter
    space: Space
    stage: Clash
    planned: bool


class Victory(Tagged, frozen=True):
    seat: int
    figure: Figure
    loser: int
    beaten: Figure
    space: Space
    stage: Aftermath
    secret_weapon: bool
    spoils: Spoils | None
    landed: bool


class Damage(Tagged, frozen=True):
    """`seat` picks the slot."""

    seat: int
    figure: Figure
    points: int
    cause: Harm


class Repair(Tagged, frozen=True):
    seat: int
    repaired: int


class Deploy(Tagged, frozen=True):
    rider: bool


class Fortify(Tagged, frozen=True):
    """Strongholds, at the end of a turn."""


class Garrison(Tagged, frozen=True):
    """The Patrols that become a Stronghold."""

    space: Space
    left: int


class Pod(Tagged, frozen=True):
    seat: int
    veteran: bool


class Surge(Tagged, frozen=True):
    pass


class Migrate(Tagged, frozen=True):
    left: int
    visited: tuple[Region, ...]


class Drop(Tagged, frozen=True):
    pass


class Muster(Tagged, frozen=True):
    """How many Comrades."""

    purpose: Purpose
    figure: Figure
    region: Region


class Dismiss(Tagged, frozen=True):
    """Whose Comrade leaves the Island."""

    seat: int
    region: Region
    left: int


class Enlist(Tagged, frozen=True):
    region: Region | None


class Landing(Tagged, frozen=True):
    """The Union's Sail rider."""


class Inspire(Tagged, frozen=True):
    visited: tuple[Region, ...]


class Evacuation(Tagged, frozen=True):
    origin: Region | None


class SneakAttack(Tagged, frozen=True):
    region: Region | None
    removed: int


class Commission(Tagged, frozen=True):
    """Where the Cutter or Gunship is placed."""

    figure: Figure


class ShipCourse(Tagged, frozen=True):
    figure: Figure
    value: int


class Loading(Tagged, frozen=True):
    """The Shellfire's rider."""

    loaded: tuple[Figure, ...]
    may_gain: bool


class Tailwind(Tagged, frozen=True):
    value: int


class Build(Tagged, frozen=True):
    by_plan: bool


class Launch(Tagged, frozen=True):
    waiting: tuple[Figure, ...]


class Homecoming(Tagged, frozen=True):
    returned: bool


class Rally(Tagged, frozen=True):
    rallied: tuple[Figure, ...]


class Sharpshooters(Tagged, frozen=True):
    removed: int


class Negotiate(Tagged, frozen=True):
    second: bool


class Jettison(Tagged, frozen=True):
    """The Cargo to box."""


class Marker(Tagged, frozen=True):
    seat: int


class Reward(Tagged, frozen=True):
    seat: int


class Coast(Tagged, frozen=True):
    """Where the tile of a reward is laid."""

    seat: int


class Pledge(Tagged, frozen=True):
    card: Card


class Offer(Tagged, frozen=True):
    cards: tuple[Card, ...]


class Answer(Tagged, frozen=True):
    cards: tuple[Card, ...]
    gives: int
    asks: int


Step = (
    Over | StartingTile | ActionRoll | Preparation | Turn | TurnEnd | NextRound | StartingSpace
    | FirstLauncher | PlanDraw | RangeRoll | Wealth | Redeal | Placement | Cost | Refill | Steal
    | Convince | Target | GunnersMate | Shove | Sack | Squad | Voyage | Jump | TileDraw | Lay
    | Harbor | Reload | Battle | Victory | Damage | Repair | Deploy | Fortify | Garrison | Pod
    | Surge | Migrate | Drop | Muster | Dismiss | Enlist | Landing | Inspire | Evacuation
    | SneakAttack | Commission | ShipCourse | Loading | Tailwind | Build | Launch | Homecoming
    | Rally | Sharpshooters | Negotiate | Jettison | Marker | Reward | Coast | Pledge | Offer
    | Answer
)  # fmt: skip


class Awaiting(AwaitingEvent, frozen=True):
    steps: tuple[Step, ...]
    """From the part of the round up to the step that is under way, which is the last."""
