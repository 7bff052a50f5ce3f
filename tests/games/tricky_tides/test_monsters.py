"""Section 7."""

import pytest

import springtide as st
from springtide.games.tricky_tides import events as e
from tests.games.tricky_tides.positions import (
    NOOK,
    RED,
    TWO,
    cubes,
    on,
    only,
    options,
    play,
    player,
    waiting_for,
    woken,
)

POWERS = e.SharkStole | e.OctopusCarried | e.DragonTransformed | e.WhaleDrew


def moves_to(spaces):
    return {f"move {space}" for space in spaces.split()}


def test_the_power_comes_before_or_after_the_one_move():
    """TT-7.2, TT-7.4"""
    state, _ = woken("shark", "a1", ashore={"a1": "1 silk", "b1": "1 sugar"})
    assert options(state) == {"power", "move b1"}
    other = state.copy()
    assert play(other, "move b1") == [
        e.MonsterMoved("shark", "b1"),
        e.SharkStole(RED, "b1", "sugar"),
    ]
    assert play(state, "power") == [e.SharkStole(RED, "a1", "silk")]
    assert options(state) == moves_to("b1 a2 b2")
    play(state, "move a2")
    assert waiting_for(state) == waiting_for(other) == (RED, "Sail")


def test_the_shark_takes_no_gold_and_overflow_is_dumped_where_the_ship_is():
    """TT-7.5, TT-7.6, example 15"""
    ashore = {"a1": "1 silk, 1 gold"}
    state, events = woken("shark", "a1", TWO, ships=["b2"], holds=["7 sugar"], ashore=ashore)
    assert events[-1] == e.SharkStole(RED, "a1", "silk")
    assert play(state, "dump sugar")[0] == e.CubeDumped(RED, "sugar", None)
    assert (player(state).hold, state.view().bag.sugar) == (cubes("6 sugar, 1 silk"), 15)
    assert state.view().monsters.shark == "a2"


def test_the_sharks_activator_chooses_the_good_and_may_dump_gold():
    """TT-7.6"""
    ashore = {"a1": "1 silk, 1 spice, 1 gold"}
    state, _ = woken("shark", "a1", holds=["6 sugar, 1 gold"], ashore=ashore)
    assert options(state) == {"take silk", "take spice"}
    play(state, "take spice", "dump gold")
    assert on(state, "a4").cubes == cubes("1 gold")
    assert waiting_for(state) == (RED, "MonsterMove")


def test_the_power_cannot_be_dodged():
    """TT-7.4, example 16"""
    _, events = woken("shark", "a1", others="b1 c3 c4", ashore={"a1": "1 gold", "b2": "1 silk"})
    assert events[-2:] == [e.MonsterMoved("shark", "b2"), e.SharkStole(RED, "b2", "silk")]


def test_a_monster_whose_power_is_usable_nowhere_only_moves():
    """TT-7.4, example 16"""
    state, _ = woken("shark", "a1", others="b1 c3 c4", ashore={"a1": "1 gold"})
    assert options(state) == moves_to("a2 b2")
    assert play(state, "move a2") == [e.MonsterMoved("shark", "a2")]


def test_a_monster_that_is_hemmed_in_stays():
    """TT-7.3, example 16"""
    state, events = woken("shark", "a1", others="b1 a2 b2", ashore={"a1": "1 gold", "b2": "1 silk"})
    assert events[-1] == e.MonsterActivated(RED, "shark")
    assert waiting_for(state) == (RED, "Sail")
    _, events = woken("shark", "a1", others="b1 a2 b2", ashore={"a1": "1 silk"})
    assert events[-1] == e.SharkStole(RED, "a1", "silk")


@pytest.mark.parametrize("event", [None, "trade_winds"])
def test_a_monster_moves_to_an_adjacent_island_without_one(event):
    """TT-1.8, TT-7.3, TT-8.7, example 17"""
    state, _ = woken("dragon", "b3", TWO, others="a1 c2 c1", event=event)
    assert options(state) == moves_to("a2 a4 b4 c3")


def test_at_the_edge_of_the_world_monsters_and_their_powers_wrap():
    """TT-8.4"""
    setting = {"others": "a3 b3 c3", "event": "edge_of_the_world"}
    assert options(woken("shark", "a1", **setting)[0]) == moves_to("b1 c1 a2 b2 c2 a4 b4 c4")
    state, _ = woken("octopus", "a1", ashore={"c4": "1 silk"}, **setting)
    assert play(state, "power")[0] == e.OctopusCarried("c4", "a1", "silk")
    state, _ = woken("whale", "a1", **setting)
    events = play(state, "power", *["draw silk"] * 3, "spout N")
    assert [event.island for event in only(e.WhaleSpouted, events)] == ["a1", "a4", "a3"]


