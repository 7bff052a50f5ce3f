"""Ahoy's suits, terrain and figures, each drawn about the origin."""

from collections.abc import Sequence
from functools import cache

from springtide.games import svg
from springtide.games.ahoy.nouns import Direction
from springtide.games.ahoy.reading import DIRECTIONS, owner_of
from springtide.games.ahoy.words import FLAGS

COLOURS = {
    "bluefin": "blue",
    "blackfish": "teal",
    "mollusk": "yellow",
    "shellfire": "orange",
    "red": "red",
    "white": "white",
}

# The suits have no colours, since those belong to the factions.
_SUITS = {
    "bird": "M-11-4Q-4-9 0-1Q4-9 11-4Q4-3 0 7Q-4-3-11-4Z",
    "skull": "M-8-1a8 8 0 1 1 16 0q0 4-4 5v5h-8v-5q-4-1-4-5Z"
    "M-5.6-1a2.3 2.3 0 1 0 4.6 0a2.3 2.3 0 1 0-4.6 0Z"
    "M1-1a2.3 2.3 0 1 0 4.6 0a2.3 2.3 0 1 0-4.6 0Z",
    "swords": "M-7 7L7-7M7 7L-7-7M-8 2l6 6M8 2l-6 6",
    "tree": "M-2 10Q1 3-1-2Q-6-4-9 3Q-11-6-2-5Q-5-8-8-7Q-3-12 0-7Q3-12 8-7Q5-8 2-5Q11-6 9 3"
    "Q6-4 1.5-2Q4 3 2 10Z",
    "compass": "M0-11L3-3 11 0 3 3 0 11-3 3-11 0-3-3Z",
    "fish": "M-10 0Q-3-10 5-2L10-6V6L5 2Q-3 10-10 0Z",
}
_FIN = "M-14 13Q-11-9 9-15Q4-1 14 13Z"
_FIGURES = {
    # The outline, and the height of the owner's mark on it.
    "flagship": ("M-19 8H19L13 19H-13ZM-14 5Q-9-6-13-17H-1V-23L8-20 1-17H13Q19-6 13 5Z", -6),
    "patrol": (_FIN, 4),
    "veteran": ("M-16 15Q-13-12 10-19Q5-2 16 15Z", 5),
    "stronghold": ("M-14 17L-11-5-14-8V-17H-8V-12H-3V-17H3V-12H8V-17H14V-8L11-5 14 17Z", 4),
    "launcher": ("M-17 13V-1H-6L10-15 7-19Q15-25 21-17L14-11 3-1H17V13Z", 6),
    "cutter": ("M-17 9H18L11 17H-12ZM-12 6L3-20Q14-6 12 6Z", -2),
    "gunship": ("M-19 4H-11V-10H7V-7L20-12 22-6 9-1V4H19L13 17H-13Z", 5),
    "comrade": ("M-11 15Q-12-1-4-4A6.5 6.5 0 1 1 4-4Q12-1 11 15Z", 7),
}

ISLAND = svg.path(
    "M-46 4Q-50-24-26-36Q-6-50 18-40Q48-36 46-6Q52 26 24 38Q0 48-22 38Q-46 32-46 4Z",
    fill="gold",
    fill_opacity=0.6,
    stroke="shallows",
    stroke_width=7,
) + svg.path(
    "M-34-4Q-32-28-8-32Q28-38 34-10Q36 16 8 20Q-30 26-34-4Z", fill="lime", fill_opacity=0.75
)
FOG = svg.path(
    "M-30-14H12M24-14h6M-20-2H34M-34 10h8M-14 10H24", stroke="white", stroke_width=9, opacity=0.85
) + svg.path("M-20-8H16M-10 4H22", stroke="grey", stroke_width=3)
WRECKAGE = (
    svg.path("M-26 12L-19-2-12 3-6-8 2 12Z", fill="slate", stroke="edge")
    + svg.path("M8 2L16-22M8-17L22-12", stroke="wood", stroke_width=3.5)
    + svg.path("M-4 12L-1-3 6 2 9-3 14 4 28 0Q26 10 20 12Z", fill="brown", stroke="cream")
    + svg.waves([(-28, 13), (2, 13)])
)
HARBOR = svg.circle(0, 0, 22, fill="plank", stroke="wood", stroke_width=3) + svg.path(
    "M0-9V14M-7-4H7M-12 4q2 10 12 10t12-10M0-16a3.5 3.5 0 1 0 .01 0", stroke="ink", stroke_width=3
)
BURST = svg.path(
    "M0-12L3-5 10-8 6-1 12 3 5 5 5 12 0 7-6 11-5 4-12 2-6-2-9-9-3-6Z", fill="red", stroke="white"
)
CANNONBALL = svg.circle(0, 0, 6.5, fill="black", stroke="white", stroke_width=1.5) + svg.path(
    "M4-5l4-4", stroke="red", stroke_width=3
)
WHALE = svg.path(
    "M-26 2Q-26-11-10-11L-5-19-1-10Q10-6 16-3L22-12 23-4 30-1 20 3Q8 13-12 12Q-26 11-26 2Z",
    fill="black",
    stroke="white",
    stroke_width=1.8,
) + svg.path("M-23 6Q-8 3 6 8Q-10 14-23 6ZM-17-4q5-3 8 0q-4 3-8 0Z", fill="white")
DAMAGE = svg.circle(0, 0, 14, fill="black", stroke="red", stroke_width=3) + svg.path(
    "M-6-6L6 6M6-6L-6 6", stroke="white", stroke_width=3.5
)


