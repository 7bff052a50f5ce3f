"""The moment at which a finished game swung most toward its result, judged at a glance."""

from itertools import groupby
from typing import NamedTuple

from springtide.ai.expert import Expert
from springtide.engine.state import CHANCE
from springtide.log import Log


class TurningPoint(NamedTuple):
    first: int
    last: int
    """It lies between the positions after so many moves."""
    seat: int
    """A winner, or anyone of a team that lost."""
    before: float
    after: float


def turning_point(log: Log) -> TurningPoint | None:
    """One seat's run of decisions, with the draws after it. None without a network or a winner."""
    game, returns, expert = log.game, log.state.returns(), Expert().without_warnings()
    if not expert.has_network(game) or (game.sides > 1 and max(returns) < 1):
        return None
    seat = returns.index(max(returns))
    decisions = [record for record in log.records if record.actor != CHANCE]
    starts = [next(run).n - 1 for _, run in groupby(decisions, lambda record: record.actor)]
    if game.sides == 1:  # a team's seats interrupt each other, so its runs are whole turns
        moments = groupby(
            decisions, lambda one: game.title.ledger.moment(log.state_at(one.n - 1).view())
        )
        starts = [next(run).n - 1 for _, run in moments]
    viewer = seat if log.header.seat is None else log.header.seat
    chances = [expert.chances(log.state_at(n), viewer)[seat] for n in starts] + [returns[seat]]
    ends, way = [*starts[1:], len(log)], 1 if returns[seat] else -1
    swings = [
        TurningPoint(first, last, seat, before, after)
        for first, last, before, after in zip(starts, ends, chances, chances[1:], strict=False)
    ]
    return max(swings, key=lambda one: way * (one.after - one.before), default=None)
