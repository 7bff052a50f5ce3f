"""Components, setup, the course of a round, and scoring."""

from collections import Counter

import msgspec
import pytest
from msgspec.structs import asdict, astuple

import springtide as st
from springtide.games.tricky_tides import events as e
from tests.games.tricky_tides.positions import (
    BLUE,
    CARDS,
    RED,
    SPACES,
    TWO,
    advance,
    load,
    on,
    only,
    options,
    play,
    player,
    total,
    trick_of,
    waiting_for,
)

every_count = pytest.mark.parametrize("n", [2, 3, 4])


def step_is(name):
    return lambda state: waiting_for(state)[1] == name


def set_up(**chosen):
    state = load(**chosen).new_state()
    return state, advance(state, step_is("Card"))


def test_the_basic_game_is_for_two_without_events_or_monsters():
    assert astuple(st.load("tricky-tides").options) == (2, False, False)


def test_the_components_are_as_the_spec_counts_them():
    """TT-1.1, TT-1.2, TT-1.4, TT-1.5, TT-1.6, TT-1.7"""
    parts = load().components
    assert astuple(parts.cubes) == (21, 21, 15, 15, 6)
    faces = asdict(parts.navigation)
    assert [len(faces[card]) for card in CARDS] == [int(card[1]) for card in CARDS]
    assert list(Counter(h for lit in faces.values() for h in lit).values()) == [18] * 8
    assert [island.stock for island in parts.islands.cards] == [3, 5] * 4 + [4] * 4
    worth = Counter()
    for order in parts.orders.cards:
        worth[order.monster] += order.value
    assert list(worth.values()) == [68] * 4
    demand = zip(*(astuple(order.needs) for order in parts.orders.cards), strict=True)
    assert list(map(sum, demand)) == [41, 41, 30, 30, 0]
    assert [sorted(astuple(card)) for card in astuple(parts.sightings)] == [[0, 1, 2, 3]] * 4


@every_count
def test_everyone_gets_a_sighting_and_an_anchor_and_all_but_the_leader_a_cube(n):
    """TT-1.9, TT-2.1, TT-2.2"""
    state, events = set_up(players=n)
    players = state.view().players
    assert len({one.sighting for one in players}) == n
    assert [one.anchors for one in players] == [1] * n
    assert [event.seat for event in only(e.StartingCubeDrawn, events)] == list(range(1, n))
    assert [total(one.hold) for one in players] == [0] + [1] * (n - 1)
    assert state.actor == RED


def test_a_starting_cube_may_be_gold():
    """TT-2.2"""
    state = load().new_state()
    play(state, "sighting A", "sighting B")
    assert dict(state.chance_outcomes())[state.game.move("draw gold")] == pytest.approx(6 / 78)


@pytest.mark.parametrize(("n", "sunk"), [(2, {5, 6, 7, 8}), (3, {7, 8}), (4, set())])
def test_the_islands_of_unused_colours_become_open_sea(n, sunk):
    """TT-1.3, TT-2.3"""
    spaces = set_up(players=n)[0].view().map
    assert tuple(laid.space for laid in spaces) == SPACES
    assert sorted(laid.island for laid in spaces) == list(range(1, 13))
    assert {laid.island for laid in spaces if laid.open_sea} == sunk


def test_ports_are_chosen_from_the_last_seat_down_before_anything_else_is_seen():
    """TT-2.4, TT-2.5"""
    state = load(players=3, events=True, monsters=True).new_state()
    advance(state, step_is("Island"))
    play(state, *(f"island {number}" for number in range(1, 13)))
    for seat, ports in [(2, ["b2", "c2"]), (1, ["c1", "a2"]), (0, ["a1", "b1"])]:
        view = state.view()
        assert (state.actor, view.event) == (seat, None)
        assert all(laid.order is None and not total(laid.cubes) for laid in view.map)
        assert options(state) == {f"port {space}" for space in ports}
        play(state, f"port {ports[0]}")
    assert astuple(state.view().monsters) == ("c3", "a4", "b4", "c4")
    assert waiting_for(state) == (st.CHANCE, "Event")


