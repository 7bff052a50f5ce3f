"""The plans of a game in words: as they were carried out, and as a player intends them."""

from __future__ import annotations

from collections.abc import Container, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

from springtide.engine.move import Move
from springtide.engine.state import CHANCE, State
from springtide.engine.structs import AwaitingEvent, Event
from springtide.log.records import Record

if TYPE_CHECKING:
    from springtide.log.log import Log


def carried_out(log: Log, n: int, announced: Container[int]) -> str | None:
    """The plan that begins after move `n`, if the log holds all of it and it is yet to be told."""
    if _planner(log, log.records[n - 1]) is None:
        return None
    run = list(takewhile(lambda record: record.actor != CHANCE, log.records[n:]))
    if not run or any(record.n in announced for record in run):
        return None
    last = run[-1].events[-1]
    if not isinstance(last, AwaitingEvent) or last.actor not in (CHANCE, None):
        return None
    events = [event for record in run for event in record.events]
    plan = log.game.title.narrator.plan(events, log.state_at(run[-1].n))
    return plan and f"The plan: {plan}"


def intended(state: State, line: Sequence[Move], done: Sequence[Event] = ()) -> str | None:
    """What a line of moves is after, together with what is `done` of it already."""
    after, events = state.copy(), list(done)
    for move in line:
        events += after.apply(move)
    return state.game.title.narrator.plan(events, after)


class Announcer:
    """Says a player's plan at its first move, and again if it changes."""

    def __init__(self) -> None:
        self._said: tuple[Record[Event], str | None] | None = None

    def before_move(self, log: Log, line: Sequence[Move]) -> str | None:
        """The line starts with the move that is about to be made."""
        state = log.state
        run = list(takewhile(lambda one: _goes_on(log, one), reversed(log.records)))[::-1]
        if not line or len(run) == len(log):
            return None
        opening = log.records[-len(run) - 1]
        if _planner(log, opening) != state.actor:
            return None
        whole = intended(state, line, [event for record in run for event in record.events])
        before, self._said = self._said, (opening, whole)
        if before is None or before[0] is not opening or before[1] is None:
            return whole and f"The plan: {whole}"
        rest = intended(state, line) if before[1] != whole else None
        return rest and f"A change of plan: {rest}"


def _goes_on(log: Log, record: Record[Event]) -> bool:
    return record.actor != CHANCE and _planner(log, record) is None


def _planner(log: Log, record: Record[Event]) -> int | None:
    seats = map(log.game.title.narrator.planner, record.events)
    return next((seat for seat in seats if seat is not None), None)
