"""Springtide's side of each measure of the searches and of training."""

from collections.abc import Callable, Sequence
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from msgspec.structs import replace

from springtide.ai.expert import Expert
from springtide.ai.hints import HINT_SECONDS
from springtide.ai.match import play
from springtide.ai.review import review
from springtide.ai.search_results import SearchResult
from springtide.ai.training.recipe import recipe_for
from springtide.ai.training.run import Run
from springtide.bench.timing import Workload
from springtide.engine.game import Game
from springtide.engine.state import CHANCE, State
from springtide.log import Log

SPREAD = 8
MCTS_SIMULATIONS = 1000
PYTHON_SIMULATIONS = 100
EXPERT_SIMULATIONS = 10_000
TRAINING_GAMES = 192

# Random play would lose a co-operative game in its first turns, and a network may be retrained.
_SAMPLE_PLAYER = "mcts:sims=30"

Unit = Literal["simulations", "descents", "moves_simulated"]


def sample_game(game: Game) -> Log:
    return play(game, [_SAMPLE_PLAYER] * game.players, seed=0)


def spread_through(log: Log) -> dict[int, State]:
    """Real choices at even steps through a game, each by the number of moves before it."""
    choices = [
        (number, state.copy())
        for number, state in enumerate(log.replay())
        if state.actor != CHANCE and len(state.legal_moves()) > 1
    ]
    return dict(choices[(2 * part + 1) * len(choices) // (2 * SPREAD)] for part in range(SPREAD))


def searches(
    roots: Sequence[State], search: Callable[[State, int], SearchResult], unit: Unit
) -> Workload:
    """A search from every root, so that each run does the same work however long it lasts."""
    return lambda: sum(getattr(search(root, seed), unit) for seed, root in enumerate(roots))


def default_decisions(roots: Sequence[State]) -> Workload:
    expert = Expert()
    return lambda: len([expert.choose(root, seed) for seed, root in enumerate(roots)])


def hints(roots: Sequence[State]) -> Workload:
    """A hint has a time limit, so one root a run is enough."""
    adviser, turns = Expert(time=HINT_SECONDS), cycle(roots)
    return lambda: len([adviser.search(next(turns), 0)])


def reviews(log: Log) -> Workload:
    return lambda: len([review(log)])


def training(game: Game, threads: int) -> Workload:
    """The first games of a new run, played by the network as nearly all games of a run are."""
    recipe = replace(recipe_for(game.id), taught=0.0)

    def train() -> int:
        with TemporaryDirectory() as folder:
            run = Run(Path(folder), [game], recipe, None, threads)
            for _ in run.train():
                if run.games >= TRAINING_GAMES:
                    break
            return run.games

    return train
