"""What a review finds. Chances, losses and luck are all shares of a win, so 0.05 is 5 points."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from springtide.ai.continuations import Step
from springtide.ai.review import charts

Verdict = Literal["inaccuracy", "mistake", "blunder", "slip"]
VERDICTS: tuple[Verdict, ...] = ("inaccuracy", "mistake", "blunder")
"""Those that cost winning chance. A slip costs points, in a game that is already decided."""
_SYMBOLS: dict[Verdict, str] = {"inaccuracy": "?!", "mistake": "?", "blunder": "??", "slip": ""}


def rounded(figures: Iterable[float]) -> tuple[float, ...]:
    """Adding 0.0 turns -0.0 into 0.0."""
    return tuple(round(figure, 8) + 0.0 for figure in figures)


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
    lead: float | None = None
    """The seat's expected final lead in points after the better move, or a team's reserve."""
    lead_loss: float | None = None
    """How much less that was after the move played."""
    better_line: tuple[Step, ...] = ()
    played_line: tuple[Step, ...] = ()
    """Each move with those that the seat could expect after it."""
    contrast: str = ""
    """What the better move leads to that the one played does not."""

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
    slips: tuple[Judgement, ...] = ()
    """In order of play: the decisions that cost points in a game that was already won or lost."""

    @property
    def findings(self) -> list[Judgement]:
        """The judgements and the slips together, in order of play."""
        return sorted((*self.judgements, *self.slips), key=lambda one: one.n)

    def _repr_svg_(self) -> str:
        return charts.draw(self)
