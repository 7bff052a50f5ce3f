"""Playing one game of a run, in which a bot that misbehaves forfeits."""

import ctypes
import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Self

from msgspec.structs import replace

from springtide._util.arguments import printable
from springtide._util.seeds import derive
from springtide.ai.arena.entrants import OWN_BOT_SECONDS, Entrant
from springtide.ai.arena.inputs import Input, declare_weights
from springtide.ai.arena.openings import Opener, Start, opening_seating
from springtide.ai.arena.outcomes import Outcome, outcome_of
from springtide.ai.arena.schedule import Fixture, Schedule
from springtide.ai.expert import Expert
from springtide.ai.levels import Level
from springtide.ai.match import Match
from springtide.ai.networks import ADAPTED
from springtide.ai.players import Player, Program, RandomPlayer
from springtide.ai.protocol.messages import START_SECONDS, EngineError
from springtide.ai.rungs import Rung
from springtide.engine.game import Game
from springtide.engine.move import Move
from springtide.engine.state import State
from springtide.engine.structs import Event
from springtide.errors import IllegalMoveError
from springtide.log.arena_records import ArenaGame, ArenaRun, Forfeit, ForfeitKind
from springtide.log.limits import MAX_MOVES
from springtide.log.log import Log
from springtide.log.records import Record, header_for

_LONGEST_CAUSE = 300


class HeardWarning(NamedTuple):
    message: str
    is_of_a_network: bool


class Played(NamedTuple):
    outcome: Outcome
    log: Log | None
    inputs: tuple[Input, ...] = ()
    """This and `warnings` are all that its process has reported so far."""
    warnings: tuple[HeardWarning, ...] = ()


class Plan(NamedTuple):
    """All that another process needs to play any game of a run."""

    game: Game
    run: ArenaRun
    schedule: Schedule
    entrants: tuple[Entrant, ...]
    keeps_logs: bool
    start: Start | None

    def new_log(self, fixture: Fixture) -> Log:
        names = tuple(self.run.players[entrant] for entrant in fixture.seats)
        seed = derive(int(self.run.seed), "arena", fixture.deal)
        start = None if self.start is None else self.start.position(seed)
        return Log(header_for(self.game, names, seed, start=start), self.game, [])

    @property
    def opening_decisions(self) -> int:
        return self.run.opening * self.game.players

    def adapted_networks(self) -> list[str]:
        """Those that the players' names tell of."""
        return sorted(set(ADAPTED.findall(" ".join(self.run.players))))

    def played(self, fixture: Fixture, log: Log, forfeit: Forfeit | None) -> Played:
        earlier = opening_seating(self.game, self.opening_decisions, log.records)
        entry = ArenaGame(self.run, fixture.number + 1, forfeit)
        log.header = replace(log.header, arena=entry, earlier=earlier)
        return Played(outcome_of(log), log if self.keeps_logs else None)

    def overrun(self, fixture: Fixture, seat: int) -> Forfeit:
        limit = self.entrants[fixture.seats[seat]].limit
        return Forfeit(seat, "time", f"it took more than {limit:g} s over a decision")


class Scoresheet(ctypes.Structure):
    """The game under way. It can lie in shared memory, to be read after its process has died."""

    NOBODY = -1

    _fields_ = (
        ("number", ctypes.c_int64),
        ("seat", ctypes.c_int64),  # whose player is deciding
        ("starting", ctypes.c_int64),  # which player is being made
        ("deadline", ctypes.c_double),  # by the monotonic clock, or 0
        ("length", ctypes.c_int64),
        ("moves", ctypes.c_int32 * MAX_MOVES),
    )

    def begin(self, number: int) -> None:
        self.stop_clock()
        self.number, self.length = number, 0

    def start_clock(
        self, seconds: float | None, *, seat: int = NOBODY, starting: int = NOBODY
    ) -> None:
        self.seat, self.starting = seat, starting
        self.deadline = 0 if seconds is None else time.monotonic() + seconds

    def stop_clock(self) -> None:
        self.deadline, self.seat, self.starting = 0, self.NOBODY, self.NOBODY

    def is_overdue(self, now: float) -> bool:
        return bool(0 < self.deadline < now)

    def log(self, plan: Plan) -> Log:
        log = plan.new_log(plan.schedule.fixture(self.number))
        for move in self.moves[: self.length]:
            log.play(move)
        return log


