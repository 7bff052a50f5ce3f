"""Taking the figures of a report."""

from __future__ import annotations

import hashlib
import platform
import re
import statistics
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import msgspec

from springtide.ai.expert import Expert
from springtide.ai.mcts import Mcts
from springtide.ai.networks import Stamp
from springtide.bench import workloads
from springtide.bench.measures import PLAYOUT_MOVES, Measure, cores, measures
from springtide.bench.report import Figure, GameReport, Hardware, Ratio
from springtide.bench.timing import rate, spread
from springtide.engine.game import Game

if TYPE_CHECKING:
    from springtide.bench.peer import Peer

RUNS = 5

_SIGNATURE_SIMULATIONS = 100
_TREE_SIMULATIONS = 2000


def measure_game(
    game: Game, peer: Peer | None, seconds: float, on_run: Callable[[], None] = lambda: None
) -> GameReport:
    with TemporaryDirectory() as folder:
        figures = take_figures(list(measures(game, peer, seconds, Path(folder))), seconds, on_run)
    at = [figure.measure for figure in figures].index(PLAYOUT_MOVES)
    length = workloads.moves_per_playout(game)
    figures.insert(at + 1, _figure("playout games", [run / length for run in figures[at].runs]))
    nodes, tree_bytes = workloads.first_decisions(game)[0].native.tree_size(_TREE_SIMULATIONS)
    return GameReport(
        name=game.title.name,
        options=msgspec.json.decode(msgspec.json.encode(game.options)),
        components=Stamp.of(game, games=0).components,
        signature=signature(game),
        state_bytes=game.native.state_bytes,
        node_bytes=round(tree_bytes / nodes),
        peer_game=peer.game_name if peer else None,
        figures=figures,
    )


def take_figures(
    timed: Sequence[Measure], seconds: float, on_run: Callable[[], None] = lambda: None
) -> list[Figure]:
    """The measures take turns, so that a slow spell of the machine shows in their spread.

    A baseline runs right after the work that it is held against.
    """
    ours: list[list[float]] = [[] for _ in timed]
    theirs: list[list[float]] = [[] for _ in timed]
    for _ in range(RUNS):
        for measure, own_runs, baseline_runs in zip(timed, ours, theirs, strict=True):
            own_runs.append(rate(measure.work, seconds, measure.clock))
            if measure.baseline:
                baseline_runs.append(rate(measure.baseline.work, seconds, measure.clock))
        on_run()
    return [
        _figure(measure.name, own, measure.baseline and _ratio(measure.baseline.name, own, other))
        for measure, own, other in zip(timed, ours, theirs, strict=True)
    ]


def _figure(name: str, runs: list[float], ratio: Ratio | None = None) -> Figure:
    return Figure(name, statistics.median(runs), spread(runs), runs, ratio)


def _ratio(baseline: str, ours: Sequence[float], theirs: Sequence[float]) -> Ratio:
    ratios = [own / other for own, other in zip(ours, theirs, strict=True)]
    return Ratio(baseline, statistics.median(ratios), spread(ratios), statistics.median(theirs))


def signature(game: Game) -> str:
    """A digest of what `mcts` and `expert` do from fixed positions with fixed seeds."""
    digest = hashlib.sha256()
    for searcher in (Mcts(sims=_SIGNATURE_SIMULATIONS), Expert(sims=_SIGNATURE_SIMULATIONS)):
        for seed, root in enumerate(workloads.first_decisions(game)):
            result = searcher.search(root, seed)
            # The planner visits each move once, so only the utilities tell its networks apart.
            found = sorted(
                (str(report.move), report.visits, f"{report.utility or 0:.4f}")
                for report in result.moves
            )
            digest.update(repr((found, result.moves_simulated)).encode())
    return digest.hexdigest()[:12]


def hardware() -> Hardware:
    processor = platform.processor() or platform.machine()
    with suppress(OSError):
        if model := re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text()):
            processor = model[1]
    system = f"{platform.system()} {platform.machine()}"
    return Hardware(processor, cores(), system, platform.python_version())
