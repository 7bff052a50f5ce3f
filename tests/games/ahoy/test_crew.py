"""Each Crew power."""

import pytest

from springtide.games.ahoy import events as e
from tests.games.ahoy.positions import (
    FULL_MAP,
    LOADED,
    MAP_M,
    bluefin,
    comrades,
    is_back_at_the_turn,
    mollusk,
    moves,
    options,
    play,
    player,
    position,
    refusal,
    smuggler,
    step,
    where,
)


def crewed(card, at, enemy=None, **own):
    """The turn of a Union that has this Crew; the Bluefin are out of the way unless given."""
    table = {key: own.pop(key) for key in list(own) if key[-1].isdigit() or key == "tiles"}
    crew = [card, *own.pop("also", [])]
    return position(enemy or bluefin("c3"), mollusk(at, crew=crew, **own), turn=1, **table)


def gold(state):
    return player(state, 1).gold


def test_aeronauts_fly_to_the_twin_island_for_a_gold_six_times_a_turn():
    """AH-11.1, AH-19.3"""
    assert "use aeronauts" not in options(crewed("aeronauts", "a4", gold=8))
    state = crewed("aeronauts", "b4", gold=8)
    play(state, "use aeronauts")
    assert (where(state, "mollusk"), gold(state)) == ("d4", 7)
    play(state, ", ".join(["use aeronauts"] * 5))
    assert "6 flights" in refusal(state, "use aeronauts")


def test_middleman_turns_a_die_two_pips_for_each_gold():
    """AH-11.2"""
    state = crewed("middleman", "a4", gold=1, dice=[1, 1])
    play(state, "cannons")
    assert options(state) == moves("die 1, die 1 to 2, die 1 to 3")


@pytest.mark.parametrize(("enemy", "paid"), [("a1", 1), ("b3", 0)])
def test_documentarian_pays_if_an_enemy_flagship_is_in_the_region(enemy, paid):
    """AH-4.6, AH-11.3"""
    state = crewed("documentarian", "a4", bluefin(enemy), dice=[], patrol_1="a4")
    play(state, "end turn")
    assert gold(state) == paid


@pytest.mark.parametrize(("damaged", "paid"), [([], 1), (["rally"], 0), (["gunship_1"], 0)])
def test_elder_pays_if_no_slot_is_damaged(damaged, paid):
    """AH-11.4"""
    own = mollusk("a4", crew=["elder"], dice=[], damaged=damaged, played=["gunship"])
    state = position(bluefin("c3"), own, turn=1, gunship="e2")
    play(state, "end turn")
    assert gold(state) == paid


def test_sea_witch_wraps_to_the_far_end_of_the_row_or_column():
    """AH-11.5, example 24"""
    state = crewed("sea_witch", "e2")
    play(state, "sail, die 1, wrap east")
    assert (where(state, "mollusk"), state.view().agenda.steps[-1].steps) == ("a3", 1)
    state = crewed("sea_witch", "e3")
    play(state, "sail, die 1, wrap south")
    assert (where(state, "mollusk"), step(state)) == ("e1", "Damage")


@pytest.mark.parametrize(
    ("tiles", "offered"), [(MAP_M, "south, wrap south"), (FULL_MAP, "wrap south, pass")]
)
def test_sea_witch_may_wrap_where_a_current_points_off_the_map(tiles, offered):
    """AH-11.5"""
    state = crewed("sea_witch", "c4", tiles=tiles)
    play(state, "sail, die 1, east")
    assert options(state) == moves(offered)


def test_buccaneer_is_boxed_after_a_win_to_box_two_of_the_losers_crew():
    """AH-9.4, AH-11.6"""
    enemy = bluefin("a4", crew=["sailor", "diver", "elder"], placed={"sailor": 5})
    state = crewed("buccaneer", "a3", enemy, **LOADED)
    play(state, "sail, die 1, east, roll 6, roll 1, pass, use buccaneer, box sailor, box elder")
    assert set(state.view().boxed) == {"buccaneer", "sailor", "elder"}
    assert (player(state).crew, player(state).placed, player(state).set_aside) == (
        ("diver",),
        (),
        1,
    )


def test_mystic_trades_a_board_slot_for_a_hit_in_the_region_once_a_turn():
    """AH-11.7"""
    state = crewed("mystic", "b3", also=["sailor"], patrol_1="b1", patrol_2="a4")
    play(state, "use mystic")
    assert "damage sailor" not in options(state)
    play(state, "damage rally")
    assert options(state) == moves("hit patrol 1, hit mollusk flagship")
    play(state, "hit patrol 1")
    assert where(state, "patrol_1") is None
    assert "once a turn" in refusal(state, "use mystic")


def test_gunner_adds_a_damage_to_a_flagships_win_even_with_no_option():
    """AH-8.6, AH-11.8"""
    state = crewed("gunner", "a3", bluefin("a4"), **LOADED)
    play(state, "sail, die 1, east, roll 6, roll 1, pass, damage order")
    assert player(state).damaged == ("order",)
    assert step(state) == "Landing"


