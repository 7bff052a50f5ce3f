"""Where Ahoy's spaces lie, and where a tile could."""

from collections.abc import Iterator

from springtide.games.ahoy.facts import CORNERS, DIRECTIONS, REGIONS, Cell
from springtide.games.ahoy.nouns import Corner
from springtide.games.ahoy.view import View

STEPS: dict[str, Cell] = dict(zip(DIRECTIONS, [(0, -1), (1, 0), (0, 1), (-1, 0)], strict=True))


def corner_cell(x: int, y: int, corner: Corner) -> Cell:
    """Of the tile whose north-west cell is given."""
    place = CORNERS.index(corner)
    return x + place % 2, y + place // 2


def cells(view: View) -> dict[str, Cell]:
    """By the names of their spaces."""
    return {
        f"{region}{number}": corner_cell(laid.x, laid.y, corner)
        for region, laid in zip(REGIONS, view.regions, strict=False)
        for number, corner in enumerate(CORNERS, 1)
    }


def beyond(cell: Cell, heading: str) -> Cell:
    return cell[0] + STEPS[heading][0], cell[1] + STEPS[heading][1]


def layings(view: View, cell: Cell) -> Iterator[tuple[Corner, Corner, Cell]]:
    """AH-6.1: the corner that covers the cell, the Island's corner, and the north-west cell."""
    covered = set(cells(view).values())
    islands = {corner_cell(laid.x, laid.y, laid.island) for laid in view.regions}
    shores = {beyond(island, heading) for island in islands for heading in STEPS}
    for place, entered in enumerate(CORNERS):
        x, y = cell[0] - place % 2, cell[1] - place // 2
        if covered.isdisjoint(corner_cell(x, y, corner) for corner in CORNERS):
            for island in CORNERS:
                if corner_cell(x, y, island) not in shores:
                    yield entered, island, (x, y)