@pytest.mark.parametrize(("n", "stock"), [(2, 32), (3, 40), (4, 48)])
def test_each_island_gets_an_order_and_then_its_stock(n, stock):
    """TT-2.6, TT-2.7"""
    state, events = set_up(players=n)
    kinds = [type(event) for event in events if isinstance(event, e.OrderPosted | e.IslandStocked)]
    assert kinds == [e.OrderPosted] * (4 + 2 * n) + [e.IslandStocked] * stock
    for laid in state.view().map:
        due = 0 if laid.open_sea else state.game.components.island(laid.island).stock
        assert (total(laid.cubes), laid.order is None) == (due, laid.open_sea)


@every_count
def test_a_game_is_three_deals_of_eight_cards_with_six_tricks_each(n):
    """TT-3.1, TT-3.2, TT-8.1, TT-12.7"""
    state = load(players=n, events=True).new_state()
    events = advance(state, lambda state: state.is_over)
    assert [event.trick for event in only(e.TrickBegan, events)] == [1, 2, 3, 4, 5, 6] * 3
    seats = range(n)
    assert Counter(event.seat for event in only(e.CardDealt, events)) == dict.fromkeys(seats, 24)
    turns = only(e.ShipSailed | e.ShipStayed | e.AnchorSpent, events)
    assert Counter(event.seat for event in turns) == dict.fromkeys(seats, 18)
    assert len({event.event for event in only(e.EventRevealed, events)}) == 3
    assert all(one.hand == () for one in state.view().players)


def test_each_deal_is_from_all_the_cards_and_clears_the_voids():
    """TT-3.1, TT-11.2"""
    state, _ = trick_of("O8 W8", TWO, trick=6)
    assert player(state, BLUE).voids == ("octopus",)
    advance(state, step_is("Deal"))
    assert options(state) == {f"deal {card}" for card in CARDS}
    assert player(state, BLUE).voids == ()


def test_between_rounds_the_islands_are_filled_and_the_rest_carries_over():
    """TT-7.11, TT-8.1, TT-9.1, TT-9.3"""
    lairs = {"octopus": "a1", "dragon": "c1", "shark": "a2", "whale": "c2"}
    state, _ = trick_of("O1 O8", TWO, trick=6, monsters=lairs, event="barter", anchors=1)
    advance(state, step_is("Fill"))
    before = state.view()
    events = advance(state, step_is("Card"))
    after = state.view()
    assert list(dict.fromkeys(map(type, events))) == [
        e.IslandStocked, e.EventRevealed, e.RoundBegan, e.CardDealt, e.TrickBegan,
    ]  # fmt: skip
    assert (state.actor, after.round, after.monsters) == (BLUE, 2, before.monsters)
    assert after.event not in (None, "barter")
    assert [laid.order for laid in after.map] == [laid.order for laid in before.map]
    for old, new in zip(before.players, after.players, strict=True):
        assert (old.ship, old.hold, old.anchors) == (new.ship, new.hold, new.anchors)


def round_ends(**setting):
    """Both ships are stuck on a bare a1 in the round's last trick, which so ends by itself."""
    return trick_of("W1 O1", TWO, trick=6, ships=["a1", "a1"], **setting)


def test_a_short_bag_is_shared_out_in_sweeps():
    """TT-9.1, TT-9.2, example 22"""
    # Here a1 stocks 3, b1 5, c1 3, a2 5, b2 3, c2 5, a3 3, b3 5, and the rest 4.
    counts = {"a1": 1, "b1": 6, "c1": 3, "a2": 5, "b2": 3, "c2": 2, "a3": 3, "b3": 5}
    goods = ["gold", "sugar", "sugar", "sugar", "sugar", "coffee", "coffee", "coffee"]
    ashore = {space: f"{n} {good}" for (space, n), good in zip(counts.items(), goods, strict=True)}
    ashore |= {"c3": "4 silk", "a4": "4 silk", "b4": "3 spice", "c4": "4 spice"}
    state, _ = trick_of("O8 D8 S8 W8", trick=6, ships=["a2"] * 4, ashore=ashore)
    for _ in range(4):
        play(state, "sail b1", "pass")
    view = msgspec.to_builtins(state.view())
    for good, count in view["bag"].items():
        surplus = view["map"][1]["cubes"]
        surplus[good] = surplus.get(good, 0) + count - 4 * (good == "sugar")
    view["bag"] = {"sugar": 4}
    state = state.game.state_from(view)
    events = play(state, *["draw sugar"] * 4)
    assert [event.space for event in only(e.IslandStocked, events)] == ["a1", "c2", "b4", "a1"]
    assert total(on(state, "c2").cubes) == 3
    assert total(on(state, "b1").cubes) > 6
    assert waiting_for(state) == (st.CHANCE, "Deal")