def test_the_dragon_turns_as_many_cubes_as_the_bag_allows():
    """TT-7.5, TT-7.8, example 18"""
    bag = "4 sugar, 5 coffee, 2 silk, 2 gold"
    state, _ = woken("dragon", "a1", ashore={"a1": "3 sugar, 1 gold"}, bag=bag)
    assert options(state) == {"turn sugar to coffee", "turn sugar to silk"}
    play(state, "turn sugar to silk")
    assert on(state, "a1").cubes == cubes("1 sugar, 2 silk, 1 gold")
    assert state.view().bag == cubes("6 sugar, 5 coffee, 2 gold")


def test_the_dragon_needs_another_plain_good_in_the_bag():
    """TT-7.8"""
    ashore = {"a1": "3 sugar", "b1": "1 silk"}
    _, events = woken("dragon", "a1", ashore=ashore, bag="4 sugar, 2 gold")
    assert events[-2:] == [
        e.MonsterMoved("dragon", "b1"),
        e.DragonTransformed("b1", "silk", "sugar", 1),
    ]


def test_the_octopus_pushes_or_pulls_one_plain_cube():
    """TT-7.5, TT-7.7, example 19"""
    ashore = {"a2": "1 sugar, 1 gold", "c2": "1 coffee, 1 spice", "b3": "1 gold", "a4": "2 silk"}
    state, _ = woken("octopus", "a2", TWO, ashore=ashore)
    play(state, "power")
    uses = []
    for reach in state.legal_moves():
        after = state.copy()
        uses += only(POWERS, play(after, reach))
        if waiting_for(after) == (RED, "Carry"):
            uses += [play(after.copy(), good)[0] for good in after.legal_moves()]
    assert uses == [
        *(e.OctopusCarried("a2", target, "sugar") for target in ("a1", "c2", "b3", "a4")),
        e.OctopusCarried("c2", "a2", "coffee"),
        e.OctopusCarried("c2", "a2", "spice"),
        e.OctopusCarried("a4", "a2", "silk"),
    ]
    play(state, "pull from a4")
    assert on(state, "a4").cubes == cubes("1 silk")


def test_the_whale_spouts_three_cubes_and_one_that_falls_in_the_sea_goes_to_the_bag():
    """TT-7.5, TT-7.9, TT-7.10, example 20"""
    state, _ = woken("whale", "a2", TWO, bag="1 sugar, 1 silk, 2 spice, 4 gold")
    play(state, "power")
    assert [odds for _, odds in state.chance_outcomes()] == [0.25, 0.25, 0.5]
    play(state, "draw sugar", "draw silk", "draw spice")
    assert options(state) == {"drop sugar", "drop silk", "drop spice"}
    play(state, "drop silk")
    assert options(state) == {"spout N", "spout E", "spout S"}
    play(state, "spout E", "drop sugar")
    assert (on(state, "a2").cubes, on(state, "c2").cubes) == (cubes("1 silk"), cubes("1 spice"))
    assert state.view().bag == cubes("1 sugar, 1 spice, 4 gold")


def test_the_whale_must_spout_toward_an_island_and_a_cube_off_the_map_goes_to_the_bag():
    """TT-7.9, TT-7.10, example 20"""
    state, _ = woken("whale", "c3", TWO, others="a1 a2 a4")
    play(state, "power", *["draw sugar"] * 3)
    assert options(state) == {"spout N", "spout W"}
    state, _ = woken("whale", "a2", TWO)
    events = play(state, "power", *["draw sugar"] * 3, "spout N")
    assert [event.island for event in only(e.WhaleSpouted, events)] == ["a2", "a1", None]


def test_a_whale_with_no_heading_must_move_first():
    """TT-7.4, TT-7.10, example 20"""
    state, _ = woken("whale", "a1", NOOK, others="c2 c3 c4")
    assert options(state) == moves_to("b2 a4")
    with pytest.raises(st.IllegalMoveError, match=r"must move first \(TT-7.4\)"):
        state.apply("power")


def test_the_whale_places_what_a_short_bag_gives():
    """TT-7.10"""
    state, _ = woken("whale", "a1", bag="2 silk, 1 gold")
    events = play(state, "power", "draw silk", "draw silk", "spout S")
    assert [event.island for event in only(e.WhaleSpouted, events)] == ["a1", "a2"]
    state, _ = woken("whale", "a1", bag="1 silk, 1 gold")
    assert play(state, "power", "draw silk")[1:] == [e.WhaleSpouted("silk", "a1")]
    assert waiting_for(state) == (RED, "MonsterMove")
    state, _ = woken("whale", "a1", bag="1 gold")
    assert play(state, "move a2") == [e.MonsterMoved("whale", "a2")]
    assert waiting_for(state) == (RED, "Sail")
