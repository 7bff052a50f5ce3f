"""A game's log in memory: replay, verify and fork."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from springtide.arguments import shown, whole_number
from springtide.errors import IllegalMoveError, LogError, UsageError
from springtide.games.game import Game
from springtide.games.state import State
from springtide.games.structs import Event
from springtide.log import projections
from springtide.log.records import Header, Parent, Record, line_of
from springtide.log.writing import LogFile
from springtide.text_files import FilePath, as_path

SNAPSHOT_INTERVAL = 64


class Log:
    """A header and the records of the moves so far. `len()` counts the moves."""

    def __init__(
        self,
        header: Header,
        game: Game,
        records: list[Record[Event]],
        path: Path | None = None,
        lines: Sequence[int] = (),
    ) -> None:
        self.header = header
        self.game = game
        self.records = records
        self.path = path
        self._lines = lines
        self._snapshots = [game.new_state()]

    def __len__(self) -> int:
        return len(self.records)

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return f"<Log of {self.game.id}: {len(self)} moves>"

    @property
    def is_finished(self) -> bool:
        return self.state_at(len(self)).is_over

    def events(self, seat: int | None = None) -> list[Event]:
        """Every event in order, or every event as one seat saw it."""
        events = [event for record in self.records for event in record.events]
        return events if seat is None else self.game.redact(events, seat)

    def state_at(self, moves: int) -> State:
        """The state after this many moves, found by folding their events."""
        moves = self._position(moves)
        while len(self._snapshots) <= moves // SNAPSHOT_INTERVAL:
            self._snapshots.append(self._fold(len(self._snapshots) - 1, SNAPSHOT_INTERVAL))
        return self._fold(*divmod(moves, SNAPSHOT_INTERVAL))

    def narration(self, seat: int | None = None) -> list[str]:
        """The story of the game, a line at a time; with a seat, only what that seat saw."""
        return list(projections.narrate(self.game, self.events(seat)))

    def score_table(self) -> list[tuple[str, list[int]]]:
        """Each round's label with the scores after it, then the final or the present scores."""
        rows = [(label, self.state_at(n).scores()) for n, label in projections.stages(self)]
        last = self.state_at(len(self))
        return [*rows, ("Final" if last.is_over else "Now", last.scores())]

    def verify(self) -> None:
        """Play the moves by today's rules. Raises a LogError at the first record that differs."""
        for _ in self._replayed():
            pass

    def fork(self, moves: int, path: FilePath | None = None) -> Log:
        """A new, self-contained log of the first moves, which names this one as its parent."""
        records = self.records[: self._position(moves)]
        check = line_of(self.header, "")[1]
        for record in records:
            check = line_of(record, check)[1]
        parent = Parent(len(records), check, self.path.name if self.path else None)
        fork = Log(replace(self.header, parent=parent), self.game, records)
        if path is not None:
            fork.save(path)
        return fork

    def save(self, path: FilePath) -> None:
        """Write the log to a new file. An existing file is never overwritten."""
        file = as_path(path, LogError)
        LogFile.create(file, self.header, self.records).close()
        self.path, self._lines = file, ()

    def _replayed(self) -> Iterator[State]:
        """Verify, giving the state before each move. It is one object, which moves on."""
        state = self.game.new_state()
        for record in self.records:
            if record.actor != state.actor:
                raise self._mismatch(record, f"its actor is {record.actor}, not {state.actor}")
            yield state
            try:
                events = tuple(state.apply(record.move))
            except IllegalMoveError as refusal:
                raise self._mismatch(record, str(refusal)) from None
            if events != record.events:
                pairs = zip((*record.events, None), (*events, None), strict=False)
                logged, due = next(pair for pair in pairs if pair[0] != pair[1])
                problem = f"it has {shown(logged, 200)} where the rules give {shown(due, 200)}"
                raise self._mismatch(record, problem)

    def _mismatch(self, record: Record[Event], problem: str) -> LogError:
        message = f"{self._place(record.n)} does not follow the rules: {problem.rstrip('.')}."
        if self.header.revision != self.game.revision:
            message += (
                f" It was played under revision {self.header.revision} of the rules,"
                f" and this is revision {self.game.revision}."
            )
        return LogError(message)

    def _place(self, n: int) -> str:
        line = self._lines[n - 1] if n <= len(self._lines) else n + 1
        return f"move {n}" if self.path is None else f"{self.path}, line {line}: move {n}"

    def _position(self, moves: int) -> int:
        try:
            return whole_number("the number of moves", moves, 0, len(self))
        except UsageError as refusal:
            raise LogError(str(refusal)) from None

    def _fold(self, snapshot: int, moves: int) -> State:
        state, start = self._snapshots[snapshot].copy(), snapshot * SNAPSHOT_INTERVAL
        fault = state._fold([record.events for record in self.records[start : start + moves]])
        if fault is not None:
            raise LogError(f"{self._place(start + fault[0] + 1)} cannot happen: {fault[1]}")
        return state
