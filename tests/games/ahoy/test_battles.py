"""Who battles, how a battle goes, and what victory brings."""

import pytest

from springtide.games.ahoy import events as e
from tests.games.ahoy.positions import (
    LOADED,
    bluefin,
    comrades,
    is_back_at_the_turn,
    mollusk,
    moves,
    of_type,
    options,
    play,
    player,
    position,
    shellfire,
    smuggler,
    step,
    where,
)


@pytest.mark.parametrize(
    ("own", "foes"),
    [
        ({}, ("mollusk_flagship", "stronghold_1")),
        (LOADED, ("mollusk_flagship", "patrol_1", "patrol_2", "stronghold_1", "cutter")),
    ],
)
def test_a_loaded_figure_battles_every_enemy_and_an_unloaded_one_the_loaded(own, foes):
    """AH-1.2, AH-1.3, AH-8.1, AH-8.2, AH-13.7, AH-14.11, example 8"""
    seats = bluefin("e2"), smuggler("a3", **own), mollusk("a4", played=["cutter"], **LOADED)
    state = position(*seats, turn=1, stronghold_1="a4", patrol_1="a4", patrol_2="a4", cutter="a4")
    play(state, "sail, die 1, east")
    assert state.view().agenda.steps[-1].foes == foes
    assert "attack patrol 2" not in options(state)


def test_nobody_battles_in_fog():
    """AH-2.4, AH-8.2, example 8"""
    seats = bluefin("e2"), smuggler("b3", **LOADED), mollusk("b1", played=["cutter"], **LOADED)
    state = position(*seats, turn=1, patrol_1="b1", patrol_2="b1", cutter="b1")
    play(state, "sail, die 1, north")
    assert "stop" in options(state)


def test_loading_cannons_in_a_shared_space_starts_nothing():
    """AH-8.2"""
    state = position(bluefin("a4"), mollusk("a4", **LOADED))
    assert play(state, "cannons") == [e.DiePlaced(0, "cannons_2", 6, 6, 0)]


def test_firing_turns_a_die_down_for_good_and_the_attacker_wins_ties():
    """AH-5.4, AH-7.1, AH-7.2, AH-8.3, AH-8.4, AH-8.5, example 9"""
    state = position(bluefin("a3", placed={"cannons_2": 6}), mollusk("a4", placed={"cannons_1": 4}))
    story = play(state, "sail, die 1, east, fire 6 to 3, fire 4 to 1, roll 2, roll 2")
    assert story[-1] == e.BattleWon(0, "bluefin_flagship", 5, 1, 5)
    assert options(state) == moves("claim plunder, claim heavy damage, claim remove comrade, pass")
    play(state, "claim heavy damage")
    assert state.actor == 0
    assert options(state) == moves(
        "damage sail 1, damage tailwind 1, damage assemble, damage inspire, damage rally"
    )
    play(state, "damage inspire, damage rally")
    assert player(state, 1).damaged == ("inspire", "rally")
    assert [one.placed[0].value for one in state.view().players] == [3, 1]
    assert options(state) == moves("place a4, pass")


def test_the_bluefin_fire_only_one_of_their_two_dice():
    """AH-8.4, AH-13.5"""
    state = position(bluefin("a3", placed={"cannons_1": 2, "cannons_2": 3}), mollusk("a4"))
    play(state, "sail, die 1, east")
    assert options(state) == moves("fire 2 to 1, fire 3 to 2, fire 3 to 1, pass")
    play(state, "fire 2 to 1")
    assert "roll 1" in options(state)


def test_a_flagship_with_no_empty_slot_loses_the_point():
    """AH-7.1"""
    wrecked = ["sail_1", "sail_2", "sail_3", "full_sail", "tailwind_1", "cannons_1"]
    state = position(bluefin("a3", **LOADED), smuggler("a4", damaged=wrecked), mollusk("e2"))
    story = play(state, "sail, die 1, east, roll 6, roll 1, claim heavy damage")
    assert of_type(story, e.SlotDamaged) == [e.SlotDamaged(1, "negotiate")]


def test_plunder_takes_a_gold_and_a_comrade_is_removed_only_after_beating_yellow():
    """AH-8.6, AH-8.7"""
    state = position(bluefin("a3", **LOADED), smuggler("a4", gold=2), mollusk("e2"))
    play(state, "sail, die 1, east, roll 6, roll 1")
    assert options(state) == moves("claim plunder, claim heavy damage, pass")
    play(state, "claim plunder, damage negotiate")
    assert [one.gold for one in state.view().players] == [1, 1, 0]


def test_a_stronghold_adds_two_and_falls_to_one_damage():
    """AH-7.3, AH-8.5, AH-13.7"""
    state = position(bluefin("e2"), mollusk("a3"), turn=1, stronghold_1="a4")
    story = play(state, "sail, die 1, east, roll 5, roll 3, claim plunder")
    assert e.BattleWon(1, "mollusk_flagship", 5, 0, 5) in story
    assert where(state, "stronghold_1") is None


