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
from springtide.ai.exact import TOLERANCE, Solver
from springtide.ai.players import deciding_seat
from springtide.ai.review.analyst import EFFORTS, HASTY, Analyst
from springtide.ai.review.draws import Draws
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
_TRIALS_FOR_A_SLIP = 16
_MOST_REPLIES = 6
_LINE_LENGTH = 6


class Finding(NamedTuple):
    verdict: Verdict
    better: Move
    chance: float
    loss: float
    is_exact: bool = False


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
    if best is None or kept is None:
        return _by_trials(analyst, state, played, seed)
    if (verdict := _verdict(analyst, best - kept)) is None:
        return None
    for report in analyst.search(state, seed).moves:
        if (solver.value(seat, report.move) or 0) >= best - TOLERANCE:
            return Finding(verdict, report.move, best, best - kept, is_exact=True)
    return _by_trials(analyst, state, played, seed)


def _verdict(analyst: Analyst, loss: float) -> Verdict | None:
    limits = thresholds(len(analyst.sides))
    return next((one for one in reversed(VERDICTS) if loss >= limits[one] - TOLERANCE), None)


def _by_trials(analyst: Analyst, state: State, played: Move, seed: int) -> Finding | None:
    limits = thresholds(len(analyst.sides))
    least = limits["inaccuracy"]
    better = _challenger(analyst, state, played, least, seed)
    if better is None:
        return None
    chances: list[float] = []
    losses: list[float] = []
    for trials, errors in _LOOKS.items():
        for number in range(len(losses), trials):
            # Where seeds change little, varying the depth still shows how shaky a loss is.
            trial = derive(seed, "trial", number), EFFORTS[number % len(EFFORTS)]
            chances.append(_chance_after(analyst, state, better, *trial))
            losses.append(chances[-1] - _chance_after(analyst, state, played, *trial))
        loss, doubt = fmean(losses), errors * stdev(losses) / sqrt(trials)
        is_cleared = loss + doubt < least
        is_measured = loss >= least and loss - doubt >= _CERTAIN * loss
        if is_cleared or is_measured or (trials >= _TRIALS_FOR_A_SLIP and loss < limits["mistake"]):
            break
    if (verdict := _verdict(analyst, loss)) is None or loss - doubt < _CERTAIN * least:
        return None
    return Finding(verdict, better, fmean(chances), loss)


def line_from(
    analyst: Analyst, state: State, first: Move, seed: int, viewer: int | None
) -> tuple[str, ...]:
    """A move and the play after it at the real table, each seat choosing from what it knows.

    With a viewer, the line stops before it could show what another seat holds.
    """
    state, line = state.copy(), [first]
    state.step(first)
    while len(line) < _LINE_LENGTH and state.actor not in (None, CHANCE):
        if state.game.has_secrets and viewer not in (None, state.actor):
            break
        line.append(analyst.search(state, derive(seed, "line", len(line))).move)
        state.step(line[-1])
    return tuple(map(str, line))


def _challenger(
    analyst: Analyst, state: State, played: Move, least: float, seed: int
) -> Move | None:
    """The move that independent searches prefer, if they find the one played clearly worse."""
    votes: Counter[Move] = Counter()
    gaps = []
    for number in range(_OPINIONS):
        result = analyst.search(state, derive(seed, "opinion", number))
        gaps.append(_gap(result, played))
        if result.move == played or fmean(gaps) < _SUSPICIOUS * least:
            return None
        votes[result.move] += 1
    return votes.most_common(1)[0][0]


def _gap(result: SearchResult, played: Move) -> float:
    """A move that the search never tried is taken for a loss, and left to the trials."""
    value = next(report.value for report in result.moves if report.move == played)
    return (result.moves[0].value or 0.0) - (value or 0.0)


def _chance_after(analyst: Analyst, state: State, move: Move, seed: int, effort: float) -> float:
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
            return analyst.searched_chances(world, derive(seed, "search"), effort)[seat]
        elif replies < _MOST_REPLIES:
            world.step(analyst.search(world, derive(seed, "reply", replies), HASTY).move)
            replies += 1
        else:
            break
    return analyst.glance(world, seat, derive(seed, "glance"))[analyst.side_of(seat)]
