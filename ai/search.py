"""What all searchers share: budgets, threads and Ctrl-C."""

import math
import random
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, NamedTuple, Protocol

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from springtide._util.arguments import checked_seed
from springtide._util.seeds import derive
from springtide.ai.players import deciding_seat
from springtide.ai.search_results import (
    MoveReport,
    RootEdge,
    SearchResult,
    pooled,
    ranked,
    with_restraint,
)
from springtide.engine.move import Move
from springtide.engine.state import State
from springtide.engine.structs import Checked

MAX_SIMULATIONS = 2_000_000_000

# A tree is grown in slices of this many seconds, and Ctrl-C is heard between them.
_SLICE = 0.05


class Budget(Checked, frozen=True):
    """With both `sims` and `time`, a search stops at whichever comes first."""

    sims: Annotated[int, Meta(ge=1, le=MAX_SIMULATIONS)] | None = None
    time: Annotated[float, Meta(gt=0, le=86_400)] | None = None
    """Seconds for each decision."""
    threads: Annotated[int, Meta(ge=1, le=256)] = 1
    memory: Annotated[int, Meta(ge=1, le=1_000_000)] = 256
    """Megabytes for all the trees of one search."""


class Tree(Protocol):
    def grow(self, simulations: int, seconds: float) -> int:
        """Gives the simulations made, which is 0 only if there is nothing more to find."""

    def root(self) -> Iterable[tuple[int, int, float, float, float | None, int | None]]:
        """The fields of a `RootEdge` for each move."""

    def line(self, first: int) -> Sequence[int]:
        """The moves that it expects if this one is made, from this one on."""

    @property
    def descents(self) -> int: ...
    @property
    def moves(self) -> int: ...
    @property
    def bytes(self) -> int: ...


# Which thread a tree is for, counting from 0, and how many threads there are.
Share = tuple[int, int]


class _Grown(NamedTuple):
    tree: Tree
    simulations: int
    root: dict[int, RootEdge]


def search(
    state: State,
    seed: int,
    budget: Budget,
    new_tree: Callable[[int, int, Share], Tree],
    *,
    divides_work: bool = False,
    caution: float | None = None,
    restraint: Callable[[Move], float] | None = None,
    lines: int = 0,
) -> SearchResult:
    """Grow one tree for each thread, made from a seed, a size in bytes and a share, and pool them.

    The trees are independent and their shares fixed, so no result depends on scheduling. Trees that
    sample the same game are averaged. If the search `divides_work` among them, a move is worth
    the best that any of them found.
    """
    deadline = time.perf_counter() + (budget.time or math.inf)
    deciding_seat(state)
    seed = checked_seed(seed)
    legal = state.legal_moves()
    if len(legal) == 1:
        return SearchResult((MoveReport(legal[0], 0, None, None),), 0, 0, 0, line=(legal[0],))
    total = budget.sims or MAX_SIMULATIONS
    count = min(budget.threads, total)
    max_bytes = budget.memory * 1_000_000 // count
    stop = threading.Event()

    def work(number: int) -> _Grown:
        tree = new_tree(derive(seed, "tree", number), max_bytes, (number, count))
        simulations = _grow(tree, total // count + (number < total % count), deadline, stop)
        root = {edge[0]: RootEdge(*edge) for edge in tree.root() if edge[1]}
        return _Grown(tree, simulations, root)

    grown = [work(0)] if count == 1 else _on_threads(work, count, stop)
    edges = grown[0].root
    if count > 1:
        found = {move: [one.root[move] for one in grown if move in one.root] for move in legal}
        edges = {move: pooled(each, divides_work) for move, each in found.items() if each}
    # A small search ends with many ties, and the first move by id is often a poor one.
    random.Random(derive(seed, "ties")).shuffle(legal)
    is_team = state.game.sides == 1
    reports = ranked(legal, edges, caution, is_team)
    if restraint is not None:
        reports = with_restraint(reports, restraint, is_team)

    def line(report: MoveReport) -> tuple[Move, ...]:
        return tuple(state.game.moves[move] for move in _line(grown, report.move))

    reports[:lines] = [replace(report, line=line(report)) for report in reports[:lines]]
    return SearchResult(
        tuple(reports),
        sum(one.simulations for one in grown),
        sum(one.tree.moves for one in grown),
        sum(one.tree.bytes for one in grown),
        sum(one.tree.descents for one in grown),
        line(reports[0]),
    )


def _line(grown: Sequence[_Grown], first: Move) -> Sequence[int]:
    """By the tree that knows the move best."""

    def knowledge(one: _Grown) -> tuple[bool, int, float]:
        edge = one.root.get(first)
        return (edge.plies is not None, edge.visits, edge.utility) if edge else (False, 0, 0.0)

    return max(grown, key=knowledge).tree.line(first)


def _grow(tree: Tree, simulations: int, deadline: float, stop: threading.Event) -> int:
    done = 0
    while True:
        grown = tree.grow(simulations - done, min(_SLICE, deadline - time.perf_counter()))
        done += grown
        if grown == 0 or done >= simulations or time.perf_counter() >= deadline or stop.is_set():
            return done


def _on_threads(work: Callable[[int], _Grown], count: int, stop: threading.Event) -> list[_Grown]:
    from concurrent.futures import ThreadPoolExecutor  # slow to import

    with ThreadPoolExecutor(count - 1) as pool:
        try:
            others = pool.map(work, range(1, count))
            return [work(0), *others]
        finally:
            stop.set()


def spec_of(kind: str, settings: Checked, *, has_evaluator: bool = False) -> str:
    """The description from which `player` makes a searcher with these settings.

    One with an evaluator can only be made again by its owner, but is still known for a bot.
    """
    given = ["evaluator=own"] * has_evaluator + [
        f"{field.name}={getattr(settings, field.name)}"
        for field in msgspec.structs.fields(settings)
        if getattr(settings, field.name) != field.default
    ]
    return f"{kind}:{','.join(given)}" if given else kind
