"""What New Bedford can be waiting for: the decisions NB-D.1 to NB-D.13, and the draw."""

from springtide.engine.structs import AwaitingEvent, Tagged
from springtide.games.new_bedford.nouns import Good, Site, Whale, Whales


class StartingMix(Tagged, frozen=True):
    pass


class Placement(Tagged, frozen=True):
    purchased: bool


class WarehouseBonus(Tagged, frozen=True):
    pass


class Building(Tagged, frozen=True):
    discount: int


class Discount(Tagged, frozen=True):
    building: Site
    discount: int


class Launch(Tagged, frozen=True):
    site: Site
    bonus: bool


class Sale(Tagged, frozen=True):
    site: Site
    bonus: bool
    good: Good
    sold_any: bool
    tens: int | None


class Lighthouse(Tagged, frozen=True):
    pass


class Tavern(Tagged, frozen=True):
    pass


class Tryworks(Tagged, frozen=True):
    pass


class Keep(Tagged, frozen=True):
    whale: Whale
    kept: Whales


class Lot(Tagged, frozen=True):
    passes: int


class Draw(Tagged, frozen=True):
    left: int


class Pick(Tagged, frozen=True):
    space: int
    rank: int


class Over(Tagged, frozen=True):
    pass


Step = (
    StartingMix | Placement | WarehouseBonus | Building | Discount | Launch | Sale | Lighthouse
    | Tavern | Tryworks | Keep | Lot | Draw | Pick | Over
)  # fmt: skip


class Awaiting(AwaitingEvent, frozen=True):
    turn: int
    """Placements finished this round. From twice the number of players on, it is the Inn step."""
    step: Step
