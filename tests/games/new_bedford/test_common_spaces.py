"""The seven common spaces, selling and building (sections 4 and 5 of the rules)."""

import pytest

from springtide.games.new_bedford import events as e
from tests.games.new_bedford.positions import (
    BLUE,
    RED,
    berths,
    can_place,
    finish_round,
    held,
    money,
    offered,
    only,
    play,
    position,
    seat,
    stock,
)

COSTS = {
    "bank": ("4b", "4b"),
    "dry dock": ("2w 2b", "2w 2b"),
    "lighthouse": ("2w 4b", "2w 2b"),
    "lumber mill": ("3w 1b", "3w 1b"),
    "schoolhouse": ("2f 2w 1b", "2f 2w 1b"),
    "tavern": ("3f 2b", "3f 2b"),
    "tryworks": ("2b $1", "3b"),
    "wharf": ("3f 2w 1b", "3w 1b"),
    "bakery": ("1f 2b", "2f 1b"),
    "brickyard": ("4b", "4b"),
    "chandlery": ("2f 2w 1b", "2f 2w 2b"),
    "cooperage": ("4w", "4w"),
    "courthouse": ("5w 1b", "5w 1b"),
    "inn": ("2f 2b", "2f 2b"),
    "market": ("3w 3b", "1f 1w 1b"),
    "post office": ("2w 1b", "2w 1b"),
    "counting house": ("3b", "2f 3w"),
    "mansion": ("4w $10", "4w $10"),
    "municipal office": ("4f 4b", "4w 4b"),
    "seamens bethel": ("5w 5b", "5w 5b"),
}
RICH = "9f 9w 9b $20"


def amounts(good, counts):
    return {f"sell {count} {good}" for count in counts}


@pytest.mark.parametrize(("good", "gain"), [("food", "1f 1b"), ("wood", "1w 1b"), ("brick", "2b")])
def test_the_warehouse_bonus_is_any_one_good_and_cannot_be_declined(good, gain):
    """NB-3.5, NB-4.3, NB-D.3"""
    state = position()
    play(state, "place warehouse")
    assert offered(state) == {"bonus food", "bonus wood", "bonus brick"}
    play(state, f"bonus {good}")
    assert held(state) == stock(gain)


@pytest.mark.parametrize(("placed", "after"), [("", "$8"), ("general_store", "$7")])
def test_the_general_store_buys_any_goods_and_pays_its_bonus_once(placed, after):
    """Example 4; NB-1.1, NB-4.4"""
    state = position("2f 1w 2b", placed=placed)
    play(state, "place general store", "sell 2 food", "sell 1 wood", "sell 2 brick")
    assert held(state) == stock(after)


def test_a_player_without_goods_cannot_visit_the_general_store_for_the_bonus():
    """Example 4; NB-4.4"""
    assert not can_place(position("$2"), "general store")


def test_the_last_kind_held_must_be_sold_if_nothing_else_was():
    """NB-4.4, NB-D.7"""
    state = position("2f 3b")
    play(state, "place general store")
    assert offered(state) == amounts("food", range(3))
    sold_food = state.copy()
    play(state, "sell 0 food")
    assert offered(state) == amounts("brick", range(1, 4))
    play(state, "sell 1 brick")
    assert held(state) == stock("2f 2b $3")
    play(sold_food, "sell 1 food")
    assert offered(sold_food) == amounts("brick", range(4))


def test_fifty_nine_of_a_good_are_sold_in_one_decision():
    """NB-D.7"""
    state = position("59f")
    play(state, "place general store")
    assert offered(state) == amounts("food", range(1, 60))


