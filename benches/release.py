"""This build's speed beside another's: `python benches/release.py OTHER/bin/python [GAME ...]`.

The two take turns, each run in a process of its own, and a ratio is the median over the pairs of
runs. Both run this file, so it uses only what the first release has. It needs Linux, to hold a run
to its cores.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

import springtide as st
from springtide.adapters.vector import VectorEnv
from springtide.ai import Expert
from springtide.ai.training.recipe import line_ups, recipe_for
from springtide.ai.training.run import Run

POSITIONS = 12
TRAINING_GAMES = 960
VECTOR_GAMES, VECTOR_STEPS = 2048, 300


def expert(game: str, weights: str, players: str) -> float:
    """Positions a second in default searches from the middle half of a game."""
    loaded = st.load(game, players=int(players))
    log = st.play(loaded, ["mcts:sims=30"] * loaded.players, seed=0)
    state, choices = loaded.new_state(), []
    for record in log.records:
        if state.actor != st.CHANCE and len(state.legal_moves()) > 1:
            choices.append(state.copy())
        state.step(record.move)
    first, span = len(choices) // 4, len(choices) // 2
    roots = [choices[first + part * span // POSITIONS] for part in range(POSITIONS)]
    searcher = Expert(weights=weights)
    searcher.search(roots[0], 0)
    start = time.process_time()
    positions = sum(searcher.search(root, seed).simulations for seed, root in enumerate(roots))
    return positions / (time.process_time() - start)


def train(game: str) -> float:
    """Games a second at the start of a run, played by the network as nearly all of a run's are."""
    recipe = replace(recipe_for(game), taught=0.0)
    with TemporaryDirectory() as folder:
        run = Run(Path(folder), line_ups(game, recipe, {}, None), recipe, None, 2)
        start = time.perf_counter()
        for _ in run.train():
            if run.games >= TRAINING_GAMES:
                break
        return run.games / (time.perf_counter() - start)


def vector(game: str) -> float:
    """Moves a second. Choosing them is not timed."""
    envs, spent = VectorEnv(game, VECTOR_GAMES), 0.0
    step = envs.reset(seed=0)
    for number in range(VECTOR_STEPS):
        actions = envs.random_actions(number)
        start = time.perf_counter()
        step = envs.step(actions)
        spent += time.perf_counter() - start
    return VECTOR_STEPS * len(step.actors) / spent


MEASURES: dict[str, Callable[..., float]] = {"expert": expert, "train": train, "vector": vector}


def output(python: str, *arguments: str) -> str:
    return subprocess.run(
        [python, *arguments], stdout=subprocess.PIPE, text=True, check=True
    ).stdout.strip()


def rows(game: str, weights: Path) -> list[tuple[str, int, list[str]]]:
    """Each row's label, its cores, and its measure with the arguments."""
    steps = [
        (f"VectorEnv steps, {cores} of the cores", cores, ["vector", game]) for cores in (1, 2)
    ]
    if not weights.exists():
        return steps
    searches = [
        (f"expert positions, {players} players", 1, ["expert", game, str(weights), players])
        for players in "234"
    ]
    return [*searches, ("train games, 2 of the cores", 2, ["train", game]), *steps]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", help="the other build's Python, whose weights both search with")
    parser.add_argument("games", nargs="*", default=st.games())
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", choices=MEASURES)
    given = parser.parse_args()
    package = Path(output(given.other, "-Ic", "import springtide; print(springtide.__path__[0])"))
    print("| Game | Per second | This build | The other | Ratio | Lowest | Highest |")
    print("|---" * 7 + "|")
    for game in given.games:
        for label, cores, measure in rows(game, package / f"ai/weights/{game}.safetensors"):
            if given.only not in (None, measure[0]):
                continue
            command = __file__, "--one-run", str(cores), *measure
            pairs = [
                [float(output(python, *command)) for python in (sys.executable, given.other)]
                for _ in range(given.runs)
            ]
            rates = [f"{statistics.median(runs):,.0f}" for runs in zip(*pairs, strict=True)]
            ratios = [ours / theirs for ours, theirs in pairs]
            summary = [f"{pick(ratios):.2f}" for pick in (statistics.median, min, max)]
            print("|", " | ".join([game, label, *rates, *summary]), "|", flush=True)


def one_run(cores: str, measure: str, *arguments: str) -> None:
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: int(cores)])
    print(MEASURES[measure](*arguments))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--one-run"]:
        one_run(*sys.argv[2:])
    else:
        main()
