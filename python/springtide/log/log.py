"""A game's log in memory: replay, verify and fork."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from springtide._util.arguments import checked_seed, printable, shown, whole_number
from springtide._util.files import FilePath, as_path
from springtide.engine.game import Game
from springtide.engine.state import CHANCE, State
from springtide.engine.structs import AwaitingEvent, Event
from springtide.errors import IllegalMoveError, LogError, SpringtideError, UsageError
from springtide.log import knowledge, projections
from springtide.log.damage import fork_advice
from springtide.log.records import HIDDEN, Header, Parent, Record, Seating, line_of, position_in
from springtide.log.writing import write_log

SNAPSHOT_INTERVAL = 32


class Origin(NamedTuple):
    """The file that a log was read from."""

    path: Path
    game: int | None = None
    """Its number, if the file is an archive."""
    lines: Sequence[int] = ()
    """The line of the header and of each move, as read."""
    checks: Sequence[str] = ()
    """Likewise. They cover fields that this release may not know, so cannot be worked out."""


class Log:
    """A header and the records of the moves so far. `len()` counts the moves."""

    def __init__(
        self,
        header: Header,
        game: Game,
        records: list[Record[Event]],
        path: Path | None = None,
        origin: Origin | None = None,
    ) -> None:
        self.header = header
        self.game = game
        self.records = records
        self.path = path
        self._origin = origin
        start = header.start
        self._snapshots = {
            0: game.new_state() if start is None else position_in(game, start, header.seat)
        }
        self._latest = self._before_decision = (0, self._snapshots[0])

    def __len__(self) -> int:
        return len(self.records)

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return f"<Log of {self.game.id}: {len(self)} moves>"

    def __reduce__(self) -> tuple[object, ...]:
        return Log, (self.header, self.game, self.records, self.path, self._origin)

    @property
    def state(self) -> State:
        """The position after the last move. It is a copy, so changing it leaves the log alone.

        If the header has a `seat`, only that seat's view of it is known, and the rest is a guess.
        """
        return self.state_at(len(self))

    @property
    def is_finished(self) -> bool:
        return self.state.is_over

    def play(self, move: int | str, shown: Sequence[str] = ()) -> Record[Event]:
        """Make a move, and append its record. A file that the log came from is not changed.

        In one seat's log, a move that it did not see is `(hidden)`, and the last move needs what
        the other seats have then `shown`.
        """
        state, n = self.state, len(self) + 1
        actor = state.actor
        notation, events = self._make(state, move, shown)
        assert actor is not None
        record = Record(n, actor, notation, events)
        self.records.append(record)
        if actor != CHANCE:
            self._before_decision = self._latest
        self._latest = (n, state)
        return record

    def _make(
        self, state: State, move: int | str, shown: Sequence[str]
    ) -> tuple[str, tuple[Event, ...]]:
        if (seat := self.header.seat) is None:
            if shown:
                raise UsageError("this log holds every secret, so nothing need be shown")
            events = tuple(state.apply(move))
            return str(self.game.move(move)), events
        seen = knowledge.made(state, seat, move, shown)
        if (fault := state.fold([seen.events], seat)) is not None:
            raise IllegalMoveError(f"That cannot have happened: {fault[1]}.")
        return seen.move, seen.events

    @property
    def shown(self) -> list[str]:
        """In one seat's log of a finished game, what the other seats showed at the end."""
        seat = self.header.seat
        return (
            [] if seat is None else [one.answer for one in knowledge.secrets_in(self.state, seat)]
        )

    def viewer(self, seat: int | None) -> int | None:
        """The seat from which to show the log, if this one is asked for; None for everything."""
        known_to = self.header.seat
        if seat is None:
            return known_to
        if known_to is not None and self.game.seat(seat) != known_to:
            name = self.game.seat_names[known_to]
            raise UsageError(f"this log holds only what {name}, in seat {known_to}, knew")
        return self.game.seat(seat)

    def events(self, seat: int | None = None) -> list[Event]:
        """Every event in order, or every event as one seat saw it."""
        events = [event for record in self.records for event in record.events]
        return events if seat is None else self.game.redact(events, seat)

    def state_at(self, moves: int) -> State:
        """The state after this many moves, found by folding their events."""
        moves = move_count(moves, len(self))
        known, state = self._latest
        if moves != known:
            known, state = self._before_decision
        if moves != known:
            snapshot, rest = divmod(moves, SNAPSHOT_INTERVAL)
            # Threads may race to fill a place, but they all put the same state there.
            for missing in range(len(self._snapshots), snapshot + 1):
                self._snapshots[missing] = self._fold(missing - 1, SNAPSHOT_INTERVAL)
            state = self._fold(snapshot, rest)
            if moves == len(self):
                self._latest = (moves, state)
        return state.copy()

    def narration(self, seat: int | None = None) -> list[str]:
        """The story of the game, a line at a time; with a seat, only what that seat saw."""
        with self.blaming_forgery():
            return list(projections.story(self, self.records, () if seat is None else (seat,)))

    def score_table(self) -> list[tuple[str, list[int]]]:
        """Each round's label with the scores after it, then the final or the present scores."""
        with self.blaming_forgery():
            stages = projections.stages(self.game, self.records)
            rows, last = [(label, self.state_at(n).scores()) for n, label in stages], self.state
            return [*rows, ("Final" if last.is_over else "Now", last.scores())]

    def verify(self) -> None:
        """Play the moves by today's rules. Raises a LogError at the first record that differs."""
        for _ in self.replay():
            pass

    def fork(
        self,
        moves: int,
        path: FilePath | None = None,
        *,
        seed: int | None = None,
        players: Sequence[str] | None = None,
    ) -> Log:
        """A new, self-contained log of the first moves, which names this one as its parent.

        A seed gives it other draws to come. With players, it records that they take over there.
        """
        moves, source = move_count(moves, len(self)), self._source()
        name = printable(source.path.name) if source else None
        header = replace(
            _seated_at(self.header, moves, players),
            seed=self.header.seed if seed is None else str(checked_seed(seed)),
            parent=Parent(moves, self.check_at(moves), name),
            arena=None,
        )
        fork = Log(header, self.game, self.records[:moves])
        if path is not None:
            fork.save(path)
        return fork

    def save(self, path: FilePath) -> None:
        """Write the log to a new file. An existing file is never overwritten."""
        file = as_path(path, LogError)
        write_log(file, self.header, self.records)
        self.path, self._origin = file, None

    def _source(self) -> Origin | None:
        return self._origin or (Origin(self.path) if self.path else None)

    def check_at(self, moves: int) -> str:
        """The check of the line of this move; for 0, of the header."""
        known = self._origin.checks[: moves + 1] if self._origin else ()
        check = known[-1] if known else line_of(self.header, "")[1]
        for record in self.records[max(len(known) - 1, 0) : moves]:
            check = line_of(record, check)[1]
        return check

    @contextmanager
    def blaming_forgery(self) -> Iterator[None]:
        """Words and pictures trust the events. If they fail, name the move that broke the rules."""
        try:
            yield
        except Exception:
            self.verify()
            raise

    def replay(self) -> Iterator[State]:
        """Verify the log, giving the state before each move. It is one object, which moves on."""
        state = self._snapshots[0].copy()
        for n, record in enumerate(self.records, 1):
            if record.actor != state.actor:
                raise self._mismatch(n, f"its actor is {shown(record.actor)}, not {state.actor}")
            yield state
            try:
                notation, events = self._make(
                    state, record.move, self.shown if n == len(self) else ()
                )
            except IllegalMoveError as refusal:
                raise self._mismatch(n, self._unless_secret(str(refusal))) from None
            if notation == HIDDEN != record.move:
                raise self._mismatch(n, "it names a move that the log's seat did not see")
            if events != record.events:
                pairs = zip((*record.events, None), (*events, None), strict=False)
                logged, due = next(pair for pair in pairs if pair[0] != pair[1])
                problem = f"it has {shown(logged, 200)} where the rules give {shown(due, 200)}"
                raise self._mismatch(n, self._unless_secret(problem))

    def _unless_secret(self, cause: str) -> str:
        """A cause may quote a hidden card. A faulty log has no last state, only a last event."""
        ending = self.records[-1].events[-1:]
        is_over = any(isinstance(one, AwaitingEvent) and one.actor is None for one in ending)
        if self.game.has_secrets and not is_over:
            return "the game is not over, so details that could tell a secret are left out"
        return cause

    def _mismatch(self, n: int, problem: str) -> LogError:
        problem = f"does not follow the rules: {problem.rstrip('.')}"
        if self.header.revision != self.game.revision:
            problem += (
                f". It was played under revision {self.header.revision} of the rules,"
                f" and this is revision {self.game.revision}"
            )
        return self._refusal(n, problem)

    def _refusal(self, n: int, problem: str, *, is_readable: bool = True) -> LogError:
        source = self._source()
        if source is None:
            return LogError(f"move {n} {problem}. log.fork({n - 1}) copies the part before it")
        line = source.lines[n] if n < len(source.lines) else n + 1
        place = f"line {line}" if source.game is None else f"game {source.game}"
        message = f"{source.path}, {place}: move {n} {problem}."
        # A log file can be read in part, but a game in an archive only whole.
        if is_readable or source.game is None:
            message += f" {fork_advice(source.path, n - 1, source.game)}"
        return LogError(message)

    def _fold(self, snapshot: int, moves: int) -> State:
        state, start = self._snapshots[snapshot].copy(), snapshot * SNAPSHOT_INTERVAL
        records = self.records[start : start + moves]
        if _fold_into(state, records, self.header.seat) is not None:
            # That left the state alone, so go over it again a move at a time to find the one.
            for n, record in enumerate(records, start + 1):
                if (fault := _fold_into(state, [record], self.header.seat)) is not None:
                    problem = f"cannot happen: {self._unless_secret(fault[:200])}"
                    raise self._refusal(n, problem, is_readable=False)
        return state