def test_an_attacker_that_loses_still_fights_the_others_and_then_meets_the_terrain():
    """AH-5.5, AH-8.2"""
    state = position(bluefin("e2", **LOADED), mollusk("a2"), turn=1, patrol_1="a1", patrol_2="a1")
    story = play(state, "sail, die 1, west, roll 1, roll 2, pass, roll 1, roll 2, pass")
    assert [battle.defender for battle in of_type(story, e.BattleBegan)] == ["patrol_1", "patrol_2"]
    assert (where(state, "mollusk"), step(state)) == ("a3", "Turn")


@pytest.mark.parametrize(
    ("claim", "launcher", "island"),
    [("heavy damage", None, {"a": 2}), ("remove comrade", "a3", {"a": 1})],
)
def test_a_launcher_loses_its_comrades_before_it_is_removed(claim, launcher, island):
    """AH-7.3, AH-7.4, AH-8.7, example 12"""
    seats = bluefin("a4", **LOADED), shellfire("e2", comrades={"a": 2})
    state = position(*seats, launcher_1="a3", loads={"launcher_1": 1})
    play(state, f"sail, die 1, west, roll 6, roll 1, claim {claim}")
    assert (where(state, "launcher_1"), state.view().loads, comrades(state)) == (
        launcher,
        {},
        island,
    )


def test_a_launcher_that_wins_places_a_comrade_from_under_itself():
    """AH-8.7"""
    seats = bluefin("e2", **LOADED), shellfire("e2", ready=3)
    state = position(*seats, patrol_1="a4", launcher_1="a3", loads={"launcher_1": 2})
    play(state, "order, pick patrol 1, west, roll 1, roll 6, claim place comrade")
    assert (comrades(state), state.view().loads) == ({"a": 1}, {"launcher_1": 1})
    assert player(state, 1).rebels.ready == 3


def test_a_smuggler_that_wins_may_escape_its_other_battles_and_the_terrain():
    """AH-5.9, AH-8.8, example 13"""
    seats = bluefin("e2", **LOADED), smuggler("b4"), mollusk("c3")
    state = position(*seats, turn=1, patrol_1="b2", patrol_2="b2")
    story = play(state, "sail, die 1, north, roll 6, roll 1, claim escape, west, west")
    assert len(of_type(story, e.BattleBegan)) == 1
    assert (where(state, "patrol_1"), where(state, "patrol_2")) == (None, "b2")
    assert (player(state, 1).damaged, player(state, 1).gold) == ((), 0)
    assert (where(state, "red"), step(state)) == ("a2", "Harbor")


def test_movements_nest_three_deep_and_the_first_attacker_then_fights_on():
    """AH-5.9, AH-8.8"""
    white = smuggler("b4", crew=["battering_beakhead"], **LOADED)
    red = smuggler("b3", **LOADED)
    seats = bluefin("c3"), red, shellfire("c3", **LOADED), white
    table = {"launcher_1": "a4", "loads": {"launcher_1": 3}, "patrol_1": "b3", "patrol_2": "b4"}
    state = position(*seats, turn=2, launcher_2="c1", patrol_3="d2", **table)
    play(state, "aim, die 1, pick launcher 1, east, attack red flagship, roll 1, roll 6")
    play(state, "claim escape, east, attack white flagship, roll 1, roll 6, claim escape")
    play(state, "damage negotiate, pass, west, attack launcher 1, roll 6, roll 1, claim reward")
    assert [type(pending).__name__ for pending in state.view().agenda.steps] == [
        "Turn", "Squad", "Voyage", "Voyage", "Voyage", "Victory", "Shove",
    ]  # fmt: skip
    play(state, "pass, marker west, pass, roll 1, roll 6, pass")
    story = play(state, "roll 1, roll 6, pass")
    assert of_type(story, e.BattleBegan) == [e.BattleBegan(2, "launcher_1", 0, "patrol_1", "b3")]


def test_a_shove_onto_wreckage_under_three_movements_fills_the_stack():
    """AH-8.8, AH-11.20: eight pending steps is the most that there can be."""
    white = smuggler("b4", crew=["battering_beakhead"], **LOADED)
    seats = bluefin("d2"), smuggler("b3", **LOADED), shellfire("c3", **LOADED), white
    state = position(*seats, turn=2, launcher_1="a4", loads={"launcher_1": 3})
    play(state, "aim, die 1, east, roll 1, roll 6, claim escape, east, roll 1, roll 6")
    play(state, "claim escape, damage negotiate, pass, south, roll 6, roll 1, claim reward")
    play(state, "damage order, shove east")
    assert len(state.view().agenda.steps) == 8
    assert (state.actor, step(state)) == (0, "Damage")


def test_a_smugglers_seventh_bonus_move_in_a_turn_is_forfeited():
    """AH-19.2"""
    seats = bluefin("e2", **LOADED), smuggler("a4", bonus_moves=6), mollusk("c3")
    state = position(*seats, turn=1, patrol_1="a3")
    play(state, "sail, die 1, west, roll 6, roll 1, claim escape")
    assert is_back_at_the_turn(state, 1)
