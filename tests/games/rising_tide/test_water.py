"""RT-5, RT-8 and RT-9: pumping stations, degrading, floods and flow."""

import random

import pytest

from springtide.games.rising_tide import agenda as a
from springtide.games.rising_tide import events as e
from springtide.games.rising_tide.nouns import COLOURED
from tests.games.rising_tide.plain_water import Board, outcome_of, random_board
from tests.games.rising_tide.positions import (
    BASIC,
    BRAM,
    DRY,
    PURPLE,
    WATER_ON_S,
    before_failure,
    before_flow,
    borders_of,
    changed_water,
    dikes_on,
    flowed,
    options,
    play,
    position,
    spoken,
    step,
    supply,
)

BOARDS = 2000


def test_nothing_flows_on_the_starting_board():
    """RT-X1, RT-9.1"""
    state = flowed()
    assert (changed_water(state), supply(state).water) == ({}, 25)


def test_a_higher_sea_fills_the_regions_that_are_open_to_it():
    """RT-X1"""
    state = before_flow(storms=3)
    assert supply(state).water == 23
    assert play(state, "pass") == [
        e.WaterFlowed("noordzee", "wieringermeer", 1),
        e.TurnBegan(BRAM, 2),
    ]
    assert (changed_water(state), supply(state).water) == ({"wieringermeer": 2}, 22)


def test_water_cascades_a_cube_lower_at_each_open_border():
    """RT-X3, RT-9.2"""
    state = before_flow(storms=6, opened=["noordzee-delfland"])
    assert supply(state).water == 21
    story = play(state, "pass")
    assert changed_water(state) == {
        **dict.fromkeys(["delfland", *WATER_ON_S], 3),
        **dict.fromkeys(["kennemerland", "vijfherenlanden", "hoekse_waard"], 2),
        "goeree_overflakkee": 1,
    }
    assert supply(state).water == 6
    assert story[4:-1] == [
        e.WaterFlowed("noordzee", "delfland", 3),
        e.WaterFlowed("delfland", "kennemerland", 2),
        e.WaterFlowed("delfland", "vijfherenlanden", 2),
        e.WaterFlowed("delfland", "hoekse_waard", 2),
        e.WaterFlowed("hoekse_waard", "goeree_overflakkee", 1),
    ]


def test_the_closed_zuiderzee_fills_through_the_back_door():
    """RT-X14, RT-1.5"""
    state = before_flow(built=["afsluitdijk"], storms=3, water={**DRY, "zuiderzee": 0})
    assert supply(state).water == 33
    assert play(state, "pass")[:-1] == [
        e.WaterFlowed("noordzee", "wieringermeer", 2),
        e.WaterFlowed("wieringermeer", "zuiderzee", 1),
    ]
    assert supply(state).water == 30


def test_the_active_player_picks_the_dike_that_fails():
    """RT-X5, RT-8.1, RT-3.2, RT-16.11"""
    state = before_failure(active=BRAM)
    state.step("failure flevoland")
    assert state.actor == BRAM
    assert options(state, "break flevoland /") == {"ijsseldelta", "gelderse vallei", "kromme rijn"}
    assert play(state, "break flevoland / kromme rijn") == [e.DikeBroke("flevoland-kromme_rijn")]
    assert (changed_water(state), supply(state).dikes) == ({}, 1)


def test_a_double_dike_survives_one_failure():
    """RT-X5, RT-1.3"""
    state = before_failure()
    state.step("failure vollenhove")
    assert options(state, "break") == {
        "noordoostpolder / vollenhove",
        "vollenhove / rijn en ijssel",
    }
    state.step("break vollenhove / rijn en ijssel")
    assert dikes_on(state, "vollenhove", "rijn_en_ijssel") == 1


