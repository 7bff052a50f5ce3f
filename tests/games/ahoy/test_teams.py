"""Two against two."""

import pytest

import springtide as st
from springtide.ai import player as bot
from springtide.games.ahoy import events as e
from tests.games.ahoy.positions import (
    LOADED,
    blackfish,
    bluefin,
    comrades,
    finish_round,
    mollusk,
    moves,
    of_type,
    options,
    play,
    player,
    position,
    refusal,
    shellfire,
    where,
)


def teams(*given):
    """The four seats; those not given are out of the way."""
    seats = {
        own["faction"]: own
        for own in (bluefin("c3"), mollusk("e2"), blackfish("e4"), shellfire("c1"))
    }
    return (seats | {own["faction"]: own for own in given}).values()


def test_teams_start_on_four_tiles_with_an_island_each():
    """AH-18.1, AH-18.2, AH-18.3"""
    state = st.load("ahoy", factions=["blackfish", "mollusk", "bluefin", "shellfire"]).new_state()
    while state.actor == st.CHANCE:
        play(state, "?")
    assert [(laid.x, laid.y) for laid in state.view().regions] == [(0, 0), (2, 0), (1, 2), (3, 2)]
    assert options(state) == moves("place a1, place b2, place c3, place d4")
    play(state, "place b2, place c3, ?, ?")
    assert (state.actor, options(state)) == (2, moves("place a1, place d4"))


def test_a_team_adds_its_control_and_shares_one_fame_total():
    """AH-18.4, AH-18.5: the Cutter doubles Shellfire Comrades too."""
    seats = teams(
        bluefin("a4"),
        blackfish("a3"),
        mollusk("e2", played=["cutter"]),
        shellfire("e2", comrades={"a": 2}),
    )
    state, story = finish_round(*seats, cutter="a1", wealth={"a": 4}, patrol_1="b1")
    assert e.RegionScored("a", "yellow", 4, 5, 4) in story
    assert state.scores() == [1, 5, 1, 5]


@pytest.mark.parametrize(
    ("gold", "returns"), [(2, [1, 0, 1, 0]), (3, [0.5] * 4), (4, [0, 1, 0, 1])]
)
def test_teammates_win_together_and_pool_their_gold_to_break_a_tie(gold, returns):
    """AH-18.4"""
    blue = bluefin("a4", fame=30, gold=1), blackfish("a4", fame=30, gold=2)
    yellow = mollusk("e2", fame=30, gold=gold), shellfire("e2", fame=30)
    assert finish_round(*teams(*blue, *yellow))[0].returns() == returns


def test_a_teammates_patrol_attacks_as_the_movers_and_defends_as_its_owners():
    """AH-18.5, AH-18.6, example 23"""
    seats = teams(blackfish("e4", placed={"cannons_1": 3}), mollusk("a4"))
    state = position(*seats, veteran_1="a3", placements=1)
    assert not of_type(play(state, "order, pick veteran 1, east"), e.BattleBegan)
    story = play(state, "sail, die 1, west, east")
    assert story[-1] == e.BattleBegan(1, "mollusk_flagship", 2, "veteran_1", "a4")
    assert (state.actor, options(state)) == (2, moves("fire 3 to 2, fire 3 to 1, pass"))


def test_teammates_never_battle():
    """AH-1.3, AH-18.6"""
    state = position(*teams(bluefin("a3", **LOADED), blackfish("a4", **LOADED)))
    play(state, "sail, die 1, east")
    assert "stop" in options(state)


def test_a_teammates_dominance_neither_hinders_nor_serves():
    """AH-18.6"""
    table = {"pod": "b", "market": ["diver", "sailor", "fighters"]}
    assert "recruit diver" in options(position(*teams(bluefin("b4", gold=1)), **table))
    assert "recruit diver" not in options(position(*teams(bluefin("a3", gold=1)), **table))


def test_a_stronghold_can_be_built_from_a_teammates_patrols():
    """AH-18.5"""
    state = position(*teams(bluefin("c3", dice=[])), patrol_1="a4", patrol_11="a4", veteran_1="a4")
    play(state, "end turn, place a4, remove patrol 11, remove veteran 1")
    assert [where(state, figure) for figure in ("stronghold_1", "patrol_1", "veteran_1")] == [
        "a4",
        "a4",
        None,
    ]


def test_the_acting_player_picks_whose_comrades_leave_a_mixed_island():
    """AH-18.5"""
    seats = teams(
        mollusk("e2", hand=["cutter"], comrades={"a": 1}), shellfire("c1", comrades={"a": 2})
    )
    state = position(*seats, turn=1)
    play(state, "plan cutter, shellfire comrade, shellfire comrade")
    assert (comrades(state, 1), comrades(state, 3), player(state, 3).rebels.supply) == (
        {"a": 1},
        {},
        20,
    )


def test_both_teammates_raise_different_regions_before_the_redeal():
    """AH-18.7"""
    state, _ = finish_round(*teams(), round=2, wealth={"e": 6})
    assert play(state, "region a") == [e.WealthRaised(1, "a", 2)]
    assert (state.actor, options(state)) == (3, moves("region b, region c, region d"))
    play(state, "region b")
    assert (state.actor, options(state)) == (1, moves("redeal, pass"))


def test_teammates_in_one_region_exchange_gold_and_crew_if_both_agree():
    """AH-9.4, AH-18.8"""
    own = bluefin("a3", crew=["sailor"], placed={"sailor": 2})
    assert "exchange" not in options(position(*teams(own)))
    state = position(*teams(own, blackfish("a4", gold=3, crew=["diver"])))
    play(state, "exchange, trade sailor, trade diver, ask 2")
    assert state.actor == 2
    play(state, "accept")
    assert [(one.crew, one.gold) for one in state.view().players[::2]] == [
        (("diver",), 2),
        (("sailor",), 1),
    ]
    assert (player(state).placed, player(state).set_aside) == ((), 1)


def test_a_turn_allows_two_proposals_even_if_they_are_declined():
    """AH-19.3"""
    state = position(*teams(bluefin("a3", gold=2), blackfish("a4")))
    play(state, "exchange, give 1, pass, exchange, give 2, pass")
    assert player(state).gold == 2
    assert "2 proposals" in refusal(state, "exchange")


def test_a_teammate_does_not_see_a_hand():
    """AH-C.7"""
    state = position(*teams(mollusk("e2", hand=["enlist"])))
    assert state.view(3).players[1].rebels.hand is None


def test_search_plays_for_the_team():
    """AH-18.4: the Union wins the last round only by moving its teammate's Comrade to region b."""
    blue = bluefin("a4", dice=[]), blackfish("a4", dice=[])
    yellow = (
        mollusk("a4", dice=[], hand=["evacuation"]),
        shellfire("a4", dice=[], comrades={"a": 1}),
    )
    state = position(*teams(*blue, *yellow), turn=1, round=30, wealth={"a": 2, "b": 3})
    while not state.is_over:
        state.step(bot("mcts:sims=200").choose(state, 1))
    assert (comrades(state, 3), state.returns()) == ({"b": 1}, [0, 1, 0, 1])
