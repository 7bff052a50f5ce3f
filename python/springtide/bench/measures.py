"""What is timed for a game, and what each figure is held against."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from springtide.ai.expert import Expert
from springtide.ai.mcts import Mcts
from springtide.ai.networks import shipped_weights
from springtide.bench import searches, workloads
from springtide.bench.timing import Clock, Workload
from springtide.engine.game import Game
from springtide.engine.state import State
from springtide.log import Log

if TYPE_CHECKING:
    from springtide.bench.peer import Peer

PLAYOUT_MOVES = "playout moves"
WAITS = ("default decisions", "hints", "reviews")
"""What a person waits for. These are shown as the time for one."""
PEER = "OpenSpiel"

_NATIVE_STEPS = {"listing": "legal-move lists", "draw": "draws and rolls", "copy": "state copies"}


class Baseline(NamedTuple):
    name: str
    work: Workload


class Measure(NamedTuple):
    name: str
    """What is counted. Saved reports are compared by it, so a new meaning needs a new name."""
    work: Workload
    baseline: Baseline | None = None
    clock: Clock = time.process_time


def cores() -> int:
    """Those that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def measures(game: Game, peer: Peer | None, seconds: float, folder: Path) -> Iterator[Measure]:
    """`seconds` sets the length of a threaded search. Sample logs are written to the folder."""
    log = searches.sample_game(game)
    roots = list(searches.spread_through(log).values())
    yield from _waits(log, roots)
    yield from _search_measures(log, roots, peer)
    yield from _thread_measures(game, roots, seconds)
    yield from _engine_measures(game, peer)
    yield from _vector_measures(game)
    logs = workloads.sample_logs(game, folder)
    yield Measure(
        "log moves replayed",
        workloads.log_replay(logs),
        Baseline("json.loads", workloads.log_parsing(logs)),
    )


def _waits(log: Log, roots: Sequence[State]) -> Iterator[Measure]:
    work = searches.default_decisions(roots), searches.hints(roots), searches.reviews(log)
    for name, waited_for in zip(WAITS, work, strict=True):
        yield Measure(name, waited_for, clock=time.perf_counter)


def _search_measures(log: Log, roots: Sequence[State], peer: Peer | None) -> Iterator[Measure]:
    if shipped_weights(log.game.id):
        expert = Expert(sims=searches.EXPERT_SIMULATIONS).search
        yield Measure("expert positions", searches.searches(roots, expert, "simulations"))
        yield Measure("expert descents", searches.searches(roots, expert, "descents"))
    # A descent costs what its game's playout does, so only the same game is a fair peer.
    twin = peer if peer and peer.is_twin else None
    mcts = Mcts(sims=searches.MCTS_SIMULATIONS).search
    in_python = Mcts(sims=searches.PYTHON_SIMULATIONS, loop="python").search
    yield _against_peer(
        "mcts descents",
        searches.searches(roots, mcts, "descents"),
        twin.cpp_mcts(log) if twin else None,
    )
    yield _against_peer(
        "Python mcts descents",
        searches.searches(roots, in_python, "descents"),
        twin.python_mcts(log) if twin else None,
    )
    _, moves_in_a_rollout = roots[0].rollout(0)
    if moves_in_a_rollout:
        yield Measure(
            "moves inside mcts",
            searches.searches(roots, mcts, "moves_simulated"),
            Baseline("our playouts", workloads.playouts(roots)),
        )


def _thread_measures(game: Game, roots: Sequence[State], seconds: float) -> Iterator[Measure]:
    def timed_searches(searcher: type[Expert | Mcts], threads: int) -> Workload:
        """Of a fixed length, so that each thread's tree is as large as a lone one."""
        search = searcher(time=seconds / 4, threads=threads).search
        return searches.searches(roots, search, "simulations")

    has_network = shipped_weights(game.id) is not None
    if has_network:
        yield from _on_threads("expert positions", partial(timed_searches, Expert))
    yield from _on_threads("mcts descents", partial(timed_searches, Mcts))
    if has_network:
        yield Measure("train games", searches.training(game, cores()), clock=time.perf_counter)


def _engine_measures(game: Game, peer: Peer | None) -> Iterator[Measure]:
    playouts = workloads.playouts(workloads.first_decisions(game))
    yield _against_peer(PLAYOUT_MOVES, playouts, peer.playouts() if peer else None)

    positions = workloads.sample_positions(game)
    own_steps = {
        microbenchmark: f"{microbenchmark} steps" for microbenchmark in game.native.microbenchmarks
    }
    for step, name in (_NATIVE_STEPS | own_steps).items():
        if work := workloads.native_step(step, positions):
            yield Measure(name, work)

    yield _against_peer(
        "Python state copies",
        workloads.python_copies(positions),
        peer.python_copies() if peer else None,
    )
    yield _against_peer(
        "Python loop moves", workloads.python_loop(game), peer.python_loop() if peer else None
    )
    yield _against_peer(
        "Python uniform loop moves",
        workloads.python_uniform_loop(game),
        peer.python_uniform_loop() if peer else None,
    )


def _vector_measures(game: Game) -> Iterator[Measure]:
    if find_spec("numpy"):
        steps = cache(partial(workloads.vector_steps, game))
        yield Measure("VectorEnv steps", steps(1))
        yield from _on_threads("VectorEnv steps", steps)


def _against_peer(name: str, ours: Workload, theirs: Workload | None) -> Measure:
    return Measure(name, ours, None if theirs is None else Baseline(PEER, theirs))


def _on_threads(name: str, work: Callable[[int], Workload]) -> Iterator[Measure]:
    for threads in _thread_counts():
        alone = Baseline("one thread", work(1))
        yield Measure(f"{name} on {threads} threads", work(threads), alone, time.perf_counter)


def _thread_counts() -> list[int]:
    """Two, and where there are more cores also four and all of them."""
    return sorted({2} | {count for count in (4, min(cores(), 256)) if 2 < count <= cores()})
