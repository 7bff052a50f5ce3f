"""What both pictures of Ahoy read off a view. What takes a rule is in `Facts`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from msgspec.structs import asdict

from springtide.games.ahoy.components import Components
from springtide.games.ahoy.nouns import (
    Corner,
    Direction,
    Figure,
    Region,
    Slot,
)
from springtide.games.ahoy.view import Facts, LaidTile, Player, TurnedFace, View

Cell = tuple[int, int]

REGIONS: tuple[Region, ...] = get_args(Region)
CORNERS: tuple[Corner, ...] = get_args(Corner)
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)
SLOTS: frozenset[str] = frozenset(get_args(Slot))
STEPS: dict[str, Cell] = dict(zip(DIRECTIONS, [(0, -1), (1, 0), (0, 1), (-1, 0)], strict=True))


class Quarter(NamedTuple):
    """One space of a tile, as the tile lies."""

    number: int
    """From 1, as in a space's name."""
    cell: Cell
    face: TurnedFace | None
    """None on the Island."""
    arrow: Direction | None
    sandbars: tuple[Cell, ...]
    """The cells beyond a Sandbar."""


def suit_of(laid: LaidTile) -> str:
    return laid.tile.partition("_")[0]


def quarters(facts: Facts, laid: LaidTile) -> list[Quarter]:
    """A tile's four spaces, as it lies."""
    faces = next(
        one.faces for one in facts.turnings if (one.tile, one.island) == (laid.tile, laid.island)
    )
    found = []
    for place, face in enumerate(faces):
        cell = laid.x + place % 2, laid.y + place // 2
        sandbars = tuple(beyond(cell, heading) for heading in face.sandbars)
        shown = None if face.terrain == "island" else face
        found.append(Quarter(place + 1, cell, shown, face.arrow, sandbars))
    return found


def beyond(cell: Cell, heading: str) -> Cell:
    return cell[0] + STEPS[heading][0], cell[1] + STEPS[heading][1]


def owner_of(names: Sequence[str], seat: int) -> str:
    """A seat's faction, or for a Smuggler `red` or `white`."""
    return names[seat].split()[0].lower()


def figures_in(view: View, region: Region) -> list[Figure]:
    return [figure for figure, space in view.figures.items() if space[0] == region]


def comrades_on(view: View, region: Region) -> dict[str, int]:
    rebels = {player.faction: player.rebels for player in view.players if player.rebels}
    return {
        name: own.on_islands[region] for name, own in rebels.items() if region in own.on_islands
    }


def actions(
    parts: Components, view: View, player: Player
) -> Iterator[tuple[str, dict[str, tuple[int, ...]]]]:
    """Each action of a board or of a ship on the map, with its slots and the values they take."""
    for action, slots in asdict(getattr(parts.factions, player.faction).slots).items():
        if action in ("cutter", "gunship") and action not in view.figures:
            continue
        # An action that can have only one slot lends that slot its name, with no number.
        yield (
            action,
            {
                action if action in SLOTS else f"{action}_{number}": values
                for number, values in enumerate(slots, 1)
            },
        )
