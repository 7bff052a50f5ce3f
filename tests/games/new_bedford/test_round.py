"""Setup, the order of a round and its end (sections 1 to 3 and 10 of the rules)."""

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
    idle_until,
    money,
    offered,
    only,
    play,
    position,
    seat,
    stock,
    tokens,
)

ALL_MONEY = "start 0 food 0 wood 0 brick"
RICH = "20f 20w 20b $20"
FOR_TWO = {
    *("bank", "dry dock", "lighthouse", "lumber mill", "schoolhouse", "tavern", "tryworks"),
    *("wharf", "counting house", "mansion", "municipal office", "seamens bethel"),
}
FOR_MORE = {
    *("bakery", "brickyard", "chandlery", "cooperage", "courthouse", "inn", "market"),
    "post office",
}


def new_game(players):
    return st.load("new-bedford", players=players).new_state()


@pytest.mark.parametrize(
    ("players", "bag"), [(2, "18R 10B 2S 8E"), (3, "27R 15B 3S 12E"), (4, "36R 20B 4S 16E")]
)
def test_the_bag_is_filled_by_the_number_of_players(players, bag):
    """Example 1; NB-1.3, NB-2.1"""
    view = new_game(players).view()
    assert (view.bag, view.display) == (tokens(bag), tokens(""))


@pytest.mark.parametrize(
    ("players", "buildings"), [(2, FOR_TWO), (3, FOR_TWO | FOR_MORE), (4, FOR_TWO | FOR_MORE)]
)
def test_two_players_have_twelve_buildings_on_offer_and_more_have_twenty(players, buildings):
    """Example 1; NB-2.2"""
    state = position(RICH, players=players)
    play(state, "place town hall")
    assert offered(state, "build") == buildings


def test_a_starting_mix_is_worth_exactly_five_dollars():
    """Example 1; NB-1.1, NB-2.4, NB-D.1"""
    state = new_game(3)
    assert len(offered(state)) == 34
    assert "2 food 2 wood 1 brick" not in offered(state, "start")
    play(state, "start 0 food 0 wood 2 brick", "start 2 food 0 wood 1 brick", ALL_MONEY)
    mixes = [stock("2b $1"), stock("2f 1b $1"), stock("$5")]
    assert [held(state, number) for number in range(3)] == mixes


def test_seat_zero_starts_round_one_with_every_ship_at_home():
    """NB-1.5, NB-2.3, NB-2.4"""
    state = new_game(4)
    events = play(state, *[ALL_MONEY] * 4)
    assert [mix.seat for mix in only(e.MixTaken, events)] == [0, 1, 2, 3]
    assert (state.view().round, state.actor) == (1, RED)
    assert [berths(state, number) for number in range(4)] == [["home", "home"]] * 4


def test_a_round_goes_twice_round_the_table_and_the_first_player_moves_on():
    """Example 2; NB-3.2, NB-10.1"""
    state = position(round=2)
    placements = only(e.WorkerPlaced, finish_round(state))
    assert [placed.seat for placed in placements] == [BLUE, GREEN, RED] * 2
    idle_until(state, lambda view: view.round == 12)
    assert state.actor == GREEN


def test_a_game_for_two_is_twelve_rounds_of_four_placements():
    """NB-3.1, NB-I.8"""
    state = new_game(2)
    events = play(state, ALL_MONEY, ALL_MONEY, *["place farm"] * 48)
    assert [ended.round for ended in only(e.RoundEnded, events)] == list(range(1, 13))
    assert state.is_over


@pytest.mark.parametrize(("good", "after"), [("food", "2f $4"), ("wood", "2w $4")])
def test_three_dollars_buy_two_food_or_two_wood_once_for_each_worker(good, after):
    """NB-3.3, NB-D.2"""
    state = position("$7", players=2)
    assert offered(state, "buy") == {"food", "wood"}
    play(state, f"buy {good}")
    assert (held(state), state.actor, offered(state, "buy")) == (stock(after), RED, set())
    play(state, "place farm", "place farm")
    assert offered(state, "buy") == {"food", "wood"}


def test_a_player_with_nothing_must_take_the_farm_the_forest_or_the_warehouse():
    """NB-1.2, NB-3.3, NB-3.7, NB-3.8"""
    state = position("$2", placed="farm forest warehouse")
    assert offered(state) == {"place farm", "place forest", "place warehouse"}


def test_goods_just_purchased_may_be_sold_in_that_very_action():
    """Example 5; NB-3.3, NB-3.4, NB-7.4"""
    state = position("$4", seat(owns="lumber_mill"))
    play(state, "buy wood", "place lumber mill", "sell 2 wood")
    assert (held(state), held(state, BLUE)) == (stock("$4"), stock("$1"))


def test_the_fee_must_be_in_hand_before_the_action_yields_anything():
    """Example 5; NB-3.4, NB-3.7"""
    state = position("$3", seat(owns="lumber_mill bank"))
    assert not can_place(state, "lumber mill")
    assert can_place(state, "bank")
    play(state, "buy wood")
    assert not can_place(state, "lumber mill")
    assert not can_place(state, "bank")


def test_only_the_first_worker_on_a_common_space_gets_its_bonus():
    """Example 3; NB-3.5, NB-4.2, NB-4.3"""
    state = position(players=2)
    play(state, "place forest", "place forest", "place warehouse", "bonus wood", "place warehouse")
    assert (held(state), held(state, BLUE)) == (stock("4w 1b"), stock("2w 1b"))


def test_a_common_space_takes_any_number_of_workers_and_pays_its_bonus_again_next_round():
    """NB-3.5, NB-4.1, NB-10.1"""
    state = position(players=4)
    gains = only(e.StockGained, play(state, *["place farm"] * 9))
    assert [gained.gain.food for gained in gains] == [3, 2, 2, 2, 2, 2, 2, 2, 3]


def test_a_building_is_free_to_its_owner_and_costs_anyone_else_a_dollar():
    """NB-3.6"""
    state = position(seat(owns="bank bakery"), "$1")
    play(state, "place bank", "place bakery")
    assert money(state) == [6, 0, 0]
    assert held(state, BLUE) == stock("4f")


def test_a_building_takes_one_worker_a_round():
    """NB-3.6, NB-10.1"""
    state = position(seat(owns="bank"), "$1", players=2)
    play(state, "place bank")
    assert not can_place(state, "bank")
    play(state, "place farm")
    assert not can_place(state, "bank")
    finish_round(state)
    assert can_place(state, "bank")


def test_unbuilt_buildings_and_victory_buildings_take_no_worker():
    """NB-3.6"""
    state = position(seat("$2", owns="counting_house mansion municipal_office seamens_bethel"))
    assert offered(state, "place") == {"farm", "forest", "warehouse"}


def test_the_fee_is_set_aside_before_a_building_cost_is_tested():
    """NB-3.4, NB-3.7: at the Courthouse the Tryworks costs $1, and nothing else is in reach."""
    assert not can_place(position("$1", seat(owns="courthouse")), "courthouse")
    state = position("$2", seat(owns="courthouse"))
    built = only(e.BuildingBuilt, play(state, "place courthouse"))
    assert built == [e.BuildingBuilt(RED, "tryworks", stock("$1"))]
    assert money(state) == [0, 1, 0]


def test_every_seat_sees_the_whole_table():
    """NB-C.2"""
    state = position("3f $9", seat(pile="2R"), sea={2: "green a 1S"}, display="1E")
    assert [state.view(number) for number in range(3)] == [state.view()] * 3
