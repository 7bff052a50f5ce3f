"""The Bluefin Squadron and the Blackfish Brigade."""

from springtide.games.ahoy import events as e
from tests.games.ahoy.positions import (
    LOADED,
    blackfish,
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
    refusal,
    shellfire,
    step,
    where,
)


def test_the_bluefin_may_leave_a_patrol_after_a_tailwind():
    """AH-13.1"""
    state = position(bluefin("a4"), mollusk("e2"))
    play(state, "tailwind, die 6, to b3, place b3")
    assert where(state, "patrol_1") == "b3"


def test_order_moves_four_different_patrols_one_step_each():
    """AH-5.10, AH-13.2, AH-D.1"""
    patrols = {f"patrol_{n}": "a4" for n in range(1, 6)}
    state = position(bluefin("a4"), mollusk("e2"), **patrols)
    play(state, "order")
    assert options(state) == moves("pick patrol 1, pass")
    assert "lowest number" in refusal(state, "pick patrol 2")
    for number in range(1, 5):
        play(state, f"pick patrol {number}, east")
    assert is_back_at_the_turn(state)
    assert [where(state, patrol) for patrol in patrols] == ["b3"] * 4 + ["a4"]


def test_a_patrol_battles_with_its_players_cannons_and_its_loss_stops_no_other():
    """AH-5.10, AH-13.6"""
    state = position(
        bluefin("e2", placed={"cannons_1": 5}), mollusk("a4"), patrol_1="a3", patrol_2="c1"
    )
    play(state, "order, pick patrol 1, east, fire 5 to 4, roll 1, roll 3, claim plunder")
    assert where(state, "patrol_1") is None
    assert options(state) == moves("pick patrol 2, pass")


def test_bombard_clears_the_regions_island_but_not_a_launcher_on_it():
    """AH-13.3"""
    seats = bluefin("b1"), shellfire("e2", comrades={"b": 3, "a": 1})
    state = position(*seats, launcher_1="b4", loads={"launcher_1": 2})
    play(state, "bombard")
    assert (comrades(state), state.view().loads) == ({"a": 1}, {"launcher_1": 2})
    assert player(state, 1).rebels.supply == 17


def test_deploy_places_a_patrol_across_a_sandbar_and_on_wreckage_unharmed():
    """AH-1.8, AH-13.4"""
    state = position(bluefin("d2", **LOADED), mollusk("e3"))
    play(state, "deploy, die 1")
    assert options(state) == moves("place d2, place d1, place b4, place d4, place e3")
    assert play(state, "place e3") == [e.FigurePlaced(0, "patrol_1", "e3")]


def test_with_all_ten_patrols_out_deploy_does_nothing():
    """AH-1.4"""
    state = position(bluefin("a4"), mollusk("e2"), **{f"patrol_{n}": "c1" for n in range(1, 11)})
    assert play(state, "deploy, die 1") == [e.DiePlaced(0, "deploy", 1, 1, 0)]


def test_two_patrols_on_an_island_become_a_stronghold_at_the_end_of_a_turn():
    """AH-4.6, AH-13.8"""
    patrols = {f"patrol_{n}": at for n, at in enumerate(["a4"] * 4 + ["b4", "c1", "c1"], 1)}
    state = position(bluefin("e2", dice=[]), mollusk("e2"), **patrols)
    play(state, "end turn")
    assert options(state) == moves("place a4, pass")
    play(state, "place a4, place a4")
    on_island = [figure for figure, at in state.view().figures.items() if at == "a4"]
    assert on_island == ["stronghold_1", "stronghold_2"]


