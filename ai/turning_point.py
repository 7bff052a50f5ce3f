"""The moment at which a finished game swung most toward its result, judged at a glance."""

from collections.abc import Hashable
from itertools import groupby
from typing import NamedTuple

from springtide.ai.expert import Expert
from springtide.engine.state import CHANCE
from springtide.log import Log

_LEAST_SWING = 0.05


class TurningPoint(NamedTuple):
    first: int
    last: int
    """It lies between the positions after so many moves."""
    seat: int
    """A winner, or anyone of a team that lost."""
    before: float
    after: float


def turning_point(log: Log) -> TurningPoint | None:
    """One seat's run of decisions, with the draws after it. None if none moved the chance much."""
    game, returns, expert = log.game, log.state.returns(), Expert().without_warnings()
    if not expert.has_network(game) or (game.sides > 1 and max(returns) < 1):
        return None
    seat = returns.index(max(returns))

    def moment_at(n: int) -> Hashable:
        return game.title.ledger.moment(log.state_at(n).view())

    decisions = [record for record in log.records if record.actor != CHANCE]
    # A team's seats interrupt each other, so its runs are whole turns.
    runs = groupby(decisions, lambda one: moment_at(one.n - 1) if game.sides == 1 else one.actor)
    starts = [next(run).n - 1 for _, run in runs]
    viewer = seat if log.header.seat is None else log.header.seat
    chances = [expert.chances(log.state_at(n), viewer)[seat] for n in starts] + [returns[seat]]
    ends, way = [*starts[1:], len(log)], 1 if returns[seat] else -1
    swings = [
        TurningPoint(first, last, seat, before, after)
        for first, last, before, after in zip(starts, ends, chances, chances[1:], strict=False)
    ]
    # The setting up is mostly its draws, and the last move also shows the secrets.
    opening = game.title.ledger.moment(game.new_state().view())
    told = [
        one
        for one in swings[: -1 if game.has_secrets else None]
        if way * (one.after - one.before) >= _LEAST_SWING
        and not (game.title.has_chance and moment_at(one.first) == opening)
    ]
    return max(told, key=lambda one: way * (one.after - one.before), default=None)
