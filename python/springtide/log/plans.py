"""The plans of a game in words: as they were carried out, and as a player intends them."""

from __future__ import annotations

from collections.abc import Container, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

from springtide.engine.move import Move
from springtide.engine.presentation import Plan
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
    plan = log.game.title.narrator.plan(log.state_at(n), events, log.state_at(run[-1].n))
    return None if plan is None else f"The plan: {plan.sentence}"


def intended(state: State, line: Sequence[Move]) -> Plan | None:
    """What a line of moves is after."""
    after = state.copy()
    events = [event for move in line for event in after.apply(move)]
    return state.game.title.narrator.plan(state, events, after)


class Announcer:
    """Says a player's plan at its first move, and again if its course changes."""

    def __init__(self) -> None:
        self._said: tuple[Record[Event], Plan | None] | None = None

    def before_move(self, log: Log, line: Sequence[Move]) -> str | None:
        """The line starts with the move that is about to be made."""
        state = log.state
        run = list(takewhile(lambda one: _goes_on(log, one), reversed(log.records)))[::-1]
        if not line or len(run) == len(log):
            return None
        opening = log.records[-len(run) - 1]
        if _planner(log, opening) != state.actor:
            return None
        made = [log.game.move(record.move) for record in run]
        whole = intended(log.state_at(opening.n), [*made, *line])
        said = self._said[1] if self._said and self._said[0] is opening else None
        self._said = (opening, whole or said)
        if whole is None:
            return None
        if said is None:
            return f"The plan: {whole.sentence}"
        rest = intended(state, line) if said.course != whole.course else None
        return None if rest is None else f"A change of plan: {rest.sentence}"


def _goes_on(log: Log, record: Record[Event]) -> bool:
    return record.actor != CHANCE and _planner(log, record) is None


def _planner(log: Log, record: Record[Event]) -> int | None:
    seats = map(log.game.title.narrator.planner, record.events)
    return next((seat for seat in seats if seat is not None), None)
