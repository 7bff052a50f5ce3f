"""The final returns, the score and its tie-breaks (sections 11 and 12 of the rules)."""

import pytest

from springtide.games.new_bedford import events as e
from tests.games.new_bedford.positions import (
    BLUE,
    GREEN,
    RED,
    after_actions,
    idle_until,
    money,
    only,
    pile,
    play,
    seat,
    whales,
)


def finished(*seats, **table):
    state = after_actions(*seats, round=12, **table)
    assert state.is_over
    return state


def test_the_last_ships_come_in_nearest_first_with_no_more_whaling():
    """NB-11.1"""
    sea = {5: "red a 1R", 3: "green a 1R, blue a 1R", 1: "blue b"}
    state = after_actions(sea=sea, round=12)
    events = idle_until(state, lambda view: view.final_returns)
    home = [(ship.seat, ship.ship) for ship in only(e.ShipCameHome, events)]
    assert home == [(BLUE, "b"), (GREEN, "a"), (BLUE, "a"), (RED, "a")]
    assert len(only(e.TokenDrawn, events)) == 5
    assert state.is_over


def test_the_post_office_pays_after_round_twelve_and_not_during_the_final_returns():
    """NB-10.2, NB-11.1"""
    state = after_actions(seat(owns="post_office"), sea={5: "red a 1R"}, round=12)
    idle_until(state, lambda view: view.final_returns)
    play(state, "keep 1 right")
    assert (state.is_over, pile(state), money(state)) == (True, whales("1R"), [0, 0, 0])


def test_a_score_adds_whales_buildings_victory_points_and_money():
    """Example 24; NB-7.17, NB-7.19, NB-11.2"""
    owns = "bank wharf tryworks counting_house municipal_office"
    assert finished(seat("4b $13", owns=owns, pile="5R 2B 1S")).scores() == [24, 0, 0]


@pytest.mark.parametrize(
    ("player", "points"),
    [
        (seat("9f 9w 9b $4", docked="ab"), 0),
        (seat("$5"), 1),
        (seat(owns="mansion"), 5),
        (seat(owns="seamens_bethel"), 6),
        (seat(owns="counting_house", pile="1R 2B"), 6),
        (seat(owns="counting_house", pile="4R"), 7),
        (seat(owns="municipal_office"), 1),
        (seat(owns="municipal_office mansion"), 7),
        (seat(owns="municipal_office bank inn"), 4),
    ],
)
def test_victory_buildings_score_on_top_of_their_own_point(player, points):
    """NB-7.17, NB-7.18, NB-7.19, NB-7.20, NB-11.2"""
    assert finished("", player).scores() == [0, points, 0]


@pytest.mark.parametrize(("edition", "returns"), [("book", [1, 0]), ("retail", [0, 1])])
def test_the_money_tie_break_differs_between_the_editions(edition, returns):
    """Example 25; NB-11.3, NB-12.3"""
    red = seat("$10", pile="4R", owns="bank tavern")
    blue = seat("$7", pile="4R", owns="wharf dry_dock lighthouse")
    state = finished(red, blue, players=2, edition=edition)
    assert (state.scores(), state.returns()) == ([8, 8], returns)


@pytest.mark.parametrize("edition", ["book", "retail"])
@pytest.mark.parametrize(
    ("seats", "returns"),
    [
        ((seat("$4", pile="3R"), seat(pile="1S"), ""), [0, 1, 0]),
        ((seat("$4", pile="1S"), seat("$4", pile="2B"), seat(pile="1B 2R")), [0, 0, 1]),
        ((seat("$3", pile="1B"), seat("$4", pile="1B"), "$14"), [0, 1, 0]),
        ((seat("$3", pile="1B"), "$4", seat("9b $3", pile="1B")), [0.5, 0, 0.5]),
    ],
    ids=["points", "then whale tokens", "then money", "then shared"],
)
def test_the_winner_is_found_by(seats, returns, edition):
    """NB-11.3"""
    assert finished(*seats, edition=edition).returns() == returns