def test_blackfish_sail_dice_must_rise_and_each_slot_feeds_the_pod():
    """AH-16.1, AH-16.2, AH-16.3, example 14"""
    own = blackfish("a4", dice=[2, 3, 4, 5, 6], damaged=["sail_1"])
    state = position(own, shellfire("e2", dice=[]))
    story = play(state, "sail, die 3, pod nw, west, stop, sail")
    assert options(state) == moves("die 4, die 5, die 6")
    story += play(state, "die 5, pod se, east, stop, repair, die 2, repair sail 1, sail, pod ne")
    slots = [(die.slot, die.value) for die in of_type(story, e.DiePlaced) if die.slot != "repair"]
    assert slots == [("sail_2", 3), ("sail_3", 5), ("sail_1", 6)]
    assert state.view().pod_tile == {"nw": "patrol_11", "se": "veteran_1", "ne": "patrol_12"}


def test_a_normal_patrol_stands_in_for_a_veteran_but_not_the_other_way():
    """AH-16.2"""
    state = position(blackfish("a4"), shellfire("e2"), **{f"veteran_{n}": "c1" for n in (1, 2, 3)})
    play(state, "cannons, die 1, pod sw")
    assert state.view().pod_tile == {"sw": "patrol_11"}
    state = position(
        blackfish("a4"), shellfire("e2"), **{f"patrol_{n}": "c1" for n in range(11, 21)}
    )
    play(state, "sail, die 1")
    assert step(state) == "Voyage"


def test_whale_song_moves_one_or_two_patrols_and_a_veteran_ignores_wreckage():
    """AH-7.3, AH-16.4"""
    state = position(
        blackfish("a4"), shellfire("c3"), veteran_1="b4", patrol_11="b4", patrol_12="c1"
    )
    play(state, "whale song, die 1")
    assert options(state) == moves("pick veteran 1, pick patrol 11, pick patrol 12")
    play(state, "pick veteran 1, east, east, pick patrol 11, east")
    assert (where(state, "veteran_1"), where(state, "patrol_11"), step(state)) == (
        "e2",
        None,
        "Turn",
    )


def test_surge_clears_the_islands_it_enters_and_fights_nobody():
    """AH-16.5, example 16"""
    seats = blackfish("a4"), shellfire("c3", comrades={"a": 2, "b": 3}, **LOADED)
    state = position(*seats, patrol_11="e2", launcher_1="b4", loads={"launcher_1": 2})
    play(state, "surge, damage migrate 1")
    assert (where(state, "blackfish"), step(state), player(state).gold) == ("e2", "Turn", 0)
    assert (comrades(state), state.view().loads) == ({"a": 2}, {"launcher_1": 2})


def test_surge_stops_at_a_sandbar_and_ignores_the_current_it_ends_on():
    """AH-16.5, example 16"""
    state = position(
        blackfish("c1"), shellfire("c3"), patrol_11="d2", patrol_12="a1", patrol_13="d1"
    )
    play(state, "surge")
    assert options(state) == moves("to a1, to d1")
    play(state, "to a1")
    assert where(state, "blackfish") == "a1"


def test_migrate_crosses_shared_edges_and_drops_patrols_in_their_corners():
    """AH-16.6, example 15"""
    pod = {"pod": "a", "pod_tile": {"nw": "veteran_1", "se": "patrol_11"}}
    state = position(blackfish("c3"), shellfire("c3"), **pod)
    play(state, "migrate, die 2")
    assert options(state) == moves("region b, region c, pass")
    play(state, "region b, drop nw")
    assert options(state) == moves("region d, region e, pass")
    play(state, "region e, drop se")
    assert (where(state, "veteran_1"), where(state, "patrol_11"), step(state)) == (
        "b1",
        "e4",
        "Turn",
    )
    assert (state.view().whale_pod, state.view().pod_tile) == ("e", {})


def test_loading_in_a_harbor_feeds_the_pod_before_gunners_mate_fires():
    """AH-5.8, AH-11.9, AH-16.2"""
    state = position(blackfish("a4", crew=["gunners_mate"]), shellfire("a3"))
    play(state, "sail, die 1, pod nw, north, stop, load from sail 1, pod ne")
    assert state.view().pod_tile["ne"] == "veteran_1"
    assert options(state) == moves("attack a3, pass")
