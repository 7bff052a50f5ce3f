"""The Mollusk Union, the Shellfire Rebellion and each of their plans."""

import pytest

import springtide as st
from springtide.games.ahoy import events as e
from tests.games.ahoy.positions import (
    LOADED,
    blackfish,
    bluefin,
    comrades,
    finish_round,
    is_back_at_the_turn,
    mollusk,
    moves,
    of_type,
    options,
    play,
    player,
    position,
    refusal,
    shellfire,
    smuggler,
    step,
    where,
)


def turn_of(rebels, **table):
    return position(bluefin("c3"), rebels, turn=1, **table)


def ready(state):
    return player(state, 1).rebels.ready


@pytest.mark.parametrize(("choice", "island", "left"), [("place", {"a": 2}, 1), ("gain", {}, 5)])
def test_a_union_sail_to_an_island_places_or_gains_two(choice, island, left):
    """AH-14.0"""
    state = turn_of(mollusk("a3", ready=3))
    play(state, f"sail, die 1, east, stop, {choice} comrades")
    assert (comrades(state), ready(state)) == (island, left)


def test_assemble_places_up_to_four_on_the_regions_island():
    """AH-14.0"""
    state = turn_of(mollusk("b1", ready=6))
    play(state, "assemble")
    assert options(state) == {f"comrades {n}" for n in range(5)}
    play(state, "comrades 4")
    assert comrades(state) == {"b": 4}


def test_inspire_places_one_on_each_of_four_different_islands():
    """AH-14.0"""
    state = turn_of(mollusk("b1", ready=6, dice=[6, 6]))
    play(state, "inspire, island a")
    assert "island a" not in options(state)
    play(state, "island c, island d, island e")
    assert (comrades(state), step(state)) == ({"a": 1, "c": 1, "d": 1, "e": 1}, "Turn")


@pytest.mark.parametrize(("at", "before", "after"), [("a4", 0, 4), ("a3", 0, 0), ("a4", 19, 20)])
def test_rally_gains_four_on_an_island(at, before, after):
    """AH-1.4, AH-14.0"""
    state = turn_of(mollusk(at, ready=before, dice=[6, 6]))
    play(state, "rally")
    assert ready(state) == after


def test_evacuation_spreads_all_of_one_islands_comrades():
    """AH-14.1"""
    state = turn_of(mollusk("a3", hand=["evacuation"], comrades={"a": 3, "b": 1}))
    play(state, "plan evacuation, island a")
    assert options(state) == moves("island b, island c, island d, island e")
    play(state, "island b, island e, island e")
    assert (comrades(state), player(state, 1).rebels.played) == (
        {"b": 2, "e": 2},
        {"evacuation": 1},
    )


def test_sneak_attack_removes_two_patrols_where_the_island_has_a_comrade():
    """AH-14.2"""
    patrols = {"patrol_1": "b1", "patrol_2": "b3", "patrol_3": "b4", "patrol_4": "a4"}
    state = turn_of(
        mollusk("e2", hand=["sneak_attack"], comrades={"b": 1}), stronghold_1="b4", **patrols
    )
    play(state, "plan sneak attack")
    assert options(state) == moves("remove patrol 1, remove patrol 2, remove patrol 3, pass")
    play(state, "remove patrol 1, remove patrol 3")
    assert ([where(state, patrol) for patrol in patrols], step(state)) == (
        [None, "b3", None, "a4"],
        "Turn",
    )


@pytest.mark.parametrize("faction", [mollusk, shellfire])
def test_enlist_recruits_an_islands_suit_free_and_refills_only_afterwards(faction):
    """AH-14.3, AH-17.8, AH-17.10"""
    state = turn_of(
        faction("e2", hand=["enlist"], comrades={"a": 1}), market=["gunner", "mystic", "diver"]
    )
    play(state, "plan enlist, recruit gunner")
    assert options(state) == moves("recruit mystic, pass")
    play(state, "recruit mystic, deal buccaneer, deal elder")
    assert (set(player(state, 1).crew), state.view().turn.placements) == ({"gunner", "mystic"}, 2)
    assert step(state) == "Turn"


