"""Section 6, and the events that come between sailing and the action."""

import random
from collections import Counter
from itertools import product

import pytest
from msgspec.structs import asdict

import springtide as st
from springtide.games.tricky_tides import events as e
from tests.games.tricky_tides.positions import (
    BLUE,
    GREEN,
    RED,
    TWO,
    arrived,
    cubes,
    led_alone,
    load,
    on,
    only,
    options,
    play,
    player,
    trick_of,
    waiting_for,
)

BUNDLES = {"sugar": 3, "coffee": 3, "silk": 2, "spice": 2, "gold": 1}


def test_a_ship_takes_one_action_or_none():
    """TT-6.1"""
    for action in ("pick up sugar", "pass"):
        state = arrived("2 silk", "2 sugar, 1 gold", order=3)
        assert options(state) == {"pick up sugar", "pick up gold", "deliver", "pass"}
        play(state, action)
        assert waiting_for(state) == (BLUE, "Sail")


def test_picking_up_takes_every_cube_of_the_good_and_an_overfull_hold_dumps():
    """TT-6.2, TT-6.3, example 10"""
    state = arrived("4 sugar, 2 silk", "3 coffee, 1 gold")
    assert play(state, "pick up coffee") == [e.GoodsLoaded(RED, "a1", "coffee", 3)]
    assert options(state) == {"dump sugar", "dump coffee", "dump silk"}
    play(state, "dump sugar", "dump coffee")
    assert player(state).hold == cubes("3 sugar, 2 coffee, 2 silk")
    assert on(state, "a1").cubes == cubes("1 sugar, 1 coffee, 1 gold")
    assert state.actor == BLUE


def test_a_full_hold_may_pick_up_and_is_not_asked_which_of_one_good_to_dump():
    """TT-6.2, TT-6.3"""
    state = arrived("7 sugar", "2 sugar")
    assert play(state, "pick up sugar")[1:] == [e.CubeDumped(RED, "sugar", "a1")] * 2


def test_nobody_dumps_at_will():
    """TT-6.3"""
    with pytest.raises(st.IllegalMoveError, match=r"only an overfull hold may dump \(TT-6.3\)"):
        arrived("7 sugar", "1 silk").apply("dump sugar")


def test_the_legal_payments_are_those_that_cover_with_nothing_to_spare():
    """TT-6.5, TT-6.6, example 11"""
    state = arrived("2 sugar, 3 coffee, 1 silk, 1 gold", order=5)
    play(state, "deliver")
    assert options(state) == {
        "pay 2 sugar 1 silk",
        "pay 2 sugar 1 gold",
        "pay 2 sugar 3 coffee",
        "pay 1 sugar 1 silk 1 gold",
        "pay 1 sugar 3 coffee 1 silk",
        "pay 1 sugar 3 coffee 1 gold",
        "pay 3 coffee 1 silk 1 gold",
    }
    with pytest.raises(st.IllegalMoveError, match="overpays"):
        state.apply("pay 2 sugar 1 silk 1 gold")


