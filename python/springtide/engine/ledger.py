"""What there is to have in a game, and where its points came from."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from springtide.engine.structs import Event

if TYPE_CHECKING:
    from springtide.engine.game import Game
    from springtide.engine.state import State


class Holding(NamedTuple):
    """A kind of thing to have, by which the outcomes of two moves are told apart."""

    owner: int | None
    """None for something on the table."""
    form: Literal["counted", "measured", "money", "fact"]
    name: str
    """As each form needs it: "whale", "food", "$", or "the Bank"."""
    weight: float = 1
    """About what one is worth, in points. The weightiest differences are told."""
    verb: str = ""
    """For a fact, as it follows "does not": "own", or "stand in"."""


class Points(NamedTuple):
    source: str
    seat: int
    points: int


class Ledger:
    """What there is to have in a game, and when to take stock. By default, only the result."""

    def moment(self, view: Any) -> Hashable:
        """Stock is taken when this changes, as from one round to the next."""
        return None

    def until(self, game: Game, view: Any) -> str:
        """The end of the view's moment, as in "by the end of round 5"."""
        return "the end of the game"

    def holdings(self, state: State, seat: int) -> Iterable[tuple[Holding, int]]:
        """How many there are of each. Only what the seat could see there may be counted."""
        return ()

    def score_sheet(self, start: State, events: Sequence[Event], end: State) -> Iterable[Points]:
        """Every point of a game, each with its source. A seat's points add up to its score."""
        return ()
