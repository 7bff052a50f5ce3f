"""New Bedford's options, and the shape and ranges of its components file."""

from typing import Annotated, Literal

from msgspec import Meta

from springtide.engine.structs import Checked

Amount = Annotated[int, Meta(ge=0, le=9)]
GoodsCost = Annotated[int, Meta(ge=0, le=15)]
Dollars = Annotated[int, Meta(ge=0, le=30)]
Points = Annotated[int, Meta(ge=0, le=30)]
Divisor = Annotated[int, Meta(ge=1, le=20)]
Price = Annotated[int, Meta(ge=1, le=9)]
Discount = Annotated[int, Meta(ge=0, le=2)]
TokenCount = Annotated[int, Meta(ge=0, le=50)]


class Options(Checked, frozen=True):
    players: Annotated[int, Meta(ge=2, le=4)] = 2
    edition: Literal["book", "retail"] = "book"


class Gain(Checked, frozen=True, omit_defaults=True):
    food: Amount = 0
    wood: Amount = 0
    brick: Amount = 0
    money: Dollars = 0


class Cost(Checked, frozen=True, omit_defaults=True):
    food: GoodsCost = 0
    wood: GoodsCost = 0
    brick: GoodsCost = 0
    money: Dollars = 0

    def __post_init__(self) -> None:
        if self.food + self.wood + self.brick < 2:
            raise ValueError("a cost needs 2 to 45 goods in all, for a discount to strike")


class Prices(Checked, frozen=True):
    food: Price
    wood: Price
    brick: Price


class WoodPrice(Checked, frozen=True):
    wood: Price


class Basics(Checked, frozen=True):
    rounds: Annotated[int, Meta(ge=1, le=20)]
    starting_value: Dollars
    starting_prices: Prices
    building_fee: Amount
    launch_food: Annotated[tuple[GoodsCost, ...], Meta(min_length=6, max_length=6)]


class Purchase(Checked, frozen=True):
    price: Dollars
    amount: Amount


class Scoring(Checked, frozen=True):
    points_per_building: Points
    money_per_point: Divisor


class EmptySea(Checked, frozen=True):
    per_player: TokenCount


class WhaleFace(EmptySea, frozen=True):
    points: Points
    lay: Dollars
    sale: Dollars


class TokenFaces(Checked, frozen=True):
    right: WhaleFace
    bowhead: WhaleFace
    sperm: WhaleFace
    empty_sea: EmptySea


class CommonSpace(Checked, frozen=True):
    bonus: Amount


class GainSpace(CommonSpace, frozen=True):
    gain: Gain


class GeneralStore(CommonSpace, frozen=True):
    price: Prices


class TownHall(Checked, frozen=True):
    bonus: Discount


class Dockyard(CommonSpace, frozen=True):
    wood: GoodsCost


class Spaces(Checked, frozen=True):
    farm: GainSpace
    forest: GainSpace
    warehouse: GainSpace
    general_store: GeneralStore
    town_hall: TownHall
    dockyard: Dockyard
    city_pier: CommonSpace


class Building(Checked, frozen=True, kw_only=True, omit_defaults=True):
    min_players: Annotated[int, Meta(ge=2, le=5)]
    cost: Cost
    retail_cost: Cost | None = None


class GainBuilding(Building, frozen=True):
    gain: Gain


class DryDock(Building, frozen=True):
    wood: GoodsCost


class LumberMill(Building, frozen=True):
    price: WoodPrice


class Tavern(Building, frozen=True):
    payout: tuple[Dollars, Dollars]


class Tryworks(Building, frozen=True):
    limit: Annotated[int, Meta(ge=1, le=6)]


class Wharf(Building, frozen=True):
    food_divisor: Divisor


class PayingBuilding(Building, frozen=True):
    money: Amount


class Courthouse(Building, frozen=True):
    discount: Discount


class Market(Building, frozen=True):
    price: Prices


class CountingBuilding(Building, frozen=True):
    per: Divisor


class PointsBuilding(Building, frozen=True):
    points: Points


class Buildings(Checked, frozen=True):
    bank: GainBuilding
    dry_dock: DryDock
    lighthouse: Building
    lumber_mill: LumberMill
    schoolhouse: GainBuilding
    tavern: Tavern
    tryworks: Tryworks
    wharf: Wharf
    bakery: GainBuilding
    brickyard: GainBuilding
    chandlery: GainBuilding
    cooperage: PayingBuilding
    courthouse: Courthouse
    inn: Building
    market: Market
    post_office: PayingBuilding
    counting_house: CountingBuilding
    mansion: PointsBuilding
    municipal_office: CountingBuilding
    seamens_bethel: PointsBuilding


class Components(Checked, frozen=True):
    game: Basics
    purchase: Purchase
    scoring: Scoring
    tokens: TokenFaces
    spaces: Spaces
    buildings: Buildings
