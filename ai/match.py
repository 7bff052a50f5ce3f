"""One game between players, recorded move by move."""

import os
from collections import Counter
from collections.abc import Container, Sequence

from springtide._util.arguments import shown
from springtide._util.files import FilePath, as_path
from springtide._util.seeds import derive, seed_or_random
from springtide.ai.players import Player, name_of
from springtide.ai.specs import is_built_in, player
from springtide.engine.game import Game
from springtide.engine.move import Move
from springtide.engine.state import CHANCE, State
from springtide.engine.structs import Event
from springtide.errors import IllegalMoveError, LogError, SpringtideError, UsageError
from springtide.log.damage import command
from springtide.log.files import GrowingFile, unused_path
from springtide.log.log import Log
from springtide.log.reading import read_with_layout
from springtide.log.records import Record, header_for
from springtide.log.writing import LogFile

# With the most that a log may ask for. A long search is merely slow, and Ctrl-C ends it.
_SETTINGS_FROM_A_LOG = {
    "sims": None,
    "time": None,
    "loop": None,
    "exploration": None,
    "threads": max(16, os.cpu_count() or 1),
    "memory": 2048,
}


class Quit(BaseException):
    """Raised by a person's `choose` to leave the game unfinished."""


class TakeBack(BaseException):
    """Raised by a person's `choose` to go back to that seat's last decision."""


class Watcher:
    """Is told how a match goes. This one shows nothing."""

    shows_moves = False
    """If so, each move is made safe from a power cut before it is shown."""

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
    """It holds its log's file, locked, until `run` ends or it is closed."""

    def __init__(self, log: Log, players: Sequence[Player]) -> None:
        self.players = players
        self._file: LogFile | None = None
        self._specs: list[str] = []
        self._go_on_from(log)

    @classmethod
    def begin(
        cls,
        game: Game,
        players: Sequence[Player | str],
        seed: int | None,
        path: FilePath | None,
        *,
        manual: bool = False,
    ) -> "Match":
        """With `manual`, a person types in each draw."""
        if not isinstance(game, Game):
            raise UsageError(f"{shown(game)} is not a Game: make one with springtide.load")
        if manual and game.has_secrets:
            raise UsageError(
                f"this game of {game.title.name} has secrets, which typing in the draws would"
                " give away; leave out --chance manual"
            )
        seated = _seated(game, players)
        names = tuple(map(_recorded_name, seated))
        header = header_for(game, names, seed_or_random(seed), "manual" if manual else "seeded")
        where = None if path is None else as_path(path, LogError)
        match = cls(Log(header, game, [], where), seated)
        match._remember(players)
        if where is not None:
            match._file = LogFile.create(where, header)
        return match

    @classmethod
    def reopen(cls, path: FilePath, players: Sequence[Player | str] | None) -> "Match":
        """The file is changed only once nothing is left to refuse."""
        where = as_path(path, LogError)
        file = GrowingFile(where)
        try:
            log, layout = read_with_layout(where)
            match = cls(log, [])
            if players is not None or not log.is_finished:
                named = _named_by(log) if players is None else players
                match.players = _seated(log.game, named)
                match._remember(named)
            match._file = LogFile(file, log._check_at(len(log)), layout)
        except BaseException:
            file.close()
            raise
        return match

    def players_to_name_again(self) -> list[str]:
        """What `resume` must be told so as to seat these players; nothing if the log will do."""
        recorded = self.log.header.players
        is_same = recorded == tuple(map(_recorded_name, self.players))
        return [] if is_same and not any(map(_distrust, recorded)) else self._specs

    def run(self, watcher: Watcher) -> Log:
        """Play until the game is over or a person quits."""
        try:
            while not self._state.is_over:
                try:
                    watcher.before_move(self._state)
                    move = self.next_move()
                except Quit:
                    break
                except TakeBack:
                    watcher.taken_back(self._take_back())
                else:
                    record = self.record(move)
                    if watcher.shows_moves:
                        self.sync()
                    watcher.after_move(record)
        finally:
            self.close()
        return self.log

    def sync(self) -> None:
        """Wait until the moves so far would survive a power cut."""
        if self._file is not None:
            self._file.sync()

    def close(self) -> None:
        if self._file is not None:
            self._file.close()

    def _remember(self, players: Sequence[Player | str]) -> None:
        self._specs = [one if isinstance(one, str) else _recorded_name(one) for one in players]

    def _go_on_from(self, log: Log) -> None:
        """This verifies the log."""
        self.log = log
        self._seed = int(log.header.seed)
        self._draws = Counter(
            state.chance_source() for state in log._replayed() if state.actor == CHANCE
        )
        self._state = log.state_at(len(log))

    def next_move(self) -> Move:
        """The draw that is due, or the choice of the player whose turn it is."""
        state, n = self._state, len(self.log) + 1
        seat = state.actor
        assert seat is not None
        if seat == CHANCE and self.log.header.chance == "manual":
            from springtide.terminal.human import Human  # it needs Rich, which is slow to import

            return Human().draw(state)
        if seat == CHANCE:
            # Each bag, deck and die counts its own draws, so other play leaves its stream alone.
            source = state.chance_source()
            return state.random_move(derive(self._seed, "chance", source, self._draws[source]))
        world = state.resample(seat, derive(self._seed, "world", n))
        chosen = self.ask(seat, world, derive(self._seed, "decision", n))
        try:
            state.copy().step(chosen)
        except IllegalMoveError as refusal:
            message = f"{self._who(seat)} chose an illegal move {n}.{self._detail(refusal)}"
            raise IllegalMoveError(message) from None
        return state.game.move(chosen)

    def ask(self, seat: int, world: State, seed: int) -> Move | int | str:
        """The choice of a seat's player. However that fails, the error names it."""
        try:
            return self.players[seat].choose(world, seed)
        except (Exception, SystemExit) as failure:
            cause = failure if isinstance(failure, SpringtideError) else repr(failure)
            message = f"{self._who(seat)} failed at move {len(self.log) + 1}.{self._detail(cause)}"
            raise SpringtideError(message) from failure

    def _who(self, seat: int) -> str:
        return f"{name_of(self.players[seat])} in seat {seat}"

    def _detail(self, cause: object) -> str:
        """A cause may show a bot's hand, and a person could go on with the game."""
        if self.log.game.has_secrets and "human" in map(name_of, self.players):
            return " The cause could tell a secret; to see it, let it play without a person."
        return f" {cause}"

    def record(self, move: Move) -> Record[Event]:
        actor = self._state.actor
        assert actor is not None
        if actor == CHANCE:
            self._draws[self._state.chance_source()] += 1
        record = Record(len(self.log) + 1, actor, str(move), tuple(self._state.apply(move)))
        # The file comes first: if Ctrl-C falls in between, the match ends and the file is ahead.
        if self._file is not None:
            self._file.append(record)
        self.log.records.append(record)
        return record

    def _take_back(self) -> Log | None:
        """History is never rewritten, so play goes on in a fork."""
        kept = self._last_real_decision()
        if kept is None:
            return None
        fork = self.log.fork(kept)
        if self.log.path is not None and self._file is not None:
            fork.path = unused_path(self.log.path, "undo")
            left, self._file = self._file, LogFile.create(fork.path, fork.header, fork.records)
            left.close()
        self._go_on_from(fork)
        return fork

    def _last_real_decision(self) -> int | None:
        """The number of moves before the acting seat last had a choice that it was asked about.

        At a real table one person types everything, so there it is whatever was typed last.
        """
        typists = {self._state.actor}
        if self.log.header.chance == "manual":
            people = (seat for seat, one in enumerate(self.players) if name_of(one) == "human")
            typists = {CHANCE, *people}
        return last_real_decision(self.log, typists)


