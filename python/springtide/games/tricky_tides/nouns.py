"""The things that Tricky Tides' events and views are made of."""

from typing import Literal

from springtide.engine.structs import Part

Good = Literal["sugar", "coffee", "silk", "spice", "gold"]
Monster = Literal["octopus", "dragon", "shark", "whale"]
"""A monster, and the suit that wakes it."""
Colour = Literal["red", "blue", "green", "yellow"]
Heading = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
Sighting = Literal["A", "B", "C", "D"]
Space = Literal["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3", "a4", "b4", "c4"]
Card = Literal[
    "O1", "O2", "O3", "O4", "O5", "O6", "O7", "O8", "D1", "D2", "D3", "D4", "D5", "D6", "D7", "D8",
    "S1", "S2", "S3", "S4", "S5", "S6", "S7", "S8", "W1", "W2", "W3", "W4", "W5", "W6", "W7", "W8",
]  # fmt: skip
EventCard = Literal[
    "low_tide", "edge_of_the_world", "rich_harvest", "undertow", "trade_winds", "slack_water",
    "convoy", "flotsam", "privateers", "squall", "dockside_swap", "barter",
]  # fmt: skip

SUITS: dict[str, Monster] = {"O": "octopus", "D": "dragon", "S": "shark", "W": "whale"}
"""The suit for the first letter of a card."""


class Cubes(Part, frozen=True, omit_defaults=True, repr_omit_defaults=True):
    sugar: int = 0
    coffee: int = 0
    silk: int = 0
    spice: int = 0
    gold: int = 0
