"""Goods, monsters, ships and islands, each drawn about its middle."""

from collections.abc import Sequence
from functools import cache, lru_cache

from springtide.games import svg
from springtide.games.svg import at, circle, group, path


def _outlined(*shapes: str) -> str:
    return group(*shapes, stroke="edge", stroke_width=0.8)


GOODS = {
    "sugar": svg.cube(0, 0, "white", size=15),
    "coffee": _outlined(path("M-7 7Q-11 0-4-6T7-7Q11 0 4 6T-7 7Z", fill="brown"))
    + path("M-6 6Q-4 0 0 0T6-6", stroke="cream", stroke_width=1.3),
    "silk": _outlined(
        path("M-5-6H5V6H-5ZM-5-1L5-3M-5 3L5 1", fill="pink"),
        path("M-8-9H8V-6H-8ZM-8 6H8V9H-8Z", fill="purple"),
    ),
    "spice": _outlined(
        path("M1-5Q6-8 8-2Q7 9-10 8Q0 4 1-5Z", fill="red"),
        path("M1-5L4-7Q4-10 8-10L6-7 8-3Z", fill="lime"),
    ),
    "gold": _outlined(
        path("M-10 6L-7-1H7L10 6Z", fill="gold"), path("M-7-1L-4-6H4L7-1Z", fill="yellow")
    ),
}
"""Each is about 18 wide, and has a shape of its own."""

SUIT_COLOURS = {"octopus": "purple", "dragon": "brown", "shark": "slate", "whale": "teal"}


def _eyes(where: str) -> str:
    return path(where, stroke="white", stroke_width=2.6)


MONSTERS = {
    "octopus": path(
        "M-7 0Q-8 8-13 7T-14 1M-3 2Q-2 12-8 13M3 2Q2 12 8 13M7 0Q8 8 13 7T14 1",
        stroke="purple",
        stroke_width=3,
    )
    + path("M-8 1C-16-19 16-19 8 1Q0 6-8 1Z", fill="purple")
    + _eyes("M-3.5-3h.1M3.5-3h.1"),
    "dragon": path("M-6-8Q0-7-4 1T-3 11Q2 12 3 6T9 3Q11 11 14 6", stroke="brown", stroke_width=4.5)
    + path(
        "M-16-6L-10-12-5-16-5-12 1-13-1-9 3-6-7-4-14-2-11-6ZM11 5L16-2 17 7ZM2 3L4-3 6 1 10-2V3Z",
        fill="brown",
    )
    + _eyes("M-8-9h.1"),
    "shark": path(
        "M-17 1Q-10-5-3-5L4-14 5-4Q9-3 11-1L17-9 15 1 17 8 11 3Q7 6 2 6L3 12-4 7Q-12 7-17 1Z",
        fill="slate",
    )
    + path("M-13 3l2 2 1-2 2 2M-4-2v4M-1-2v4", stroke="white")
    + _eyes("M-10-1h.1"),
    "whale": path(
        "M-15 5Q-15-4-6-4Q2-4 7 3Q10 4 10-1L6-7 11-5 16-8 13 0Q13 13-3 13Q-15 13-15 5Z", fill="teal"
    )
    + path("M-6-7Q-6-15-12-12M-6-7Q-6-15 0-12", stroke="teal", stroke_width=1.8)
    + path("M-14 8Q-9 10-5 8", stroke="white")
    + _eyes("M-7 3h.1"),
}
"""Each is about 32 wide, and needs a light ground."""

ANCHOR = path(
    "M0-6V11M-5-3H5M-10 6l1-4 4 2M10 6l-1-4-4 2M-9 3Q-7 10 0 11Q7 10 9 3M0-6a2.8 2.8 0 1 1 .1 0",
    stroke="ink",
    stroke_width=2,
)


@cache
def emblem(monster: str, radius: float) -> str:
    """A monster on a disc."""
    disc = circle(0, 0, radius, fill="cream", stroke=SUIT_COLOURS[monster], stroke_width=radius / 8)
    return disc + at(0, 0, MONSTERS[monster], scale=radius / 20)


@lru_cache(maxsize=32)
def ship(names: Sequence[str], seat: int) -> str:
    """A trader, 40 wide and 44 high, with its owner's badge on the sail."""
    colour = svg.seat_colour(names, seat)
    return _outlined(
        path("M0 12V-24L9-21 0-18", fill=colour),
        path("M-13-17H13Q17-4 14 8H-14Q-10-4-13-17Z", fill="white"),
        path("M-20 7H-12L-10 11H13L21 8Q17 17 12 20H-15Z", fill=colour),
    ) + svg.badge(1, -4.5, names, seat, 18)


SHORES = (
    "M12 64Q2 36 28 33Q44 36 56 28Q76 20 94 31Q116 26 134 38Q166 44 160 72Q164 98 136 100"
    "Q124 120 98 112Q80 102 62 109Q34 116 24 102Q4 92 12 64Z",
    "M9 52Q10 28 36 29Q56 38 76 31Q104 20 124 35Q156 36 158 62Q170 90 140 104"
    "Q112 108 100 116Q76 120 64 106Q44 104 30 107Q6 102 14 76Q16 66 9 52Z",
    "M14 72Q2 46 22 36Q40 22 64 31Q82 38 102 29Q128 24 138 44Q164 58 154 82"
    "Q150 108 122 108Q104 120 84 108Q66 116 46 112Q6 112 10 90Q12 80 14 72Z",
)
"""Outlines of an island within its space."""

_PALM = path("M-1 0Q3-10 0-20", stroke="brown", stroke_width=3) + _outlined(
    path(
        "M0-20Q-9-24-15-13Q-7-18 0-20Q-5-30-14-26Q-6-24 0-20"
        "Q3-32 12-28Q5-25 0-20Q11-24 15-12Q8-18 0-20Z",
        fill="green",
    )
)
_PEAK = _outlined(
    path("M-17 0L-5-23H4L17 0Z", fill="slate"),
    path("M-5-23H4L8-15 3-18 0-12-3-18-8-17Z", fill="orange"),
)
_HUT = _outlined(
    path("M-10 0V-13H10V0Z", fill="cream"),
    path("M-15-12L0-25 15-12Z", fill="wood"),
    path("M-3 0V-9H3V0Z", fill="brown"),
)
_CRAGS = _outlined(
    path("M-2 0L7-17 16 0Z", fill="slate"), path("M-16 0L-10-14-7-12-3-25 7 0Z", fill="grey")
)


def landmark(monster: str | None, number: int) -> str:
    """Scenery for an island, which stands on the origin."""
    if monster:
        return _PEAK if monster == "dragon" else _CRAGS
    return _PALM if number % 2 else _HUT
