"""Folds over a log's events that know no rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from springtide.engine.game import Game
from springtide.engine.structs import Event

if TYPE_CHECKING:
    from springtide.log.log import Log


def narrate(game: Game, events: Iterable[Event]) -> Iterator[str]:
    for event in events:
        if (line := game.title.narrate(game, event)) is not None:
            yield line


def stages(log: Log) -> Iterator[tuple[int, str]]:
    """Each round or like stage of the game: the move that ended it, and its label."""
    for record in log.records:
        for event in record.events:
            if (label := log.game.title.stage_ended(event)) is not None:
                yield record.n, label
