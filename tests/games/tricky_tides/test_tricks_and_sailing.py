"""Sections 4 and 5, and the events that change them."""

import pytest

import springtide as st
from springtide.games.tricky_tides import events as e
from tests.games.tricky_tides.positions import (
    BLUE,
    FULL,
    GREEN,
    NOOK,
    RED,
    THREE,
    TWO,
    advance,
    led_alone,
    only,
    options,
    play,
    player,
    position,
    trick_of,
    waiting_for,
)

LAIRS = {"octopus": "a1", "dragon": "c1", "shark": "a4", "whale": "c3"}


def after_s4_is_led(hand):
    state = position(THREE, hands=["S4", hand], trick=6)
    play(state, "play S4")
    return state


def test_the_leader_plays_any_card_and_the_others_follow_clockwise():
    """TT-4.1"""
    state = position(THREE, hands=["", "", "S2 O8 W5"], trick=6, leader=GREEN)
    assert options(state) == {"play S2", "play O8", "play W5"}
    for follower in (RED, BLUE):
        state.step(state.legal_moves()[0])
        assert waiting_for(state) == (follower, "Card")


def test_a_player_who_holds_the_led_suit_must_play_it_and_is_still_asked():
    """TT-4.2, TT-11.5, example 1"""
    state = after_s4_is_led("S2 O8 W5")
    assert (state.actor, options(state)) == (BLUE, {"play S2"})
    with pytest.raises(st.IllegalMoveError, match=r"must follow suit with S2 \(TT-4.2\)"):
        state.apply("play O8")
    assert play(state, "play S2") == [e.CardPlayed(BLUE, "S2", void=None)]
    assert player(state, BLUE).voids == ()


def test_a_player_who_cannot_follow_plays_any_card_and_is_flagged_void():
    """TT-4.2, TT-11.2, example 1"""
    state = after_s4_is_led("O8 W5 D1")
    assert options(state) == {"play O8", "play W5", "play D1"}
    assert play(state, "play D1") == [e.CardPlayed(BLUE, "D1", void="shark")]
    assert state.view(RED).players[BLUE].voids == ("shark",)


@pytest.mark.parametrize(
    ("cards", "event", "winner", "activator", "monster", "order"),
    [
        ("S4 S7 W8 S2", None, 1, 3, "shark", (1, 0, 3, 2)),
        ("S4 S7 W8 S2", "low_tide", 3, 1, "shark", (3, 0, 1, 2)),
        ("W3 O5 W6 D5", None, 2, 0, "whale", (2, 0, 3, 1)),
        ("W3 O5 W6 D5", "undertow", 2, 0, "whale", (1, 3, 0, 2)),
        ("D1 O8 S6", None, 0, 0, "dragon", (0, 1, 2)),
        ("D1 O8 S6", "low_tide", 0, 0, "dragon", (0, 2, 1)),
        ("D1 O2 S2 W2", None, 0, 0, "dragon", (0, 1, 2, 3)),
        ("W3 O5 W1 D5", "low_tide", 2, 0, "whale", (2, 0, 3, 1)),
    ],
)
def test_a_trick_settles_the_leader_the_activator_and_the_sailing_order(
    cards, event, winner, activator, monster, order
):
    """TT-4.3, TT-4.4, TT-4.5, TT-7.1, TT-8.3, TT-8.6, examples 2, 3 and 4"""
    state, events = trick_of(cards, FULL if len(order) == 4 else THREE, event=event, monsters=LAIRS)
    assert only(e.TrickWon | e.MonsterActivated, events) == [
        e.TrickWon(winner, order),
        e.MonsterActivated(activator, monster),
    ]
    assert state.scores() == [0] * len(order)
    events += advance(state, lambda state: state.view().trick == 6)
    assert tuple(turn.seat for turn in only(e.ShipSailed | e.ShipStayed, events)) == order
    assert state.actor == winner


