"""Springtide's side of each measure of the engine."""

import json
import random
from collections.abc import Sequence
from itertools import count, cycle
from pathlib import Path

from springtide.ai.match import play
from springtide.bench.timing import Workload
from springtide.engine.game import Game
from springtide.engine.state import CHANCE, State
from springtide.errors import UsageError
from springtide.games.registry import load
from springtide.log import read_log

ROOTS = 8
PLAYOUT_BATCH = 50

_SAMPLE_POSITIONS = 1000
# Enough for a call's own cost to vanish, even when a step is only a copy.
_REPEATS = 100
_SAMPLE_LOGS = 4
VECTOR_GAMES = 2048
_VECTOR_STEPS = 100


def standard_game(game: str) -> Game:
    """For four players, like the peer's card game, if the game can seat them."""
    try:
        return load(game, players=4)
    except UsageError:
        return load(game)


def first_decisions(game: Game) -> list[State]:
    """Where playouts and the signature's searches start: the first real choice after the deal.

    Some setups ask for a choice, such as a starting port, before they deal. So a root is the
    first choice after the longest run of draws in the opening.
    """
    roots = []
    for seed in range(ROOTS):
        state, rng = game.new_state(), random.Random(seed)
        choices: list[tuple[int, State]] = []
        draws = 0
        while len(choices) <= game.players:
            if state.actor == CHANCE:
                draws += 1
            elif len(state.legal_moves()) > 1:
                choices.append((draws, state.copy()))
                draws = 0
            state.step(state.random_move(rng.getrandbits(64)))
        roots.append(max(choices, key=lambda choice: choice[0])[1])
    return roots


def sample_positions(game: Game) -> list[State]:
    """Every live position of a few whole random games."""
    positions: list[State] = []
    rng = random.Random(0)
    while len(positions) < _SAMPLE_POSITIONS:
        state = game.new_state()
        while not state.is_over:
            positions.append(state.copy())
            state.step(state.random_move(rng.getrandbits(64)))
    return positions


def native_step(name: str, positions: Sequence[State]) -> Workload | None:
    """Runs of one small step inside the core. None if it suits none of the positions."""
    repeat = positions[0].game.native.repeat
    suited = [state.native for state in positions if repeat(name, [state.native], 1)]
    return (lambda: repeat(name, suited, _REPEATS)) if suited else None


def python_copies(positions: Sequence[State]) -> Workload:
    """No copy is kept, or the garbage collector would be timed too."""
    return lambda: sum(state.copy() is not state for state in positions)


def playouts(starts: Sequence[State]) -> Workload:
    """Moves in native random playouts, chance included."""
    roots, seeds = cycle(starts), count()
    return lambda: next(roots).playouts(PLAYOUT_BATCH, next(seeds)).moves


def moves_per_playout(game: Game) -> float:
    roots = first_decisions(game)
    return sum(root.playouts(200, 0).moves for root in roots) / (200 * len(roots))


def python_loop(game: Game) -> Workload:
    """Moves in a whole game of the plain Python loop: uniform decisions, weighted draws."""
    rng = random.Random(0)

    def play_game() -> int:
        state, moves = game.new_state(), 0
        while not state.is_over:
            if state.actor == CHANCE:
                state.step(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
            else:
                state.step(rng.choice(state.legal_moves()))
            moves += 1
        return moves

    return play_game


def python_uniform_loop(game: Game) -> Workload:
    """Moves in a whole game of nothing but `legal_moves` and `step`, at chance too."""
    rng = random.Random(0)

    def play_game() -> int:
        state, moves = game.new_state(), 0
        while not state.is_over:
            state.step(rng.choice(state.legal_moves()))
            moves += 1
        return moves

    return play_game


def vector_steps(game: Game, threads: int) -> Workload:
    """Moves in a `VectorEnv` from its reset. They are chosen beforehand, and that is not timed."""
    from springtide.adapters.vector import VectorEnv

    envs = VectorEnv(game.id, VECTOR_GAMES, threads=threads)
    envs.game = game  # with its options and components
    envs.reset(seed=0)
    actions = []
    for number in range(_VECTOR_STEPS):
        actions.append(envs.random_actions(number))
        envs.step(actions[-1])

    def replay() -> int:
        step = envs.reset(seed=0)
        for chosen in actions:
            step = envs.step(chosen)
        return len(actions) * len(step.actors)

    return replay


def sample_logs(game: Game, folder: Path) -> list[Path]:
    """Random games, written to new files in the folder."""
    paths = [folder / f"{game.id}-{seed}.jsonl" for seed in range(_SAMPLE_LOGS)]
    for seed, path in enumerate(paths):
        play(game, ["random"] * game.players, seed).save(path)
    return paths


def log_replay(paths: Sequence[Path]) -> Workload:
    """Moves read from files, checked and folded."""
    return lambda: sum(len(read_log(path)) for path in paths)


def log_parsing(paths: Sequence[Path]) -> Workload:
    """Moves that `json.loads` parses, given their lines ready in memory."""
    lines = [line for path in paths for line in path.read_text("utf-8").splitlines()[1:]]

    def parse() -> int:
        for line in lines:
            json.loads(line)
        return len(lines)

    return parse
