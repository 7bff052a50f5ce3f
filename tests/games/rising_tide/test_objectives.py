"""RT-15: objectives and population."""

import pytest

from springtide.games.rising_tide import agenda as a
from springtide.games.rising_tide import events as e
from springtide.games.rising_tide.nouns import COLOURS, OBJECTIVE_COLOURS, STRUCTURES
from tests.games.rising_tide.positions import (
    BASIC,
    DRY,
    GREEN,
    PURPLE,
    RED,
    YELLOW,
    before_failure,
    before_flow,
    borders_of,
    changed_water,
    hand,
    options,
    phase,
    play,
    position,
    spoken,
    step,
    supply,
    variant,
)

WON = e.GameEnded("objectives_met")
SEA_DIKES = {f"zuiderzee-{polder}": 1 for polder in ("noordoostpolder", "flevoland", "markerwaard")}
SPARE = borders_of("voorne_putten")


def last_objective(objective, **changes):
    """The other three objectives are structures, and are built."""
    own = STRUCTURES[COLOURS.index(OBJECTIVE_COLOURS[objective])]
    return variant(objective, built=[one for one in STRUCTURES if one != own], **changes)


def test_one_action_adds_up_to_three_population_for_cards_of_the_regions_colour():
    """RT-15.4"""
    state = variant(hands=[[*RED[1:5], "betuwe"]])
    assert options(state, "populate with") == spoken(*RED[1:5])
    state.step(f"populate with {RED[1]}")
    assert "stop" in options(state)
    play(state, f"populate with {RED[2]}", f"populate with {RED[3]}")
    assert (state.view().population, supply(state).population) == ({"delfland": 3}, 33)
    assert (hand(state), phase(state), step(state)) == (
        ["betuwe", RED[4]],
        a.Actions(3),
        a.Action(),
    )


@pytest.mark.parametrize(
    "changes",
    [
        {"water": {"delfland": 2}, "population": {"delfland": 1}},
        {"pawns": ["de_zoom"]},
        {"population": dict.fromkeys(YELLOW + GREEN[:5], 3)},
    ],
)
def test_population_needs_room_a_coloured_region_and_a_cube(changes):
    """RT-15.4"""
    assert options(variant(hands=[RED], **changes), "populate") == set()


def test_the_standard_game_has_no_population():
    assert options(position(hands=[RED]), "populate") == set()


def test_population_does_not_hinder_dikes():
    """RT-15.4"""
    assert options(variant(population={"delfland": 3}), "dike") == spoken(*borders_of("delfland"))


@pytest.mark.parametrize(("lost", "ending"), [(0, None), (2, "population_lost")])
def test_rising_water_pushes_population_out_and_the_fifth_loss_ends_the_game(lost, ending):
    """RT-X23, RT-15.5"""
    state = before_flow(
        objectives=BASIC,
        water={"delfland": 3, "hoekse_waard": 1},
        population={"hoekse_waard": 2, "vijfherenlanden": 3},
        lost=lost,
    )
    assert supply(state).water == 21
    state.step("pass")
    view = state.view()
    assert (view.ending, view.population_lost) == (ending, lost + 3)
    assert view.population == {"hoekse_waard": 1, "vijfherenlanden": 1}
    if ending is None:
        assert changed_water(state) == {
            "delfland": 3,
            "kennemerland": 2,
            "hoekse_waard": 2,
            "vijfherenlanden": 2,
            "goeree_overflakkee": 1,
        }
        assert view.supply.water == 15


@pytest.mark.parametrize(
    ("objective", "population", "region"),
    [
        ("wadlopen", {"noorderzijlvest": 3}, "fryslan"),
        ("randstad", {"delfland": 3, "voorne_putten": 1, "hoekse_waard": 3}, "vijfherenlanden"),
        ("farmhands", {"gelderse_vallei": 3, "land_van_maas_en_waal": 2}, "betuwe"),
        ("biesbosch", {"schouwen_duiveland": 2, "west_brabant": 3}, "land_van_altena"),
    ],
)
def test_a_population_objective_wins_with_its_last_cube(objective, population, region):
    """RT-15.2, RT-15.6"""
    state = last_objective(
        objective, population=population | {"walcheren": 3}, pawns=[region], hands=[[region] * 2]
    )
    assert WON not in play(state, f"populate with {region}")
    assert play(state, f"populate with {region}")[-1] == WON
    assert state.returns() == [1, 1]


