"""A Connect Four position. There are no secrets, so every seat's view is the same."""

from springtide.engine.structs import Part
from springtide.games.connect_four.events import Awaiting


class View(Part, frozen=True):
    columns: tuple[tuple[int, ...], ...]
    """From the left, the seats that own each column's discs, from the bottom."""
    winner: int | None
    agenda: Awaiting