def play_game(plan: Plan, number: int, sheet: Scoresheet) -> Played:
    fixture = plan.schedule.fixture(number)
    sheet.begin(number)
    if number == 0:
        # A player that cannot start is found out before an archive is bound to its name.
        for entrant in range(len(plan.entrants)):
            if entrant not in fixture.seats:
                _started(plan, entrant, sheet)
    players = [_started(plan, entrant, sheet) for entrant in fixture.seats]
    referee = _Referee(plan, fixture, players, sheet)
    try:
        referee.start_players()
        referee.run(referee.after_move)
    except _ForfeitError as stop:
        return plan.played(fixture, referee.log, stop.forfeit)
    finally:
        referee.close()
    return plan.played(fixture, referee.log, None)


def _started(plan: Plan, entrant: int, sheet: Scoresheet) -> Player:
    sheet.start_clock(max(OWN_BOT_SECONDS, plan.entrants[entrant].limit or 0), starting=entrant)
    made = plan.entrants[entrant].make()
    declare_weights(made)
    # Reading a network is no part of a decision's time, and an unfit one is no forfeit.
    if isinstance(made, Expert | Level | Rung):
        made.network_for(plan.game)
    if isinstance(made, Program):
        made.seconds = plan.entrants[entrant].limit or made.seconds
    sheet.stop_clock()
    return made


class _ForfeitError(Exception):
    def __init__(self, forfeit: Forfeit) -> None:
        self.forfeit = forfeit

    @classmethod
    def of(cls, seat: int, kind: ForfeitKind, cause: str) -> Self:
        return cls(Forfeit(seat, kind, printable(" ".join(cause.split()))[:_LONGEST_CAUSE]))


class _Referee(Match):
    def __init__(
        self, plan: Plan, fixture: Fixture, players: Sequence[Player], sheet: Scoresheet
    ) -> None:
        super().__init__(plan.new_log(fixture), players)
        self._plan, self._fixture, self._sheet = plan, fixture, sheet
        self._extra_seconds = 0.0
        weights = next(iter(plan.adapted_networks()), None)
        self._opener = RandomPlayer() if plan.run.is_opening_random else Opener(weights)
        self._left_to_open = plan.opening_decisions

    def after_move(self, record: Record[Event]) -> None:
        self._sheet.moves[record.n - 1] = self.log.game.move(record.move)
        self._sheet.length = record.n

    def start_players(self) -> None:
        """A bot gets more time for this than for a decision, as a program has to be loaded."""
        self._extra_seconds = START_SECONDS
        self.brief_all()
        self._extra_seconds = 0

    def ask(self, seat: int, world: State, seed: int) -> Move | int | str:
        if self._left_to_open:
            self._left_to_open -= 1
            return self._opener.choose(world, seed)
        chosen = super().ask(seat, world, seed)
        if not self._entrant(seat).is_own:
            return chosen
        with self.guarding(seat):
            try:
                self.log.state.step(move := self.log.game.move(chosen))
            except IllegalMoveError as refusal:
                raise _ForfeitError.of(seat, "illegal_move", str(refusal)) from None
        return move

    @contextmanager
    def guarding(self, seat: int) -> Iterator[None]:
        """A built-in player fails only if it is set up wrongly, which should stop the run."""
        entrant = self._entrant(seat)
        limit = entrant.limit_with_grace
        self._sheet.start_clock(limit and limit + self._extra_seconds, seat=seat)
        try:
            with _forfeiting(seat) if entrant.is_own else super().guarding(seat):
                yield
        finally:
            is_late = self._sheet.is_overdue(time.monotonic())
            self._sheet.stop_clock()
            if is_late:
                raise _ForfeitError(self._plan.overrun(self._fixture, seat))

    def _entrant(self, seat: int) -> Entrant:
        return self._plan.entrants[self._fixture.seats[seat]]


@contextmanager
def _forfeiting(seat: int) -> Iterator[None]:
    try:
        yield
    except _ForfeitError:
        raise
    except EngineError as failure:
        raise _ForfeitError.of(seat, failure.kind, str(failure)) from None
    except BaseException as failure:  # Ctrl-C never comes to the process of such a bot
        raise _ForfeitError.of(seat, "error", _told(failure)) from None


def _told(failure: BaseException) -> str:
    """`bots.py, line 12: KeyError: 'a'`, at the last line that is not Springtide's own."""
    places = [
        f"{Path(frame.f_code.co_filename).name}, line {line}: "
        for frame, line in traceback.walk_tb(failure.__traceback__)
        if not str(frame.f_globals.get("__name__")).startswith("springtide.")
    ]
    return "".join([*places[-1:], *traceback.format_exception_only(failure)])