@pytest.mark.parametrize(("before", "after"), [(2, 4), (5, 6)])
def test_dynamic_entry_raises_cannons_by_two_and_may_jump_to_any_tailwind(before, after):
    """AH-14.4"""
    state = turn_of(mollusk("a3", hand=["dynamic_entry"], placed={"cannons_1": before}))
    assert e.CannonsRaised(1, "cannons_1", after) in play(state, "plan dynamic entry")
    assert options(state) == moves("to b3, to c3, to e1, to e3, pass")


def attacked(hand, **own):
    """A Patrol has entered the Union Flagship's space, and the Bluefin have a 6 on Cannons."""
    state = position(
        bluefin("e2", placed={"cannons_2": 6}), mollusk("a4", hand=hand, **own), patrol_1="a3"
    )
    play(state, "order, pick patrol 1, east")
    return state


def test_battle_plans_combine():
    """AH-7.4, AH-14.5, AH-14.6, example 10"""
    state = attacked(["weapons_cache", "weapons_cache", "secret_weapon"], ready=3)
    play(state, "plan weapons cache, plan weapons cache, plan secret weapon")
    story = play(state, "fire 6 to 1, roll 6, roll 2, roll 4, claim place comrade")
    assert e.BattleWon(1, "mollusk_flagship", 12, 0, 11) in story
    assert (where(state, "patrol_1"), comrades(state), ready(state)) == (None, {"a": 1}, 2)


def test_secret_weapon_rolls_two_dice_and_deals_one_more_damage():
    """AH-14.5"""
    state = position(bluefin("a4"), mollusk("a3", hand=["secret_weapon"], **LOADED), turn=1)
    play(state, "sail, die 1, east, plan secret weapon, roll 2, roll 3, roll 5, claim plunder")
    assert state.view().agenda.steps[-1].points == 2


def test_weapons_cache_adds_the_ready_comrades_without_spending_them():
    """AH-14.6"""
    state = attacked(["weapons_cache"], ready=4)
    assert play(state, "plan weapons cache, pass, roll 4, roll 1")[-1].total == 5
    assert ready(state) == 4


def test_close_call_calls_the_battle_off_but_only_as_its_first_plan():
    """AH-14.7"""
    state = attacked(["close_call", "weapons_cache"])
    other = state.copy()
    assert play(state, "plan close call") == [e.PlanPlayed(1, "close_call"), e.BattleCalledOff(1)]
    assert is_back_at_the_turn(state)
    play(other, "plan weapons cache")
    assert "first plan" in refusal(other, "plan close call")


def test_the_union_is_asked_for_a_battle_plan_whenever_it_might_hold_one():
    """AH-C.7, AH-D.2"""
    state = attacked(["enlist"])
    assert (state.actor, options(state)) == (1, {"pass"})
    assert attacked([]).actor == 0
    spent = ["weapons_cache", "weapons_cache", "secret_weapon", "close_call"]
    assert attacked(["enlist"], played=spent).actor == 0


def test_a_turn_does_not_end_by_itself_while_a_plan_might_be_playable():
    """AH-4.6, AH-D.2"""
    for hand, actor in ((["close_call"], 1), ([], 0)):
        state = turn_of(mollusk("a3", hand=hand), placements=1)
        play(state, "cannons, die 1")
        assert state.actor == actor


def test_a_plan_is_drawn_blind_and_known_to_its_holder_alone():
    """AH-C.6, AH-C.7, AH-C.10"""
    state, _ = finish_round(
        bluefin("a4"), smuggler("c1"), mollusk("e2", hand=["enlist"], played=["cutter"])
    )
    play(state, ", ".join("?" * 13))
    odds = {str(move): chance for move, chance in state.chance_outcomes()}
    assert (len(odds), odds["draw sneak attack"], odds["draw gunship"]) == pytest.approx(
        (7, 0.2, 0.1)
    )
    story = state.apply("draw gunship")
    assert state.game.redact(story, 0)[0] == e.PlanDrawn(2, None)
    assert state.view(2).players[2].rebels.hand == {"enlist": 1, "gunship": 1}
    assert (state.view(0).players[2].rebels.hand, state.view(0).players[2].rebels.hand_size) == (
        None,
        2,
    )
    guesses = {
        plan for seed in range(60) for plan in player(state.resample(0, seed), 2).rebels.hand
    }
    assert len(guesses) == 8
    assert "cutter" not in guesses


