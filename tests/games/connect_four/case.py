from tests.games.connect_four.positions import ALL_BUT_DRAWN, after
from tests.suite.cases import Case


def seats_with_four(view):
    """CF-3.1, cell by cell."""
    owners = {(x, y): seat for x, stack in enumerate(view.columns) for y, seat in enumerate(stack)}
    return {
        seat
        for (x, y), seat in owners.items()
        for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))
        if all(owners.get((x + step * dx, y + step * dy)) == seat for step in (1, 2, 3))
    }


def invariants(game, view):
    board = game.components.board
    assert len(view.columns) == board.columns
    assert all(len(stack) <= board.rows for stack in view.columns)
    discs = [seat for stack in view.columns for seat in stack]
    assert discs.count(0) - discs.count(1) == len(discs) % 2
    assert seats_with_four(view) == {view.winner} - {None}
    is_over = view.winner is not None or len(discs) == board.columns * board.rows
    assert view.agenda.actor == (None if is_over else len(discs) % 2)


CASE = Case(
    game="connect-four",
    line_ups=[{"players": 2}],
    max_state_bytes=32,
    invariants=invariants,
    random_games=40,
    set_positions=lambda: [after(ALL_BUT_DRAWN)],
    perft_depth=7,
    is_long=False,
)
