"""What the action buildings do (sections 7 and 12 of the rules)."""

import pytest

import springtide as st
from springtide.games.new_bedford import events as e
from tests.games.new_bedford.positions import (
    BLUE,
    GREEN,
    RED,
    berths,
    can_place,
    finish_round,
    held,
    holds,
    idle_until,
    last_turn,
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


@pytest.mark.parametrize(
    ("building", "gain"),
    [
        ("bank", "$5"),
        ("schoolhouse", "2f 2w"),
        ("bakery", "4f"),
        ("brickyard", "3b"),
        ("chandlery", "1f 1w 1b $1"),
    ],
)
def test_a_building_gives_its_goods_to_the_user_and_not_to_the_owner(building, gain):
    """NB-3.6, NB-7.1, NB-7.5, NB-7.9, NB-7.10, NB-7.11"""
    state = position("$1", seat(owns=building))
    play(state, f"place {building}")
    assert (held(state), held(state, BLUE)) == (stock(gain), stock("$1"))


def test_the_dry_dock_needs_a_ship_at_home():
    """Example 11; NB-7.2"""
    state = position(seat("2w 4f", owns="dry_dock", docked="a"), sea={3: "red b"})
    assert not can_place(state, "dry dock")


@pytest.mark.parametrize(("has", "can"), [("2w 1f", True), ("1w 6f", False), ("2w", False)])
def test_the_dry_dock_gives_neither_the_dockyards_bonus_nor_the_piers(has, can):
    """NB-7.2"""
    assert can_place(position(seat(has, owns="dry_dock")), "dry dock") == can


def test_the_dry_dock_launches_the_ship_that_it_prepared():
    """NB-7.2"""
    state = position(seat("2w 4f", owns="dry_dock", docked="a"))
    play(state, "place dry dock", "launch 4")
    assert (berths(state), held(state)) == (["docked", "at_sea"], stock(""))


def test_the_lighthouse_moves_a_ship_to_the_front_of_the_next_space_out():
    """Example 12; NB-6.3, NB-6.4, NB-7.3"""
    sea = {2: "blue a, red a, green a", 3: "green b, blue b"}
    state = position(seat(owns="lighthouse"), sea=sea)
    play(state, "place lighthouse")
    assert state.view().track[2:4] == (
        vessels("blue a, green a"),
        vessels("red a, green b, blue b"),
    )
    events = finish_round(state)
    picks = [(pick.seat, pick.ship) for pick in only(e.PickDeclined, events)]
    assert picks == [(RED, "a"), (GREEN, "b"), (BLUE, "b"), (BLUE, "a"), (GREEN, "a")]
    assert len(only(e.TokenDrawn, events)) == 6


@pytest.mark.parametrize("sea", [{2: "red a", 3: FULL}, {6: "red a"}, {2: "blue a"}])
def test_the_lighthouse_needs_an_own_ship_with_an_open_space_behind_it(sea):
    """Example 12; NB-7.3"""
    state = position(seat(owns="lighthouse"), sea=sea, placed="city_pier farm farm")
    assert not can_place(state, "lighthouse")


def test_the_lighthouse_reaches_from_space_zero_to_space_six():
    """NB-7.3, NB-D.8"""
    state = position(seat(owns="lighthouse"), sea={0: "red a", 5: "red b"})
    play(state, "place lighthouse")
    assert offered(state) == {"guide ship a", "guide ship b"}
    play(state, "guide ship b")
    assert state.view().track[5:] == ((), vessels("red b"))


def test_the_lumber_mill_buys_wood_and_nothing_else():
    """NB-7.4"""
    assert not can_place(position(seat("3f 3b", owns="lumber_mill")), "lumber mill")
    state = position(seat("3f 3w 3b", owns="lumber_mill"))
    play(state, "place lumber mill")
    assert offered(state) == {"sell 1 wood", "sell 2 wood", "sell 3 wood"}
    play(state, "sell 3 wood")
    assert (held(state), state.actor) == (stock("3f 3b $6"), BLUE)


@pytest.mark.parametrize(("count", "dollars"), [(2, 6), (1, 4)])
def test_the_tavern_pays_for_taking_empty_seas_out_of_the_game(count, dollars):
    """Example 14; NB-7.6, NB-9.1, NB-D.9"""
    state = position(seat(owns="tavern"), "$1", round=5, display="2E")
    play(state, "place tavern", f"remove {count} empty sea")
    assert money(state) == [1, dollars, 0]
    finish_round(state)
    view = state.view()
    assert (view.removed, view.bag.empty_sea) == (tokens(f"{count}E"), 12 - count)


def test_the_tavern_needs_an_empty_sea_and_takes_a_lone_one_unasked():
    """NB-7.6"""
    assert not can_place(position(seat(owns="tavern"), display="2R"), "tavern")
    state = position(seat(owns="tavern"), display="2R 1E")
    play(state, "place tavern")
    assert (held(state), state.view().display) == (stock("$4"), tokens("2R"))


def test_the_tryworks_frees_the_first_three_right_whales_kept_from_both_ships():
    """Example 18; NB-7.7a, NB-7.7b, NB-7.7d"""
    state = last_turn(seat("$6", owns="tryworks"), sea={0: "red a 2R, red b 2R 1B"})
    events = play(state, "place tryworks", "keep 2 right", "keep 1 bowhead", "keep 2 right")
    assert [(ship.free, ship.lays) for ship in only(e.WhalesLanded, events)] == [(2, 0), (1, 6)]
    assert (held(state), pile(state)) == (stock(""), whales("4R 1B"))


@pytest.mark.parametrize("sea", [{3: "red a 4R 1B"}, {0: "red a 1B, blue a 2R", 1: "red b 1R"}])
def test_the_tryworks_needs_a_right_whale_on_an_own_ship_about_to_return(sea):
    """Example 19; NB-7.7c"""
    assert not can_place(position(seat(owns="tryworks"), sea=sea), "tryworks")


def test_the_allowance_covers_no_whale_bought_from_a_lot():
    """NB-7.7d"""
    state = last_turn(seat("$2", owns="tryworks"), sea={0: "blue a 1R, red a 3R"})
    events = play(state, "place tryworks", "buy right", "keep 3 right")
    assert only(e.WhaleBought, events) == [e.WhaleBought(RED, "right", 2)]
    assert (held(state), pile(state)) == (stock(""), whales("4R"))


def test_the_allowance_outlasts_the_inn_step():
    """NB-7.7e"""
    state = position(seat(owns="tryworks inn"), sea={0: "red a 3R"})
    play(state, "place tryworks", "place farm", "place farm", "place inn", *["place farm"] * 4)
    play(state, "keep 3 right")
    assert pile(state) == whales("3R")


def test_an_unused_allowance_does_not_reach_the_final_returns():
    """NB-7.7e, NB-I.9"""
    sea = {0: "red a 1R", 1: "red b 1R"}
    state = position(seat("$2", owns="tryworks"), sea=sea, round=12, placed="farm")
    play(state, "place tryworks", *["place farm"] * 4, "keep 1 right")
    idle_until(state, lambda view: view.final_returns)
    play(state, "keep 1 right")
    assert (held(state).money, pile(state)) == (0, whales("2R"))


def test_the_retail_tryworks_takes_right_whales_off_a_ship_at_sea_at_once():
    """Example 19; NB-12.2"""
    state = position(seat(owns="tryworks"), sea={3: "red a 4R 1B"}, edition="retail")
    play(state, "place tryworks", "try out 3 from ship a")
    assert (pile(state), holds(state)[0], held(state)) == (whales("3R"), whales("1R 1B"), stock(""))
    assert state.view().track[3] == vessels("red a")
    assert state.view().players[RED].allowance == 0


def test_the_retail_tryworks_takes_one_to_three_whales_from_one_own_ship():
    """NB-12.2, NB-D.10"""
    owner = seat(owns="tryworks")
    assert not can_place(
        position(owner, sea={0: "red a 2B, blue a 1R"}, edition="retail"), "tryworks"
    )
    state = position(owner, sea={0: "red a 4R", 2: "red b 1R"}, edition="retail")
    play(state, "place tryworks")
    assert offered(state, "try out") == {*(f"{n} from ship a" for n in (1, 2, 3)), "1 from ship b"}


def test_the_cooperage_pays_a_dollar_for_each_whale_on_the_fuller_ship():
    """Example 23; NB-7.12"""
    state = position(seat(owns="cooperage"), sea={1: "red a 1S 1B, red b 3R"})
    play(state, "place cooperage")
    assert (held(state), holds(state)) == (stock("$3"), [whales("1S 1B"), whales("3R")])


def test_the_cooperage_needs_a_whale_in_an_own_hold():
    """NB-7.12"""
    state = position(seat(owns="cooperage", pile="2R"), sea={1: "red a, blue a 3R"})
    assert not can_place(state, "cooperage")


@pytest.mark.parametrize(
    ("saved", "left"),
    [("wood and wood", "2w"), ("wood and brick", "1w 1b"), ("brick and brick", "2b")],
)
def test_the_courthouse_takes_any_two_goods_off_the_cost(saved, left):
    """Example 7; NB-5.2, NB-7.13"""
    state = position(seat("5w 5b", owns="courthouse"))
    play(state, "place courthouse", "build seamens bethel")
    assert len(offered(state)) == 3
    play(state, f"save {saved}")
    assert held(state) == stock(left)


def test_a_discount_that_can_be_taken_one_way_only_is_not_asked_about():
    """Example 7; NB-7.13, NB-D.5"""
    state = position(seat("4w 4b", owns="courthouse"))
    play(state, "place courthouse", "build seamens bethel")
    assert (held(state), state.actor) == (stock(""), BLUE)


def test_a_discount_strikes_only_goods_that_are_still_in_the_cost():
    """NB-5.2: the Lumber Mill costs 3 wood and one brick."""
    state = position(seat("5f 5w 5b", owns="courthouse"))
    play(state, "place courthouse", "build lumber mill")
    assert offered(state, "save") == {"wood and wood", "wood and brick"}


def test_the_courthouse_neither_adds_nor_uses_up_the_town_halls_bonus():
    """NB-7.13"""
    state = position(seat("4b", owns="courthouse"), "4b")
    play(state, "place courthouse", "build bank", "place town hall", "build brickyard")
    assert (held(state), held(state, BLUE)) == (stock("2b"), stock("1b"))


@pytest.mark.parametrize(("blues_site", "food"), [("forest", 8), ("farm", 7)])
def test_the_inns_user_places_both_workers_again_and_may_earn_a_bonus_again(blues_site, food):
    """Example 20; NB-7.14a, NB-7.14b, NB-7.14c"""
    state = position(seat(owns="inn"))
    play(state, "place farm", f"place {blues_site}", "place forest", "place inn")
    assert held(state) == stock("3f")
    play(state, "place forest", "place forest")
    assert [len(player.workers) for player in state.view().players] == [0, 2, 2]
    events = play(state, "place farm", "place farm")
    assert held(state) == stock(f"{food}f")
    assert len(only(e.RoundEnded, events)) == 1


def test_the_inn_step_allows_purchases_and_the_town_hall_but_no_building():
    """NB-3.3, NB-7.14a, NB-7.14d"""
    state = position("3b $14", seat(owns="inn bakery"))
    play(state, "buy food", "place inn", "place farm", "place farm")
    play(state, "buy food", "place farm", "place farm", "place farm", "buy wood")
    assert offered(state, "place") == {
        *("farm", "forest", "warehouse", "general store", "town hall", "dockyard")
    }
    play(state, "place town hall", "build bank", "buy wood")
    assert not can_place(state, "bank")
    assert held(state) == stock("6f 4w $1")


def test_a_ship_launched_in_the_inn_step_sails_that_round():
    """NB-3.1, NB-7.14a"""
    state = last_turn(seat("2f 1w", owns="inn"))
    play(state, "place inn", "place dockyard", "place city pier", "launch 3")
    assert (state.view().track[2], state.actor) == (vessels("red a"), st.CHANCE)


@pytest.mark.parametrize(
    ("sales", "after"),
    [(("3 food", "1 wood", "2 brick"), "$12"), (("0 food", "0 wood", "1 brick"), "3f 1w 1b $4")],
)
def test_the_market_pays_double_for_the_first_unit_of_each_kind_sold(sales, after):
    """Example 22; NB-7.15"""
    state = position(seat("3f 1w 2b", owns="market"))
    play(state, "place market", *(f"sell {sale}" for sale in sales))
    assert held(state) == stock(after)


def test_the_market_needs_something_to_sell():
    """NB-7.15"""
    assert not can_place(position(seat(owns="market")), "market")


def test_the_post_office_goes_to_its_user_and_pays_its_owner_each_round():
    """Example 21; NB-7.16a, NB-7.16b, NB-7.16c, NB-10.1"""
    state = position(seat(owns="post_office"), "$1", "$1")
    assert not can_place(state, "post office")
    play(state, "place forest", "place post office")
    assert [player.buildings for player in state.view().players] == [(), ("post_office",), ()]
    assert (money(state), state.scores()) == ([1, 0, 1], [0, 1, 0])
    assert not can_place(state, "post office")
    finish_round(state)
    assert money(state) == [1, 2, 1]
