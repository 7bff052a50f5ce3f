"""Folds over a log's events that know no rules."""

from __future__ import annotations

from collections.abc import Collection, Container, Iterable, Iterator
from typing import TYPE_CHECKING

from springtide.engine.game import Game
from springtide.engine.structs import Event
from springtide.log.plans import carried_out
from springtide.log.records import Record

if TYPE_CHECKING:
    from springtide.log.log import Log


def story(
    log: Log,
    records: Iterable[Record[Event]],
    audience: Collection[int],
    announced: Container[int] = (),
) -> Iterator[str]:
    """These records of a log as the audience saw them. Each plan is summed up where it begins,
    unless it was `announced` before one of its moves."""
    events: list[Event] = []
    for record in records:
        events += record.events
        if (plan := carried_out(log, record.n, announced)) is not None:
            yield from narrate(log.game, known_to(log.game, events, audience))
            yield plan
            events = []
    yield from narrate(log.game, known_to(log.game, events, audience))


def narrate(game: Game, events: Iterable[Event]) -> Iterator[str]:
    for event in events:
        if (line := game.title.narrator.narrate(game, event)) is not None:
            yield line


def known_to(game: Game, events: Iterable[Event], audience: Iterable[int]) -> list[Event]:
    """The events with only what every one of these seats saw."""
    for seat in audience:
        events = game.redact(events, seat)
    return list(events)


def stages(game: Game, records: Iterable[Record[Event]]) -> Iterator[tuple[int, str]]:
    """Each round or like stage of the game: the move that ended it, and its label."""
    for record in records:
        for event in record.events:
            if (label := game.title.narrator.stage_ended(event)) is not None:
                yield record.n, label
