"""The search against known truth: wins that exhaustive minimax proves to be forced."""

import random
from functools import cache

import pytest

from springtide.ai import player
from tests.games.connect_four.positions import after


def forces_a_win(state, move, turns):
    """Whether the move wins within so many of the mover's turns, whatever the answers."""
    seat, state = state.actor, state.copy()
    state.step(move)
    if state.is_over or turns == 1:
        return state.is_over and state.returns()[seat] == 1
    for answer in state.legal_moves():
        (answered := state.copy()).step(answer)
        if not any(forces_a_win(answered, own, turns - 1) for own in answered.legal_moves()):
            return False
    return True


def winning_moves(state, turns):
    return [move for move in state.legal_moves() if forces_a_win(state, move, turns)]


@cache
def puzzles(turns):
    """Positions with one move that wins in so many turns, and no quicker win."""
    rng, found = random.Random(turns), []
    while len(found) < 8:
        state = after("")
        for _ in range(rng.randrange(8, 24)):
            if not state.is_over:
                state.step(rng.choice(state.legal_moves()))
        is_quicker = turns > 1 and winning_moves(state, turns - 1)
        if not is_quicker and len(winning_moves(state, turns)) == 1:
            found.append(state)
    return found


@pytest.mark.parametrize(
    ("spec", "turns"),
    [*(("mcts:sims=20000", turns) for turns in (1, 2, 3)), ("mcts:sims=500,loop=python", 1)],
)
def test_a_forced_win_is_found(spec, turns):
    for state in puzzles(turns):
        best = player(spec).search(state, 1).moves[0]
        # A slower forced win is as good as the quickest.
        assert forces_a_win(state, best.move, turns) or forces_a_win(state, best.move, turns + 1)
        assert best.value > 0.9


def test_an_open_pair_on_the_bottom_row_is_made_a_winning_three():
    assert str(player("mcts:sims=3000").choose(after("ccdd"), 1)) in {"drop b", "drop e"}


@pytest.mark.parametrize("spec", ["mcts:sims=1000", "expert:sims=1000", "casual", "strong"])
def test_a_line_of_three_is_blocked(spec):
    assert str(player(spec).choose(after("agbgc"), 1)) == "drop d"


def test_the_opening_is_the_centre_which_alone_wins_with_perfect_play():
    assert str(player("mcts:sims=50000").choose(after(""), 1)) == "drop d"
