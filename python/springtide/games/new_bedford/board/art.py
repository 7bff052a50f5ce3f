"""Goods, whales and ships, each drawn about its middle."""

from collections.abc import Sequence
from functools import cache, lru_cache

from msgspec import Struct
from msgspec.structs import asdict

from springtide.games import svg
from springtide.games.new_bedford.nouns import Whales
from springtide.games.svg import at, circle, path, text

_EDGE: dict[str, str | float] = {"stroke": "edge", "stroke_width": 0.8}

GOODS = {
    "food": path("M-9 3Q-10-6 0-6T9 3Q9 6 6 6H-6Q-9 6-9 3Z", fill="gold", **_EDGE)
    + path("M-5 0l2-3M-1 0l2-3M3 0l2-3", stroke="brown", stroke_width=1.3),
    "wood": path("M-7 1L4-8Q10-8 9-1L-1 8Z", fill="brown", **_EDGE)
    + circle(-4, 4, 4.6, fill="cream", **_EDGE)
    + circle(-4, 4, 1.8, stroke="wood"),
    "brick": path("M-9-7H9V7H-9Z", fill="red", **_EDGE)
    + path("M-8-2.3H8M-8 2.3H8M0-6v3.5M-4-2v4M4-2v4M0 2.5V6", stroke="cream", stroke_width=0.9),
    "money": circle(0, 0, 8, fill="green", **_EDGE)
    + text(0, 0, "$", 12, fill="white", anchor="middle", bold=True),
}
"""Each is about 18 wide."""

_FLUKES = "Q11 3 12-2L8-8 13-6 18-9 15-2"
_WHALES = {
    "right": path(f"M-17 3Q-17-6-6-6Q3-6 8 1{_FLUKES}Q14 9-4 9Q-17 9-17 3Z", fill="black")
    + path("M-16 4Q-12-3-7 3M-13-4h.1M-10-5h.1M-5 1h.1", stroke="white", stroke_width=1.3),
    "bowhead": path(f"M-17 3Q-15-8-8-8Q-4-8-2-5Q5-5 8 1{_FLUKES}Q14 10-4 10T-17 3Z", fill="navy")
    + path("M-16 5Q-12 7-8 8Q-14 10-16 5Z", fill="white")
    + path("M-16 3Q-11-4-6 4M-3 1h.1", stroke="white", stroke_width=1.1),
    "sperm": path(
        f"M-18-3Q-18-7-13-7H-4Q4-7 8 1{_FLUKES}Q13 8-3 8H-16V6H-8L-15 4Q-18 4-18 1Z", fill="brown"
    )
    + path("M-6 1h.1M1-2v4M4-1v4", stroke="cream", stroke_width=1.3),
}
TOKEN_COLOURS = {"right": "cream", "bowhead": "sky", "sperm": "pink", "empty_sea": "slate"}


@cache
def token(kind: str) -> str:
    """An ocean token, of radius 21."""
    colour = TOKEN_COLOURS[kind]
    face = (
        at(0, 0, _WHALES[kind], scale=0.98)
        if kind in _WHALES
        else svg.waves([(-12, -7), (-12, 3)], "sky")
    )
    return circle(0, 0, 21, fill=colour, stroke="edge") + face


@lru_cache(maxsize=512)
def amounts(stock: Struct, room: float, sign: str = "") -> str:
    """A row of counts, each before its good, shrunk if it is wider than the room."""
    parts = [text(0, 0, sign, 15, bold=True)] if sign else []
    width = svg.text_width(sign, 15, bold=True)
    for good, count in asdict(stock).items():
        if count:
            parts.append(text(width, 0, count, 15, bold=True))
            width += svg.text_width(str(count), 15) + 24
            parts.append(at(width - 13, 0, GOODS[good]))
    scale = min(1, room / max(width - 4, 1))
    return at(-(width - 4) * scale / 2, 0, *parts, scale=scale)


def catch(whales: Whales) -> str:
    """A ship's hold: each count on a slip of its token's colour."""
    held = [(kind, count) for kind, count in asdict(whales).items() if count]
    return "".join(
        at(
            (place - (len(held) - 1) / 2) * 22,
            0,
            svg.rect(-10, -8, 20, 16, rx=8, fill=TOKEN_COLOURS[kind], **_EDGE),
            text(0, 0, count, 13, fill="black", anchor="middle", bold=True),
        )
        for place, (kind, count) in enumerate(held)
    )


@lru_cache(maxsize=64)
def ship(names: Sequence[str], seat: int, letter: str) -> str:
    """A whaler, 60 by 44, bound west. It has its owner's badge on the sail and its letter aft."""
    colour = svg.seat_colour(names, seat)
    return "".join(
        [
            path("M-2 10V-22M16 10V-15M-20 8L-30 3", stroke="brown", stroke_width=1.6),
            path(
                "M-28 3L-13-14Q-17-4-14 5ZM-11-19H8Q5-7 9 6H-12Q-16-7-11-19Z"
                "M11-13H24Q22-4 26 5H11Q9-4 11-13Z",
                fill="white",
                **_EDGE,
            ),
            path("M-24 8H14L15 6H28L25 19H-15Q-21 16-24 8Z", fill=colour, stroke="edge"),
            path("M-19 12H24", stroke=svg.ink_on(colour), stroke_dasharray="2 4", opacity=0.8),
            svg.badge(-3, -7, names, seat, 17),
            text(17.5, -4, letter.upper(), 12, fill="black", anchor="middle", bold=True),
        ]
    )
