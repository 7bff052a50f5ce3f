"""What can happen in Ahoy. Where Comrades move, `seat` is their owner."""

from typing import Literal

from springtide.engine.structs import Event
from springtide.games.ahoy.agenda import Awaiting
from springtide.games.ahoy.nouns import (
    Card,
    Corner,
    Direction,
    Figure,
    Plan,
    Region,
    Reward,
    Side,
    Slot,
    Space,
    Spoils,
    Tile,
)

Way = Literal["step", "jump", "current", "wrap", "shove", "surge"]
Income = Literal["treasure", "crew", "reward"]


class RoundBegan(Event, frozen=True):
    round: int


class TurnBegan(Event, frozen=True):
    seat: int
    placements: int


class RegionScored(Event, frozen=True):
    """`blue` and `yellow` are the sides' control. Each player of `side` gains the Fame."""

    region: Region
    side: Side
    blue: int
    yellow: int
    fame: int


class RoundEnded(Event, frozen=True):
    round: int


class PledgesScored(Event, frozen=True):
    seat: int
    blue: tuple[Card, ...]
    yellow: tuple[Card, ...]
    fame: int


class TileDrawn(Event, frozen=True):
    tile: Tile


class TileLaid(Event, frozen=True):
    """`x` and `y` are the north-west cell, and `island` is the corner of the Island."""

    tile: Tile
    x: int
    y: int
    island: Corner
    wealth: int


class WealthRaised(Event, frozen=True):
    seat: int
    region: Region
    wealth: int


class DieRolled(Event, frozen=True):
    seat: int
    value: int


class RangeRolled(Event, frozen=True):
    seat: int
    value: int


class DiePlaced(Event, frozen=True):
    """The die showed `rolled`, and `gold` was paid to turn it to `value`."""

    seat: int
    slot: Slot
    rolled: int
    value: int
    gold: int


class DieSpent(Event, frozen=True):
    """The die went on the card as its cost."""

    seat: int
    card: Card
    rolled: int
    value: int
    gold: int


class DieSetAside(Event, frozen=True):
    seat: int
    value: int


class DieLifted(Event, frozen=True):
    """In a Harbor; `CannonsLoaded` follows."""

    seat: int
    slot: Slot
    value: int


class CostDieLifted(Event, frozen=True):
    """In a Harbor; `CannonsLoaded` follows."""

    seat: int
    card: Card
    value: int


class CannonsLoaded(Event, frozen=True):
    seat: int
    slot: Slot
    rolled: int
    value: int
    gold: int


class CannonsRaised(Event, frozen=True):
    seat: int
    slot: Slot
    value: int


class GoldGained(Event, frozen=True):
    seat: int
    gold: int
    source: Income


class TreasureTrawled(Event, frozen=True):
    seat: int
    space: Space
    gold: int


class GoldPaid(Event, frozen=True):
    seat: int
    gold: int


class GoldGiven(Event, frozen=True):
    seat: int
    to: int
    gold: int


class GoldPlundered(Event, frozen=True):
    seat: int
    loser: int
    gold: int


class FigurePlaced(Event, frozen=True):
    seat: int
    figure: Figure
    space: Space


class FigureMoved(Event, frozen=True):
    """`seat` moved it; after a shove, `seat` is its owner."""

    seat: int
    figure: Figure
    space: Space
    way: Way


class FigureRemoved(Event, frozen=True):
    seat: int
    figure: Figure


class FlagshipAnchored(Event, frozen=True):
    seat: int
    space: Space


class PatrolJoinedPod(Event, frozen=True):
    seat: int
    figure: Figure
    corner: Corner


class PatrolLeftPod(Event, frozen=True):
    seat: int
    figure: Figure
    space: Space


class PodMoved(Event, frozen=True):
    seat: int
    region: Region


class SlotDamaged(Event, frozen=True):
    seat: int
    slot: Slot


class SlotRepaired(Event, frozen=True):
    seat: int
    slot: Slot


class BattleBegan(Event, frozen=True):
    seat: int
    figure: Figure
    enemy: int
    defender: Figure
    space: Space


class BattleCalledOff(Event, frozen=True):
    seat: int


class CannonsFired(Event, frozen=True):
    """The die was turned down to `value`."""

    seat: int
    slot: Slot
    value: int
    bonus: int


