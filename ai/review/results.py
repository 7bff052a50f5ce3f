"""What a review finds. Chances, losses and luck are all shares of a win, so 0.05 is 5 points."""

from typing import Literal

from msgspec import Struct

from springtide.ai.review import charts

Verdict = Literal["inaccuracy", "mistake", "blunder"]
VERDICTS: tuple[Verdict, ...] = ("inaccuracy", "mistake", "blunder")
_SYMBOLS: dict[Verdict, str] = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}


class Side(Struct, frozen=True):
    """Seats that win or lose together."""

    name: str
    seats: tuple[int, ...]


class Judgement(Struct, frozen=True):
    """A decision that gave up enough to earn a verdict."""

    n: int
    """The record's number, so the seat chose in `log.state_at(n - 1)`."""
    seat: int
    verdict: Verdict
    move: str
    better: str
    chance: float
    """The seat's winning chance after the better move, from what it knew."""
    loss: float
    """How much less that chance was after the move played."""
    line: tuple[str, ...]
    """The better move and the expert's play after it, up to the next draw or roll."""
    is_exact: bool = False
    """Whether a solver gave the chance and the loss, which are then those of best play."""

    @property
    def symbol(self) -> str:
        """The verdict as chess annotators write it."""
        return _SYMBOLS[self.verdict]


class Luck(Struct, frozen=True):
    """One draw or roll."""

    n: int
    move: str
    gains: tuple[float, ...]
    """For each side: its chance after this outcome, less the mean over all outcomes."""


class Summary(Struct, frozen=True):
    """One seat's skill and luck."""

    seat: int
    decisions: int
    """How many were judged: those with more than one legal move."""
    inaccuracies: int
    mistakes: int
    blunders: int
    loss: float
    """The sum over its judgements."""
    luck: float
    """The sum of its side's gains."""


class Review(Struct, frozen=True):
    sides: tuple[Side, ...]
    chances: tuple[tuple[float, ...], ...]
    """For each position from 0 to `len(log)`, each side's winning chance."""
    judgements: tuple[Judgement, ...]
    """In order of play. A sound decision has none."""
    luck: tuple[Luck, ...]
    """In order of play."""
    summaries: tuple[Summary, ...]
    """One for each seat that was reviewed."""
    thresholds: dict[Verdict, float]
    """The least loss for each verdict."""
    sims: int
    """The size of each search."""
    seat: int | None = None
    """The one seat to whose decisions and knowledge the review was kept."""

    def _repr_svg_(self) -> str:
        return charts.draw(self)
