"""Exact values, where a game's solver reaches the end: the expected return with best play."""

from springtide import _core
from springtide._util.arguments import whole_number
from springtide.ai.players import deciding_seat
from springtide.engine.move import Move
from springtide.engine.state import State

DEFAULT_NODES, MOST_NODES = 50_000_000, 10**10

TOLERANCE = 1e-9
"""Two sums of the same odds may differ by rounding."""


class Solver:
    """For one position and the moves from it, with one budget of `nodes` for all questions."""

    def __init__(self, state: State, nodes: int) -> None:
        self._state = state
        self._native = _core.Solver.of(state.native, nodes)

    @property
    def is_offered(self) -> bool:
        """Whether the game lets its solver try this position."""
        return self._native is not None

    def value(self, seat: int, after: Move | None = None) -> float | None:
        """None if it is out of reach."""
        if self._native is None:
            return None
        state = self._state.copy()
        if after is not None:
            state.step(after)
        return self._native.value(state.native, seat)


def solve(state: State, nodes: int = DEFAULT_NODES) -> dict[Move, float] | None:
    """The mover's exact value after each legal move, or None if that is out of reach.

    Ten million `nodes` take about a second.
    """
    seat, values = deciding_seat(state), {}
    solver = Solver(state, whole_number("the number of nodes", nodes, 1, MOST_NODES))
    for move in state.legal_moves():
        if (value := solver.value(seat, move)) is None:
            return None
        values[move] = value
    return values
