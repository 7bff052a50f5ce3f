"""The little of a game that the statistics need."""

from typing import NamedTuple

from springtide.engine.state import CHANCE
from springtide.engine.title import Trait
from springtide.log.arena_records import Forfeit
from springtide.log.log import Log


class Outcome(NamedTuple):
    returns: list[float]
    """For each seat."""
    forfeit: Forfeit | None = None
    defeat: str | None = None
    scores: list[int] | None = None
    decisions: int = 0
    traits: tuple[Trait, ...] = ()


def outcome_of(log: Log) -> Outcome:
    """From the log alone, so that a game read back from an archive counts just the same."""
    game, sides = log.game, log.game.sides
    if log.header.arena is not None and (forfeit := log.header.arena.forfeit) is not None:
        is_rival = [(seat - forfeit.seat) % sides != 0 for seat in range(game.players)]
        returns = [1 / (sides - 1) if rival else 0.0 for rival in is_rival]
        return Outcome(returns, forfeit, "forfeit" if sides == 1 else None)
    end = log.state_at(len(log))
    return Outcome(
        end.returns(),
        defeat=game.title.defeat(end),
        scores=end.scores(),
        decisions=sum(record.actor != CHANCE for record in log.records),
        traits=tuple(game.title.traits(game, log.events())),
    )
