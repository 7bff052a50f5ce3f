"""The little of a game that the statistics need."""

from hashlib import sha256
from typing import NamedTuple

import msgspec

from springtide.engine.presentation import Trait, Use
from springtide.engine.state import CHANCE
from springtide.log.arena_records import Forfeit
from springtide.log.log import Log


class Outcome(NamedTuple):
    key: int
    """Equal for two games just if the same players made the same moves from the same seats."""
    returns: list[float]
    """For each seat."""
    forfeit: Forfeit | None = None
    defeat: str | None = None
    scores: list[int] | None = None
    decisions: int = 0
    traits: tuple[Trait, ...] = ()
    warnings: tuple[str, ...] = ()
    """Those that the players first gave in this game."""
    draws: int = 0
    uses: tuple[Use, ...] = ()


def outcome_of(log: Log) -> Outcome:
    """From the log alone, so that a game read back from an archive counts just the same."""
    game, sides = log.game, log.game.sides
    moves = [record.move for record in log.records]
    played = msgspec.json.encode((log.header.players, log.header.start, moves))
    key, entry = int.from_bytes(sha256(played).digest()[:8]), log.header.arena
    warnings = () if entry is None else entry.warnings
    if entry is not None and (forfeit := entry.forfeit) is not None:
        is_rival = [(seat - forfeit.seat) % sides != 0 for seat in range(game.players)]
        returns = [1 / (sides - 1) if rival else 0.0 for rival in is_rival]
        return Outcome(key, returns, forfeit, "forfeit" if sides == 1 else None, warnings=warnings)
    end, events = log.state, log.events()
    return Outcome(
        key,
        end.returns(),
        defeat=game.title.statistics.defeat(end),
        scores=end.scores(),
        decisions=sum(record.actor != CHANCE for record in log.records),
        traits=tuple(game.title.statistics.traits(end, events)),
        uses=tuple(game.title.statistics.uses(end, events)),
        warnings=warnings,
        draws=sum(record.actor == CHANCE for record in log.records),
    )
