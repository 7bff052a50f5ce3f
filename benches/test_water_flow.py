"""One Water Flows step of Rising Tide, beside the plain Python version of the tests."""

import random

from tests.games.rising_tide.plain_water import Board, random_board
from tests.games.rising_tide.positions import position

BOARDS = 200
REPEATS = 1000


def test_water_flow(compared):
    """Each native step also copies the state and begins the next turn; Python copies a dict."""
    rng = random.Random(1)
    states = [position(**random_board(rng)) for _ in range(BOARDS)]
    starts = [(board := Board(state.view()), dict(board.water), board.supply) for state in states]

    def native():
        for state in states:
            state.native.microbenchmark("water flow", REPEATS)
        return BOARDS * REPEATS

    def plain():
        for board, water, supply in starts:
            board.water, board.supply = water.copy(), supply
            board.flow()
        return BOARDS

    plain()
    placed = [supply - board.supply for board, _, supply in starts]
    assert [state.native.microbenchmark("water flow", 1) for state in states] == placed
    assert sum(placed) > BOARDS
    compared(native, plain, "the plain Python version")
