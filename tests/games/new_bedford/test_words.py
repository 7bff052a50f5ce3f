"""What a player reads before choosing: the descriptions of moves, and the picture."""

import pytest

from tests.games.new_bedford.positions import after_actions, play, position, seat


@pytest.mark.parametrize(
    ("wood", "tens", "words"),
    [
        (63, 0, "Sell from 1 to 9 wood; the number comes next"),
        (63, 6, "Sell from 60 to 63 wood; the number comes next"),
        (60, 6, "Sell 60 wood for $61"),
    ],
)
def test_tens_are_described_by_the_amounts_that_they_leave(wood, tens, words):
    state = position(f"{wood}w")
    play(state, "place general store")
    assert state.describe(f"sell {tens} tens of wood") == words


def test_a_placement_that_leaves_no_choice_says_what_will_happen():
    state = position(seat("3b", docked="a"), placed="town_hall")
    assert state.describe("place town hall").endswith("you can afford only the Counting House")
    assert state.describe("place city pier").endswith("0 to 5 food; you can reach only space 1")
    rented = position("$2", seat(owns="courthouse")).describe("place courthouse")
    assert rented.endswith("you can afford only the Tryworks (fee of $1 to Blue)")


def test_a_building_on_offer_is_described_by_its_cost_and_its_use():
    state = position("9f 9w 9b $10", placed="town_hall")
    play(state, "place town hall")
    assert state.describe("build wharf") == (
        "Wharf for 3 food, 2 wood and 1 brick. Action: launch a docked ship for 1 to 3 food"
    )
    assert state.describe("build mansion") == "Mansion for 4 wood and $10. Scores 4 extra points"


def test_keeping_a_whale_warns_of_the_whales_that_must_then_be_sold():
    """Example 16"""
    state = after_actions("$5", sea={0: "red a 1S 1B 2R"})
    assert state.describe("keep 0 sperm") == "Sell 1 Sperm Whale for $4"
    assert state.describe("keep 1 sperm") == (
        "Keep 1 Sperm Whale (4 points) for $8;"
        " you must then sell 2 Right Whales and 1 Bowhead Whale"
    )


def test_a_pass_says_whether_it_ends_the_sale():
    """NB-8.6"""
    state = after_actions("", "$2", "$2", sea={0: "red a 1R"})
    assert state.describe("pass").endswith("your turn comes back only if a rival buys")
    play(state, "pass")
    assert state.describe("pass").endswith("the whales left are removed from the game")


@pytest.mark.parametrize("edition", ["book", "retail"])
def test_the_picture_gives_each_building_half_a_line(edition):
    owners = seat(), seat(), seat(), seat(owns="bank inn")
    state = position(*owners, players=4, placed="bank", edition=edition)
    lines = str(state).splitlines()
    (key,) = (n for n, line in enumerate(lines) if line.startswith("Buildings"))
    assert len(lines[key + 1 :]) == 10
    assert lines[key + 1].split()[:2] == ["Bank", "Yellow*"]
    assert max(len(line.rstrip()) for line in lines) <= 80
