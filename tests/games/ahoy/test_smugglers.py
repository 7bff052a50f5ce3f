"""Cargo, pledges and each reward."""

import pytest

from springtide.games.ahoy import events as e
from tests.games.ahoy.positions import (
    FULL_MAP,
    LOADED,
    bluefin,
    comrades,
    finish_round,
    mollusk,
    moves,
    options,
    play,
    player,
    position,
    smuggler,
    step,
    where,
)


def turn_of(trader, blue=None, yellow=None, **table):
    return position(blue or bluefin("c3"), trader, yellow or mollusk("c3"), turn=1, **table)


def reaching(row, column, table=(), **own):
    """A Smuggler on a4 has delivered, for 2 Fame, and moved its marker to this cell."""
    marker = (row, column - 1 if column else 1)
    state = turn_of(smuggler("a4", cargo=["pilot"], marker=marker, **own), **dict(table))
    play(state, f"deliver pilot, marker {'east' if column else 'west'}")
    return state


def test_full_sail_takes_up_to_the_dies_value():
    """AH-15.1"""
    state = turn_of(smuggler("a3"))
    play(state, "full sail, die 3, east, east, east")
    assert (where(state, "red"), step(state)) == ("b4", "Turn")


def test_negotiate_recruits_any_card_and_a_second_for_a_comrade():
    """AH-15.2"""
    state = turn_of(smuggler("a4"), yellow=mollusk("c3", comrades={"a": 2}))
    play(state, "negotiate, die 2, recruit fighters, deal elder, recruit elder, deal diver")
    assert (set(player(state, 1).crew), comrades(state, 2), step(state)) == (
        {"fighters", "elder"},
        {"a": 1},
        "Turn",
    )


@pytest.mark.parametrize(("at", "table"), [("a3", {}), ("a4", {"stronghold_1": "a4"})])
def test_negotiate_needs_an_island_that_no_enemy_dominates(at, table):
    """AH-10.2, AH-15.2"""
    state = turn_of(smuggler(at), **table)
    play(state, "negotiate, die 2")
    assert step(state) == "Turn"


def test_smuggling_is_free_and_a_third_cargo_makes_one_be_boxed():
    """AH-15.3, AH-15.4"""
    state = turn_of(
        smuggler("a4", cargo=["elder", "diver"]), market=["gunner", "sailor", "fighters"]
    )
    play(state, "smuggle gunner, deal mystic")
    assert options(state) == moves("box elder, box diver, box gunner")
    play(state, "box gunner")
    assert options(state, "smuggle") == {"smuggle mystic"}


def test_deliveries_give_fame_wealth_a_reward_and_a_pledge():
    """AH-15.5, AH-15.6, example 20"""
    state = turn_of(smuggler("a4", cargo=["middleman", "pilot"]))
    play(state, "deliver middleman, marker west, take reward, pledge blue")
    assert state.scores()[1] == 3
    play(state, "deliver pilot")
    assert options(state) == moves("marker north, marker south, marker west")
    play(state, "marker west, take reward, pledge yellow")
    trader = player(state, 1)
    assert (trader.fame, trader.gold, state.view().regions[0].wealth) == (5, 2, 3)
    assert (len(trader.smuggling.pledged), trader.smuggling.pledged_to_blue) == (2, ("middleman",))


def test_thirty_fame_does_not_end_the_game_in_mid_round_and_wealth_stops_at_six():
    """AH-12.3, AH-15.5"""
    state = turn_of(smuggler("a4", cargo=["pilot"], fame=29), wealth={"a": 6})
    play(state, "deliver pilot, marker west, pass, pledge blue")
    assert (state.scores()[1], state.view().regions[0].wealth, step(state)) == (31, 6, "Turn")


def test_the_side_of_a_pledge_is_known_to_its_smuggler_alone():
    """AH-C.8, AH-C.9, AH-C.10"""
    state = reaching(2, 2)
    story = state.apply("pledge blue")
    assert state.game.redact(story, 0)[0] == e.CargoPledged(1, "pilot", None)
    seen = state.view(0).players[1].smuggling
    assert (seen.pledged, seen.pledged_to_blue) == (("pilot",), None)
    guesses = {player(state.resample(2, seed), 1).smuggling.pledged_to_blue for seed in range(20)}
    assert guesses == {(), ("pilot",)}


def test_pledges_score_for_regions_of_their_suit_that_their_side_controls():
    """AH-12.6, AH-15.8, example 21"""
    pledges = {"for_blue": ["gunner", "elder"], "for_yellow": ["pilot", "barrelman"]}
    state, _ = finish_round(
        bluefin("a4", fame=30, gold=2),
        smuggler("e2", fame=26, gold=3, cargo=["diver"], **pledges),
        mollusk("b3", fame=25, comrades={"d": 1}),
    )
    assert (state.scores(), state.returns()) == ([31, 31, 27], [0, 1, 0])
    assert set(state.view(0).players[1].smuggling.pledged_to_blue) == {"gunner", "elder"}