def test_the_monster_comes_first_and_each_ship_acts_before_the_next_sails():
    """TT-3.3"""
    ashore = {"a4": "1 silk", "a1": "1 sugar"}
    state, _ = led_alone("S2", ships=["b1"], monsters=LAIRS, ashore=ashore)
    assert waiting_for(state) == (RED, "MonsterMove")
    events = play(state, "move b4", "pick up sugar")
    assert list(map(type, events)) == [e.MonsterMoved, e.ShipSailed, e.GoodsLoaded]
    assert waiting_for(state) == (BLUE, "Sail")


@pytest.mark.parametrize(
    ("sea", "start", "card", "event", "ends"),
    [
        (FULL, "b2", "O3", None, "a1 c1 b3"),
        (FULL, "a1", "O3", None, "a2"),
        (TWO, "a1", "D1", None, "b1 c1"),
        (TWO, "b3", "O1", None, "b2 b1"),
        (TWO, "b1", "S1", None, "b2 b3"),
        (FULL, "a1", "W3", None, "b1"),
        (FULL, "a1", "W3", "edge_of_the_world", "b1 c2 c4"),
        (TWO, "b3", "O1", "edge_of_the_world", "b2 b1 b4"),
        (NOOK, "a1", "D1", "edge_of_the_world", "b1 c1"),
        (FULL, "b4", "O1", "trade_winds", "b3 b2"),
        (TWO, "a1", "S1", "trade_winds", "a2 a3 a4"),
    ],
)
def test_a_ship_sails_along_its_cards_headings_or_spends_its_anchor(sea, start, card, event, ends):
    """TT-1.8, TT-5.1, TT-5.2, TT-5.5, TT-8.4, TT-8.7, examples 5, 7, 8 and 9"""
    state, _ = led_alone(card, sea, ships=[start], event=event, anchors=1)
    assert options(state) == {"anchor", *(f"sail {end}" for end in ends.split())}


def test_without_an_anchor_a_ship_must_sail_even_to_open_sea_where_it_has_no_action():
    """TT-5.3, TT-6.1, example 7"""
    state, _ = led_alone("O1", TWO, ships=["b3"])
    assert options(state) == {"sail b2", "sail b1"}
    assert play(state, "sail b2") == [e.ShipSailed(RED, "b2")]
    assert waiting_for(state) == (BLUE, "Sail")


def test_an_anchor_keeps_the_ship_where_it_may_act_and_is_then_gone():
    """TT-5.5, example 5"""
    state, _ = led_alone("O3", ships=["a1"], anchors=1, ashore={"a1": "1 silk"})
    assert play(state, "anchor") == [e.AnchorSpent(RED)]
    assert (player(state).ship, player(state).anchors) == ("a1", 0)
    assert options(state) == {"pick up silk", "pass"}


def test_a_stuck_ship_stays_for_free_and_may_act():
    """TT-5.4, TT-5.5, example 6"""
    state, events = led_alone("W1", ships=["a1"], anchors=1, ashore={"a1": "1 silk"})
    assert events[-1] == e.ShipStayed(RED)
    assert player(state).anchors == 1
    assert options(state) == {"pick up silk", "pass"}


def test_under_convoy_a_card_also_has_the_led_cards_headings():
    """TT-8.9, example 6"""
    state, _ = trick_of("O2 W1 D1 S1", ships=["a4", "a1"], event="convoy", anchors=1)
    play(state, "sail b4")
    assert (state.actor, options(state)) == (BLUE, {"sail b1", "anchor"})


def test_in_slack_water_any_ship_may_stay_for_free():
    """TT-8.8"""
    state, _ = led_alone("O3", ships=["a1"], anchors=1, event="slack_water")
    assert options(state) == {"sail a2", "stay"}
    play(state, "stay")
    assert player(state).anchors == 1


def test_neither_ships_nor_monsters_block_a_ship():
    """TT-5.6"""
    lairs = {"octopus": "a1", "dragon": "a2", "shark": "b1", "whale": "b2"}
    state, _ = led_alone("O1", ships=["a3", "a2", "a2", "a2"], monsters=lairs)
    assert [one.ship for one in state.view().players] == ["a2"] * 4
