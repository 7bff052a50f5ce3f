"""Launching, moving, returning and whaling (sections 6, 8 and 9 of the rules)."""

import pytest

import springtide as st
from springtide.games.new_bedford import events as e
from tests.games.new_bedford.positions import (
    BLUE,
    GREEN,
    RED,
    YELLOW,
    after_actions,
    berths,
    can_place,
    finish_round,
    held,
    holds,
    idle_until,
    money,
    offered,
    only,
    pile,
    play,
    position,
    seat,
    stock,
    tokens,
    vessels,
    whales,
)

FULL = "blue a, blue b, green a"


def test_a_ship_launched_to_space_three_whales_three_times():
    """Example 8; NB-6.1, NB-6.5, NB-8.1, NB-8.6"""
    state = position(seat("2f", docked="a"), round=2, placed="farm farm")
    play(state, "place city pier", "launch 3")
    assert held(state) == stock("")
    for space in (2, 1, 0):
        assert only(e.PickDeclined, finish_round(state)) == [e.PickDeclined(RED, "a")]
        assert state.view().track[space] == vessels("red a")
    assert (state.view().round, only(e.TokenDrawn, finish_round(state))) == (5, [])
    assert berths(state) == ["home", "home"]
    idle_until(state, lambda view: view.agenda.actor == RED)
    assert only(e.ShipPrepared, play(state, "place dockyard")) == [e.ShipPrepared(RED, "a", 1)]


def test_the_lighthouse_adds_a_round_to_a_voyage():
    """NB-6.5, NB-7.3"""
    state = position(seat(owns="lighthouse"), sea={0: "red a"})
    play(state, "place lighthouse")
    assert only(e.PickDeclined, finish_round(state)) == [e.PickDeclined(RED, "a")]


@pytest.mark.parametrize("space", range(1, 7))
@pytest.mark.parametrize(
    ("site", "placed", "food", "wood"),
    [
        ("city pier", "", (0, 1, 2, 3, 4, 5), 0),
        ("city pier", "city_pier", (1, 2, 3, 4, 5, 6), 0),
        ("wharf", "", (1, 1, 2, 2, 3, 3), 0),
        ("dry dock", "", (1, 2, 3, 4, 5, 6), 2),
    ],
)
def test_the_price_of_a_launch_depends_on_the_site_and_the_space(site, placed, food, wood, space):
    """Example 9; NB-4.7, NB-6.1, NB-7.2, NB-7.8"""
    state = position(seat("6f 2w", owns="wharf dry_dock", docked="a"), placed=placed)
    play(state, f"place {site}", f"launch {space}")
    assert held(state) == stock(f"{6 - food[space - 1]}f {2 - wood}w")
    assert len(state.view().track[space]) == 1


@pytest.mark.parametrize(
    ("site", "placed", "spaces"),
    [("city pier", "city_pier", "12"), ("city pier", "", "124"), ("wharf", "", "12456")],
)
def test_a_full_space_takes_no_ship_but_can_be_sailed_past(site, placed, spaces):
    """Example 10; NB-6.2, NB-7.8, NB-D.6"""
    state = position(seat("3f", owns="wharf", docked="a"), sea={3: FULL}, placed=placed)
    play(state, f"place {site}")
    assert offered(state, "launch") == set(spaces)


def test_no_ship_is_launched_if_every_space_within_its_food_is_full():
    """NB-4.7, NB-7.2, NB-7.8"""
    owner = {"owns": "wharf dry_dock", "docked": "a"}
    assert not can_place(position(seat(**owner), sea={1: FULL}), "city pier")
    assert not can_place(position(seat("1f 2w", **owner), sea={1: FULL}), "dry dock")
    assert not can_place(position(seat(**owner)), "wharf")
    assert not can_place(position(seat("3f", owns="wharf")), "wharf")


def test_a_launched_ship_joins_the_back_of_the_queue_and_queues_move_in_order():
    """NB-6.2, NB-6.3, NB-8.1"""
    state = position(seat("1f", docked="ab"), sea={2: "green a, blue b"})
    play(state, "place city pier", "launch 2")
    finish_round(state)
    assert state.view().track[1:3] == (vessels("green a, blue b, red a"), ())


def test_ships_pick_from_the_farthest_space_in_and_empty_seas_stay_on_show():
    """Example 13; NB-6.4, NB-9.2, NB-9.4, NB-9.5, NB-D.13"""
    state = after_actions(sea={5: "green a", 1: "blue a, red a"})
    play(state, "draw sperm", "draw right", "draw empty sea", "draw empty sea")
    assert (state.actor, offered(state)) == (GREEN, {"take sperm", "take right", "decline"})
    play(state, "take sperm")
    assert (state.actor, offered(state)) == (BLUE, {"take right", "decline"})
    assert only(e.RoundEnded, play(state, "take right"))
    assert [holds(state, n)[0] for n in range(3)] == [whales(""), whales("1R"), whales("1S")]
    assert (state.view().display, money(state)) == (tokens("2E"), [0, 0, 0])


def test_a_short_bag_is_drawn_to_the_last_token():
    """Example 15; NB-9.1, NB-9.3"""
    state = after_actions(sea={2: "red a, red b", 1: "blue a, green a"}, bag="1R 1E", display="1E")
    play(state, "draw right", "draw empty sea", "draw empty sea")
    view = state.view()
    assert (view.bag, view.display, state.actor) == (tokens(""), tokens("1R 2E"), RED)
    events = play(state, "take right")
    assert len(only(e.WhaleTaken, events)) == len(only(e.RoundEnded, events)) == 1


