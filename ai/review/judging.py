"""Judging one decision, so that the noise of a search is not taken for a mistake.

A search spends nearly all of its effort on the move that it likes, so the gap that it reports to
another move is only grounds for suspicion. The verdict comes from trials that treat both alike.
Where a solver reaches the end of the game, none of that is needed.
"""

from collections import Counter
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from springtide._util.seeds import derive
from springtide.ai.draws import Draws
from springtide.ai.exact import TOLERANCE, Solver
from springtide.ai.players import deciding_seat
from springtide.ai.review.analyst import EFFORTS, HASTY, Analyst, Prospect, mean_of
from springtide.ai.review.results import VERDICTS, Verdict
from springtide.ai.search_results import SearchResult
from springtide.engine.move import Move
from springtide.engine.state import CHANCE, State

_LOSSES_WITH_TWO_SIDES = (0.05, 0.10, 0.15)
# A team's turn is many small decisions, and no rival is there to punish one.
_SCALE_TOGETHER = 0.5
_OPINIONS = 3
# As shares of an inaccuracy: the gap that arouses suspicion, and the loss that must be certain.
_SUSPICIOUS = 0.6
_CERTAIN = 0.5
# After this many trials, the mean loss is trusted to within this many standard errors. They are
# Student's t at 97.5%.
_LOOKS = {4: 3.18, 8: 2.36, 16: 2.13, 32: 2.04, 64: 2.0}
# Only what looks like more than an inaccuracy is worth more trials than this.
_TRIALS_FOR_A_SMALL_LOSS = 16
_MOST_REPLIES = 6


_DECIDED = 0.9
_NOISE = 0.01
"""A move that gains points is not the better one if it costs more chance than this."""
# The least that a slip costs: in points, and in what a team has to spare.
_SLIP, _SLIP_TOGETHER = 2.0, 1.5


class Finding(NamedTuple):
    verdict: Verdict
    better: Move
    chance: float
    loss: float
    lead: float | None
    lead_loss: float | None
    is_exact: bool = False


class _Trials:
    """Two moves, each played on in the same imagined worlds with the same luck."""

    def __init__(
        self, analyst: Analyst, state: State, better: Move, played: Move, seed: int
    ) -> None:
        self._analyst, self._state, self._seed = analyst, state, seed
        self._moves = better, played
        self._pairs: list[tuple[Prospect, Prospect]] = []

    def extend_to(self, trials: int) -> None:
        for number in range(len(self._pairs), trials):
            # Where seeds change little, varying the depth still shows how shaky a loss is.
            trial = derive(self._seed, "trial", number), EFFORTS[number % len(EFFORTS)]
            better, played = (
                _after(self._analyst, self._state, one, *trial) for one in self._moves
            )
            self._pairs.append((better, played))

    @property
    def losses(self) -> list[float]:
        return [better.chance - played.chance for better, played in self._pairs]

    @property
    def leads(self) -> list[tuple[float, float]]:
        """After the better move and after the played one, in the trials that tell both."""
        pairs = ((better.lead, played.lead) for better, played in self._pairs)
        return [(one, other) for one, other in pairs if one is not None and other is not None]

    def finding(self, verdict: Verdict) -> Finding:
        chance, loss = fmean(better.chance for better, _ in self._pairs), fmean(self.losses)
        if not self.leads:
            return Finding(verdict, self._moves[0], chance, loss, None, None)
        better, played = mean_of(self.leads)
        return Finding(verdict, self._moves[0], chance, loss, better, better - played)


def thresholds(sides: int) -> dict[Verdict, float]:
    """With more sides each has less to lose, so the same slip in log-odds costs fewer points."""
    even = 1 / sides
    scale = _SCALE_TOGETHER if sides == 1 else 4 * even * (1 - even)
    losses = (round(loss * scale, 4) for loss in _LOSSES_WITH_TWO_SIDES)
    return dict(zip(VERDICTS, losses, strict=True))


def judge(
    analyst: Analyst, state: State, played: Move, seed: int, solver: Solver | None = None
) -> Finding | None:
    """None for a sound move. The answer depends on nothing that the seat could not see.

    `solver` is one for this position, which may have done some of the work already.
    """
    solver, seat = solver or analyst.solver(state), deciding_seat(state)
    best, kept = solver.value(seat), solver.value(seat, played)
    opinion = analyst.search(state, derive(seed, "opinion", 0))
    if best is not None and kept is not None:
        if (verdict := _verdict(analyst, best - kept)) is None:
            return _slip(analyst, state, played, opinion, seed)
        for report in opinion.moves:
            if (solver.value(seat, report.move) or 0) >= best - TOLERANCE:
                trials = _Trials(analyst, state, report.move, played, seed)
                trials.extend_to(len(EFFORTS) if state.game.title.narrator.has_points else 1)
                found = trials.finding(verdict)
                return found._replace(chance=best, loss=best - kept, is_exact=True)
    found_by_trials = _by_trials(analyst, state, played, opinion, seed)
    return found_by_trials or _slip(analyst, state, played, opinion, seed)


