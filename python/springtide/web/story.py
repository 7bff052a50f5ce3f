"""A log as one seat, or someone who sees everything, is shown it: in steps and positions."""

from collections.abc import Mapping, Sequence
from itertools import takewhile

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


def turn(state: State, viewer: int | None) -> Turn:
    """What the actor is asked, and what it may answer for all that the viewer knows."""
    game, view, actor = state.game, state.view(viewer), state.actor
    known_to = viewer if game.has_secrets else None
    moves = state.possible_moves(known_to)
    notations = list(map(str, moves))
    words = [state.supposing(move, known_to).describe(move) for move in moves]
    # The box prints no number on a card that the notation knows by one.
    is_numbered = actor == CHANCE and all(
        one[-1].isdigit() and " " in one[-3:] for one in notations
    )
    labels = _differences(words if is_numbered else notations) if actor == CHANCE else notations
    offers = [
        Offer(move, told, game.title.clicks(game, view, move), label)
        for move, told, label in zip(notations, words, labels, strict=True)
    ]
    if actor == CHANCE:
        return Turn(state.question(), offers, None, is_known=False)
    return Turn(state.question(), offers, actor, known_to in (None, actor))


def _differences(phrases: Sequence[str]) -> list[str]:
    """Without the words that they all begin with."""
    split = [phrase.split() for phrase in phrases]
    columns = zip(*(words[:-1] for words in split), strict=False)
    shared = len(list(takewhile(lambda column: len(set(column)) == 1, columns)))
    return [" ".join(words[shared:]) for words in split]


def seats(log: Log) -> list[Seat]:
    game, names = log.game, log.game.seat_names

    def seat(number: int, player: str) -> Seat:
        sign = badge(13, 13, names, number, colour=game.title.seat_colour(game, number))
        drawn = Panel("badge", names[number], 26, 26, sign).svg()
        return Seat(names[number], player, number in people(log.header), drawn)

    return [seat(number, player) for number, player in enumerate(log.header.players)]