def payments_by_the_formula(hold, needs, bundles):
    def covers(paid):
        missing = sum((needs - paid).values())
        return missing <= sum(count // bundles[good] for good, count in (paid - needs).items())

    counts = product(*(range(hold[good] + 1) for good in bundles))
    parts = (+Counter(dict(zip(bundles, part, strict=True))) for part in counts)
    return [p for p in parts if covers(p) and not any(covers(p - Counter([g])) for g in p)]


@pytest.mark.parametrize("event", [None, "barter"])
def test_payments_agree_with_the_formula_for_random_holds(event):
    """TT-6.6, TT-8.14"""
    rng, sizes = random.Random(1), Counter()
    bundles = BUNDLES | ({"sugar": 2, "coffee": 2} if event else {})
    for order in load().components.orders.cards * 8:
        hold = Counter(rng.sample([*BUNDLES] * 5, rng.randint(4, 7)))
        due = payments_by_the_formula(hold, Counter(asdict(order.needs)), bundles)
        sizes[min(len(due), 2)] += 1
        aboard = ", ".join(f"{count} {good}" for good, count in hold.items())
        state = arrived(aboard, "1 sugar", order.id, event=event)
        assert ("deliver" in options(state)) == bool(due)
        if len(due) == 1:
            assert +Counter(asdict(play(state, "deliver")[0].payment)) == due[0]
        elif due:
            play(state, "deliver")
            words = (" ".join(f"{n} {good}" for good, n in paid.items()) for paid in due)
            assert options(state) == {f"pay {payment}" for payment in words}
    assert min(sizes[count] for count in range(3)) > 20


def test_bundles_go_to_the_bag_whatever_it_holds_and_the_order_is_replaced():
    """TT-6.4, TT-6.5, example 12"""
    state = arrived("5 sugar, 2 spice", order=21, bag="1 gold")
    assert play(state, "deliver") == [e.OrderDelivered(RED, "a1", 21, cubes("5 sugar, 2 spice"), 8)]
    assert state.view().bag == cubes("5 sugar, 2 spice, 1 gold")
    assert (player(state).hold, player(state).orders) == (cubes(""), (21,))
    assert len(state.chance_outcomes()) == 36 - 12
    assert play(state, "order 1") == [e.OrderPosted("a1", 1)]


def test_a_bundle_is_of_one_good_and_barter_makes_sugar_bundles_smaller():
    """TT-6.5, TT-8.14, example 13"""
    hold = "2 sugar, 1 coffee, 1 silk, 1 spice"
    assert options(arrived(hold, "1 gold", order=3)) == {"pick up gold", "pass"}
    state = arrived(hold, order=3, event="barter")
    assert play(state, "deliver") == [e.OrderDelivered(RED, "a1", 3, cubes("2 sugar, 1 silk"), 4)]


def test_once_the_deck_is_empty_an_island_stays_without_an_order():
    """TT-6.4, TT-6.7, example 14"""
    state, _ = trick_of(
        "O8 O7 O6 O5",
        ships=["a2"] * 4,
        holds=["3 sugar", "3 coffee", "2 silk, 2 spice"],
        orders={"b2": 1},
        delivered=[range(3, 15), range(15, 26)],
        ashore={"b2": "1 gold"},
    )
    play(state, "sail b2", "deliver")
    assert options(state) == {"order 2"}
    events = play(state, "order 2", "sail b2", "deliver", "sail b2")
    assert only(e.OrderDelivered, events) == [e.OrderDelivered(BLUE, "b2", 2, cubes("3 coffee"), 4)]
    assert (state.actor, options(state)) == (GREEN, {"pick up gold", "pass"})
    rng = random.Random(0)
    while not state.is_over:
        assert not only(e.OrderPosted, play(state, state.random_move(rng.getrandbits(32))))
    assert on(state, "b2").order is None


def test_a_squall_takes_its_cube_before_the_action_which_may_pick_it_up_again():
    """TT-8.2, TT-8.12, example 21"""
    hold = "3 sugar, 1 coffee, 2 silk"
    assert "deliver" in options(arrived(hold, order=33))
    state = arrived(hold, order=33, event="squall")
    assert options(state) == {"dump sugar", "dump coffee", "dump silk"}
    play(state, "dump coffee")
    assert options(state) == {"pick up coffee", "pass"}


def test_a_squall_spares_five_cubes_and_strikes_a_ship_that_stays():
    """TT-5.4, TT-8.2, TT-8.12"""
    assert waiting_for(arrived("3 sugar, 2 silk", "1 gold", event="squall")) == (RED, "Action")
    _, events = led_alone("W1", ships=["a1"], holds=["7 sugar"], event="squall")
    assert events[-2:] == [e.ShipStayed(RED), e.CubeDumped(RED, "sugar", "a1")]


def last_ship_on_open_sea(**setting):
    state, _ = trick_of("W1 O1", TWO, ships=["a1", "b3"], event="flotsam", **setting)
    play(state, "sail b2")
    return state


def test_flotsam_gives_the_last_ship_a_cube_and_any_of_eight_may_be_dumped():
    """TT-6.3, TT-8.10, example 21"""
    state = last_ship_on_open_sea(holds=["", "7 sugar"], bag="1 gold, 3 silk")
    assert [(str(move), odds) for move, odds in state.chance_outcomes()] == [
        ("draw silk", 0.75),
        ("draw gold", 0.25),
    ]
    assert play(state, "draw gold") == [e.FlotsamFound(BLUE, "gold")]
    assert options(state) == {"dump sugar", "dump gold"}
    assert play(state, "dump gold")[0] == e.CubeDumped(BLUE, "gold", None)
    assert (state.view().bag, player(state).hold) == (cubes("3 silk, 1 gold"), cubes(""))


def test_there_is_no_flotsam_in_an_empty_bag():
    """TT-8.10"""
    assert waiting_for(last_ship_on_open_sea(bag="")) == (RED, "Card")


def test_privateers_take_a_plain_cube_from_a_ship_in_the_same_space():
    """TT-8.2, TT-8.11"""
    holds = ["7 sugar", "1 silk, 1 gold", "1 coffee", "1 spice"]
    state = arrived(holds=holds, ships=["a2", "a1", "a2", "a1"], event="privateers")
    assert options(state) == {"rob blue of silk", "rob yellow of spice", "decline"}
    assert play(state.copy(), "decline")[0] == e.OfferDeclined(RED, "privateers")
    play(state, "rob blue of silk", "dump sugar")
    assert (player(state).hold, player(state, BLUE).hold) == (
        cubes("6 sugar, 1 silk"),
        cubes("1 gold"),
    )
    assert options(state) == {"pick up sugar", "pass"}


def test_privateers_also_strike_on_open_sea():
    """TT-8.11"""
    state, _ = led_alone("O1", TWO, ships=["b3", "b2"], holds=["", "1 silk"], event="privateers")
    play(state, "sail b2")
    assert options(state) == {"rob blue of silk", "decline"}


def test_a_dockside_swap_is_of_one_plain_cube_for_another_good_and_comes_before_the_action():
    """TT-8.2, TT-8.13"""
    state = arrived("1 sugar, 1 silk, 1 gold", "2 silk, 1 gold", order=3, event="dockside_swap")
    assert options(state) == {"swap sugar for silk", "decline"}
    play(state, "swap sugar for silk")
    assert player(state).hold == cubes("2 silk, 1 gold")
    assert options(state) == {"pick up sugar", "pick up silk", "pick up gold", "deliver", "pass"}