def move_count(moves: object, most: int) -> int:
    try:
        return whole_number("the number of moves", moves, 0, most)
    except UsageError as refusal:
        raise LogError(str(refusal)) from None


def _seated_at(header: Header, moves: int, players: Sequence[str] | None) -> Header:
    """The header of a fork: nobody is credited with a move after the last one that it keeps."""
    spans, names = list(header.earlier_spans()), header.players
    if players is not None and tuple(players) != names:
        if len(players) != len(names) or not all(isinstance(one, str) for one in players):
            raise LogError(f"a fork needs a name for each of its {len(names)} seats")
        spans.append((spans[-1][1] + 1 if spans else 1, moves, names))
        names = tuple(players)
    clipped = [(first, min(last, moves), who) for first, last, who in spans]
    earlier = [Seating(last, who) for first, last, who in clipped if first <= last]
    return replace(header, players=names, earlier=tuple(earlier))


def _fold_into(state: State, records: Sequence[Record[Event]], seat: int | None) -> str | None:
    """Fold all of the records, or else none of them and give a fault."""
    actor = state.actor
    for record in records:
        if record.actor != actor:
            awaited = "the game is over" if actor is None else f"actor {actor} is awaited"
            return f"its actor is {shown(record.actor)}, but {awaited}"
        if not record.events or not isinstance(last := record.events[-1], AwaitingEvent):
            return "it does not end with an `awaiting` event"
        actor = last.actor
    try:
        fault = state.fold([record.events for record in records], seat)
    except SpringtideError as refusal:
        return str(refusal)
    return None if fault is None else fault[1]