def test_gunners_mate_battles_a_space_of_the_region_from_afar():
    """AH-11.9"""
    state = crewed("gunners_mate", "b3", patrol_1="b1", patrol_2="b2", patrol_3="a4")
    play(state, "cannons, die 1")
    assert options(state) == moves("attack b2, pass")
    play(state, "attack b2, roll 6, roll 1, claim plunder")
    assert (where(state, "patrol_2"), where(state, "mollusk")) == (None, "b3")
    assert (step(state), player(state, 1).damaged, gold(state)) == ("Turn", (), 0)


def test_powder_monkey_hits_once_after_a_repair_that_removed_something():
    """AH-11.10"""
    state = crewed("powder_monkey", "a4", patrol_1="a1", damaged=["rally", "inspire"])
    play(state, "repair, die 2, repair rally, repair inspire, hit patrol 1")
    assert (where(state, "patrol_1"), step(state)) == (None, "Turn")
    state = crewed("powder_monkey", "a4", patrol_1="a1", damaged=["rally"])
    play(state, "repair, die 2, pass")
    assert step(state) == "Turn"


def test_fighters_add_one_with_any_figure():
    """AH-11.11"""
    state = crewed("fighters", "a3", bluefin("c3"), patrol_1="a4", **LOADED)
    assert e.BattleWon(1, "mollusk_flagship", 4, 0, 4) in play(
        state, "sail, die 1, east, roll 3, roll 4"
    )
    state = crewed("diver", "a3", bluefin("c3", crew=["fighters"]), patrol_1="a4", **LOADED)
    assert e.BattleWon(0, "patrol_1", 4, 1, 3) in play(state, "sail, die 1, east, roll 3, roll 3")


def test_cutpurse_pays_two_gold_for_a_win():
    """AH-11.12"""
    state = crewed("cutpurse", "a3", patrol_1="a4", **LOADED)
    play(state, "sail, die 1, east, roll 6, roll 1, pass")
    assert gold(state) == 2


def test_shipwright_repairs_all_of_the_board_and_crew():
    """AH-11.13"""
    state = crewed("shipwright", "a4", also=["sailor"], damaged=["rally", "sail_1", "sailor"])
    play(state, "shipwright, die 1")
    assert player(state, 1).damaged == ()


def test_emissary_calls_a_battle_off_for_a_gold_on_its_own_turn_only():
    """AH-5.4, AH-11.14"""
    state = crewed("emissary", "a3", bluefin("a4"), gold=1, **LOADED)
    play(state, "sail, die 1, east, use emissary")
    assert (player(state).gold, gold(state)) == (1, 0)
    assert "stop" in options(state)
    state = position(bluefin("a3", **LOADED), mollusk("a4", crew=["emissary"], gold=1))
    play(state, "sail, die 1, east")
    assert "roll 1" in options(state)


def test_grogmaster_rerolls_once_for_a_damage_after_both_rolls():
    """AH-11.15"""
    state = crewed("grogmaster", "a3", patrol_1="a4", **LOADED)
    story = play(state, "sail, die 1, east, roll 2, roll 3, use grogmaster, damage rally, roll 1")
    assert story[-1] == e.BattleWon(0, "patrol_1", 3, 1, 1)
    assert player(state, 1).damaged == ("rally",)


@pytest.mark.parametrize("copy", ["a", "b"])
def test_convincing_comrade_moves_up_to_two_comrades_between_islands(copy):
    """AH-11.16"""
    state = position(
        bluefin("a4", crew=[f"convincing_comrade_{copy}"]), mollusk("e2", comrades={"b": 3})
    )
    play(state, f"convincing comrade {copy}, die 1, island b, island c, mollusk comrade")
    assert (comrades(state), step(state)) == ({"b": 1, "c": 2}, "Turn")


@pytest.mark.parametrize("copy", ["a", "b"])
def test_convincing_official_moves_two_patrols_without_battles_but_not_past_wreckage(copy):
    """AH-11.17"""
    enemy = bluefin("c3", **LOADED)
    state = crewed(
        f"convincing_official_{copy}",
        "a4",
        enemy,
        patrol_1="a3",
        patrol_2="b4",
        patrol_3="e2",
        **LOADED,
    )
    play(
        state, f"convincing official {copy}, die 1, pick patrol 1, east, east, pick patrol 2, north"
    )
    assert (where(state, "patrol_1"), where(state, "patrol_2"), step(state)) == ("b3", None, "Turn")


def test_naive_noble_is_boxed_to_take_a_card_with_its_damage():
    """AH-9.4, AH-11.18"""
    assert "use naive noble" not in options(
        crewed("naive_noble", "a4", bluefin("b3", crew=["diver"]))
    )
    state = crewed("naive_noble", "a4", bluefin("a1", crew=["sailor", "diver"], damaged=["sailor"]))
    play(state, "use naive noble")
    assert options(state) == moves("steal sailor, steal diver")
    play(state, "steal sailor")
    assert (player(state, 1).crew, player(state, 1).damaged, player(state).damaged) == (
        ("sailor",),
        ("sailor",),
        (),
    )


