"""A region tile as it is printed. Each space is `CELL` square, and drawn from its top left."""

from functools import lru_cache

from springtide.games import svg
from springtide.games.ahoy.board import art
from springtide.games.ahoy.reading import Quarter
from springtide.games.ahoy.view import LaidTile

CELL = 120

_ART = {"fog": art.FOG, "wreckage": art.WRECKAGE, "harbor": art.HARBOR}

WATER = svg.rect(
    2, 2, 2 * CELL - 4, 2 * CELL - 4, rx=10, fill="sea", stroke="accent", stroke_width=2
) + svg.path(f"M{CELL} 6V{2 * CELL - 6}M6 {CELL}H{2 * CELL - 6}", stroke="foam", stroke_width=2)


def origin(quarter: Quarter) -> tuple[int, int]:
    """Within its tile."""
    return (quarter.number - 1) % 2 * CELL, (quarter.number - 1) // 2 * CELL


@lru_cache(maxsize=1024)
def terrain(suit: str, quarter: Quarter) -> str:
    """Its tokens keep to the tile's outer side, and the bottom is left for figures."""
    face, middle = quarter.face, CELL // 2
    if face is None:
        medallion = svg.at(middle, 42, art.suit(suit), scale=1.35)
        return svg.at(middle, middle, art.ISLAND, scale=1.05) + medallion
    tokens = [art.tailwind(face.tailwind)] if face.tailwind else []
    tokens += [svg.counter(0, 0, face.treasure, "gold", 13)] if face.treasure else []
    is_west = quarter.number % 2
    picture = art.current(quarter.arrow) if quarter.arrow else _ART.get(face.terrain)
    aside = (8 if is_west else -8) * bool(tokens)
    return (
        svg.at(middle + aside, 44, picture) if picture else svg.waves([(40, 40), (58, 54)])
    ) + "".join(
        svg.at(21 if is_west else CELL - 21, 22 + 36 * n, token) for n, token in enumerate(tokens)
    )


def sandbars(laid: LaidTile, quarters: list[Quarter]) -> str:
    drawn = []
    for quarter in quarters:
        for other in quarter.sandbars:
            if quarter.cell < other:
                x = (quarter.cell[0] + other[0] + 1 - 2 * laid.x) * CELL / 2
                y = (quarter.cell[1] + other[1] + 1 - 2 * laid.y) * CELL / 2
                turn = 90 * (quarter.cell[1] == other[1])
                drawn.append(svg.at(x, y, art.sandbar(CELL - 8), turn=turn))
    return svg.group(*drawn, pointer_events="none") if drawn else ""
