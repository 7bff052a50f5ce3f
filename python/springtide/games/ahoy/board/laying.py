"""The drawn tile, in each way that it can be laid."""

from collections.abc import Iterator

from springtide.games import svg
from springtide.games.ahoy import agenda, reading
from springtide.games.ahoy.board import grid, tiles, tips
from springtide.games.ahoy.board.tiles import CELL
from springtide.games.ahoy.reading import DIRECTIONS, Cell
from springtide.games.ahoy.view import Facts, LaidTile, View
from springtide.games.ahoy.words import CORNER_NAMES

_SCALE = 0.36
_BOX = 108
_RIM = 30
"""How much of the cells round a tile is shown, before scaling."""


def panel(view: View, facts: Facts) -> svg.Panel | None:
    if not view.drawn:
        return None
    step = view.agenda.steps[-1]
    if not isinstance(step, agenda.Lay):
        tile = svg.at(120, 38, _tile(facts, LaidTile(view.drawn, 0, 0, "se", 1)), scale=0.5)
        return svg.framed("laying", "The new tile", 168, tile, role="hand")
    cells = grid.cells(view)
    cell = reading.beyond(cells[step.space], step.heading)
    choices = []
    for laying in facts.layings:
        laid, entered, island = laying.laid, laying.entered, laying.laid.island
        under = next(one for one in reading.quarters(facts, laid) if one.cell == cell)
        picture = _shores(laid, set(cells.values())) + _tile(facts, laid)
        picture += _entry(tiles.origin(under), step.heading)
        choices.append(
            svg.spot(
                f"lay-{entered}-{island}",
                f"The Island lies to the {CORNER_NAMES[island]}, and you enter"
                f" {tips.terrain(reading.suit_of(laid), under)}",
                svg.halo(0, 0, _BOX, _BOX, 2),
                svg.rect(0, 0, _BOX, _BOX, rx=6, fill="deep"),
                svg.at(_RIM * _SCALE, _RIM * _SCALE, picture, scale=_SCALE),
            )
        )
    placed = (svg.at(11 + n % 3 * 115, 38 + n // 3 * 115, one) for n, one in enumerate(choices))
    height = 42 + (len(choices) + 2) // 3 * 115
    note = f"the arrow comes from {step.space}"
    return svg.framed("laying", "Lay the tile", height, *placed, role="hand", note=note)


def in_place(view: View, facts: Facts) -> Iterator[str]:
    """The same choices on the map, of which a page shows one at a time."""
    step = view.agenda.steps[-1]
    if not (view.drawn and isinstance(step, agenda.Lay)):
        return
    cell = reading.beyond(grid.cells(view)[step.space], step.heading)
    for laying in facts.layings:
        laid = laying.laid
        under = next(one for one in reading.quarters(facts, laid) if one.cell == cell)
        x, y = tiles.origin(under)
        east, south = reading.STEPS[step.heading]
        arrow = _entry((x - east * CELL // 10, y - south * CELL // 10), step.heading)
        rim = svg.rect(0, 0, 2 * CELL, 2 * CELL, rx=10, stroke="target", stroke_width=7)
        drawn = svg.at(laid.x * CELL, laid.y * CELL, _tile(facts, laid), rim, arrow)
        yield svg.preview(f"lay-{laying.entered}-{laid.island}", drawn, turns=True)


def _tile(facts: Facts, laid: LaidTile) -> str:
    quarters, suit = reading.quarters(facts, laid), reading.suit_of(laid)
    spaces = (svg.at(*tiles.origin(one), tiles.terrain(suit, one)) for one in quarters)
    return tiles.WATER + "".join(spaces) + tiles.sandbars(laid, quarters)


def _shores(laid: LaidTile, covered: set[Cell]) -> str:
    """The edges of the spaces that the tile would touch."""
    spans = [(-_RIM, _RIM), (0, CELL), (CELL, CELL), (2 * CELL, _RIM)]
    return "".join(
        svg.rect(x, y, wide, high, fill="shallows", stroke="accent")
        for column, (x, wide) in enumerate(spans, laid.x - 1)
        for row, (y, high) in enumerate(spans, laid.y - 1)
        if (column, row) in covered
    )


def _entry(origin: tuple[int, int], heading: str) -> str:
    arrow = svg.path("M0 36L24 62H10V86H-10V62H-24Z", fill="red", stroke="white", stroke_width=4)
    x, y = origin
    return svg.at(x + CELL / 2, y + CELL / 2, arrow, turn=90 * DIRECTIONS.index(heading))
