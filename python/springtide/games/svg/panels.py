"""A board is a list of panels, which a page arranges to suit its screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from springtide.games.svg.elements import at, element, escape, halo, number, path, rect, spot
from springtide.games.svg.lettering import text, text_width
from springtide.games.svg.pieces import badge, seat_colour, star
from springtide.games.svg.style import STYLE

Role = Literal["main", "hand", "side"]

SIDE_WIDTH = 360
_GAP = 10


@dataclass(frozen=True, slots=True)
class Panel:
    """One drawing, which has its own ground and heading."""

    id: str
    title: str
    """What a screen reader calls it."""
    width: float
    height: float
    body: str
    role: Role = "side"
    """The map or town is "main"; what the viewer holds or chooses from is "hand"."""

    def svg(self) -> str:
        """A complete `<svg>`, for a page that has `STYLE`."""
        return _root(
            self.width,
            self.height,
            self.body,
            aria_label=self.title,
            data_panel=self.id,
            data_role=self.role,
        )


def _root(width: float, height: float, body: str, **attributes: str) -> str:
    return element(
        "svg",
        body,
        xmlns="http://www.w3.org/2000/svg",
        classes="st-board",
        width=width,
        height=height,
        viewBox=f"0 0 {number(width)} {number(height)}",
        role="group",
        **attributes,
    )


def _sheet(width: float, height: float) -> str:
    return rect(0.5, 0.5, width - 1, height - 1, rx=10, fill="paper", stroke="rule")


def framed(
    id: str,
    title: str,
    height: float,
    *body: str,
    role: Role = "side",
    width: float = SIDE_WIDTH,
    note: str = "",
) -> Panel:
    """A sheet of paper. Its heading, with a note on the right, takes the top 36 units."""
    room = width - 24
    heading = text(12, 19, title, 16, bold=True, serif=True, fit=room * (0.5 if note else 1))
    if note:
        heading += text(width - 12, 19, note, 12, fill="faint", anchor="end", fit=room * 0.48)
    return Panel(id, title, width, height, _sheet(width, height) + heading + "".join(body), role)


def seat_panel(
    names: Sequence[str],
    seat: int,
    height: float,
    *body: str,
    score: int | None = None,
    note: str = "",
    acting: bool = False,
    viewer: int | None = None,
    colour: str | None = None,
) -> Panel:
    """A player's board. Its heading takes the top 40 units, and has the spot `score-SEAT`."""
    colour = colour or seat_colour(names, seat)
    title = names[seat] + (" (you)" if seat == viewer else "")
    notes = " · ".join(filter(None, ["to move" if acting else "", note]))
    title_end = 47 + min(140, text_width(title, 16, bold=True))
    right = SIDE_WIDTH - (12 if score is None else 44)
    parts = [
        _sheet(SIDE_WIDTH, height),
        path(
            f"M.5 36V10.5q0-10 10-10H{SIDE_WIDTH - 10.5}q10 0 10 10V36Z", fill=colour, opacity=0.2
        ),
        badge(21, 19, names, seat, colour=colour),
        text(39, 19, title, 16, bold=True, serif=True, fit=140),
        text(right, 19, notes, 12, anchor="end", bold=acting, fit=right - title_end)
        if notes
        else "",
    ]
    if acting:
        parts.append(
            rect(1.5, 1.5, SIDE_WIDTH - 3, height - 3, rx=9, stroke=colour, stroke_width=3)
        )
    if score is not None:
        seal = halo(-13, -13, 26, 26, 2) + star(0, 0, score, 14)
        parts.append(at(SIDE_WIDTH - 23, 19, spot(f"score-{seat}", f"Points: {score}.", seal)))
    return Panel(f"seat-{seat}", title, SIDE_WIDTH, height, "".join([*parts, *body]))


def compose(panels: Sequence[Panel]) -> str:
    """One standalone SVG: the wide panels, and under them the rest in two columns."""
    wide = [panel for panel in panels if panel.role == "main" or panel.width > SIDE_WIDTH]
    narrow = [panel for panel in panels if panel not in wide]
    both_columns = 2 * SIDE_WIDTH + _GAP
    width = max([both_columns if narrow else 0, *(panel.width for panel in wide)])
    placed, top = [], float(_GAP)
    for panel in wide:
        placed.append(at(_GAP, top, panel.body, scale=width / panel.width))
        top += panel.height * width / panel.width + _GAP
    scale = width / both_columns
    tops = [top, top]
    for panel in sorted(narrow, key=lambda panel: panel.role != "hand"):
        column = tops.index(min(tops))
        left = _GAP + column * (SIDE_WIDTH + _GAP) * scale
        placed.append(at(left, tops[column], panel.body, scale=scale))
        tops[column] += (panel.height + _GAP) * scale
    width, height = width + 2 * _GAP, max(tops)
    table = rect(0, 0, width, height, rx=14, fill="table")
    return _root(width, height, element("style", STYLE) + table + "".join(placed))


def typed_panel(title: str, lines: Sequence[tuple[str, int]]) -> Panel:
    """A terminal's picture, given as each line and its width in cells."""
    cell, leading, margin = 8, 17, 10
    width = max((cells for _, cells in lines), default=0) * cell + 2 * margin
    height = len(lines) * leading + 2 * margin
    rows = "".join(
        element(
            "text",
            escape(words),
            x=margin,
            y=margin + (row + 1) * leading - 4,
            textLength=cells * cell,
            font_size=13,
            fill="ink",
            classes="mono",
        )
        for row, (words, cells) in enumerate(lines)
        if words
    )
    return Panel("table", title, width, height, _sheet(width, height) + rows, "main")