def test_a_flood_spills_over_open_borders_and_sets_off_full_neighbours():
    """RT-X6, RT-8.2, RT-8.3"""
    state = before_failure(
        water={"markerwaard": 3, "flevoland": 3}, opened=borders_of("markerwaard")
    )
    assert play(state, "failure markerwaard")[1:] == [
        e.RegionFlooded("markerwaard", chain=False),
        e.FloodSpilled("markerwaard", "kennemerland"),
        e.FloodSpilled("markerwaard", "delfland"),
        e.RegionFlooded("flevoland", chain=True),
        e.FloodSpilled("flevoland", "noordoostpolder"),
    ]
    assert (state.view().water["zuiderzee"], supply(state).water) == (2, 20)


def test_a_region_can_be_filled_by_one_flood_and_set_off_by_the_next():
    """RT-X7"""
    state = before_failure(
        water={"delfland": 3, "hoekse_waard": 3, "vijfherenlanden": 2},
        opened=[
            *borders_of("delfland"),
            "vijfherenlanden-hoekse_waard",
            "kromme_rijn-vijfherenlanden",
        ],
    )
    assert supply(state).water == 17
    story = play(state, "failure delfland")
    flooded = [event.region for event in story if isinstance(event, e.RegionFlooded)]
    assert flooded == ["delfland", "hoekse_waard", "vijfherenlanden"]
    assert changed_water(state) == {
        **dict.fromkeys([*flooded, "markerwaard"], 3),
        "kromme_rijn": 2,
        **dict.fromkeys(["kennemerland", "voorne_putten", "goeree_overflakkee"], 1),
    }
    assert supply(state).water == 10


def test_each_failure_card_can_flood_a_region_anew():
    """RT-8.3"""
    state = before_failure(
        storms=3, water={"roer_en_overmaas": 3}, opened=borders_of("roer_en_overmaas")
    )
    play(state, "failure roer en overmaas", "failure roer en overmaas")
    assert changed_water(state)["peel_en_maasvallei"] == 2


@pytest.mark.parametrize(("storms", "cards"), [(0, 2), (2, 2), (3, 3), (5, 3), (6, 4)])
def test_as_many_dikes_fail_as_the_sea_level_shows(storms, cards):
    """RT-8.4, RT-1.6"""
    state = before_failure(storms=storms)
    for card in ["roer en overmaas", "noorderzijlvest"] * 2:
        if state.view().turn == 1:
            state.step(f"failure {card}")
    assert (len(state.view().failures.discard), state.view().turn) == (cards, 2)


def test_the_last_cube_can_be_placed_but_not_one_more():
    """RT-X22, RT-14.2"""
    elsewhere = [
        "voorne_putten",
        "zuid_beveland",
        "zeeuws_vlaanderen",
        "kromme_rijn",
        "rijn_en_ijssel",
    ]
    water = dict.fromkeys([*elsewhere, "roer_en_overmaas", "peel_en_maasvallei"], 3)
    enough = flowed(storms=3, water=water | {"land_van_maas_en_waal": 1})
    assert (supply(enough).water, enough.is_over) == (0, False)
    short = flowed(storms=3, water=water | {"land_van_maas_en_waal": 2, "wieringermeer": 0})
    assert (short.view().ending, short.returns()) == ("out_of_water", [0, 0])
    assert short.view().water["wieringermeer"] == 1


def reach(state, station="delfland"):
    state = state.copy()
    state.step("end actions")
    return options(state, f"station {station.replace('_', ' ')} pumps")


def test_a_station_reaches_along_wet_regions_with_open_borders():
    """RT-X11, RT-5.2"""
    water = dict.fromkeys(["delfland", "kennemerland", "hoekse_waard"], 1)
    water |= {"goeree_overflakkee": 2, "voorne_putten": 2}

    def reach_with(**changes):
        return reach(position(stations=["delfland"], water=water | changes))

    assert reach_with() == {"delfland", "kennemerland", "hoekse waard", "goeree overflakkee"}
    assert reach_with(hoekse_waard=0) == {"delfland", "kennemerland"}
    assert reach_with(delfland=0) == set()


