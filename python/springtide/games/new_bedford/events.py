"""What can happen in New Bedford."""

from springtide.engine.structs import Event
from springtide.games.new_bedford.agenda import Awaiting
from springtide.games.new_bedford.nouns import Good, Ship, Site, Stock, Token, Tokens, Whale, Whales


class MixTaken(Event, frozen=True):
    seat: int
    gain: Stock


class RoundBegan(Event, frozen=True):
    round: int


class GoodsPurchased(Event, frozen=True):
    seat: int
    good: Good
    count: int
    money: int


class WorkerPlaced(Event, frozen=True):
    seat: int
    site: Site
    bonus: bool


class FeePaid(Event, frozen=True):
    seat: int
    owner: int
    money: int


class StockGained(Event, frozen=True):
    seat: int
    gain: Stock


class GoodsSold(Event, frozen=True):
    seat: int
    good: Good
    count: int
    money: int


class BuildingBuilt(Event, frozen=True):
    seat: int
    building: Site
    cost: Stock


class PostOfficeTaken(Event, frozen=True):
    seat: int
    owner: int


class ShipPrepared(Event, frozen=True):
    seat: int
    ship: Ship
    wood: int


class ShipLaunched(Event, frozen=True):
    seat: int
    ship: Ship
    space: int
    food: int


class ShipGuided(Event, frozen=True):
    seat: int
    ship: Ship
    space: int


class EmptySeaRemoved(Event, frozen=True):
    seat: int
    count: int
    money: int


class AllowanceGranted(Event, frozen=True):
    seat: int
    count: int


class AllowanceLapsed(Event, frozen=True):
    seat: int


class WhalesTriedOut(Event, frozen=True):
    seat: int
    ship: Ship
    count: int


class WorkersLifted(Event, frozen=True):
    seat: int


class ShipsMoved(Event, frozen=True):
    pass


class WhalesLanded(Event, frozen=True):
    seat: int
    ship: Ship
    kept: Whales
    sold: Whales
    free: int
    lays: int
    proceeds: int


class WhaleBought(Event, frozen=True):
    seat: int
    whale: Whale
    money: int


class LotPassed(Event, frozen=True):
    seat: int


class ShipCameHome(Event, frozen=True):
    seat: int
    ship: Ship
    unsold: Whales


class DisplayReturned(Event, frozen=True):
    tokens: Tokens


class TokenDrawn(Event, frozen=True):
    token: Token


class WhaleTaken(Event, frozen=True):
    seat: int
    ship: Ship
    whale: Whale


class PickDeclined(Event, frozen=True):
    seat: int
    ship: Ship


class IncomePaid(Event, frozen=True):
    seat: int
    money: int


class RoundEnded(Event, frozen=True):
    round: int


class FinalReturnsBegan(Event, frozen=True):
    pass


AnyEvent = (
    MixTaken | RoundBegan | GoodsPurchased | WorkerPlaced | FeePaid | StockGained | GoodsSold
    | BuildingBuilt | PostOfficeTaken | ShipPrepared | ShipLaunched | ShipGuided | EmptySeaRemoved
    | AllowanceGranted | AllowanceLapsed | WhalesTriedOut | WorkersLifted | ShipsMoved
    | WhalesLanded | WhaleBought | LotPassed | ShipCameHome | DisplayReturned | TokenDrawn
    | WhaleTaken | PickDeclined | IncomePaid | RoundEnded | FinalReturnsBegan | Awaiting
)  # fmt: skip