def last_real_decision(log: Log, actors: Container[int | None]) -> int | None:
    """The number of moves before one of these actors last had a choice to make."""
    for record in reversed(log.records):
        if record.actor in actors:
            before = log.state_at(record.n - 1)
            idle = None if record.actor == CHANCE else before.game.title.idle_move(before)
            # Passing over a forced move would tell those watching that it was forced.
            may_be_secret = before.game.has_secrets
            was_choice = may_be_secret or len(before.legal_moves()) > 1
            if was_choice and (idle is None or str(idle) != record.move):
                return record.n - 1
    return None


def _recorded_name(player: Player) -> str:
    """Someone's own bot is not recorded under a built-in name, which `resume` would believe."""
    name, kind = name_of(player), type(player)
    if is_built_in(name) and not kind.__module__.startswith("springtide."):
        name = f"{kind.__module__}:{kind.__name__}"
    return name.encode(errors="backslashreplace").decode()


def _named_by(log: Log) -> list[Player]:
    """A log is untrusted: it never gets to import code, open a file or exhaust the machine."""
    players = []
    for spec in log.header.players:
        try:
            if (reason := _distrust(spec)) is not None:
                raise UsageError(reason)
            players.append(player(spec))
        except UsageError as refusal:
            how = command("resume", log.path or "FILE", *["PLAYER"] * log.game.players)
            raise UsageError(
                f"{log.path}: a log cannot start the player {shown(spec)}:"
                f" {str(refusal).rstrip('.')}. Name a player for each seat again: {how}"
            ) from None
    return players


def _distrust(spec: str) -> str | None:
    """Why a player may not be made on a log's word alone, if there is a reason."""
    if not is_built_in(spec):
        return "it is not built in"
    for setting in filter(None, spec.strip().partition(":")[2].split(",")):
        key, _, value = (part.strip() for part in setting.partition("="))
        if key not in _SETTINGS_FROM_A_LOG:
            return f"its setting {shown(key)} could name a file or code"
        most = _SETTINGS_FROM_A_LOG[key]
        if most is not None and not (value.isdecimal() and float(value) <= most):
            return f"a log may ask for no more than {key}={most}"
    return None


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
