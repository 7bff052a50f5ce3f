"""Ahoy's nouns as people say them."""

from collections.abc import Iterable

from springtide.games.ahoy.nouns import Figure, Reward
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


def title(noun: str) -> str:
    """`Whale Song`, `Sail 2`."""
    return "Gunner's Mate" if noun == "gunners_mate" else noun.replace("_", " ").title()


def titles(nouns: Iterable[str]) -> str:
    return listed(map(title, nouns))


def figure_name(figure: Figure) -> str:
    """`the Bluefin Flagship`, `Patrol 3`."""
    return title(figure) if figure[-1].isdigit() else f"the {title(figure)}"


def kind_of(figure: Figure) -> str:
    """`flagship`, `patrol`, `cutter`."""
    return "flagship" if figure.endswith("flagship") else figure.partition("_")[0]


def faction_of(figure: Figure) -> str:
    """Whose it is: a faction, or for a Smuggler `red` or `white`."""
    first, _, number = figure.partition("_")
    if first == "patrol":
        return "bluefin" if int(number) <= 10 else "blackfish"
    owners = {"stronghold": "bluefin", "veteran": "blackfish", "launcher": "shellfire"}
    return owners.get(first, first if number else "mollusk")