def test_a_pledge_is_imagined_more_often_for_the_side_that_it_would_score_for():
    """In example 21 the fish regions are Yellow's, and Blue has a skull region."""
    pledges = {"for_blue": ["pilot"], "for_yellow": ["gunner"]}
    state = turn_of(smuggler("e2", **pledges), bluefin("a4"), mollusk("b3", comrades={"d": 1}))
    worlds = [player(state.imagine(0, seed), 1).smuggling for seed in range(800)]
    for card, odds in ("pilot", 1 / 4), ("gunner", 3 / 4):
        share = sum(card in world.pledged_to_blue for world in worlds) / len(worlds)
        assert share == pytest.approx(odds, abs=0.06)


@pytest.mark.parametrize(
    ("reward", "cell", "fame", "gold"),
    [
        ("fame1", (1, 3), 1, 0),
        ("fame2", (0, 2), 2, 0),
        ("fame3", (4, 0), 3, 0),
        ("gold1", (1, 2), 0, 1),
        ("gold2", (2, 0), 0, 2),
    ],
)
def test_a_fame_or_gold_reward_gives_that_much(reward, cell, fame, gold):
    """AH-15.7"""
    state = reaching(*cell)
    assert e.RewardTaken(1, reward, fame) in play(state, "take reward")
    assert (player(state, 1).fame, player(state, 1).gold) == (2 + fame, gold)


def test_the_fame4_wealth_reward_also_raises_the_flagships_region():
    """AH-15.7"""
    state = reaching(0, 4)
    play(state, "take reward")
    assert (player(state, 1).fame, state.view().regions[0].wealth) == (6, 3)


def test_the_buy_fame_reward_sells_up_to_five():
    """AH-15.7"""
    state = reaching(0, 0, gold=7)
    assert options(state) == {"pass", *(f"pay {n}" for n in range(1, 6))}
    play(state, "pay 4")
    assert (player(state, 1).fame, player(state, 1).gold) == (6, 3)


def test_the_recruit_reward_ignores_suit_and_cost():
    """AH-15.7"""
    state = reaching(0, 3)
    assert options(state) == moves("recruit fighters, recruit sailor, recruit cutpurse, pass")
    play(state, "recruit cutpurse")
    assert player(state, 1).crew == ("cutpurse",)


def test_the_recruit_reward_is_barred_on_a_dominated_island():
    """AH-8.7, AH-10.2, AH-15.7"""
    state = turn_of(smuggler("a3", marker=(0, 2)), stronghold_1="a4", stronghold_2="a4")
    play(state, "sail, die 1, east, roll 6, roll 1, claim reward")
    assert play(state, "marker east")[-1].defender == "stronghold_2"


def test_the_move2_reward_is_a_whole_movement_with_battles():
    """AH-8.8, AH-15.7"""
    state = reaching(0, 1, {"patrol_1": "b4"}, **LOADED)
    assert play(state, "take reward, east, east")[-1] == e.BattleBegan(
        1, "red_flagship", 0, "patrol_1", "b4"
    )


def test_the_move2_no_battle_reward_passes_enemies_and_anchors():
    """AH-15.7"""
    state = reaching(3, 1, {"patrol_1": "b3", "patrol_2": "d1"}, **LOADED)
    play(state, "take reward, east, south")
    assert (step(state), player(state, 1).gold) == ("Pledge", 2)


def test_the_free_tailwind_reward_jumps_to_any_tailwind_face():
    """AH-15.7"""
    state = reaching(1, 1)
    play(state, "take reward")
    assert options(state) == moves("to a3, to b3, to c3, to e1, to e3")
    assert state.view().turn.placements == 2


def test_the_add_tile_reward_lays_a_tile_against_any_edge():
    """AH-15.7"""
    state = reaching(2, 3)
    play(state, "take reward, tile swords a")
    assert len(options(state)) == 20
    play(state, "chart east of e2, lay sw island ne")
    assert (state.view().regions[5].x, state.view().regions[5].y, where(state, "red")) == (
        6,
        0,
        "a4",
    )
    assert step(reaching(2, 3, {"tiles": FULL_MAP})) == "Pledge"


@pytest.mark.parametrize(
    ("cell", "fame"), [((1, 4), 2), ((4, 4), 5)], ids=["repair_all", "repair_all_fame"]
)
def test_a_repair_reward_removes_all_damage(cell, fame):
    """AH-15.7"""
    state = reaching(*cell, damaged=["sail_1", "negotiate", "full_sail"])
    play(state, "take reward")
    assert (player(state, 1).damaged, player(state, 1).fame) == ((), fame)


def test_the_centre_cell_gives_nothing():
    """AH-15.7"""
    state = reaching(2, 2)
    assert (step(state), player(state, 1).fame) == ("Pledge", 2)
