"""Building a suite: finding positions in which the choice matters, and valuing their moves."""

import os
import random
import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import fmean

import msgspec

from springtide._util.arguments import shown, whole_number
from springtide._util.files import FilePath, as_path
from springtide._util.seeds import derive, seed_or_random
from springtide.ai.exact import DEFAULT_NODES, Solver, solve
from springtide.ai.expert import Expert
from springtide.ai.suite.estimates import FIRST_PLAY_OUTS, PlayOuts, estimate
from springtide.ai.suite.files import FORMAT, MAX_POSITIONS, STAGES, Position, Suite
from springtide.ai.suite.lines import Decision, Line, VariedPlay
from springtide.engine.game import Game
from springtide.engine.overrides import as_data
from springtide.engine.state import State
from springtide.errors import SpringtideError, UsageError
from springtide.log.log import Log

POSITIONS, PLAY_OUTS, SIMS, DECISIONS = 300, 64, 48, 40

# The choice matters if a random move loses this much on average, and the worst this much.
_MEAN_LOSS, _WORST_LOSS = 0.02, 0.05
_SURE_ERRORS = 3
_MOST_MOVES_TO_ESTIMATE = 40
_SCREENING_SIMS = 1000
_GAMES_FOR_A_POSITION, _TRIES_IN_A_GAME = 60, 12
_SOLVED_EVERY = 5
"""In a game without secrets, one position in so many is sought where the solver reaches."""
_NODES_FOR_AN_ENDING = 8_000_000
_DIGITS = 4

Values = tuple[dict[str, float], dict[str, float] | None]
"""Those of a `Position`, and its errors."""
Task = Callable[[], Position | None]


def build_suite(
    game: Game,
    positions: int = POSITIONS,
    seed: int | None = None,
    *,
    logs: Iterable[Log] | None = None,
    play_outs: int = PLAY_OUTS,
    sims: int = SIMS,
    decisions: int = DECISIONS,
    weights: FilePath | None = None,
    version: int = 1,
    jobs: int | None = None,
    on_position: Callable[[], None] = lambda: None,
) -> Suite:
    """Up to so many `positions`, from varied play or else from the decisions of your `logs`.

    Where no solver reaches, a move gets up to `play_outs` play-outs by the expert, with `sims` for
    each of so many `decisions`. `jobs` is the number of threads, and changes no result.
    """
    if not isinstance(game, Game):
        raise UsageError(f"{shown(game)} is not a Game: make one with springtide.load")
    positions = whole_number("the number of positions", positions, 1, MAX_POSITIONS)
    jobs = (os.cpu_count() or 1) if jobs is None else whole_number("jobs", jobs, 1, 256)
    version, seed = whole_number("the version", version, 1, 10**6), seed_or_random(seed)
    path = None if weights is None else str(as_path(weights, UsageError))
    builder = _Builder(
        game,
        path,
        whole_number("the number of play-outs", play_outs, FIRST_PLAY_OUTS, 100_000),
        whole_number("sims", sims, 1, 1_000_000),
        whole_number("the number of decisions", decisions, 1, 1_000_000),
    )
    if logs is None:
        tasks: Sequence[Task] = [partial(builder.sought, n, seed) for n in range(positions)]
    else:
        tasks = builder.tasks_for(logs, seed)
    found: dict[bytes, Position] = {}
    pool = ThreadPoolExecutor(jobs)
    try:
        for position in filter(None, pool.map(lambda task: task(), tasks)):
            found.setdefault(msgspec.json.encode((position.start, position.moves)), position)
            on_position()
            if len(found) == positions:
                break
    finally:
        builder.stop.set()
        pool.shutdown(cancel_futures=True)
    if not found:
        raise SpringtideError("no position was found in which the choice matters")
    options, components = as_data((game.options, game.components))
    about = game.id, game.revision, options, components, str(seed), builder.whose_play()
    return Suite(FORMAT, version, *about, tuple(found.values()))


