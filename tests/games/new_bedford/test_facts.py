"""What the board is told about the pending decision."""

from springtide.games.new_bedford.view import Keeping, Takings
from tests.games.new_bedford.positions import after, after_actions, position, seat


def facts(state):
    return state.game.facts(state.view())


def test_the_market_pays_double_for_the_first_of_a_good():
    """NB-7.15: wood sells for $1, and at least one good must be sold."""
    state = after(position(seat("3w", owns="market")), "place market")
    assert facts(state).sales == (Takings(1, 2), Takings(2, 3), Takings(3, 4))


def test_keeping_one_kind_of_whale_counts_only_that_kinds_lays_and_proceeds():
    """NB-8.3: a Bowhead's lay is $4, and it sells for $2. Red can afford to keep only one."""
    state = after_actions(sea={0: "red a 3B 1R"})
    assert facts(state).keeps == (
        Keeping(kept=0, lays=0, sold=3, proceeds=6),
        Keeping(kept=1, lays=4, sold=2, proceeds=4),
    )
    assert state.question() == "say how many Bowhead Whales to keep (rivals may buy the rest)"