@pytest.mark.parametrize(
    ("moves", "left"),
    [
        (["station delfland pumps kennemerland"], {"delfland": 1}),
        (["station delfland pumps delfland", "station kennemerland pumps kennemerland"], {}),
        (["stop"], {"delfland": 1, "kennemerland": 1}),
    ],
)
def test_stations_work_one_after_another_and_may_be_left_idle(moves, left):
    """RT-X12, RT-5.1, RT-16.10"""
    both = ["delfland", "kennemerland"]
    state = position(stations=both, water=dict.fromkeys(both, 1))
    play(state, "end actions", *moves)
    assert (changed_water(state), step(state)) == (left, a.Draw(2))


def test_a_station_works_once_and_even_in_the_turn_that_it_is_built():
    """RT-5.1"""
    state = position(water={"delfland": 3}, hands=[["delfland"]], actions=1)
    play(state, "build station", "station delfland pumps delfland")
    assert (changed_water(state), step(state)) == ({"delfland": 2}, a.Draw(2))


def test_the_afsluitdijk_drains_a_fourth_cube_and_lets_stations_reach_the_zuiderzee():
    """RT-X13, RT-10.2"""
    state = position(
        storms=6,
        water={"wieringermeer": 3},
        stations=["flevoland"],
        pawns=["fryslan"],
        hands=[PURPLE[:5]],
    )
    polders = {"flevoland", "markerwaard", "noordoostpolder"}
    assert (reach(state, "flevoland"), supply(state).water) == (polders, 19)
    assert play(state, "build afsluitdijk")[-1] == e.ZuiderzeeClosed(cubes=1)
    assert (state.view().water["zuiderzee"], supply(state).water) == (3, 20)
    assert reach(state, "flevoland") == polders | {"zuiderzee", "wieringermeer"}


def generated(rng, **needs):
    """Half of the boards have population."""
    populated = rng.random() < 0.5
    return random_board(rng, populated=populated, **needs) | (
        {"objectives": BASIC} if populated else {}
    )


def test_flow_agrees_with_the_plain_version_and_leaves_nothing_to_flow():
    """RT-9.1, RT-18.7, RT-14.4"""
    rng, endings = random.Random(1), set()
    for _ in range(BOARDS):
        state = before_flow(shielded=rng.choice([None, rng.choice(COLOURED)]), **generated(rng))
        board = Board(state.view())
        board.flow()
        state.step("pass")
        assert outcome_of(state.view()) == board.outcome()
        endings.add(board.ending)
        for region in set() if board.ending else set(board.low) - {board.shielded}:
            assert all(
                board.water[region] >= board.water[at] - 1 for at in board.open_neighbours(region)
            )
    assert endings == {None, "out_of_water", "population_lost"}


def test_floods_agree_with_the_plain_version():
    """RT-8.2"""
    rng, endings, longest = random.Random(2), set(), 0
    for _ in range(BOARDS):
        origin = rng.choice(COLOURED)
        state = before_failure(**generated(rng, full=origin))
        board = Board(state.view())
        flooded = board.flood(origin)
        story = play(state, f"failure {origin}")
        assert [event.region for event in story if isinstance(event, e.RegionFlooded)] == flooded
        assert outcome_of(state.view()) == board.outcome()
        endings.add(board.ending)
        longest = max(longest, len(flooded))
    assert endings == {None, "out_of_water", "population_lost"}
    assert longest >= 5


def test_reach_agrees_with_the_plain_version():
    """RT-5.2"""
    rng, widest = random.Random(3), 0
    for _ in range(BOARDS):
        stations = rng.sample(COLOURED, 5)
        state = position(stations=stations, **random_board(rng))
        board = Board(state.view())
        state.step("end actions")
        pairs = [f"{at} pumps {region}" for at in stations for region in board.reach(at)]
        assert options(state, "station") == spoken(*pairs)
        widest = max(widest, *(len(board.reach(at)) for at in stations))
    assert widest >= 8
