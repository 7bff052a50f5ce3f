"""Pieces that several games have. Each is drawn about its middle, except a card."""

import math
from collections.abc import Iterable, Sequence

from springtide.games.svg.elements import Point, at, circle, number, path, polygon, rect
from springtide.games.svg.lettering import text
from springtide.games.svg.style import PALETTE, ink_on

_SEAT_COLOURS = ("red", "blue", "yellow", "green", "purple", "orange")
_SEAT_SHAPES = (
    "M-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0Z",
    "M-9-9H9V9H-9Z",
    "M0-12L12 0 0 12-12 0Z",
    "M-5.5-9.5H5.5L11 0 5.5 9.5H-5.5L-11 0Z",
    "M-9.5-9.5H9.5V2Q9.5 8 0 12Q-9.5 8-9.5 2Z",
    "M0-11.5L11-3 7 9.5H-7L-11-3Z",
)
_PIPS = {
    1: [(0, 0)],
    2: [(-1, 1), (1, -1)],
    3: [(-1, 1), (0, 0), (1, -1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)],
}


def seat_colour(names: Sequence[str], seat: int) -> str:
    """The colour that a seat is named after, or else one for its place at the table."""
    named = names[seat].lower()
    return named if named in PALETTE else _SEAT_COLOURS[seat % len(_SEAT_COLOURS)]


def seat_mark(names: Sequence[str], seat: int) -> str:
    """A seat's initial or, where two seats share one, its number from 1.

    A seat that is named after its colour has its shape alone, which leaves letters to the game.
    """
    if names[seat].lower() in PALETTE:
        return ""
    initials = [name[:1].upper() for name in names]
    return initials[seat] if len(set(initials)) == len(names) else str(seat + 1)


def badge(
    x: float, y: float, names: Sequence[str], seat: int, size: float = 20, colour: str | None = None
) -> str:
    """A seat's sign: its own shape, letter and colour. `names` are the game's seat names."""
    colour = colour or seat_colour(names, seat)
    shape, mark, ink = (
        _SEAT_SHAPES[seat % len(_SEAT_SHAPES)],
        seat_mark(names, seat),
        ink_on(colour),
    )
    return at(
        x,
        y,
        path(shape, fill=colour, stroke="edge"),
        text(0, 0, mark, 12, fill=ink, anchor="middle", bold=True)
        if mark
        else at(0, 0, path(shape, fill=ink), scale=0.45),
        scale=size / 20,
    )


def pawn(x: float, y: float, colour: str, mark: str = "", size: float = 28) -> str:
    """A figure `size` high and three quarters as wide, with a letter on its coat."""
    figure = "M-10.5 14Q-10.5-1-3.5-4.2A5.6 5.6 0 1 1 3.5-4.2Q10.5-1 10.5 14Z"
    return at(
        x,
        y,
        path(figure, stroke="white", stroke_width=3.5),
        path(figure, fill=colour, stroke="edge"),
        text(0, 6, mark, 12, fill=ink_on(colour), anchor="middle", bold=True) if mark else "",
        scale=size / 28,
    )


def worker(x: float, y: float, names: Sequence[str], seat: int, size: float = 28) -> str:
    """A pawn in a seat's colour, with its shape on the coat."""
    colour, shape = seat_colour(names, seat), _SEAT_SHAPES[seat % len(_SEAT_SHAPES)]
    sign = at(0, 6, path(shape, fill=ink_on(colour)), scale=0.42)
    return at(x, y, pawn(0, 0, colour), sign, scale=size / 28)


def cube(x: float, y: float, colour: str, mark: object = "", size: float = 16) -> str:
    """A wooden cube, with a letter or a count on its face."""
    label = text(-1.5, 1.5, mark, 12, fill=ink_on(colour), anchor="middle", bold=True, fit=13)
    return at(
        x,
        y,
        path("M-9-6L-6-9H9V6L6 9H-9Z", fill=colour, stroke="edge"),
        path("M-9-6L-6-9H9L6-6Z", fill="white", opacity=0.45),
        path("M6-6L9-9V6L6 9Z", fill="black", opacity=0.3),
        label if mark != "" else "",
        scale=size / 18,
    )


def die(x: float, y: float, face: int | None, colour: str = "white", size: float = 28) -> str:
    """A die that shows pips; blank for None."""
    ink = ink_on(colour)
    if face in _PIPS:
        dots = "".join(f"M{across * 7} {down * 7}h.01" for across, down in _PIPS[face])
        shown = path(dots, stroke=ink, stroke_width=5.4)
    else:
        shown = "" if face is None else text(0, 0, face, 16, fill=ink, anchor="middle", bold=True)
    return at(
        x, y, rect(-14, -14, 28, 28, rx=6, fill=colour, stroke="edge"), shown, scale=size / 28
    )


def counter(x: float, y: float, label: object, colour: str = "gold", radius: float = 11) -> str:
    """A round token with a number or a letter."""
    return circle(x, y, radius, fill=colour, stroke="edge") + text(
        x, y, label, radius * 1.2, fill=ink_on(colour), anchor="middle", bold=True, fit=radius * 1.7
    )


def card(x: float, y: float, width: float, height: float, colour: str = "cream") -> str:
    """A blank card or tile with its shadow, from its top left corner."""
    return rect(x + 1, y + 2, width, height, rx=6, fill="edge", opacity=0.22) + rect(
        x, y, width, height, rx=6, fill=colour, stroke="edge", stroke_opacity=0.6
    )


def star(x: float, y: float, label: object = "", radius: float = 13, colour: str = "gold") -> str:
    """A seal with points round its rim, for victory points."""
    reaches = [(step * math.pi / 10, radius * (0.82 if step % 2 else 1)) for step in range(20)]
    rim = [(round(far * math.sin(way), 1), round(-far * math.cos(way), 1)) for way, far in reaches]
    ink = ink_on(colour)
    return at(
        x,
        y,
        polygon(rim, fill=colour, stroke="edge", stroke_width=0.8),
        text(0, 0, label, radius, fill=ink, anchor="middle", bold=True, fit=radius * 1.45),
    )


def waves(places: Iterable[Point], colour: str = "foam") -> str:
    """A ripple, 24 wide, from each place."""
    ripples = "".join(
        f"M{number(x)} {number(y)}q3 4 6 0q3 4 6 0q3 4 6 0q3 4 6 0" for x, y in places
    )
    return path(ripples, stroke=colour, stroke_width=1.4)
