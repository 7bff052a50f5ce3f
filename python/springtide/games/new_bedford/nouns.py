"""The things that New Bedford's events and views are made of."""

from typing import Literal

from springtide.engine.structs import Part

Good = Literal["food", "wood", "brick"]
Whale = Literal["right", "bowhead", "sperm"]
Token = Literal["right", "bowhead", "sperm", "empty_sea"]
Ship = Literal["a", "b"]
Site = Literal[
    "farm", "forest", "warehouse", "general_store", "town_hall", "dockyard", "city_pier",
    "bank", "dry_dock", "lighthouse", "lumber_mill", "schoolhouse", "tavern", "tryworks", "wharf",
    "bakery", "brickyard", "chandlery", "cooperage", "courthouse", "inn", "market", "post_office",
    "counting_house", "mansion", "municipal_office", "seamens_bethel",
]  # fmt: skip


class Stock(Part, frozen=True, omit_defaults=True, repr_omit_defaults=True):
    food: int = 0
    wood: int = 0
    brick: int = 0
    money: int = 0


class Whales(Part, frozen=True, omit_defaults=True, repr_omit_defaults=True):
    right: int = 0
    bowhead: int = 0
    sperm: int = 0


class Tokens(Whales, frozen=True):
    empty_sea: int = 0


class Vessel(Part, frozen=True):
    seat: int
    ship: Ship