def test_an_empty_bag_does_not_end_the_game():
    """NB-9.3"""
    state = after_actions(sea={2: "red a"}, bag="", round=8)
    assert (state.view().round, state.actor) == (9, GREEN)


def test_the_display_goes_back_and_nothing_is_drawn_when_no_ship_is_at_sea():
    """NB-9.1, NB-9.2"""
    view = after_actions(seat(docked="a"), sea={0: "blue a"}, display="1B 1E", round=8).view()
    assert (view.round, view.display, view.bag) == (9, tokens(""), tokens("27R 15B 3S 12E"))


def test_tokens_are_drawn_one_by_one_without_replacement():
    """NB-C.1"""

    def odds():
        return {str(move): chance for move, chance in state.chance_outcomes()}

    state = after_actions(sea={2: "red a"}, bag="2R 1S", display="1E")
    assert state.actor == st.CHANCE
    assert odds() == {"draw right": 0.5, "draw sperm": 0.25, "draw empty sea": 0.25}
    play(state, "draw sperm")
    assert odds() == pytest.approx({"draw right": 2 / 3, "draw empty sea": 1 / 3})


def test_whales_sold_pay_for_the_whales_kept():
    """Example 16; NB-1.3, NB-8.3, NB-D.11: keeping a Right Whale too would need $10 of $8."""
    state = after_actions("$5", sea={0: "red a 1S 1B 2R"})
    assert offered(state) == {"keep 0 sperm", "keep 1 sperm"}
    landed = only(e.WhalesLanded, play(state, "keep 1 sperm"))
    assert landed == [e.WhalesLanded(RED, "a", whales("1S"), whales("1B 2R"), 0, 8, 4)]
    assert (money(state), pile(state)) == ([1, 0, 0], whales("1S"))


def test_money_and_whales_move_after_the_last_kind_is_decided():
    """Example 16; NB-8.3, NB-D.11"""
    state = after_actions("$5", sea={0: "red a 1S 1B 2R"})
    play(state, "keep 0 sperm", "keep 1 bowhead")
    assert (money(state), pile(state)) == ([5, 0, 0], whales(""))
    assert offered(state, "keep") == {"0 right", "1 right", "2 right"}
    play(state, "keep 2 right")
    assert (money(state), pile(state)) == ([1, 0, 0], whales("1B 2R"))


def test_goods_pay_no_lay_and_unsold_whales_leave_the_game():
    """NB-1.4, NB-8.3, NB-8.4, NB-8.6"""
    state = after_actions("9f 9b", "9b $1", sea={0: "red a 1R"})
    assert (money(state), pile(state)) == ([1, 1, 0], whales(""))
    assert (state.view().removed, berths(state)) == (tokens("1R"), ["home", "home"])


def lot_of_example_17():
    state = after_actions("", "$6", "$2", sea={0: "red a 1B 2R"})
    play(state, "keep 0 right")
    assert (money(state), state.view().lot) == ([4, 6, 2], whales("1B 2R"))
    play(state, "buy bowhead")
    assert (state.actor, offered(state)) == (GREEN, {"buy right", "pass"})
    play(state, "pass")
    return state


def test_a_player_who_passed_may_buy_when_the_turn_comes_back():
    """Example 17; NB-8.5, NB-8.6, NB-D.12"""
    state = lot_of_example_17()
    play(state, "buy right", "buy right")
    assert money(state) == [4, 0, 0]
    assert (pile(state, BLUE), pile(state, GREEN)) == (whales("1B 1R"), whales("1R"))


def test_a_sale_ends_when_everyone_has_passed_in_a_row():
    """Example 17; NB-8.6"""
    state = lot_of_example_17()
    assert only(e.ShipCameHome, play(state, "pass")) == [e.ShipCameHome(RED, "a", whales("2R"))]
    assert (state.view().removed, state.view().lot) == (tokens("2R"), whales(""))


def test_the_lot_goes_round_from_the_sellers_left_and_skips_the_seller():
    """NB-8.5"""
    state = after_actions(*["$9"] * 4, players=4, sea={0: "green a 5R"})
    bought = only(e.WhaleBought, play(state, "keep 0 right", *["buy right"] * 5))
    assert [buy.seat for buy in bought] == [YELLOW, RED, BLUE, YELLOW, RED]


def test_with_two_players_the_rival_buys_until_passing_and_only_what_is_affordable():
    """NB-8.5, NB-8.6, NB-D.12"""
    state = after_actions("$20", "$7", players=2, sea={0: "red a 1S 1B 2R"})
    play(state, "keep 0 sperm", "keep 0 bowhead", "keep 0 right")
    assert offered(state) == {"buy bowhead", "buy right", "pass"}
    play(state, "buy right", "buy right")
    assert (pile(state, BLUE), state.view().removed) == (whales("2R"), tokens("1S 1B"))


def test_one_ships_return_is_finished_before_the_next_begins():
    """NB-8.2: Blue spends on Red's lot the money that would have kept its own whale."""
    state = after_actions("", "$2", sea={0: "red a 1R, blue a 1R"})
    events = play(state, "buy right")
    assert only(e.WhalesLanded, events) == [
        e.WhalesLanded(BLUE, "a", whales(""), whales("1R"), 0, 0, 1)
    ]
    assert [ship.seat for ship in only(e.ShipCameHome, events)] == [RED, BLUE]
