"""The secrets that a game shows at its end."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from springtide.engine.game import Game


class Secret(NamedTuple):
    """Something hidden that is shown when the game ends, since it counts for the score."""

    question: str
    answers: tuple[str, ...]
    answer: str


class Showdown:
    """What other seats show at the end, which one seat's log must be told. By default, nothing."""

    def secrets(self, game: Game, view: Any, seat: int) -> list[Secret]:
        """Those that a view of everything has, and that the seat does not know."""
        return []

    def told(self, game: Game, view: Any, answers: Mapping[str, str]) -> Any:
        """A view of everything, changed to fit these answers, each under its question."""
        return view
