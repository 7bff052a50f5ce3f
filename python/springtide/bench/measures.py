"""What is timed for a game, and what each figure is held against."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from springtide.ai.networks import shipped_weights
from springtide.bench import workloads
from springtide.bench.timing import Clock, Workload
from springtide.engine.game import Game

if TYPE_CHECKING:
    from springtide.bench.peer import Peer

PLAYOUT_MOVES = "playout moves"
PEER = "OpenSpiel"

_NATIVE_STEPS = {"listing": "legal-move lists", "draw": "draws and rolls", "copy": "state copies"}


class Baseline(NamedTuple):
    name: str
    work: Workload


class Measure(NamedTuple):
    name: str
    """What is counted. Saved reports are compared by it."""
    work: Workload
    baseline: Baseline | None = None
    clock: Clock = time.process_time


def cores() -> int:
    """Those that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def measures(game: Game, peer: Peer | None, seconds: float, folder: Path) -> Iterator[Measure]:
    """`seconds` is the length of a threaded search. Sample logs are written to the folder."""

    def against_peer(name: str, ours: Workload, theirs: Workload | None) -> Measure:
        return Measure(name, ours, None if theirs is None else Baseline(PEER, theirs))

    yield against_peer(PLAYOUT_MOVES, workloads.playouts(game), peer.playouts() if peer else None)

    positions = workloads.sample_positions(game)
    own_steps = {
        microbenchmark: f"{microbenchmark} steps" for microbenchmark in game.native.microbenchmarks
    }
    for step, name in (_NATIVE_STEPS | own_steps).items():
        if work := workloads.native_step(step, positions):
            yield Measure(name, work)

    yield against_peer(
        "Python state copies",
        workloads.python_copies(positions),
        peer.python_copies() if peer else None,
    )
    yield against_peer(
        "Python loop moves", workloads.python_loop(game), peer.python_loop() if peer else None
    )
    yield against_peer(
        "Python uniform loop moves",
        workloads.python_uniform_loop(game),
        peer.python_uniform_loop() if peer else None,
    )
    yield against_peer(
        "Python mcts simulations",
        workloads.python_search(game),
        peer.python_mcts() if peer else None,
    )
    yield against_peer(
        "mcts simulations", workloads.native_search(game), peer.cpp_fair_mcts() if peer else None
    )
    yield Measure(
        "mcts moves",
        workloads.native_search(game, "moves_simulated"),
        Baseline("our playouts", workloads.playouts(game)),
    )
    if shipped_weights(game.id):
        yield against_peer(
            "expert simulations", workloads.expert_search(game), peer.cpp_mcts() if peer else None
        )

    for threads in _thread_counts():
        yield Measure(
            f"mcts on {threads} threads",
            workloads.threaded_search(game, threads, seconds),
            Baseline("one thread", workloads.threaded_search(game, 1, seconds)),
            time.perf_counter,
        )

    logs = workloads.sample_logs(game, folder)
    yield Measure(
        "log moves replayed",
        workloads.log_replay(logs),
        Baseline("json.loads", workloads.log_parsing(logs)),
    )


def _thread_counts() -> list[int]:
    """Two, and where there are more cores also four and all of them."""
    return sorted({2} | {count for count in (4, min(cores(), 256)) if 2 < count <= cores()})
