from springtide.games.connect_four import events
from springtide.games.connect_four.nouns import COLUMNS
from tests.games.connect_four.positions import ALL_BUT_DRAWN, after
from tests.suite.cases import Case

DIRECTIONS = {"row": (1, 0), "column": (0, 1), "rising line": (1, 1), "falling line": (1, -1)}


def fours(columns):
    """CF-3.1, cell by cell: the seat and the direction of each line of four."""
    owners = {(x, y): seat for x, stack in enumerate(columns) for y, seat in enumerate(stack)}
    return {
        (seat, direction)
        for (x, y), seat in owners.items()
        for direction, (dx, dy) in DIRECTIONS.items()
        if all(owners.get((x + step * dx, y + step * dy)) == seat for step in (1, 2, 3))
    }


def invariants(game, view):
    board = game.components.board
    assert len(view.columns) == board.columns
    assert all(len(stack) <= board.rows for stack in view.columns)
    discs = [seat for stack in view.columns for seat in stack]
    assert discs.count(0) - discs.count(1) == len(discs) % 2
    assert {seat for seat, _ in fours(view.columns)} == {view.winner} - {None}
    is_over = view.winner is not None or len(discs) == board.columns * board.rows
    assert view.agenda.actor == (None if is_over else len(discs) % 2)


def sightings(state, event):
    if isinstance(event, events.BoardFilled):
        yield "a drawn game"
    if isinstance(event, events.DiscDropped):
        if event.row == state.game.components.board.rows - 1:
            yield f"column {event.column} filled"
        if len(state.legal_moves()) < len(COLUMNS):
            yield "a move beside a full column"
        ahead = state.copy()
        ahead.step(f"drop {event.column}")
        if ahead.is_over:
            yield from fours(ahead.view().columns)


def perft_positions():
    """Columns fill up, and lines end both in wins and in drawn games."""
    return {f"{left} cells left": after(ALL_BUT_DRAWN[: 42 - left]) for left in (10, 20)}


CASE = Case(
    game="connect-four",
    line_ups=[{"players": 2}],
    max_state_bytes=32,
    invariants=invariants,
    random_games=40,
    set_positions=lambda: [after(ALL_BUT_DRAWN)],
    sightings=sightings,
    must_be_seen=frozenset(
        [
            *((seat, direction) for seat in (0, 1) for direction in DIRECTIONS),
            *(f"column {column} filled" for column in COLUMNS),
            "a move beside a full column",
            "a drawn game",
        ]
    ),
    perft_depth=7,
    perft_positions=perft_positions,
    is_long=False,
)
