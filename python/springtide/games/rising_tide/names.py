"""Rising Tide's ids as they are printed."""

from springtide.games.rising_tide.nouns import PRINTED, Border


def printed(name: str) -> str:
    """The name of a region, card, role, piece, structure or objective."""
    return PRINTED[name]


def sides(border: Border) -> list[str]:
    return border.split("-")


def between(border: Border) -> str:
    return "between " + " and ".join(map(printed, sides(border)))
