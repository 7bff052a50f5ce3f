"""Rising Tide's pieces and signs, each drawn about the origin, and its cards."""

from functools import cache

from springtide.games import svg
from springtide.games.rising_tide.board import tips
from springtide.games.rising_tide.components import Components
from springtide.games.rising_tide.names import printed
from springtide.games.rising_tide.nouns import COLOURED, Card

CARD_WIDTH, CARD_HEIGHT = 108, 50

_SIGNS = {
    "purple": "M0-7L7 0 0 7-7 0Z",
    "red": "M-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0Z",
    "yellow": "M0-6.5L7 5.5H-7Z",
    "green": "M-5-5H5V5H-5Z",
}
_LONG_WORDS = {
    "Hoogheemraadschappen": "Hoogheem- raadschappen",
    "Stormvloedseindienst": "Stormvloed- seindienst",
    "Zuiderzeevereeniging": "Zuiderzee- vereeniging",
}
_SEAT_COLOURS = ("orange", "white", "teal", "pink", "black")
"""None is a colour of the regions, or of water."""

WATER = svg.rect(-9, -9, 18, 18, rx=3, fill="blue", stroke="white", stroke_width=1.4) + svg.path(
    "M-6 1q3-5 6-1t6-1", stroke="white", stroke_width=1.8
)
PEOPLE = svg.rect(-9, -9, 18, 18, rx=3, fill="cream", stroke="edge") + svg.path(
    "M-5 6q0-6 5-6t5 6ZM0-7a3 3 0 1 0 .01 0Z", fill="black"
)
PORT = svg.circle(0, 0, 11, fill="cream", stroke="edge") + svg.path(
    "M0-4V7M-3.5-2h7M-6 2q1 5 6 5t6-5M0-8a2 2 0 1 0 .01 0", stroke="black", stroke_width=1.7
)
STATION = (
    svg.path("M-7 11L-4-4H4L7 11Z", fill="brown", stroke="white")
    + svg.path("M-8-12L8 4M8-12L-8 4", stroke="edge", stroke_width=5.5)
    + svg.path("M-8-12L8 4M8-12L-8 4", stroke="white", stroke_width=3)
)
SHIELD = svg.path("M-8-9H8V1Q8 7 0 10Q-8 7-8 1Z", fill="gold", stroke="edge") + svg.path(
    "M-4 0l3 3 5-7", stroke="black", stroke_width=2
)
HILLS = svg.path("M-15 5Q-7-12 2 5M-1-1Q7-10 15 5", stroke="faint", stroke_width=1.8)
STORM = svg.path("M3-10L-6 2H-1L-3 10 6-2H1Z", fill="yellow", stroke="edge")
TICK = svg.circle(0, 0, 10, fill="green", stroke="edge") + svg.path(
    "M-5 0l4 4 6-8", stroke="white", stroke_width=2.4
)


def seat_colour(seat: int) -> str:
    return _SEAT_COLOURS[seat]


@cache
def sign(colour: str, edge: str = "ink") -> str:
    """Each colour has a shape, which stands wherever the colour does."""
    return svg.path(_SIGNS[colour], fill=colour, stroke=edge, stroke_width=0.9)


@cache
def works(colour: str, is_built: bool) -> str:
    """A sluice gate: a structure, or in outline its site."""
    gate = "M-11 9V-9H-5V-4H5V-9H11V9H4V4A4 4 0 0 0-4 4V9Z"
    if is_built:
        return svg.path(gate, fill=colour, stroke="ink", stroke_width=1.8)
    return svg.path(gate, fill="paper", stroke="ink", stroke_dasharray="2 2.5")


@cache
def flag(colour: str) -> str:
    return svg.path("M-5 10V-10L8-5-5 1", fill=colour, stroke="ink", stroke_width=1.4)


@cache
def threat(count: int) -> str:
    """Failure cards that can come next."""
    words = svg.text(0, 2, "!" * count, 13, fill="white", anchor="middle", bold=True)
    return svg.path("M0-10L11 9H-11Z", fill="red", stroke="white") + words


@cache
def dikes(count: int, turn: int = 0) -> str:
    """A dike location, which lies at this slope."""
    if not count:
        empty = svg.rect(-12, -4, 24, 8, rx=4, fill="shallows", stroke="accent")
        return svg.at(0, 0, empty, turn=turn)
    rows = (-4.5,) if count == 1 else (-9.5, 0.5)
    banks = (svg.rect(-17, y, 34, 9, rx=2, fill="brown", stroke="cream") for y in rows)
    return svg.at(0, 0, *banks, turn=turn) + svg.counter(0, 0, count, "cream", 9) * (count > 2)


@cache
def _face(name: str, colour: str | None, count: int) -> str:
    emblem = (
        sign(colour, "black") if colour else STORM if name == "Storm" else svg.star(0, 0, "", 7)
    )
    band = colour or "slate"
    caption = colour or ("storm" if name == "Storm" else "event")
    words = svg.wrap(_LONG_WORDS.get(name, name.replace("-", "- ")), CARD_WIDTH - 8, 13, bold=True)
    return (
        svg.halo(0, 0, CARD_WIDTH, CARD_HEIGHT)
        + svg.card(0, 0, CARD_WIDTH, CARD_HEIGHT)
        + svg.path(f"M0 17V6q0-6 6-6H{CARD_WIDTH - 6}q6 0 6 6V17Z", fill=band, opacity=0.45)
        + svg.at(11, 9, emblem, scale=0.85)
        + svg.text(22, 9, caption, 11, fill="black")
        + svg.paragraph(
            CARD_WIDTH / 2,
            33,
            name if len(words) == 1 else " ".join(words),
            CARD_WIDTH - 8,
            13,
            lines=2,
            fill="black",
            anchor="middle",
            bold=True,
            centred=True,
        )
        + svg.counter(CARD_WIDTH - 11, 9, f"\N{MULTIPLICATION SIGN}{count}", "black", 10)
        * (count > 1)
    )


def card(parts: Components, id: str, name: Card, count: int = 1) -> str:
    """A spot, from its top left corner."""
    colour = parts.card(name).colour if name in COLOURED else None
    return svg.spot(id, tips.card(parts, name), _face(printed(name), colour, count))


def in_rows(cards: list[str], top: float) -> tuple[str, float]:
    """Cards three abreast, and the height at which they end."""
    across, down = CARD_WIDTH + 7, CARD_HEIGHT + 8
    placed = (svg.at(11 + n % 3 * across, top + n // 3 * down, one) for n, one in enumerate(cards))
    return "".join(placed), top + (len(cards) + 2) // 3 * down