@pytest.mark.parametrize("ship", ["cutter", "gunship"])
def test_a_ship_replaces_two_comrades_on_an_island(ship):
    """AH-14.8"""
    state = turn_of(mollusk("e2", hand=[ship], comrades={"a": 1, "b": 3}, dice=[4, 4]))
    assert ship not in options(state)
    play(state, f"plan {ship}")
    assert (where(state, ship), comrades(state)) == ("b4", {"a": 1, "b": 1})
    assert ship in options(state)


def test_the_cutter_sails_three_steps_through_wreckage_or_rides_a_tailwind():
    """AH-14.9"""
    state = turn_of(mollusk("a3", played=["cutter"]), cutter="b3")
    play(state, "cutter, die 4")
    assert options(state) == moves("north, east, south, west, to c3, to e3, pass")
    play(state, "east, east, south")
    assert (where(state, "cutter"), step(state)) == ("e3", "Turn")
    assert (player(state, 1).damaged, player(state, 1).gold) == ((), 0)


def test_the_cutter_is_never_loaded_and_cannot_fire():
    """AH-14.11"""
    own = mollusk("e2", played=["cutter"], placed={"cannons_1": 6})
    state = turn_of(own, cutter="a3", patrol_1="a4", stronghold_1="a4")
    story = play(state, "cutter, die 1, east")
    assert (story[-1].defender, state.actor) == ("stronghold_1", st.CHANCE)
    assert state.view().agenda.steps[-2].foes == ()


def test_the_gunship_is_always_loaded_and_adds_three():
    """AH-14.11"""
    state = turn_of(mollusk("e2", played=["gunship"]), gunship="a3", patrol_1="a4")
    assert play(state, "gunship, east, roll 1, roll 4")[-1] == e.BattleWon(1, "gunship", 4, 0, 4)


def test_a_die_protects_a_ships_slot_and_a_ship_with_no_sound_slot_sinks():
    """AH-14.10, example 11"""
    state = position(
        bluefin("a3"), mollusk("e2", played=["gunship"], placed={"gunship_1": 4}), gunship="a4"
    )
    play(state, "sail, die 1, east, roll 6, roll 1, claim heavy damage")
    assert (where(state, "gunship"), player(state, 1).damaged) == ("a4", ("gunship_2",))
    seats = bluefin("a3"), mollusk("e2", played=["gunship"], damaged=["gunship_2"])
    state = position(*seats, gunship="a4", turn=1)
    play(state, "repair, die 2")
    assert step(state) == "Turn"
    state = position(*seats, gunship="a4")
    play(state, "sail, die 1, east, roll 6, roll 1, claim plunder")
    assert (where(state, "gunship"), player(state, 1).damaged) == (None, ())


def test_a_plan_that_could_do_nothing_is_not_offered():
    """AH-14.12"""
    hand = [
        "evacuation",
        "sneak_attack",
        "enlist",
        "cutter",
        "gunship",
        "dynamic_entry",
        "close_call",
    ]
    assert options(turn_of(mollusk("e2", hand=hand)), "plan") == {"plan dynamic entry"}
    hand = ["build", "hide", "homecoming", "immediate_launch", "rally", "scramble", "sharpshooters"]
    state = turn_of(shellfire("e2", hand=[*hand, "united_we_stand"]))
    assert options(state, "plan") == moves("plan build, plan hide, plan united we stand")
    assert "needs a Launcher on the map" in refusal(state, "plan scramble")


def test_a_shellfire_sail_loads_surrounding_launchers_or_gains_three_on_an_island():
    """AH-17.1, AH-17.3"""
    state = turn_of(shellfire("a3", ready=5), launcher_1="b1", launcher_2="a4", launcher_3="c1")
    play(state, "sail, die 1, east, stop")
    assert options(state) == moves("pick launcher 1, pick launcher 3, gain comrades, pass")
    other = state.copy()
    play(other, "gain comrades")
    assert ready(other) == 8
    play(state, "pick launcher 1, comrades 2")
    assert options(state) == moves("pick launcher 3, pass")
    play(state, "pick launcher 3, comrades 3")
    assert (state.view().loads, ready(state)) == ({"launcher_1": 2, "launcher_3": 3}, 0)


