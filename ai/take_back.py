"""How far a take-back goes, at a terminal and in the browser alike."""

from collections.abc import Container, Iterator

from springtide.engine.state import CHANCE
from springtide.engine.structs import Event
from springtide.log import Log, Record


def last_real_decision(log: Log, actors: Container[int | None]) -> int | None:
    """The number of moves before one of these actors last had a choice to make."""
    return next((record.n - 1 for record in real_decisions(log, actors)), None)


def real_decisions(log: Log, actors: Container[int | None]) -> Iterator[Record[Event]]:
    """The moves that these actors were asked about and had a choice of, the latest first."""
    for record in reversed(log.records):
        if record.actor in actors:
            before = log.state_at(record.n - 1)
            passing = None if record.actor == CHANCE else before.game.title.auto_pass(before)
            # Passing over a forced move would tell those watching that it was forced.
            may_be_secret = before.game.has_secrets
            was_choice = may_be_secret or len(before.legal_moves()) > 1
            if was_choice and (passing is None or str(passing) != record.move):
                yield record