def _verdict(analyst: Analyst, loss: float) -> Verdict | None:
    limits = thresholds(len(analyst.sides))
    return next((one for one in reversed(VERDICTS) if loss >= limits[one] - TOLERANCE), None)


def _by_trials(
    analyst: Analyst, state: State, played: Move, opinion: SearchResult, seed: int
) -> Finding | None:
    limits = thresholds(len(analyst.sides))
    least = limits["inaccuracy"]
    better = _challenger(analyst, state, played, opinion, least, seed)
    if better is None:
        return None
    trials = _Trials(analyst, state, better, played, seed)
    for count, errors in _LOOKS.items():
        trials.extend_to(count)
        loss, doubt = fmean(trials.losses), errors * stdev(trials.losses) / sqrt(count)
        is_cleared = loss + doubt < least
        is_measured = loss >= least and loss - doubt >= _CERTAIN * loss
        if (
            is_cleared
            or is_measured
            or (count >= _TRIALS_FOR_A_SMALL_LOSS and loss < limits["mistake"])
        ):
            break
    if (verdict := _verdict(analyst, loss)) is None or loss - doubt < _CERTAIN * least:
        return None
    return trials.finding(verdict)


def _slip(
    analyst: Analyst, state: State, played: Move, opinion: SearchResult, seed: int
) -> Finding | None:
    """Once a game is decided no move can change the chance much, so it is judged in points."""
    best = opinion.moves[0]
    made = next(report for report in opinion.moves if report.move == played)
    least = _SLIP_TOGETHER if len(analyst.sides) == 1 else _SLIP
    has_points = state.game.title.narrator.has_points
    if best.value is None or best.margin is None or made.margin is None or not has_points:
        return None
    is_decided = max(best.value, 1 - best.value) >= _DECIDED
    if not is_decided or best.margin - made.margin < _SUSPICIOUS * least:
        return None
    trials = _Trials(analyst, state, best.move, played, seed)
    for count, errors in _LOOKS.items():
        trials.extend_to(count)
        losses = [better - worse for better, worse in trials.leads]
        if len(losses) < count:
            break
        loss, doubt = fmean(losses), errors * stdev(losses) / sqrt(count)
        if loss >= least and loss - doubt >= _CERTAIN * least and fmean(trials.losses) > -_NOISE:
            return trials.finding("slip")
        if loss + doubt < least or count == _TRIALS_FOR_A_SMALL_LOSS:
            break
    return None


def _challenger(
    analyst: Analyst, state: State, played: Move, first: SearchResult, least: float, seed: int
) -> Move | None:
    """The move that independent searches prefer, if they find the one played clearly worse."""
    votes: Counter[Move] = Counter()
    gaps = []
    for number in range(_OPINIONS):
        result = analyst.search(state, derive(seed, "opinion", number)) if number else first
        gaps.append(_gap(result, played))
        if result.move == played or fmean(gaps) < _SUSPICIOUS * least:
            return None
        votes[result.move] += 1
    return votes.most_common(1)[0][0]


def _gap(result: SearchResult, played: Move) -> float:
    """A move that the search never tried is taken for a loss, and left to the trials."""
    value = next(report.value for report in result.moves if report.move == played)
    return (result.moves[0].value or 0.0) - (value or 0.0)


def _after(analyst: Analyst, state: State, move: Move, seed: int, effort: float) -> Prospect:
    """One trial: make the move in an imagined world, play on to the seat's next choice, and search.

    The seed fixes the world and the draws, so two moves meet the same luck.
    """
    seat = deciding_seat(state)
    world = state.resample(seat, derive(seed, "world"))
    world.step(move)
    draws, replies = Draws(seed), 0
    while (actor := world.actor) is not None:
        if actor == CHANCE:
            draws.make(world)
        elif len(legal := world.legal_moves()) == 1:
            world.step(legal[0])
        elif analyst.speaks_for(actor, seat):
            return analyst.prospects(world, derive(seed, "search"), effort)[seat]
        elif replies < _MOST_REPLIES:
            world.step(analyst.search(world, derive(seed, "reply", replies), HASTY).move)
            replies += 1
        else:
            break
    chances = analyst.glance(world, seat, derive(seed, "glance"))
    return Prospect(chances[analyst.side_of(seat)], analyst.final_lead(world, seat))
