"""Where Ahoy's spaces lie."""

from springtide.games.ahoy.nouns import Corner
from springtide.games.ahoy.reading import CORNERS, REGIONS, Cell
from springtide.games.ahoy.view import View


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