@pytest.mark.parametrize(
    ("objective", "piece", "regions"),
    [("textile_manufacturing", "station", YELLOW), ("ports_on_the_maas", "port", GREEN)],
)
def test_four_stations_or_ports_in_the_objectives_colour_win(objective, piece, regions):
    """RT-15.2"""
    here = regions[-1]
    for others, wins in (([*regions[:2], "delfland"], False), (regions[:3], True)):
        state = last_objective(objective, pawns=[here], hands=[[here]], **{f"{piece}s": others})
        assert (WON in play(state, f"build {piece}")) == wins


def test_moving_a_piece_is_one_change():
    """RT-15.6"""
    here = GREEN[-1]
    state = last_objective(
        "ports_on_the_maas", pawns=[here], hands=[[here]], ports=[*GREEN[:3], *RED[:2]]
    )
    state.step("build port")
    assert WON not in play(state.copy(), f"move port from {GREEN[0]}")
    assert WON in play(state, "move port from delfland")


@pytest.mark.parametrize(
    "moves",
    [
        ["pump delfland"],
        ["end actions", "station delfland pumps delfland"],
        ["play hoogheemraadschappen", "drain delfland"],
        ["play water management", "shift from delfland", "shift to betuwe"],
    ],
)
def test_watersnood_is_won_in_any_step_and_inside_an_effect(moves):
    """RT-15.2, RT-15.6"""
    state = last_objective(
        "watersnood",
        water={"delfland": 1},
        stations=["delfland"],
        hands=[["hoogheemraadschappen", "water_management"]],
    )
    assert play(state, *moves)[-1] == WON


def test_the_polders_must_be_dry_and_diked_off_even_from_a_closed_zuiderzee():
    """RT-X25"""
    objective = "dutch_created_the_netherlands"
    changes = {"built": STRUCTURES, "hands": [["delta_plan"]], "opened": SPARE}
    moves = ["play delta plan", *(f"dike {one}" for one in sorted(spoken(*SEA_DIKES)))]
    dry = variant(objective, water=DRY, **changes)
    assert WON not in play(dry, *moves[:-1])
    assert play(dry, moves[-1])[-1] == WON
    wet = variant(objective, water=DRY | {"flevoland": 1}, pawns=["flevoland"], **changes)
    assert WON not in play(wet, *moves)
    assert play(wet, "pump flevoland")[-1] == WON


def test_an_objective_that_held_earlier_can_lapse():
    """RT-15.6"""
    state = before_failure(
        objectives=["watersnood", *BASIC[:1], *BASIC[2:]], opened=borders_of("delfland")
    )
    assert state.scores() == [1, 1]
    state.step("failure delfland")
    assert state.scores() == [0, 0]


def test_four_structures_do_not_win_the_variant_but_still_have_their_effects():
    """RT-15.1"""
    state = last_objective("wadlopen", pawns=["fryslan"], hands=[PURPLE[:5]])
    assert play(state, "build afsluitdijk")[-1] == e.ZuiderzeeClosed(0)
    assert not state.is_over


@pytest.mark.parametrize("colour", range(4))
def test_a_basic_objective_is_met_by_its_structure(colour):
    """RT-15.2"""
    site = ["fryslan", "schouwen_duiveland", "rijn_en_ijssel", "roer_en_overmaas"][colour]
    state = last_objective(
        BASIC[colour], pawns=[site], hands=[(PURPLE, RED, YELLOW, GREEN)[colour][:5]]
    )
    assert play(state, f"build {STRUCTURES[colour]}")[-1] == WON
