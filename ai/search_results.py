"""What a search reports, and how the trees of its threads are pooled into that."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import msgspec

from springtide.engine.move import Move

_HOPELESS = 0.02
_CLEARLY_FEWER_POINTS = 0.5


class MoveReport(msgspec.Struct, frozen=True):
    move: Move
    visits: int
    value: float | None
    """The mean return that the mover got after it; None if it was never tried."""
    utility: float | None
    """What the searcher maximises: the value or its log-odds, and for `expert` some margin too."""
    margin: float | None = None
    """The mover's expected final lead over the mean of its rivals, or what a team has in hand."""
    proven: float | None = None
    """The mover's exact return, if the search has proved it."""
    line: tuple[Move, ...] = ()
    """If `lines` were asked for: this move, and those that the search expects after it."""


class SearchResult(msgspec.Struct, frozen=True):
    moves: tuple[MoveReport, ...]
    """Every legal move, best first."""
    simulations: int
    moves_simulated: int
    tree_bytes: int
    descents: int = 0
    """The walks from the root, each of which evaluates one or more of the `simulations`."""
    line: tuple[Move, ...] = ()
    """The best move and those that it expects next, up to a draw or a hidden choice."""

    @property
    def move(self) -> Move:
        return self.moves[0].move


class RootEdge(NamedTuple):
    """What a tree knows of one move."""

    id: int
    visits: int
    value: float
    utility: float
    margin: float | None
    plies: int | None
    """If the value is proven, the moves to the end of the game."""


def pooled(edges: Sequence[RootEdge], divides_work: bool) -> RootEdge:
    """One move as several trees saw it: their mean, or the best if each searched only a share."""
    if divides_work or len(edges) == 1:
        return max(edges, key=lambda edge: (edge.utility, -(edge.plies or 0)))
    visits = sum(edge.visits for edge in edges)
    if proven := [edge for edge in edges if edge.plies is not None]:
        return proven[0]._replace(visits=visits)

    def mean(figure: Callable[[RootEdge], float]) -> float:
        return sum(edge.visits * figure(edge) for edge in edges) / visits

    margin = None if edges[0].margin is None else mean(lambda edge: edge.margin or 0.0)
    value, utility = mean(lambda edge: edge.value), mean(lambda edge: edge.utility)
    return RootEdge(edges[0].id, visits, value, utility, margin, None)


def ranked(
    legal: Sequence[Move], edges: dict[int, RootEdge], caution: float | None, is_team: bool
) -> list[MoveReport]:
    """Proven wins come first, and proven losses after every move with some hope. The rest go by
    their visits or, with a `caution`, by a lower confidence bound on their utility.

    A proven tie has few visits, since the search leaves it alone, so it goes by its value.
    """

    def merit(edge: RootEdge) -> tuple[float, float]:
        if caution is None:
            return edge.visits, edge.utility
        return edge.utility - caution / math.sqrt(edge.visits), edge.utility

    tried = [edges[move] for move in legal if move in edges]
    order = [edge for edge in tried if edge.plies is None]
    order.sort(key=merit, reverse=True)
    proven = [edge for edge in tried if edge.plies is not None]
    proven.sort(key=lambda edge: _merit_of_proof(edge, is_team))
    for edge in proven:
        worse = (place for place, other in enumerate(order) if _gives_way(other, edge))
        order.insert(next(worse, len(order)), edge)
    moves = {int(move): move for move in legal}

    def report(edge: RootEdge) -> MoveReport:
        exact = None if edge.plies is None else edge.value
        return MoveReport(moves[edge.id], edge.visits, edge.value, edge.utility, edge.margin, exact)

    untried = [MoveReport(move, 0, None, None) for move in legal if move not in edges]
    hopeful = len(order)
    while hopeful and order[hopeful - 1].plies is not None and order[hopeful - 1].value == 0:
        hopeful -= 1
    return [*map(report, order[:hopeful]), *untried, *map(report, order[hopeful:])]


def _gives_way(other: RootEdge, proven: RootEdge) -> bool:
    """Whether a move ranks below a proven one. If it is proven too, it has no more merit.

    A search proves its best moves first, so in a lost game the moves left open are the worst.
    """
    if proven.value > 0 or other.plies is not None:
        return other.value <= proven.value
    if other.value > _HOPELESS or other.margin is None or proven.margin is None:
        return False
    return other.utility < proven.utility and other.margin < proven.margin - _CLEARLY_FEWER_POINTS


def _merit_of_proof(edge: RootEdge, is_team: bool) -> tuple[float, bool, float, int]:
    """A win at once beats points. After those, a win is hurried and anything else is put off.

    Once a team has won, what it has in hand counts for nothing.
    """
    plies, is_win = edge.plies or 0, edge.value == 1
    points = 0.0 if is_team else edge.margin or 0.0
    return edge.value, is_win and plies == 1, points, -plies if is_win else plies


def with_restraint(
    reports: Sequence[MoveReport], restraint: Callable[[Move], float], is_team: bool
) -> list[MoveReport]:
    """A move that the game holds back is put first only if it is clearly the best.

    Nor does a team spend an event on a win that it can have without.
    """
    for_a_win = (report for report in reports if report.proven == 1 and not restraint(report.move))
    if is_team and (thrifty := next(for_a_win, None)):
        return [thrifty, *(other for other in reports if other is not thrifty)]
    held_back: list[tuple[float, MoveReport]] = []
    for report in reports:
        if report.utility is None:
            break
        needed = restraint(report.move) if report.proven is None else 0.0
        if report.proven != 0 or not held_back:
            held_back.append((report.utility - needed, report))
        if needed == 0:
            break
    _, best = max(held_back, key=lambda pair: pair[0], default=(0, reports[0]))
    return [best, *(other for other in reports if other is not best)]