class BattleDieRolled(Event, frozen=True):
    seat: int
    value: int


class BattleWon(Event, frozen=True):
    seat: int
    figure: Figure
    total: int
    loser: int
    against: int


class VictoryClaimed(Event, frozen=True):
    seat: int
    spoils: Spoils


class CardDealt(Event, frozen=True):
    card: Card


class MarketBoxed(Event, frozen=True):
    seat: int
    cards: tuple[Card, ...]


class CrewRecruited(Event, frozen=True):
    seat: int
    card: Card
    gold: int


class CrewUsed(Event, frozen=True):
    """The card's power took effect. The events that follow say how."""

    seat: int
    card: Card


class CardBoxed(Event, frozen=True):
    """`seat` held it."""

    seat: int
    card: Card


class CardStolen(Event, frozen=True):
    seat: int
    owner: int
    card: Card
    as_cargo: bool


class ComradesGained(Event, frozen=True):
    seat: int
    count: int


class ComradesPlaced(Event, frozen=True):
    seat: int
    region: Region
    count: int


class ComradesRemoved(Event, frozen=True):
    seat: int
    region: Region
    count: int


class ComradeMoved(Event, frozen=True):
    seat: int
    origin: Region
    region: Region


class ComradesLaunched(Event, frozen=True):
    seat: int
    figure: Figure
    region: Region
    count: int


class LauncherLoaded(Event, frozen=True):
    """With Ready Comrades."""

    seat: int
    figure: Figure
    count: int


class LauncherReinforced(Event, frozen=True):
    """With Comrades from supply."""

    seat: int
    figure: Figure
    count: int


class LauncherUnloaded(Event, frozen=True):
    """The Comrades went back to supply."""

    seat: int
    figure: Figure
    count: int


class PlanDrawn(Event, frozen=True):
    """Only `seat` sees the plan."""

    seat: int
    plan: Plan | None


class PlanPlayed(Event, frozen=True):
    seat: int
    plan: Plan


class CargoSmuggled(Event, frozen=True):
    seat: int
    card: Card


class CargoDelivered(Event, frozen=True):
    seat: int
    card: Card
    region: Region
    fame: int


class CargoPledged(Event, frozen=True):
    """Only `seat` sees the side."""

    seat: int
    card: Card
    side: Side | None


class MarkerMoved(Event, frozen=True):
    seat: int
    heading: Direction


class RewardTaken(Event, frozen=True):
    seat: int
    reward: Reward
    fame: int


class BonusMoveBegan(Event, frozen=True):
    seat: int


class ExchangeProposed(Event, frozen=True):
    """Each of `cards` would go to the other teammate; `gives` and `asks` are gold."""

    seat: int
    cards: tuple[Card, ...]
    gives: int
    asks: int


class ExchangeAnswered(Event, frozen=True):
    seat: int
    accepted: bool


class CrewPassed(Event, frozen=True):
    seat: int
    to: int
    card: Card


AnyEvent = (
    RoundBegan | TurnBegan | RegionScored | RoundEnded | PledgesScored | TileDrawn | TileLaid
    | WealthRaised | DieRolled | RangeRolled | DiePlaced | DieSpent | DieSetAside | DieLifted
    | CostDieLifted | CannonsLoaded | CannonsRaised | GoldGained | TreasureTrawled | GoldPaid
    | GoldGiven | GoldPlundered | FigurePlaced | FigureMoved | FigureRemoved | FlagshipAnchored
    | PatrolJoinedPod | PatrolLeftPod | PodMoved | SlotDamaged | SlotRepaired | BattleBegan
    | BattleCalledOff | CannonsFired | BattleDieRolled | BattleWon | VictoryClaimed | CardDealt
    | MarketBoxed | CrewRecruited | CrewUsed | CardBoxed | CardStolen | ComradesGained
    | ComradesPlaced | ComradesRemoved | ComradeMoved | ComradesLaunched | LauncherLoaded
    | LauncherReinforced | LauncherUnloaded | PlanDrawn | PlanPlayed | CargoSmuggled
    | CargoDelivered | CargoPledged | MarkerMoved | RewardTaken | BonusMoveBegan | ExchangeProposed
    | ExchangeAnswered | CrewPassed | Awaiting
)  # fmt: skip