@pytest.mark.parametrize(
    ("jumper", "then"), [("shellfire flagship", "Loading"), ("launcher 1", "Turn")]
)
def test_a_shellfire_tailwind_jumps_the_flagship_with_a_rider_or_a_launcher_without(jumper, then):
    """AH-17.4"""
    state = turn_of(shellfire("a4", ready=2), launcher_1="c1")
    story = play(state, f"tailwind, die 2, pick {jumper}")
    assert (of_type(story, e.FigureMoved)[0].space, step(state)) == ("a3", then)


def test_build_places_a_launcher_on_or_around_the_flagship_with_any_ready_comrades():
    """AH-17.5"""
    state = turn_of(shellfire("e2", ready=6))
    play(state, "build")
    assert options(state) == moves("place e1, place e2, place e3, place e4")
    play(state, "place e1, comrades 6")
    assert (where(state, "launcher_1"), state.view().loads) == ("e1", {"launcher_1": 6})


def test_aim_moves_two_launchers_up_to_the_dies_value_and_wreckage_costs_a_comrade():
    """AH-7.3, AH-17.6"""
    table = {"launcher_1": "b3", "launcher_2": "a3", "launcher_3": "c1", "loads": {"launcher_1": 2}}
    state = turn_of(shellfire("c1"), **table)
    play(state, "aim, die 3, pick launcher 1, east, east, east, pick launcher 2, east, stop")
    assert (where(state, "launcher_1"), state.view().loads, step(state)) == (
        "e2",
        {"launcher_1": 1},
        "Turn",
    )


def test_each_figure_launches_once_to_one_island_at_exactly_the_range():
    """AH-17.7, example 17"""
    table = {"launcher_1": "d2", "launcher_2": "d1", "loads": {"launcher_1": 2, "launcher_2": 1}}
    state = turn_of(shellfire("a4", ready=3, dice=[]), range=2, **table)
    play(state, "end turn")
    assert options(state) == moves("island b, island c, pass")
    play(state, "island c, comrades 2")
    assert options(state) == moves("island e, pass")
    play(state, "island e, comrades 2")
    assert (comrades(state), ready(state), state.actor) == ({"c": 2, "e": 2}, 1, 0)
    state = turn_of(shellfire("a4", dice=[]), range=3, **table)
    play(state, "end turn, island e")
    assert state.view().loads == {"launcher_1": 2}


def test_a_launch_crosses_cells_that_are_off_the_map():
    """AH-17.7"""
    tiles = [("skull_a", 0, 0), ("fish_a", 1, 2), ("bird_b", 3, 1), ("fish_b", 3, -1)]
    state = turn_of(shellfire("c1", ready=1, dice=[]), range=2, tiles=tiles)
    play(state, "end turn")
    assert options(state) == moves("island a, pass")


def test_the_build_plan_builds_around_any_figure_with_up_to_four():
    """AH-17.9"""
    state = turn_of(shellfire("e2", ready=6, hand=["build"]), launcher_1="a1")
    play(state, "plan build")
    assert options(state) == {f"place {at}" for at in ("e1", "e3", "e4", "a2", "a3", "a4")}
    play(state, "place a4")
    assert options(state) == {f"comrades {n}" for n in range(5)}


@pytest.mark.parametrize("at", ["e2", "b1"])
def test_hide_jumps_to_fog_or_stays_there_and_gains_three(at):
    """AH-17.11"""
    state = turn_of(shellfire(at, hand=["hide"]))
    play(state, "plan hide")
    assert (where(state, "shellfire"), ready(state), step(state)) == ("b1", 3, "Turn")


@pytest.mark.parametrize(
    ("choice", "gained", "loads"),
    [("gain comrades", 3, {}), ("pick launcher 2", 0, {"launcher_2": 3})],
)
def test_homecoming_returns_a_launcher_for_three_comrades(choice, gained, loads):
    """AH-17.12"""
    state = turn_of(
        shellfire("e2", hand=["homecoming"]),
        launcher_1="a4",
        launcher_2="b3",
        loads={"launcher_1": 5},
    )
    play(state, f"plan homecoming, remove launcher 1, {choice}")
    assert (where(state, "launcher_1"), ready(state), state.view().loads) == (None, gained, loads)
    assert player(state, 1).rebels.supply == 17