def test_an_empty_bag_fills_nothing():
    """TT-9.2"""
    assert waiting_for(round_ends(bag="")[0]) == (st.CHANCE, "Deal")


def test_rich_harvest_adds_a_cube_to_each_island_after_the_fill():
    """TT-8.5"""
    state, _ = round_ends(event="barter", ashore={"c1": "9 sugar"})
    advance(state, step_is("Event"))
    play(state, "event rich harvest")
    stocked = only(e.IslandStocked, advance(state, step_is("Deal")))
    assert [event.space for event in stocked] == [s for s in SPACES if s not in TWO]
    assert total(on(state, "c1").cubes) == 10


def test_rich_harvest_in_the_first_round_also_follows_the_fill():
    """TT-2.5, TT-8.5"""
    state = load(events=True).new_state()
    advance(state, step_is("Event"))
    play(state, "event rich harvest")
    assert len(only(e.IslandStocked, advance(state, step_is("Harvest")))) == 32
    assert len(only(e.IslandStocked, advance(state, step_is("Deal")))) == 8


def test_rich_harvest_stops_when_the_bag_is_empty():
    """TT-8.5"""
    state, _ = round_ends(event="barter", bag="15 sugar, 14 coffee")
    assert len(only(e.IslandStocked, advance(state, step_is("Event")))) == 28
    play(state, "event rich harvest")
    assert [event.space for event in only(e.IslandStocked, advance(state, step_is("Deal")))] == [
        "a1"
    ]


EXAMPLE_ORDERS, EXAMPLE_HOLD = (5, 13, 28, 34), "2 sugar, 1 coffee, 3 silk, 1 gold"


def game_ends(orders=(), hold="", **setting):
    """Red has the spec's example, and Blue has sighting B."""
    ends = {"delivered": [EXAMPLE_ORDERS, orders], "holds": [EXAMPLE_HOLD, hold], **setting}
    return round_ends(round=3, orders={"a1": 36}, **ends)


def test_the_score_is_orders_sighting_bonus_and_bundles():
    """TT-10.1, example 23"""
    state, events = game_ends()
    assert only(e.PlayerScored, events)[0] == e.PlayerScored(RED, "A", 33, 6, 2)
    assert (state.scores(), state.returns()) == ([41, 0], [1, 0])


def test_the_running_score_leaves_out_the_sighting_bonus():
    """TT-11.1"""
    state, _ = round_ends(
        round=2, delivered=[EXAMPLE_ORDERS], holds=[EXAMPLE_HOLD], orders={"a1": 36}
    )
    assert state.scores() == [35, 0]


@pytest.mark.parametrize(
    ("orders", "hold", "returns"),
    [
        # Values 4 + 4 + 6 + 8 + 8, bonus 2 + 3 + 3 + 3 + 0.
        ((2, 3, 9, 21, 24), "", [0, 1]),
        # Values 7 + 7 + 8 + 8, bonus 3 + 3 + 3 + 2.
        ((16, 18, 21, 22), "2 sugar, 2 coffee, 1 silk, 1 spice", [1, 0]),
        # Values 7 + 7 + 8 + 7, bonus 3 + 3 + 3 + 2, one bundle.
        ((16, 18, 21, 14), "3 sugar, 2 coffee, 1 silk, 1 spice", [0.5, 0.5]),
    ],
)
def test_a_tie_goes_to_most_orders_then_most_cubes_and_is_then_shared(orders, hold, returns):
    """TT-10.2, example 23"""
    state, _ = game_ends(orders, hold)
    assert (state.scores(), state.returns()) == ([41, 41], returns)


def test_barter_does_not_change_the_final_score():
    """TT-8.14"""
    assert game_ends(hold="2 sugar, 2 coffee", event="barter")[0].scores()[BLUE] == 0
