"""A state remembers the moves that it last listed, which must never let an illegal one through."""

import pytest

import springtide as st


def fold(state, move):
    assert state.fold([state.copy().apply(move)]) is None


@pytest.mark.parametrize("make", [st.State.step, st.State.apply, fold])
def test_a_move_that_was_listed_is_refused_once_its_column_is_full(make):
    state = st.load("connect-four").new_state()
    for _ in range(6):
        assert state.legal_moves()[0] == 0
        make(state, 0)
    with pytest.raises(st.IllegalMoveError):
        state.step(0)


def test_a_caller_may_change_the_lists_that_it_is_given():
    state = st.load("rising-tide").new_state()
    legal, outcomes = state.legal_moves(), state.chance_outcomes()
    illegal = next(move for move in state.game.moves if move not in legal)
    state.legal_moves().append(illegal)
    state.chance_outcomes().clear()
    assert (state.legal_moves(), state.chance_outcomes()) == (legal, outcomes)
    with pytest.raises(st.IllegalMoveError):
        state.step(illegal)