def test_immediate_launch_leaves_the_launch_at_the_end_of_the_turn():
    """AH-17.13"""
    state = turn_of(shellfire("a4", ready=2, dice=[], hand=["immediate_launch"]))
    play(state, "plan immediate launch, island b, comrades 1, island c")
    assert comrades(state) == {"b": 1, "c": 1}


def test_the_rally_plan_gives_two_launchers_on_islands_two_each_from_supply():
    """AH-17.14"""
    state = turn_of(
        shellfire("e2", hand=["rally"]), launcher_1="a4", launcher_2="b4", launcher_3="b3"
    )
    play(state, "plan rally")
    assert options(state) == moves("pick launcher 1, pick launcher 2, pass")
    play(state, "pick launcher 1, comrades 2, pick launcher 2")
    assert options(state) == moves("comrades 1, comrades 2")
    assert state.view().loads == {"launcher_1": 2}


def test_scramble_moves_every_launcher_two_steps_and_adds_two_in_their_battles():
    """AH-17.15"""
    table = {"launcher_1": "a3", "launcher_2": "c1", "launcher_3": "e2", "patrol_1": "b3"}
    state = turn_of(shellfire("e2", hand=["scramble"], **LOADED), **table)
    story = play(state, "plan scramble, pick launcher 1, east, east, roll 1, roll 3, pass")
    assert e.BattleWon(1, "launcher_1", 3, 0, 3) in story
    play(state, "pick launcher 2, north, stop")
    assert options(state) == moves("pick launcher 3, pass")


@pytest.mark.parametrize(
    ("first_moves", "result"),
    [
        ("pick launcher 1, west, stop", e.BattleWon(2, "launcher_1", 5, 1, 4)),
        (
            "pick launcher 1, west, stop, pick launcher 2, south, stop",
            e.BattleWon(2, "launcher_1", 5, 1, 4),
        ),
        ("pick launcher 2, south, stop", e.BattleWon(1, "red_flagship", 4, 2, 3)),
    ],
)
def test_a_scrambled_launcher_also_defends_at_two_more_until_the_card_is_done(first_moves, result):
    """AH-8.8, AH-17.15: a Smuggler sinks Launcher 3, and escapes into Launcher 1 on b3."""
    seats = bluefin("c3"), smuggler("a4", **LOADED), shellfire("e2", hand=["scramble"])
    start = "b4" if "launcher 1" in first_moves else "b3"
    state = position(*seats, turn=2, launcher_1=start, launcher_2="e2", launcher_3="a3")
    play(state, f"plan scramble, {first_moves}, pick launcher 3, east, roll 1, roll 6")
    assert play(state, "claim escape, east, roll 4, roll 3")[-1] == result


def test_sharpshooters_remove_one_or_two_patrols_at_exactly_the_range():
    """AH-17.16"""
    patrols = {"patrol_1": "b1", "patrol_2": "c1", "patrol_3": "a4", "patrol_4": "e2"}
    state = turn_of(shellfire("a1", hand=["sharpshooters"]), launcher_1="b4", **patrols)
    play(state, "plan sharpshooters")
    assert options(state) == {f"remove patrol {n}" for n in (1, 2, 3, 4)}
    play(state, "remove patrol 1, remove patrol 2")
    assert step(state) == "Turn"
    state = turn_of(shellfire("a1", hand=["sharpshooters"]), **patrols)
    play(state, "plan sharpshooters")
    assert options(state) == moves("remove patrol 1, remove patrol 2")


@pytest.mark.parametrize(
    ("script", "scored"),
    [("end turn", ("blue", 3, 2)), ("plan united we stand", ("yellow", 3, 5))],
)
def test_united_we_stand_counts_the_comrades_under_launchers_this_round(script, scored):
    """AH-12.1, AH-17.17, example 19"""
    seats = (
        blackfish("a4", dice=[]),
        shellfire("a4", dice=[], hand=["united_we_stand"], comrades={"d": 1}),
    )
    table = {"veteran_1": "d1", "patrol_11": "d2", "launcher_1": "d4", "loads": {"launcher_1": 3}}
    state = position(*seats, turn=1, wealth={"d": 2}, range=1, **table)
    assert e.RegionScored("d", *scored, 2) in play(state, script)
    assert not state.view().united
