"""Ahoy's SVG board. What holds for every game's board is in tests/suite/test_boards.py."""

import re
from xml.etree import ElementTree

import springtide as st
from springtide.games.drawing import board
from tests.games.ahoy.positions import (
    blackfish,
    bluefin,
    mollusk,
    play,
    position,
    shellfire,
    smuggler,
    step,
)
from tests.suite.cases import CASES, some_steps

CASE = next(case for case in CASES if case.game == "ahoy")


def tips(state, seat=0):
    roots = (ElementTree.fromstring(panel.svg()) for panel in board(state, seat))
    spots = (node for root in roots for node in root.iter() if node.get("data-spot"))
    return {spot.get("data-spot"): spot.get("data-tip") for spot in spots}


def clicks(state):
    game, view = state.game, state.view(state.actor)
    return {str(move): game.title.clicks(game, view, move) for move in state.legal_moves()}


def test_a_step_is_made_by_clicking_where_it_leads():
    state = position(bluefin("a2", dice=[1]), shellfire("c1"))
    assert clicks(state)["sail"] == ("action-0-sail",)
    play(state, "sail")
    assert clicks(state) == {
        "north": ("edge-a2-north",),
        "east": ("space-b1",),
        "south": ("space-a4",),
        "west": ("space-a1",),
    }


def test_a_space_tells_its_terrain_and_who_is_there():
    seats = blackfish("b2"), shellfire("c1", comrades={"b": 3})
    state = position(
        *seats, patrol_11="b2", patrol_12="b2", launcher_1="b4", loads={"launcher_1": 2}
    )
    told = tips(state)
    assert "Wreckage" in told["space-b2"]
    assert "gains 2 gold" in told["space-b2"]
    assert "the Blackfish Flagship and 2 Blackfish Patrols" in told["space-b2"]
    assert "a Launcher with 2 Comrades and 3 Shellfire Comrades" in told["space-b4"]
    # AH-12.1: a Flagship and two Patrols, against three Comrades and a Launcher.
    assert "Blue 4, Yellow 4. If the round ended now, nobody" in told["wealth-b"]


def test_plans_and_pledges_show_only_to_their_holder():
    seats = bluefin("a4"), smuggler("b1", for_blue=["pilot"]), mollusk("c1", hand=["close_call"])
    state = position(*seats)
    assert ["plan-2-close_call" in tips(state, seat) for seat in range(3)] == [False, False, True]
    assert "pledged to Blue" in tips(state, 1)["pledge-pilot"]
    assert "pledged in secret" in tips(state, 0)["pledge-pilot"]


def test_the_deck_leaves_out_the_cards_boxed_unseen():
    """AH-3.3: 24 cards, less the Market's 3 and one Crew."""
    state = position(bluefin("a4", crew=["pilot"]), shellfire("c1"))
    assert "Cards in the deck: 20." in tips(state)["deck"]


def test_every_kind_of_decision_has_its_spots_and_just_the_legal_tiles_and_regions():
    by_step = {}
    for one in some_steps(CASE, 4000):
        if one.before.actor >= 0:
            by_step.setdefault(step(one.before), []).append(one.before)
    assert {"Lay", "Migrate", "Wealth", "Damage", "Harbor"} <= by_step.keys()
    for states in by_step.values():
        for state in states[:2]:
            clicked = {spot for spots in clicks(state).values() for spot in spots}
            drawn = set(tips(state, state.actor))
            assert clicked <= drawn
            assert {spot for spot in drawn if re.match("lay-|region-", spot)} <= clicked


def test_a_seat_has_the_colour_of_its_faction_wherever_it_sits():
    for seat, factions in ((1, ["bluefin", "mollusk"]), (2, ["blackfish", "smuggler", "mollusk"])):
        game = st.load("ahoy", factions=factions)
        assert game.title.seat_colour(game, seat) == "yellow"
