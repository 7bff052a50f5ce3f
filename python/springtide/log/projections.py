"""Folds over a log's events that know no rules."""

from collections.abc import Iterable, Iterator

from springtide.engine.game import Game
from springtide.engine.structs import Event
from springtide.log.records import Record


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
