"""The pinned counts, worked out again from the rules with no help from the engine."""

import json

from tests.games.connect_four.case import CASE, fours
from tests.suite.pins import awkward_positions

ROWS = 6


def drops(columns):
    """CF-2.1, CF-2.2, CF-3.1: the boards that can follow this one."""
    if fours(columns):
        return []
    seat = sum(map(len, columns)) % 2
    return [
        (*columns[:x], (*stack, seat), *columns[x + 1 :])
        for x, stack in enumerate(columns)
        if len(stack) < ROWS
    ]


def test_the_awkward_counts_follow_from_the_rules():
    pinned, drawn_games = json.loads((CASE.folder / "pins.json").read_text())["awkward"], 0
    for name, state in awkward_positions(CASE).items():
        boards = [state.view().columns]
        for count in pinned[name]:
            boards = [following for board in boards for following in drops(board)]
            assert len(boards) == count, name
            full = [board for board in boards if all(len(stack) == ROWS for stack in board)]
            drawn_games += sum(not fours(board) for board in full)
    assert drawn_games > 0
