"""What can happen in Rising Tide."""

from springtide.engine.structs import Event
from springtide.games.rising_tide.agenda import Awaiting
from springtide.games.rising_tide.nouns import (
    Border,
    Card,
    Ending,
    EventCard,
    Objective,
    Piece,
    Pile,
    Region,
    Role,
    Structure,
    Travel,
)


class RoleDealt(Event, frozen=True):
    seat: int
    role: Role


class ObjectiveDrawn(Event, frozen=True):
    objective: Objective


class CardDealt(Event, frozen=True):
    seat: int
    card: Card


class DeckStacked(Event, frozen=True):
    """The top pile comes last."""

    piles: tuple[Pile, ...]


class FirstPlayerChosen(Event, frozen=True):
    seat: int


class CoastBreached(Event, frozen=True):
    """RT-15.3. What it breaks and lets in follows."""


class TurnBegan(Event, frozen=True):
    seat: int
    turn: int


class PawnMoved(Event, frozen=True):
    seat: int
    origin: Region
    region: Region
    by: Travel


class WaterPumped(Event, frozen=True):
    seat: int
    region: Region


class DikeBuilt(Event, frozen=True):
    """The dike comes from the supply, unless it is `taken_from` another location."""

    seat: int
    border: Border
    taken_from: Border | None


class PieceBuilt(Event, frozen=True):
    seat: int
    piece: Piece
    region: Region
    taken_from: Region | None


class StructureBuilt(Event, frozen=True):
    seat: int
    structure: Structure


class ZuiderzeeClosed(Event, frozen=True):
    """`cubes` of its water go back to the supply."""

    cubes: int


class PopulationAdded(Event, frozen=True):
    seat: int
    region: Region


class ActionsForgone(Event, frozen=True):
    seat: int
    count: int


class StationPumped(Event, frozen=True):
    station: Region
    region: Region


class CardDrawn(Event, frozen=True):
    seat: int
    card: Card


class CardDiscarded(Event, frozen=True):
    seat: int
    card: Card


class CardGiven(Event, frozen=True):
    seat: int
    receiver: int
    card: Region


class CardReclaimed(Event, frozen=True):
    seat: int
    card: Region


class StormBegan(Event, frozen=True):
    """`level` is the sea level from now on."""

    number: int
    level: int


class SeaRose(Event, frozen=True):
    sea: Region
    cubes: int


class BreachDrawn(Event, frozen=True):
    """The bottom failure card."""

    region: Region


class FailuresReshuffled(Event, frozen=True):
    pass


class FailureDrawn(Event, frozen=True):
    region: Region


class DikeBroke(Event, frozen=True):
    border: Border


class WaterSeeped(Event, frozen=True):
    """A region with no dike left was degraded, and gained a cube."""

    region: Region


class RegionFlooded(Event, frozen=True):
    region: Region
    chain: bool


class FloodSpilled(Event, frozen=True):
    """The flood of `source` put a cube in `region`."""

    source: Region
    region: Region


class WaterFlowed(Event, frozen=True):
    """Of several sources, the first in table order is named."""

    source: Region
    region: Region
    cubes: int


class PopulationLost(Event, frozen=True):
    region: Region
    count: int


class CardPlayed(Event, frozen=True):
    seat: int
    card: EventCard


class SandbagsLaid(Event, frozen=True):
    pass


class ActionsGranted(Event, frozen=True):
    seat: int
    count: int


class WaterDrained(Event, frozen=True):
    region: Region


class WaterShifted(Event, frozen=True):
    source: Region
    region: Region


class CardsSwapped(Event, frozen=True):
    seat: int
    card: Card
    partner: int
    partner_card: Card


class CardRevealed(Event, frozen=True):
    card: Card


class StormsDelayed(Event, frozen=True):
    """The storms among the revealed cards went under the others."""

    count: int


class RegionShielded(Event, frozen=True):
    region: Region


class GameEnded(Event, frozen=True):
    ending: Ending


AnyEvent = (
    RoleDealt | ObjectiveDrawn | CardDealt | DeckStacked | FirstPlayerChosen | CoastBreached
    | TurnBegan | PawnMoved | WaterPumped | DikeBuilt | PieceBuilt | StructureBuilt
    | ZuiderzeeClosed | PopulationAdded | ActionsForgone | StationPumped | CardDrawn | CardDiscarded
    | CardGiven | CardReclaimed | StormBegan | SeaRose | BreachDrawn | FailuresReshuffled
    | FailureDrawn | DikeBroke | WaterSeeped | RegionFlooded | FloodSpilled | WaterFlowed
    | PopulationLost | CardPlayed | SandbagsLaid | ActionsGranted | WaterDrained | WaterShifted
    | CardsSwapped | CardRevealed | StormsDelayed | RegionShielded | GameEnded | Awaiting
)  # fmt: skip
