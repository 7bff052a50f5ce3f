"""Ahoy's nouns as people say them."""

from collections.abc import Iterable

from springtide.games.ahoy.nouns import (
    CARD_NAMES,
    FIGURE_KINDS,
    FIGURE_NAMES,
    FIGURE_OWNERS,
    Figure,
    Reward,
)
from springtide.games.wording import listed

FLAGS = {
    "bluefin": "BL",
    "blackfish": "BK",
    "mollusk": "MO",
    "shellfire": "SH",
    "red": "RS",
    "white": "WS",
}
"""Two letters for each owner of figures."""
CORNER_NAMES = {"nw": "north-west", "ne": "north-east", "sw": "south-west", "se": "south-east"}
REWARDS: dict[Reward, str] = {
    "none": "nothing",
    "fame1": "1 Fame",
    "fame2": "2 Fame",
    "fame3": "3 Fame",
    "gold1": "1 gold",
    "gold2": "2 gold",
    "fame4_wealth": "4 Fame, wealth",
    "buy_fame": "buy Fame",
    "recruit": "recruit",
    "move2": "move 2",
    "move2_no_battle": "safe move 2",
    "free_tailwind": "tailwind",
    "add_tile": "add a tile",
    "repair_all": "repair all",
    "repair_all_fame": "repair for Fame",
}
"""A label for each cell of the rewards grid."""


def title(noun: str) -> str:
    """`Whale Song`, `Sail 2`."""
    return CARD_NAMES.get(noun) or noun.replace("_", " ").title()


def titles(nouns: Iterable[str]) -> str:
    return listed(map(card_name, nouns))


def card_name(card: str) -> str:
    """Twin cards are printed alike."""
    return title(card.removesuffix("_a").removesuffix("_b"))


def action_of(slot: str) -> str:
    """The action or the card to which a slot belongs."""
    return slot.rstrip("_1234")


def slot_name(slot: str) -> str:
    """Its action or its card, since a board does not number an action's slots."""
    return card_name(action_of(slot))


def figure_name(figure: Figure) -> str:
    """`a Blackfish Patrol`, since the figures themselves have no numbers."""
    if FIGURE_NAMES[figure].startswith("the "):
        return FIGURE_NAMES[figure]
    return f"a {title(FIGURE_OWNERS[figure])} {title(FIGURE_KINDS[figure])}"