class _Builder:
    def __init__(
        self, game: Game, weights: str | None, play_outs: int, sims: int, decisions: int
    ) -> None:
        self.stop = threading.Event()
        self._game, self._play = game, VariedPlay(game, weights)
        self._screen = Expert(sims=_SCREENING_SIMS, weights=weights)
        if (network := self._screen.network_for(game)) is None:
            raise SpringtideError(f"play-outs need a network: see `springtide train {game.id}`")
        self._play_outs = PlayOuts(network, play_outs, sims, decisions)

    def whose_play(self) -> str:
        _, most, sims, decisions = self._play_outs
        return (
            f"up to {most} paired play-outs of each move by expert:sims={sims} with network"
            f" {self._screen.digest_for(self._game)}, which judges the game itself if it is not"
            f" over after {decisions} decisions"
        )

    def sought(self, number: int, seed: int) -> Position | None:
        """A position from a game of its own, so that the positions are independent."""
        game = self._game
        wants_solved = number % _SOLVED_EVERY == 0 and not game.has_secrets and game.sides <= 2
        for must_be_solved in [True, False] if wants_solved else [False]:
            for attempt in range(_GAMES_FOR_A_POSITION):
                own_seed = derive(seed, "position", number, attempt, must_be_solved)
                line = self._play.line(own_seed, dawdles=must_be_solved and game.sides == 1)
                if must_be_solved:
                    fitting = [one for one in line.decisions if Solver(one.state, 1).is_offered]
                else:
                    stage = STAGES[number % len(STAGES)]
                    fitting = [one for one in line.decisions if one.stage == stage]
                random.Random(own_seed).shuffle(fitting)
                for decision in fitting[:_TRIES_IN_A_GAME]:
                    if self.stop.is_set():
                        return None
                    if Solver(decision.state, 1).is_offered:
                        nodes = _NODES_FOR_AN_ENDING if must_be_solved else DEFAULT_NODES
                        values = _solved(decision.state, nodes)
                    else:
                        values = self._estimated(decision.state, own_seed)
                    if found := _position(number, line, decision, values):
                        return found
        return None

    def tasks_for(self, logs: Iterable[Log], seed: int) -> list[Task]:
        """The position at which an unfinished log stops comes first, and the rest by lot."""
        last: list[Task] = []
        others: list[Task] = []
        for number, log in enumerate(logs):
            for decision, task in self._tasks_in(log, number, derive(seed, "log", number)):
                (last if decision.moves == len(log) else others).append(task)
        random.Random(seed).shuffle(others)
        return last + others

    def _tasks_in(self, log: Log, number: int, seed: int) -> Iterator[tuple[Decision, Task]]:
        if log.game != self._game:
            raise UsageError(
                f"{log.path or 'a log'} has another game, options or components than the suite"
            )
        if log.header.seat is not None:
            raise UsageError(f"{log.path or 'a log'} holds only what one seat knew of its game")
        log.verify()
        given = (log.game.move(record.move) for record in log.records)
        line = self._play.line(seed, given, log.header.start)
        for decision in line.decisions:
            if decision.moves <= len(log):
                own_seed = derive(seed, decision.moves)
                yield decision, partial(self._valued, number, line, decision, own_seed)

    def _valued(self, source: int, line: Line, decision: Decision, seed: int) -> Position | None:
        state = decision.state
        values = _solved(state, DEFAULT_NODES) or self._estimated(state, seed)
        return _position(source, line, decision, values)

    def _estimated(self, state: State, seed: int) -> Values | None:
        """None unless a search suspects that the choice matters, and the play-outs show it."""
        if len(state.legal_moves()) > _MOST_MOVES_TO_ESTIMATE:
            return None
        if not _matters([one.value or 0.0 for one in self._screen.search(state, seed).moves]):
            return None
        found = estimate(state, self._play_outs, seed)
        best = max(value for value, _ in found.values())
        if all(best - value <= _SURE_ERRORS * error for value, error in found.values()):
            return None
        values = {str(move): round(value, _DIGITS) for move, (value, _) in found.items()}
        return values, {str(move): round(error, _DIGITS) for move, (_, error) in found.items()}


def _solved(state: State, nodes: int) -> Values | None:
    exact = solve(state, nodes)
    return None if exact is None else ({str(move): value for move, value in exact.items()}, None)


def _position(source: int, line: Line, decision: Decision, found: Values | None) -> Position | None:
    if found is None or not _matters(found[0].values()):
        return None
    moves = tuple(map(str, line.moves[: decision.moves]))
    return Position(source, decision.stage, moves, *found, line.start)


def _matters(values: Collection[float]) -> bool:
    best = max(values)
    return best - fmean(values) >= _MEAN_LOSS and best - min(values) >= _WORST_LOSS
