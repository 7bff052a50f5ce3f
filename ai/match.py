"""One game between players: asking each for its move, and making the draws."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Self

from msgspec.structs import replace

from springtide._util.arguments import checked_seed
from springtide._util.arguments import shown as quoted
from springtide._util.files import FilePath, as_path
from springtide._util.seeds import derive, seed_or_random
from springtide.ai import real_table, seating, specs
from springtide.ai.briefing import Briefing
from springtide.ai.players import Player, Program, name_of
from springtide.engine.game import Game
from springtide.engine.move import Move
from springtide.engine.state import CHANCE, State
from springtide.engine.structs import Event
from springtide.errors import IllegalMoveError, LogError, SpringtideError, UsageError
from springtide.log.files import GrowingFile
from springtide.log.log import Log
from springtide.log.plans import Announcer
from springtide.log.reading import read_with_layout
from springtide.log.recording import Recording
from springtide.log.records import Chance, Record, header_for

_FIRST_THOUGHT = 1.0
"""Until a bot has had a choice, nobody at the table can know how long it takes."""


def play(
    game: Game,
    players: Sequence[Player | str],
    seed: int | None = None,
    path: FilePath | None = None,
    *,
    start: State | Log | None = None,
) -> Log:
    """Play one game, with a player for each seat. With a path, moves are written as made.

    `start` is a set position, which the log then carries, or a log whose moves are copied first.
    A game with a `human` is played at the terminal, and is written to a file even without a path.
    """
    return _run(Match.begin(game, players, seed, path, start=start))


def resume(
    path: FilePath | Log, players: Sequence[Player | str] | None = None, seed: int | None = None
) -> Log:
    """Verify an unfinished log and play on, by default with the same players and draws.

    A file goes on under its name. A `Log` is left as it is, and so is any file that it came from.
    """
    if isinstance(path, Log):
        return _run(Match.branch(path, players, seed))
    return _run(Match.resume(path, players, seed))


def first_log(
    game: Game,
    players: tuple[str, ...],
    seed: int,
    start: State | Log | None,
    *,
    is_manual: bool = False,
    seat: int | None = None,
) -> Log:
    """A new game's log. The moves of `start` are copied if they hold the same knowledge."""
    chance: Chance = "manual" if is_manual else "seeded"
    position = None if start is None else starting_position(game, start)
    if isinstance(start, Log) and (known_to := start.header.seat) is not None and known_to != seat:
        if seat is not None:
            raise UsageError(f"that log holds only what {game.seat_names[known_to]} knew")
        position = start.state.imagine(known_to, derive(seed, "start"))
    elif isinstance(start, Log) and start.header.seat == seat:
        log = start.fork(len(start), seed=seed, players=players)
        log.header = replace(log.header, chance=chance)
        return log
    return Log(header_for(game, players, seed, chance, position, seat), game, [])


def starting_position(game: Game, start: State | Log) -> State:
    state = game.own_state(start.state if isinstance(start, Log) else start)
    if state.is_over:
        raise UsageError("the game is over in that position, so there is nothing to play")
    return state


def _names_in(log: Log, players: Sequence[Player]) -> tuple[str, ...]:
    """What a log that goes on calls its players. In one seat's log, a bot can take no other."""
    names = seating.names_after(log.header.players, players)
    if log.header.seat is not None:
        real_table.known_seat(log.game, names, log.header.seat)
    return names


def _run(match: "Match") -> Log:
    return specs.terminal_host()(match) if match.is_attended else match.run()


