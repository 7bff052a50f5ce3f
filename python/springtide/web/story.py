"""A log as one seat, or someone who sees everything, is shown it: in steps and positions."""

from collections.abc import Mapping

from springtide.ai.seating import people
from springtide.engine.presentation import Heading
from springtide.engine.state import CHANCE, State
from springtide.engine.structs import AwaitingEvent
from springtide.games.drawing import board
from springtide.games.svg import Panel, badge
from springtide.log import Log
from springtide.log.projections import story
from springtide.web.messages import Line, Offer, Position, Seat, Step, Turn


class Story:
    """It keeps up with a log that grows by whole steps.

    A plan is told as it was `announced` before some move, or else once it has been carried out.
    """

    def __init__(
        self, log: Log, viewer: int | None, announced: Mapping[int, str] | None = None
    ) -> None:
        self._announced = {} if announced is None else announced
        self._log = log
        self._viewer = viewer
        self._steps = [] if len(log) and log.records[0].actor == CHANCE else [Step(0, None, [])]

    def steps(self) -> list[Step]:
        log, start = self._log, self._steps[-1].n if self._steps else 0
        for record in log.records[start:]:
            awaiting = record.events[-1]
            assert isinstance(awaiting, AwaitingEvent)
            if awaiting.actor != CHANCE or record.n == len(log):
                self._steps.append(self._step(start, record.n))
                start = record.n
        return self._steps

    def _step(self, start: int, end: int) -> Step:
        records = self._log.records[start:end]
        audience = () if self._viewer is None else (self._viewer,)
        told = [self._announced[start + 1]] if start + 1 in self._announced else []
        told += story(self._log, records, audience, self._announced)
        lines = [Line(str(line), isinstance(line, Heading)) for line in told]
        return Step(end, None if records[0].actor == CHANCE else records[0].actor, lines)


def position(log: Log, n: int, viewer: int | None) -> Position:
    state = log.state_at(n)
    panels = [panel.svg() for panel in board(state, viewer)]
    actor = None if state.actor == CHANCE else state.actor
    return Position(n, panels, actor, state.scores(), outcome(state))


def outcome(state: State) -> str | None:
    return state.game.title.narrator.outcome(state) if state.is_over else None


def turn(state: State, seat: int) -> Turn:
    """What the seat that is to act is asked."""
    game, view = state.game, state.view(seat)
    offers = [
        Offer(str(move), state.describe(move), game.title.clicks(game, view, str(move)))
        for move in state.legal_moves()
    ]
    return Turn(state.question(), offers)


def seats(log: Log) -> list[Seat]:
    game, names = log.game, log.game.seat_names

    def seat(number: int, player: str) -> Seat:
        sign = badge(13, 13, names, number, colour=game.title.seat_colour(game, number))
        drawn = Panel("badge", names[number], 26, 26, sign).svg()
        return Seat(names[number], player, number in people(log.header), drawn)

    return [seat(number, player) for number, player in enumerate(log.header.players)]
