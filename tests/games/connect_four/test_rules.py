"""The rules, and the same move tree as OpenSpiel's `connect_four`."""

import random

import pytest
from msgspec.structs import replace

import springtide as st
from springtide.games.connect_four.events import Awaiting, BoardFilled, DiscDropped, FourConnected
from tests.games.connect_four.positions import ALL_BUT_DRAWN, after

RED, YELLOW = 0, 1


def test_red_starts_and_a_disc_lands_on_the_one_below():
    """CF-1.2, CF-2.2"""
    state = after("")
    assert state.apply("drop d") == [DiscDropped(RED, "d", 0), Awaiting(YELLOW)]
    assert state.describe("drop d") == "drop a disc to d2"
    assert state.apply("drop d") == [DiscDropped(YELLOW, "d", 1), Awaiting(RED)]
    assert str(state).splitlines()[-3:] == [
        "2  .  .  .  Y  .  .  .",
        "1  .  .  .  R  .  .  .",
        "   a  b  c  d  e  f  g",
    ]


def test_a_full_column_takes_no_disc():
    """CF-2.1"""
    with pytest.raises(st.IllegalMoveError, match=r"column c is full \(CF-2.1\)"):
        after("cccccc").step("drop c")


@pytest.mark.parametrize(
    ("columns", "winner"),
    [("abababa", RED), ("aabbccd", RED), ("abbccdcddgd", RED), ("agffeededdad", YELLOW)],
    ids=["upright", "across", "rising", "falling"],
)
def test_four_in_a_line_win(columns, winner):
    """CF-3.1"""
    state = after(columns[:-1])
    assert state.describe(f"drop {columns[-1]}").endswith("four in a line")
    assert state.apply(f"drop {columns[-1]}")[1:] == [FourConnected(winner), Awaiting(None)]
    assert state.returns() == state.scores() == [winner == RED, winner == YELLOW]


def test_a_line_does_not_run_from_the_top_of_one_column_into_the_next(tmp_path):
    """CF-3.1"""
    (path := tmp_path / "tall.toml").write_text("board = { columns = 7, rows = 7 }")
    state = after("aaaaagagagb", st.load("connect-four", components=path))
    assert state.view().columns[:2] == ((0, 1, 0, 1, 0, 0, 0), (0,))
    assert not state.is_over


def test_a_full_board_without_a_line_is_a_draw():
    """CF-3.2"""
    state = after(ALL_BUT_DRAWN)
    assert state.apply("drop g")[1:] == [BoardFilled(), Awaiting(None)]
    assert state.returns() == [0.5, 0.5]
    assert state.game.title.narrator.outcome(state) == "It is a draw."


def test_a_smaller_board_has_fewer_columns_and_rows(tmp_path):
    """CF-1.1"""
    (path := tmp_path / "small.toml").write_text("board = { columns = 5, rows = 4 }")
    state = after("aaaa", st.load("connect-four", components=path))
    assert [str(move) for move in state.legal_moves()] == [f"drop {c}" for c in "bcde"]
    with pytest.raises(st.IllegalMoveError, match="only 5 columns"):
        state.step("drop f")


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"columns": ((0, 0), *[()] * 6)}, "have not taken turns"),
        ({"columns": ((0, 1) * 3 + (0,), (1,), *[()] * 5)}, "off the board"),
        ({"columns": ((0,) * 4, (1, 1, 1), (1,), *[()] * 4)}, "went on after four"),
        ({"winner": RED}, "the winner is not"),
        ({"agenda": Awaiting(YELLOW)}, "the turn does not fit"),
    ],
)
def test_an_impossible_position_is_refused(change, fault):
    start = after("")
    with pytest.raises(st.SpringtideError, match=fault):
        start.game.state_from(replace(start.view(), **change))


def test_perft_from_the_start_loses_only_full_columns_and_won_games():
    """Seven discs overfill a column in 7 ways. The count for eight is OpenSpiel's."""
    counts = [after("").native.perft(depth) for depth in range(1, 9)]
    assert counts == [*(7**depth for depth in range(1, 7)), 7**7 - 7, 5_673_234]


def peer_perft(state, depth):
    if depth == 1:
        return len(state.legal_actions())
    return sum(peer_perft(state.child(action), depth - 1) for action in state.legal_actions())


def test_moves_results_and_perft_counts_are_openspiels():
    peer, rng = pytest.importorskip("pyspiel").load_game("connect_four"), random.Random(1)
    for _ in range(150):
        ours, theirs = after(""), peer.new_initial_state()
        while not theirs.is_terminal():
            assert ours.actor == theirs.current_player()
            assert ours.legal_moves() == theirs.legal_actions()
            if rng.random() < 0.01:
                assert ours.native.perft(5) == peer_perft(theirs, 5)
            move = rng.choice(ours.legal_moves())
            ours.step(move)
            theirs.apply_action(move)
        assert [2 * result - 1 for result in ours.returns()] == theirs.returns()
