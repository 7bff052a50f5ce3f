"""Timing workloads against their baselines."""

from __future__ import annotations

import statistics
import time
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from springtide.ai.networks import shipped_weights
from springtide.bench import workloads
from springtide.bench.workloads import Workload
from springtide.games.game import Game

if TYPE_CHECKING:
    from springtide.bench.peer import Peer

RUNS = 5


class Measure(NamedTuple):
    name: str
    work: Workload
    baseline_name: str
    baseline: Workload | None


class Figure(msgspec.Struct, frozen=True):
    measure: str
    rate: float
    ratio: float | None = None
    baseline: str | None = None


def peer_if_installed() -> Peer | None:
    if find_spec("pyspiel") is None:
        return None
    from springtide.bench.peer import Peer

    return Peer()


def measures(game: Game, peer: Peer | None) -> list[Measure]:
    """The first is the playouts."""
    guided = Measure(
        "expert simulations",
        workloads.expert_search(game),
        "OpenSpiel's C++ MCTS",
        peer.cpp_mcts() if peer else None,
    )
    return [
        Measure(
            "playout moves",
            workloads.playouts(game),
            "OpenSpiel's C++ rollouts",
            peer.playouts() if peer else None,
        ),
        Measure(
            "Python loop moves",
            workloads.python_loop(game),
            "the same on OpenSpiel",
            peer.python_loop() if peer else None,
        ),
        Measure(
            "mcts moves",
            workloads.native_search(game, "moves_simulated"),
            "our playout moves",
            workloads.playouts(game),
        ),
        Measure(
            "mcts simulations",
            workloads.native_search(game),
            "OpenSpiel's C++ ISMCTS",
            peer.cpp_ismcts() if peer else None,
        ),
        Measure(
            "Python mcts simulations",
            workloads.python_search(game),
            "OpenSpiel's Python MCTS",
            peer.python_mcts() if peer else None,
        ),
        *([guided] if shipped_weights(game.id) else []),
    ]


def measure_game(game: Game, peer: Peer | None, seconds: float) -> list[Figure]:
    playouts, *others = (compare(measure, seconds) for measure in measures(game, peer))
    games = Figure("playout games", playouts.rate / workloads.moves_per_playout(game))
    return [playouts, games, *others]


def compare(measure: Measure, seconds: float) -> Figure:
    """Runs of the work and its baseline alternate, so that both meet the same machine."""
    ours, theirs = [], []
    for _ in range(RUNS):
        ours.append(rate(measure.work, seconds))
        if measure.baseline is not None:
            theirs.append(rate(measure.baseline, seconds))
    median = statistics.median(ours)
    if not theirs:
        return Figure(measure.name, median)
    return Figure(measure.name, median, median / statistics.median(theirs), measure.baseline_name)


def rate(work: Workload, seconds: float) -> float:
    """Units of work for each second of CPU time."""
    units, start = 0.0, time.process_time()
    while True:
        units += work()
        if (spent := time.process_time() - start) >= seconds:
            return units / spent
