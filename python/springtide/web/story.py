"""A log as one seat, or someone who sees everything, is shown it: in steps and positions."""

from collections.abc import Iterable, Iterator, Mapping

from springtide.ai.seating import people
from springtide.engine.game import Game
from springtide.engine.presentation import Heading
from springtide.engine.state import CHANCE, State
from springtide.engine.structs import AwaitingEvent, Event
from springtide.games.drawing import board
from springtide.games.svg import Panel, badge
from springtide.log import Log, Record
from springtide.log.plans import carried_out
from springtide.log.projections import known_to
from springtide.web.messages import Line, Position, Seat, Step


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
        self._turn: int | None = None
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
        decider = None if records[0].actor == CHANCE else records[0].actor
        lines = (
            [Line(self._announced[start + 1], turn=decider)] if start + 1 in self._announced else []
        )
        for record in records:
            lines += self._lines(record)
            if (plan := carried_out(self._log, record.n, self._announced)) is not None:
                lines.append(Line(plan, turn=self._turn))
        return Step(end, decider, lines)

    def _lines(self, record: Record[Event]) -> Iterator[Line]:
        game, decider = self._log.game, None if record.actor == CHANCE else record.actor
        commentator = game.title.commentator
        for event in _as_seen(game, record.events[:-1], self._viewer):
            self._turn = turn = commentator.turn(event, self._turn, decider)
            told = game.title.narrator.narrate(game, event)
            if isinstance(told, Heading):
                yield Line(str(told), is_heading=True)
            elif told is not None:
                gist = None if turn is None else commentator.gist(game, event, turn)
                yield Line(told, turn=turn, gist=gist)


def _as_seen(game: Game, events: Iterable[Event], viewer: int | None) -> list[Event]:
    return known_to(game, events, () if viewer is None else (viewer,))


def position(log: Log, n: int, viewer: int | None) -> Position:
    state = log.state_at(n)
    panels = [panel.svg() for panel in board(state, viewer)]
    actor = None if state.actor == CHANCE else state.actor
    decisions = (moves for moves in reversed(range(n)) if log.records[moves].actor != CHANCE)
    since = next(decisions, n)
    events = _as_seen(log.game, (e for one in log.records[since:n] for e in one.events), viewer)
    flights = log.game.title.shown_board.flights(log.game, log.state_at(since).view(viewer), events)
    return Position(n, panels, actor, state.scores(), outcome(state), since, list(flights))


def outcome(state: State) -> str | None:
    return state.game.title.narrator.outcome(state) if state.is_over else None


def seats(log: Log) -> list[Seat]:
    game, names = log.game, log.game.seat_names

    def seat(number: int, player: str) -> Seat:
        sign = badge(13, 13, names, number, colour=game.title.seat_colour(game, number))
        drawn = Panel("badge", names[number], 26, 26, sign).svg()
        return Seat(names[number], player, number in people(log.header), drawn)

    return [seat(number, player) for number, player in enumerate(log.header.players)]
