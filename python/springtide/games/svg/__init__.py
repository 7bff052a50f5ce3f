"""What every game's board is drawn with. Each builder returns SVG markup as a string.

Colours are names from `style.PALETTE`, given as `fill=` and `stroke=`. They become classes, so
that one drawing serves light and dark. Only `text`, `paragraph`, tips and attributes take users'
text, which they escape; the children of any other builder are markup.
"""

from springtide.games.svg.board import SvgBoard
from springtide.games.svg.elements import (
    at,
    circle,
    element,
    ellipse,
    group,
    halo,
    line,
    path,
    piece,
    polygon,
    preview,
    rect,
    round_halo,
    shaped_halo,
    spot,
)
from springtide.games.svg.lettering import paragraph, text, text_width, wrap
from springtide.games.svg.panels import SIDE_WIDTH, Panel, compose, framed, seat_panel
from springtide.games.svg.pieces import (
    badge,
    card,
    counter,
    cube,
    die,
    pawn,
    seat_colour,
    seat_mark,
    star,
    waves,
    worker,
)
from springtide.games.svg.style import STYLE, ink_on

__all__ = [
    "SIDE_WIDTH",
    "STYLE",
    "Panel",
    "SvgBoard",
    "at",
    "badge",
    "card",
    "circle",
    "compose",
    "counter",
    "cube",
    "die",
    "element",
    "ellipse",
    "framed",
    "group",
    "halo",
    "ink_on",
    "line",
    "paragraph",
    "path",
    "pawn",
    "piece",
    "polygon",
    "preview",
    "rect",
    "round_halo",
    "seat_colour",
    "seat_mark",
    "seat_panel",
    "shaped_halo",
    "spot",
    "star",
    "text",
    "text_width",
    "waves",
    "worker",
    "wrap",
]
