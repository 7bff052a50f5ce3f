"""Steps, terrain, exploring and the Harbor."""

import pytest

from springtide.games.ahoy import events as e
from springtide.games.ahoy.view import LaidTile
from tests.games.ahoy.positions import (
    FULL_MAP,
    MAP_M,
    bluefin,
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


def trader(at, **own):
    """A Smuggler's turn, with the others out of the way."""
    table = {key: own.pop(key) for key in ("tiles", "market") if key in own}
    return position(bluefin("c3"), smuggler(at, **own), mollusk("c3"), turn=1, **table)


def test_a_movement_has_at_least_one_step_and_none_crosses_a_sandbar():
    """AH-2.3, AH-2.4, AH-4.9, AH-5.1"""
    state = trader("d2")
    play(state, "sail, die 1")
    assert options(state) == moves("north, east, south")
    assert "Sandbar" in refusal(state, "west")
    play(state, "north")
    assert options(state) == moves("north, east, south, west, stop")
    play(state, "south")
    assert (where(state, "red"), step(state)) == ("d2", "Turn")


def test_a_current_carries_a_figure_on_without_using_a_step():
    """AH-5.3, AH-5.5, example 3"""
    state = trader("a2", market=["mystic", "diver", "elder"])
    story = play(state, "sail, die 1, west")
    assert story[-1] == e.FigureMoved(1, "red_flagship", "a3", "current")
    play(state, "east")
    assert options(state, "smuggle") == {"smuggle mystic"}


def test_a_figure_that_starts_on_a_current_is_not_carried():
    """AH-5.5"""
    state = trader("a1")
    play(state, "sail, die 1")
    assert options(state) == moves("north, east, south, west")


def test_an_explored_tile_covers_the_cell_and_keeps_its_island_from_others():
    """AH-5.4, AH-6.1, AH-C.3, example 4"""
    state = trader("d4")
    play(state, "sail, die 1, south")
    assert [chance for _, chance in state.chance_outcomes()] == pytest.approx([1 / 7] * 7)
    play(state, "tile compass b")
    assert options(state) == moves(
        "lay nw island ne, lay nw island sw, lay nw island se, "
        "lay ne island nw, lay ne island sw, lay ne island se"
    )
    play(state, "lay ne island sw")
    assert state.view().regions[5] == LaidTile("compass_b", 2, 4, "sw", 1)
    assert (where(state, "red"), step(state)) == ("f2", "Turn")


def test_currents_and_sandbars_turn_with_their_tile():
    """AH-2.2: a quarter turn puts fish b's current nw, pointing west, and its Sandbar ne to se."""
    state = trader("c2", tiles=MAP_M[:3], dice=[1, 6])
    play(state, "full sail, die 6, north, north, north, tile fish b")
    play(state, "lay se island sw")
    assert where(state, "red") == "d4"
    play(state, "sail")
    assert "Sandbar" in refusal(state, "north")
    play(state, "west, north")
    assert state.view().agenda.steps[-2].heading == "west"


def test_a_current_at_the_edge_forces_exploring():
    """AH-5.5, example 5"""
    state = trader("c4")
    play(state, "sail, die 1, east, tile compass b, lay nw island se")
    assert state.view().regions[5] == LaidTile("compass_b", 2, 4, "se", 1)
    assert (where(state, "red"), step(state)) == ("f1", "Turn")


def test_with_eleven_tiles_out_a_current_at_the_edge_leaves_the_figure_its_steps():
    """AH-3.2, AH-5.5, AH-6.2, example 5"""
    state = trader("c4", tiles=FULL_MAP)
    play(state, "sail, die 1, east")
    assert (where(state, "red"), options(state)) == ("d3", moves("north, east, west, stop"))


def test_a_hole_too_small_for_a_tile_cannot_be_explored():
    """AH-6.2: the cell east of a2 is in a gap one column wide."""
    tiles = [("skull_a", 0, 0), ("fish_a", 1, 2), ("bird_b", 3, 1), ("fish_b", 3, -1)]
    state = trader("a2", tiles=tiles)
    play(state, "sail, die 1")
    assert options(state) == moves("north, south, west")
    assert "no room" in refusal(state, "east")


@pytest.mark.parametrize(
    ("crew", "action", "last", "damage", "gold"),
    [
        ([], "sail", "east", 1, 0),
        ([], "sail", "south", 2, 1),
        (["diver"], "sail", "south", 2, 2),
        (["trawler"], "trawler", "south", 2, 2),
        (["trawler", "diver"], "trawler", "south", 2, 3),
    ],
)
def test_wreckage_damages_on_entry_and_treasure_pays_on_anchoring(crew, action, last, damage, gold):
    """AH-2.4, AH-5.7, AH-7.2, AH-11.23, AH-11.27, example 6"""
    state = position(bluefin("a3"), mollusk("b4", crew=crew), turn=1)
    play(state, f"{action}, die 1, east, damage rally, {last}" + ", damage inspire" * (damage - 1))
    assert is_back_at_the_turn(state, 1)
    assert (len(player(state, 1).damaged), player(state, 1).gold) == (damage, gold)


def test_the_bank_pays_only_what_it_has():
    """AH-1.4"""
    state = position(bluefin("b3"), mollusk("e2", gold=19))
    play(state, "sail, die 1, south, stop")
    assert (player(state).gold, state.view().bank) == (1, 0)


def test_tailwind_may_jump_to_another_space_that_shows_the_die():
    """AH-4.9, AH-5.2"""
    state = trader("e3")
    play(state, "tailwind, die 4")
    assert options(state) == moves("to c3, pass")
    assert play(state, "pass") == []


def test_a_harbor_moves_a_placed_die_to_cannons_after_treasure_and_the_rider():
    """AH-1.7, AH-5.7, AH-5.8, AH-13.1, example 7"""
    state = position(bluefin("a4"), mollusk("e2"))
    story = play(state, "sail, die 4, south, stop, place c2, load from sail 1")
    assert story[-4:] == [
        e.GoldGained(0, 1, "treasure"),
        e.FigurePlaced(0, "patrol_1", "c2"),
        e.DieLifted(0, "sail_1", 4),
        e.CannonsLoaded(0, "cannons_1", 4, 5, 1),
    ]
    assert [(die.slot, die.value) for die in player(state).placed] == [("cannons_1", 5)]
    assert (player(state).gold, state.view().turn.placements) == (0, 1)


def test_a_harbor_repairs_two_or_loads_but_not_both():
    """AH-5.8"""
    state = trader("a4", damaged=["negotiate", "full_sail", "tailwind_1"])
    play(state, "sail, die 1, north, stop, repair negotiate")
    assert options(state) == moves("repair full sail, repair tailwind 1, pass")
    play(state, "repair full sail")
    assert (step(state), player(state, 1).damaged) == ("Turn", ("tailwind_1",))


def test_a_harbor_can_take_the_die_that_paid_for_crew_but_needs_empty_cannons():
    """AH-5.8"""
    state = trader("a4", crew=["gunner"], spent={"gunner": 5})
    play(state, "sail, die 1, north, stop")
    assert options(state) == moves("load from sail 1, load from cost of gunner, pass")
    play(state, "load from cost of gunner")
    assert player(state, 1).spent == ()
    state = trader("a4", placed={"cannons_1": 2})
    play(state, "sail, die 1, north, stop")
    assert step(state) == "Turn"