def colour_of(names: Sequence[str], seat: int) -> str:
    return COLOURS[owner_of(names, seat)]


def seat_of(names: Sequence[str], owner: str) -> int:
    return [owner_of(names, seat) for seat in range(len(names))].index(owner)


@cache
def suit(name: str) -> str:
    """A medallion of radius 14."""
    colour, ink, outline = "brown", "cream", _SUITS[name]
    if name == "swords":
        emblem = svg.path(outline, stroke=ink, stroke_width=2.4)
    else:
        emblem = svg.path(outline, fill=ink, fill_rule="evenodd")
    return svg.circle(0, 0, 14, fill=colour, stroke="edge") + emblem


def wealth(pips: int, size: float) -> str:
    return svg.die(0, 0, pips, "purple", size)


def control(side: str, amount: int, is_ahead: bool) -> str:
    """A side's pennant, flying away from the origin: Blue's to the west, Yellow's to the east."""
    way = -1 if side == "blue" else 1
    pennant = svg.path(
        f"M0-12H{way * 42}L{way * 52} 0L{way * 42} 12H0Z",
        fill=side if is_ahead else "paper",
        stroke="edge" if is_ahead else side,
        stroke_width=1 if is_ahead else 3,
    )
    ink = svg.ink_on(side) if is_ahead else "ink"
    return pennant + svg.text(way * 31, 0, amount, 17, fill=ink, anchor="middle", bold=True, fit=26)


@cache
def current(arrow: Direction) -> str:
    chevrons = svg.path(
        "M-17-8L0-23 17-8M-17 7L0-8 17 7M-17 22L0 7 17 22", stroke="accent", stroke_width=6
    )
    return svg.at(0, 0, chevrons, turn=90 * DIRECTIONS.index(arrow))


@cache
def tailwind(face: int) -> str:
    gusts = svg.path("M-11 17q5-3 10 0t11-1", stroke="accent", stroke_width=2.2)
    return svg.die(0, 0, face, "sky", 24) + gusts


@cache
def sandbar(length: int) -> str:
    """It lies along the x axis."""
    reach = length // 2
    bank = f"M{-reach} 0Q{-reach // 2}-12 0-6T{reach} 0Q{reach // 2} 12 0 6T{-reach} 0Z"
    grains = svg.line(
        10 - reach, 0, reach - 10, 0, stroke="brown", stroke_width=2.5, stroke_dasharray=".1 8"
    )
    return svg.path(bank, fill="gold", stroke="brown", stroke_width=1.5) + grains


@cache
def figure(names: tuple[str, ...], owner: str, kind: str, count: int | None = None) -> str:
    """A figure or a Comrade with its owner's letters, and a count if one is given."""
    outline, mark_height = _FIGURES[kind]
    colour, mark = COLOURS[owner], owner[0].upper()
    if sum(name[0] == mark for name in names) > 1:
        mark = FLAGS[owner]
    size = (17 if kind == "flagship" else 13) - 2 * (len(mark) - 1)
    parts = [
        svg.path(outline, stroke="white", stroke_width=4),
        svg.path(outline, fill=colour, stroke="edge"),
        svg.text(0, mark_height, mark, size, fill=svg.ink_on(colour), anchor="middle", bold=True),
    ]
    if kind == "launcher":
        parts += (svg.circle(x, 13, 5.5, fill="brown", stroke="white") for x in (-12, 13))
    if kind == "veteran":
        parts.append(
            svg.path("M-9-19l2 5h5l-4 4 1 5-4-3-5 3 2-5-4-4h5Z", fill="gold", stroke="edge")
        )
    if count is not None:
        parts.append(svg.counter(-13 if kind == "launcher" else 13, -12, count, "cream", 10.5))
    return "".join(parts)