def test_a_smuggler_may_hold_the_card_from_naive_noble_as_cargo():
    """AH-11.18, AH-15.4"""
    thief = smuggler("a4", crew=["naive_noble"], cargo=["elder", "pilot"])
    state = position(bluefin("a1", crew=["diver"]), thief, mollusk("e2"), turn=1)
    play(state, "use naive noble, steal diver as cargo, box pilot")
    assert set(player(state, 1).smuggling.cargo) == {"elder", "diver"}


def test_sailor_takes_three_steps_and_has_no_rider():
    """AH-11.19"""
    state = crewed("sailor", "a3", ready=2)
    play(state, "sailor, die 1, east, east, east")
    assert (where(state, "mollusk"), step(state)) == ("b4", "Turn")


def test_battering_beakhead_shoves_a_damaged_enemy_which_does_not_anchor():
    """AH-11.20"""
    state = crewed("battering_beakhead", "d4", bluefin("d2"), **LOADED)
    play(state, "sail, die 1, north, roll 6, roll 1, claim plunder, damage order")
    assert options(state) == moves("shove north, shove east, shove south, pass")
    play(state, "shove east")
    assert state.actor == 0
    play(state, "damage deploy")
    assert (where(state, "bluefin"), player(state).gold, step(state)) == ("e3", 0, "Turn")


def test_an_attacker_that_is_shoved_away_makes_no_more_of_its_movement():
    """AH-5.9, AH-11.20"""
    seats = bluefin("b3", **LOADED), mollusk("d1", crew=["battering_beakhead"])
    state = position(*seats)
    play(state, "sail, die 1, south, roll 1, roll 6, claim plunder, damage order, shove south")
    assert (where(state, "bluefin"), player(state).gold) == ("d3", 0)
    assert is_back_at_the_turn(state)


def test_ghastly_gust_is_boxed_to_jump_anywhere():
    """AH-11.21"""
    state = crewed("ghastly_gust", "a4")
    play(state, "use ghastly gust")
    assert len(options(state)) == 19
    play(state, "to d1")
    assert (gold(state), state.view().boxed) == (2, ("ghastly_gust",))


def test_whispering_wind_jumps_to_any_tailwind_for_two_gold_once_a_turn():
    """AH-11.22"""
    state = crewed("whispering_wind", "a3", gold=5)
    play(state, "use whispering wind")
    assert options(state) == moves("to b3, to c3, to e1, to e3")
    play(state, "to b3")
    assert gold(state) == 3
    assert "once a turn" in refusal(state, "use whispering wind")


def test_trawler_collects_each_treasure_on_its_way_once():
    """AH-11.23"""
    state = crewed("trawler", "b3")
    play(state, "trawler, die 1, south, north")
    assert gold(state) == 2
    state = crewed("trawler", "b3")
    play(state, "trawler, die 1, south, stop")
    assert gold(state) == 2


def test_barrelman_may_treat_fog_as_a_current_in_any_direction():
    """AH-11.24"""
    state = crewed("barrelman", "b3")
    play(state, "sail, die 1, north")
    assert options(state) == moves("north, east, south, west, pass")
    play(state, "west")
    assert (where(state, "mollusk"), state.view().agenda.steps[-1].steps) == ("a2", 1)


def test_pilot_may_ignore_wreckage():
    """AH-1.6, AH-11.25"""
    state = crewed("pilot", "b4")
    play(state, "sail, die 1, north, use pilot, stop")
    assert (player(state, 1).damaged, gold(state)) == ((), 2)


def test_sea_dog_may_ignore_a_current_or_turn_it():
    """AH-11.26"""
    state = crewed("sea_dog", "d4", tiles=FULL_MAP)
    play(state, "sail, die 1, west")
    assert options(state) == moves("north, east, west, pass")
    play(state, "pass, stop")
    assert where(state, "mollusk") == "d3"


def test_a_space_carries_a_figure_once_in_a_chain():
    """AH-5.6: in column 2, the Sea Witch wraps from the current to the Fog and back."""
    state = crewed("sea_witch", "c4", also=["barrelman"])
    play(state, "sail, die 1, east, wrap south, wrap north")
    assert where(state, "mollusk") == "d3"
    assert "stop" in options(state)


def test_diver_pays_a_gold_for_anchoring_on_wreckage():
    """AH-11.27"""
    state = crewed("diver", "b4")
    play(state, "sail, die 1, north, damage rally, stop")
    assert gold(state) == 3


def test_merchant_pays_a_gold_for_anchoring_in_a_harbor():
    """AH-11.28"""
    state = crewed("merchant", "a4")
    play(state, "sail, die 1, north, stop")
    assert gold(state) == 1
