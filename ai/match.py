"""One game between players, recorded move by move."""

from collections import Counter
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from springtide.ai.players import Player, name_of
from springtide.ai.specs import is_built_in, player
from springtide.arguments import shown
from springtide.errors import IllegalMoveError, LogError, SpringtideError, UsageError
from springtide.games.game import Game
from springtide.games.move import Move
from springtide.games.state import CHANCE, State
from springtide.games.structs import Event
from springtide.log.log import Log
from springtide.log.reading import read_with_check
from springtide.log.records import Record, header_for
from springtide.log.writing import LogFile
from springtide.seeds import derive, seed_or_random
from springtide.text_files import FilePath, as_path


class Quit(BaseException):
    """Raised by a person's `choose` to leave the game unfinished."""


class TakeBack(BaseException):
    """Raised by a person's `choose` to go back to that seat's last decision."""


class Watcher:
    """Is told how a match goes. This one shows nothing."""

    def before_move(self, state: State) -> None:
        pass

    def after_move(self, record: Record[Event]) -> None:
        """Called once the record is in the log's file."""

    def taken_back(self, log: Log | None) -> None:
        """Play goes on in this fork; None if there was no decision to take back."""


def play(
    game: Game,
    players: Sequence[Player | str],
    seed: int | None = None,
    path: FilePath | None = None,
) -> Log:
    """Play one game, with a player for each seat. With a path, moves are written as made."""
    return Match.begin(game, players, seed, path).run(Watcher())


def resume(path: FilePath, players: Sequence[Player | str] | None = None) -> Log:
    """Verify an unfinished log and play on in the same file, by default with the same players."""
    return Match.reopen(path, players).run(Watcher())


class Match:
    def __init__(self, log: Log, players: Sequence[Player], file: LogFile | None) -> None:
        self.players = players
        self._go_on_from(log, file)

    @classmethod
    def begin(
        cls, game: Game, players: Sequence[Player | str], seed: int | None, path: FilePath | None
    ) -> "Match":
        if not isinstance(game, Game):
            raise UsageError(f"{shown(game)} is not a Game: make one with springtide.load")
        seated = _seated(game, players)
        header = header_for(game, tuple(map(name_of, seated)), seed_or_random(seed))
        if path is None:
            return cls(Log(header, game, []), seated, None)
        where = as_path(path, LogError)
        return cls(Log(header, game, [], where), seated, LogFile.create(where, header))

    @classmethod
    def reopen(cls, path: FilePath, players: Sequence[Player | str] | None) -> "Match":
        where = as_path(path, LogError)
        log, check = read_with_check(where)
        log.verify()
        if players is None:
            players = log.header.players
            # A log is untrusted, so it never gets to name code that is then imported.
            if foreign := [name for name in players if not is_built_in(name)]:
                raise UsageError(
                    f"{where}: name its players again, as {shown(foreign[0])} is not built in"
                )
        return cls(log, _seated(log.game, players), LogFile.reopen(where, check))

    def run(self, watcher: Watcher) -> Log:
        """Play until the game is over or a person quits."""
        try:
            while not self._state.is_over:
                try:
                    watcher.before_move(self._state)
                    move = self._next_move()
                except Quit:
                    break
                except TakeBack:
                    watcher.taken_back(self._take_back())
                else:
                    watcher.after_move(self._record(move))
        finally:
            if self._file is not None:
                self._file.close()
        return self.log

    def _go_on_from(self, log: Log, file: LogFile | None) -> None:
        self.log, self._file = log, file
        self._seed = int(log.header.seed)
        self._draws = Counter(
            state._native.chance_source() for state in log._replayed() if state.actor == CHANCE
        )
        self._state = log.state_at(len(log))

    def _next_move(self) -> Move:
        state, n = self._state, len(self.log) + 1
        seat = state.actor
        assert seat is not None
        if seat == CHANCE:
            # Each bag, deck and die counts its own draws, so other play leaves its stream alone.
            source = state._native.chance_source()
            return state.random_move(derive(self._seed, "chance", source, self._draws[source]))
        world = state.resample(seat, derive(self._seed, "world", n))
        who = f"{name_of(self.players[seat])} in seat {seat}"
        try:
            chosen = self.players[seat].choose(world, derive(self._seed, "decision", n))
        except SpringtideError:
            raise
        except Exception as failure:
            raise SpringtideError(f"{who} failed at move {n}: {failure!r}") from failure
        try:
            state.copy().step(chosen)
        except IllegalMoveError as refusal:
            raise IllegalMoveError(f"{who} chose an illegal move {n}. {refusal}") from None
        return state.game.move(chosen)

    def _record(self, move: Move) -> Record[Event]:
        actor = self._state.actor
        assert actor is not None
        if actor == CHANCE:
            self._draws[self._state._native.chance_source()] += 1
        record = Record(len(self.log) + 1, actor, str(move), tuple(self._state.apply(move)))
        if self._file is not None:
            self._file.append(record)
        self.log.records.append(record)
        return record

    def _take_back(self) -> Log | None:
        """History is never rewritten, so play goes on in a fork."""
        kept = self._last_real_decision()
        if kept is None:
            return None
        fork, file = self.log.fork(kept), None
        if self.log.path is not None and self._file is not None:
            fork.path = unused_path(self.log.path, "undo")
            file = LogFile.create(fork.path, fork.header, fork.records)
            self._file.close()
        self._go_on_from(fork, file)
        return fork

    def _last_real_decision(self) -> int | None:
        """The number of moves before the acting seat last had a choice that it was asked about."""
        for record in reversed(self.log.records):
            if record.actor == self._state.actor:
                before = self.log.state_at(record.n - 1)
                idle = before.game._title.idle_move(before)
                if len(before.legal_moves()) > 1 and (idle is None or str(idle) != record.move):
                    return record.n - 1
        return None


def unused_path(like: Path, label: str) -> Path:
    """`game-undo-1.jsonl` for `game.jsonl`, or the next such name that is free."""
    stem = like.stem.split(f"-{label}-")[0]
    paths = (like.with_name(f"{stem}-{label}-{number}{like.suffix}") for number in count(1))
    return next(path for path in paths if not path.exists())


def _seated(game: Game, players: Sequence[Player | str]) -> list[Player]:
    if isinstance(players, str) or not isinstance(players, Sequence):
        raise UsageError(f"the players are a list with one for each seat, not {shown(players)}")
    if len(players) != game.players:
        raise UsageError(
            f"this game has {game.players} seats, but {len(players)} players were given"
        )
    seated = [player(one) if isinstance(one, str) else one for one in players]
    for one in seated:
        if isinstance(one, type) or not callable(getattr(one, "choose", None)):
            raise UsageError(f"{shown(one)} is not a player: an object with choose(state, seed)")
    return seated
