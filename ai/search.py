"""What all searchers share: budgets, threads, Ctrl-C and the report."""

import math
import random
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, NamedTuple, Protocol

import msgspec
from msgspec import Meta

from springtide._util.arguments import checked_seed
from springtide._util.seeds import derive
from springtide.ai.players import deciding_seat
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


class MoveReport(msgspec.Struct, frozen=True):
    move: Move
    visits: int
    value: float | None
    """The mean return that the mover got after it; None if it was never tried."""
    utility: float | None
    """What the searcher maximises: the value, and for `expert` a little of the margin too."""


class SearchResult(msgspec.Struct, frozen=True):
    moves: tuple[MoveReport, ...]
    """Every legal move, best first."""
    simulations: int
    moves_simulated: int
    tree_bytes: int
    descents: int = 0
    """The walks from the root, each of which evaluates one or more of the `simulations`."""

    @property
    def move(self) -> Move:
        return self.moves[0].move


# Each move's id, visits, mean value and mean utility.
Root = Iterable[tuple[int, int, float, float]]


class Tree(Protocol):
    def grow(self, simulations: int, seconds: float) -> int:
        """Gives the simulations made, which is 0 only if there is nothing more to find."""

    def root(self) -> Root: ...

    @property
    def descents(self) -> int: ...
    @property
    def moves(self) -> int: ...
    @property
    def bytes(self) -> int: ...


# Which thread a tree is for, counting from 0, and how many threads there are.
Share = tuple[int, int]


class _Findings(NamedTuple):
    root: Root
    simulations: int
    moves: int
    bytes: int
    descents: int


def search(
    state: State,
    seed: int,
    budget: Budget,
    new_tree: Callable[[int, int, Share], Tree],
    *,
    divides_plans: bool = False,
) -> SearchResult:
    """Grow one tree for each thread, made from a seed, a size in bytes and a share, and pool them.

    The trees are independent and their shares fixed, so no result depends on scheduling. Trees that
    sample the same game are averaged. If the search `divides_plans` among them, a move is worth
    the best that any of them found.
    """
    deadline = time.perf_counter() + (budget.time or math.inf)
    deciding_seat(state)
    seed = checked_seed(seed)
    legal = state.legal_moves()
    if len(legal) == 1:
        return SearchResult((MoveReport(legal[0], 0, None, None),), 0, 0, 0)
    total = budget.sims or MAX_SIMULATIONS
    count = min(budget.threads, total)
    max_bytes = budget.memory * 1_000_000 // count
    stop = threading.Event()

    def work(number: int) -> _Findings:
        tree = new_tree(derive(seed, "tree", number), max_bytes, (number, count))
        simulations = _grow(tree, total // count + (number < total % count), deadline, stop)
        return _Findings(tree.root(), simulations, tree.moves, tree.bytes, tree.descents)

    found = [work(0)] if count == 1 else _on_threads(work, count, stop)
    # A small search ends with many ties, and the first move by id is often a poor one.
    random.Random(derive(seed, "ties")).shuffle(legal)
    roots = [_best_of_each_move(found)] if divides_plans else [one.root for one in found]
    return SearchResult(
        _pooled(legal, roots),
        sum(one.simulations for one in found),
        sum(one.moves for one in found),
        sum(one.bytes for one in found),
        sum(one.descents for one in found),
    )


def _grow(tree: Tree, simulations: int, deadline: float, stop: threading.Event) -> int:
    done = 0
    while True:
        grown = tree.grow(simulations - done, min(_SLICE, deadline - time.perf_counter()))
        done += grown
        if grown == 0 or done >= simulations or time.perf_counter() >= deadline or stop.is_set():
            return done


def _on_threads(
    work: Callable[[int], _Findings], count: int, stop: threading.Event
) -> list[_Findings]:
    from concurrent.futures import ThreadPoolExecutor  # slow to import

    with ThreadPoolExecutor(count - 1) as pool:
        try:
            others = pool.map(work, range(1, count))
            return [work(0), *others]
        finally:
            stop.set()


def _best_of_each_move(found: Sequence[_Findings]) -> Root:
    by_utility = sorted((edge for one in found for edge in one.root), key=lambda edge: edge[3])
    return {edge[0]: edge for edge in by_utility}.values()


def _pooled(legal: Sequence[Move], roots: Sequence[Root]) -> tuple[MoveReport, ...]:
    visits: dict[int, int] = dict.fromkeys(legal, 0)
    values: dict[int, float] = dict.fromkeys(legal, 0.0)
    utilities = values.copy()
    for root in roots:
        for move, tries, value, utility in root:
            visits[move] += tries
            values[move] += tries * value
            utilities[move] += tries * utility

    def report(move: Move) -> MoveReport:
        if (tries := visits[move]) == 0:
            return MoveReport(move, 0, None, None)
        return MoveReport(move, tries, values[move] / tries, utilities[move] / tries)

    ranked = sorted(legal, key=lambda move: (visits[move], utilities[move]), reverse=True)
    return tuple(map(report, ranked))


def spec_of(kind: str, settings: Checked) -> str:
    """The description from which `player` makes a searcher with these settings."""
    given = [
        f"{field.name}={getattr(settings, field.name)}"
        for field in msgspec.structs.fields(settings)
        if getattr(settings, field.name) != field.default
    ]
    return f"{kind}:{','.join(given)}" if given else kind