class Match:
    """It holds its log's file, locked, until `run` ends or it is closed."""

    def __init__(self, log: Log, players: Sequence[Player]) -> None:
        self.players = players
        self.recording = Recording(log)
        self._announcer = Announcer()
        self._state: State
        self.last_thought = dict.fromkeys(range(log.game.players), _FIRST_THOUGHT)
        """By seat, the seconds that its player took the last time that it had a choice."""
        self._catch_up()

    @classmethod
    def begin(
        cls,
        game: Game,
        players: Sequence[Player | str],
        seed: int | None,
        path: FilePath | None,
        *,
        manual: bool = False,
        seat: int | None = None,
        start: State | Log | None = None,
    ) -> Self:
        """With `manual`, a person types in each draw; if there are secrets, as `seat` sees it."""
        if not isinstance(game, Game):
            raise UsageError(f"{quoted(game)} is not a Game: make one with springtide.load")
        seated = seating.seated(game, players)
        names = tuple(map(seating.recorded_name, seated))
        seat = real_table.known_seat(game, names, seat) if manual else None
        log = first_log(game, names, seed_or_random(seed), start, is_manual=manual, seat=seat)
        match = cls(log, seated)
        if path is not None:
            match.recording.save_as(as_path(path, LogError))
        return match

    @classmethod
    def branch(cls, log: Log, players: Sequence[Player | str] | None, seed: int | None) -> Self:
        """Go on in a fork of a log, in memory."""
        if players is None and log.is_finished:
            return cls(log.fork(len(log)), [])
        seated = seating.named_by(log) if players is None else seating.seated(log.game, players)
        names = _names_in(log, seated)
        return cls(log.fork(len(log), seed=seed, players=names), seated)

    @classmethod
    def reopen(cls, path: FilePath, players: Sequence[Player | str] | None) -> Self:
        """The players stand for those in the header. A refusal leaves the file as it was."""
        file = GrowingFile(as_path(path, LogError))
        try:
            log, layout = read_with_layout(file)
            match = cls(log, [])
            if players is not None:
                match.players = seating.seated(log.game, players)
            elif not log.is_finished:
                match.players = seating.named_by(log)
            match.recording.append_to(file, layout)
        except BaseException:
            file.close()
            raise
        return match

    @classmethod
    def resume(
        cls, path: FilePath, players: Sequence[Player | str] | None, seed: int | None = None
    ) -> Self:
        """Reopen a game. Other players or another seed need a new header, so a fork."""
        seed = None if seed is None else checked_seed(seed)
        match = cls.reopen(path, players)
        log = match.log
        if not log.is_finished:
            try:
                names = _names_in(log, match.players)
            except UsageError:
                match.close()
                raise
            if names != log.header.players or seed not in (None, match._seed):
                match.recording.switch_to(log.fork(len(log), seed=seed, players=names), "before")
                match._seed = int(match.log.header.seed)
        return match

    @property
    def log(self) -> Log:
        return self.recording.log

    @property
    def is_attended(self) -> bool:
        """Whether someone must be at the terminal, to play or to type in the draws."""
        names = map(seating.recorded_name, self.players)
        return "human" in names or self.log.header.chance == "manual"

    def run(self, after_move: Callable[[Record[Event]], None] = lambda _: None) -> Log:
        """Play until the game is over. `after_move` gets each record once it is in the file."""
        try:
            while not self._state.is_over:
                after_move(self.record(self.next_move()))
            self.brief_all()
        finally:
            self.close()
        return self.log

    def next_move(self) -> Move:
        """The seeded draw that is due, or the choice of the player whose turn it is."""
        state, n = self._state, len(self.log) + 1
        seat = state.actor
        assert seat is not None
        if seat == CHANCE:
            # Each bag, deck and die counts its own draws, so other play leaves its stream alone.
            source = state.chance_source()
            return state.random_move(derive(self._seed, "chance", source, self._draws[source]))
        world = state.resample(seat, derive(self._seed, "world", n))
        began = time.monotonic()
        chosen = self.ask(seat, world, derive(self._seed, "decision", n))
        if state.game.has_secrets and len(state.legal_moves()) > 1:
            self.last_thought[seat] = time.monotonic() - began
        try:
            state.copy().step(chosen)
        except IllegalMoveError as refusal:
            message = f"{self._who(seat)} chose an illegal move {n}.{self._detail(refusal)}"
            raise IllegalMoveError(message) from None
        return state.game.move(chosen)

    def announcement(self, move: Move) -> str | None:
        """What the player who has just chosen this move plans, if that is news to the table."""
        seat = self._state.actor
        if seat is None or seat == CHANCE or self.log.game.has_secrets:
            return None
        line = getattr(self.players[seat], "last_line", ())
        return self._announcer.before_move(self.log, line) if line[:1] == (move,) else None

    def ask(self, seat: int, world: State, seed: int) -> Move | int | str:
        """The choice of a seat's player, which is first told the moves that it has not heard."""
        with self.guarding(seat):
            self._briefing(seat).catch_up(self.log)
            return self.players[seat].choose(world, seed)

    def brief_all(self) -> None:
        """Tell each bot that listens the moves that it has not heard, such as a game's last."""
        for seat in range(len(self.players)):
            if (briefing := self._briefing(seat)).is_wanted:
                with self.guarding(seat):
                    briefing.catch_up(self.log)

    @contextmanager
    def guarding(self, seat: int) -> Iterator[None]:
        """Around a player's own code. However that fails, the error names it."""
        try:
            yield
        except (Exception, SystemExit) as failure:
            cause = failure if isinstance(failure, SpringtideError) else repr(failure)
            message = f"{self._who(seat)} failed at move {len(self.log) + 1}.{self._detail(cause)}"
            raise SpringtideError(message) from failure

    def record(self, move: Move | str, shown: Sequence[str] = ()) -> Record[Event]:
        """Make a move. If only the file fails, the move stands, and the log can be saved anew."""
        before, n = self._state, len(self.log)
        try:
            return self.recording.play(move, shown)
        finally:
            if len(self.log) > n and before.actor == CHANCE:
                self._draws[before.chance_source()] += 1
            self._state = self.log.state

    def take_back(self, moves: int) -> None:
        """Go back to the position after this many moves. The abandoned line keeps a file.

        The draws to come are new, or a take-back would be a way to look at them. Their seed
        comes from the old one, so that a game with take-backs can still be repeated.
        """
        fork = self.log.fork(moves, seed=derive(self._seed, "take back", len(self.log)))
        self.go_on_in(fork)

    def go_on_in(self, fork: Log) -> None:
        self.recording.switch_to(fork, "abandoned")
        self._catch_up()

    def sync(self) -> None:
        """Wait until the moves so far would survive a power cut."""
        self.recording.sync()

    def close(self) -> None:
        for player in self.players:
            if isinstance(player, Program):
                player.close()
        self.recording.close()

    def _briefing(self, seat: int) -> Briefing:
        """A bot that has several seats hears each move once."""
        player = self.players[seat]
        if id(player) not in self._briefings:
            self._briefings[id(player)] = Briefing(player, seat)
        return self._briefings[id(player)]

    def _catch_up(self) -> None:
        """This verifies the log."""
        self._seed = int(self.log.header.seed)
        self._briefings: dict[int, Briefing] = {}
        self._draws = Counter(
            state.chance_source() for state in self.log.replay() if state.actor == CHANCE
        )
        self._state = self.log.state

    def _who(self, seat: int) -> str:
        return f"{name_of(self.players[seat])} in seat {seat}"

    def _detail(self, cause: object) -> str:
        """A cause may show a bot's hand, and a person could go on with the game."""
        if self.log.game.has_secrets and "human" in map(name_of, self.players):
            return " The cause could tell a secret; to see it, let it play without a person."
        return f" {cause}"
