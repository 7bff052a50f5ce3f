"""`mcts` with the hand-written evaluation, and facts that hold over the long games it plays."""

from itertools import pairwise

import pytest

import springtide as st
from springtide.ai import player
from springtide.games.rising_tide.nouns import STRUCTURES
from tests.games.rising_tide.positions import DRY, GREEN, before_failure, load, position


@pytest.mark.parametrize("spec", ["mcts:sims=1500", "mcts:sims=1500,loop=python", "expert"])
def test_search_finds_a_win_three_actions_away_and_proves_it(spec):
    state = position(
        built=STRUCTURES[:3],
        hands=[GREEN[:5]],
        pawns=["land_van_maas_en_waal"],
        roles=["carpenter"],
        actions=3,
        storms=6,
        deck_size=0,
    )
    result = player(spec).search(state, 1)
    best = result.moves[0]
    assert str(best.move) in {"drive peel en maasvallei", "drive oost brabant"}
    assert (best.value, best.proven) == (1, 1)
    for move in result.line:
        state.step(move)
    assert state.returns() == [1, 1]


@pytest.mark.parametrize("spec", ["mcts:sims=1", "mcts:sims=2000", "expert:sims=2000", "casual"])
def test_a_build_that_wins_is_never_put_off(spec):
    for seed, actions in enumerate((1, 2, 3, 4)):
        hands, pawns = [GREEN[:5]], ["roer_en_overmaas"]
        state = position(built=STRUCTURES[:3], hands=hands, pawns=pawns, actions=actions)
        state.step(player(spec).choose(state, seed))
        assert state.is_over
        assert state.returns() == [1, 1]


def test_search_gives_up_the_dike_that_holds_nothing_back():
    state = before_failure(
        storms=3, opened=["markerwaard-delfland"], water=DRY, dikes={"delfland-voorne_putten": 0}
    )
    state.step("failure delfland")
    assert str(player("mcts:sims=50").choose(state, 1)) == "break delfland / kromme rijn"


def test_even_a_short_search_wins_some_games_and_nothing_built_or_risen_goes_back():
    """RT-18.8"""
    bot, wins = player("mcts:sims=300"), 0
    for seed in range(10):
        log = st.play(load(), [bot, bot], seed=seed)
        views = [log.state_at(n).view() for n in range(0, len(log), 25)]
        for before, after in pairwise(views):
            assert set(before.structures) <= set(after.structures)
            assert before.sea_level <= after.sea_level
        wins += log.state_at(len(log)).returns()[0]
    assert wins >= 4