@pytest.mark.parametrize(
    ("wood", "tens", "counts"),
    [
        (63, 0, range(1, 10)),
        (63, 2, range(20, 30)),
        (63, 6, range(60, 64)),
        (60, 5, range(50, 60)),
        (209, 20, range(200, 210)),
    ],
)
def test_sixty_or_more_of_a_good_are_sold_by_naming_the_tens_first(wood, tens, counts):
    """NB-D.7, NB-I.3"""
    state = position(f"{wood}w", round=12, placed="farm")
    play(state, "place general store")
    assert offered(state) == {f"sell {n} tens of wood" for n in range(wood // 10 + 1)}
    play(state, f"sell {tens} tens of wood")
    assert offered(state) == amounts("wood", counts)
    play(state, f"sell {counts[-1]} wood")
    assert held(state) == stock(f"{wood - counts[-1]}w ${counts[-1] + 1}")


def test_tens_that_leave_one_amount_finish_that_good():
    """NB-D.7"""
    state = position("60f 70b")
    play(state, "place general store", "sell 6 tens of food", "sell 0 tens of brick")
    assert offered(state) == amounts("brick", range(10))
    play(state, "sell 0 brick")
    assert held(state) == stock("70b $61")


@pytest.mark.parametrize("edition", ["book", "retail"])
@pytest.mark.parametrize("building", COSTS)
def test_a_building_costs_what_its_edition_prints(building, edition):
    """NB-5.1, NB-7.1 to NB-7.20, NB-12.1"""
    state = position(RICH, placed="town_hall", edition=edition)
    built = only(e.BuildingBuilt, play(state, "place town hall", f"build {building}"))
    site, cost = building.replace(" ", "_"), stock(COSTS[building][edition == "retail"])
    assert built == [e.BuildingBuilt(RED, site, cost)]
    left = f"{9 - cost.food}f {9 - cost.wood}w {9 - cost.brick}b ${20 - cost.money}"
    assert (held(state), state.view().players[RED].buildings) == (stock(left), (site,))


def test_the_empty_town_hall_takes_one_good_off_the_cost():
    """Example 6; NB-4.5, NB-5.2, NB-D.4"""
    state = position("3b", players=2)
    play(state, "place town hall")
    assert offered(state, "build") == {"bank", "counting house"}
    play(state, "build bank")
    assert held(state) == stock("")


def test_the_occupied_town_hall_asks_the_full_cost():
    """Example 6; NB-4.5"""
    state = position("3b", placed="town_hall")
    built = only(e.BuildingBuilt, play(state, "place town hall"))
    assert built == [e.BuildingBuilt(RED, "counting_house", stock("3b"))]


def test_the_town_hall_needs_an_unbuilt_building_that_can_be_paid_for():
    """NB-2.2, NB-4.5"""
    assert not can_place(
        position("3b", seat(owns="counting_house"), placed="town_hall"), "town hall"
    )


def test_the_builder_chooses_a_good_of_the_cost_to_strike():
    """NB-3.5, NB-5.2, NB-D.5"""
    state = position(RICH)
    play(state, "place town hall", "build tavern")
    assert offered(state) == {"save food", "save brick"}
    play(state, "save brick")
    assert held(state) == stock("6f 9w 8b $20")


def test_money_is_never_discounted():
    """NB-5.2"""
    short, state = position("4w $9"), position("4w $10")
    play(short, "place town hall")
    assert "mansion" not in offered(short, "build")
    play(state, "place town hall", "build mansion")
    assert held(state) == stock("1w")


def test_a_new_building_does_nothing_until_the_next_worker_uses_it():
    """NB-5.3"""
    state = position("3b", "$1")
    play(state, "place town hall", "build bank")
    assert (money(state), state.actor) == ([0, 1, 0], BLUE)
    play(state, "place bank")
    assert money(state) == [1, 5, 0]


@pytest.mark.parametrize(("placed", "wood"), [("", 1), ("dockyard", 2)])
def test_the_dockyard_prepares_a_ship_for_two_wood_or_one_with_the_bonus(placed, wood):
    """NB-1.6, NB-4.6"""
    assert not can_place(position(f"{wood - 1}w", placed=placed), "dockyard")
    state = position(f"{wood}w", placed=placed)
    play(state, "place dockyard")
    assert (held(state), berths(state)) == (stock(""), ["docked", "home"])


def test_the_dockyard_needs_a_ship_at_home():
    """NB-4.6"""
    assert not can_place(position(seat("5w", docked="a"), sea={2: "red b"}), "dockyard")


def test_the_dock_has_room_for_every_ship_and_keeps_them_until_launched():
    """NB-4.6"""
    state = position(seat("1w", docked="b"), *[seat(docked="ab")] * 3, players=4)
    play(state, "place dockyard")
    finish_round(state)
    assert [berths(state, number) for number in range(4)] == [["docked", "docked"]] * 4


def test_the_city_pier_needs_an_own_docked_ship_and_the_food():
    """NB-4.7, NB-6.2"""
    assert not can_place(position("6f", seat(docked="a")), "city pier")
    assert not can_place(position(seat(docked="a"), placed="city_pier"), "city pier")
    assert can_place(position(seat(docked="a")), "city pier")
