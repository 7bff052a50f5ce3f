"""How a game's story is cut into turns, and each turn summed up."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from springtide.engine.game import Game


class Commentator:
    """By default each decision is its seat's turn, and is told in full."""

    def turn(self, event: Any, turn: int | None, decider: int | None) -> int | None:
        """Whose turn an event is part of; None if it is news for the whole table.

        `turn` is that of the event before, and `decider` the seat that chose this move, if one did.
        """
        return decider

    def gist(self, game: Game, event: Any, turn: int) -> str | None:
        """A few words for the summary of that turn, such as "builds the Bank"."""
        return None
