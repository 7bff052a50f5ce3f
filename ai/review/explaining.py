"""A verdict on one decision, with the lines and the sentence that say why."""

from springtide._util.arguments import checked_seed
from springtide._util.seeds import derive
from springtide.ai.contrast import Candidate
from springtide.ai.exact import Solver
from springtide.ai.players import deciding_seat
from springtide.ai.review.analyst import Analyst
from springtide.ai.review.judging import judge
from springtide.ai.review.results import Judgement, rounded
from springtide.engine.move import Move
from springtide.engine.state import CHANCE, State

_LINE_LENGTH = 6
# A person is waiting, and with secrets each simulation costs more.
_COACH_SIMS, _COACH_SIMS_WITH_SECRETS = 4000, 1500


def judge_move(
    state: State, move: int | str, seed: int = 0, *, weights: str | None = None
) -> Judgement | None:
    """The verdict on a move that is about to be made, from what its seat knows; None if it is
    sound. Its `n` is 0."""
    seat, seed = deciding_seat(state), checked_seed(seed)
    state.describe(move)
    if len(state.legal_moves()) == 1:
        return None
    sims = _COACH_SIMS_WITH_SECRETS if state.game.has_secrets else _COACH_SIMS
    analyst = Analyst(state.game, sims, weights)
    return judgement(analyst, state.resample(seat, seed), state.game.move(move), 0, seed, seat)


def judgement(
    analyst: Analyst,
    state: State,
    played: Move,
    n: int,
    seed: int,
    viewer: int | None,
    solver: Solver | None = None,
) -> Judgement | None:
    if (found := judge(analyst, state, played, seed, solver)) is None:
        return None
    seat, has_points = deciding_seat(state), state.game.title.narrator.has_points
    lines = [line_from(analyst, state, move, seed, seat) for move in (found.better, played)]
    better, worse = (Candidate(state, line, analyst.expert, seed) for line in lines)
    is_more_known = state.game.has_secrets and viewer is None
    line = line_from(analyst, state, found.better, seed, None) if is_more_known else lines[0]
    chance, loss = rounded([found.chance, found.loss])
    lead = lead_loss = None
    if has_points and found.lead is not None and found.lead_loss is not None:
        lead, lead_loss = rounded([found.lead, found.lead_loss])
    return Judgement(
        n=n,
        seat=seat,
        verdict=found.verdict,
        move=str(played),
        better=str(found.better),
        chance=chance,
        loss=max(loss, 0.0),
        line=tuple(map(str, line)),
        is_exact=found.is_exact,
        lead=lead,
        lead_loss=lead_loss,
        better_line=better.steps,
        played_line=worse.steps,
        contrast=better.against(worse),
    )


def line_from(
    analyst: Analyst, state: State, first: Move, seed: int, viewer: int | None
) -> tuple[Move, ...]:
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
    return tuple(line)
