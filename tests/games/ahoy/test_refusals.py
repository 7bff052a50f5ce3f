"""What a player is told about a refused move, and which set positions are refused."""

import pytest

import springtide as st
from springtide.games.ahoy.events import RegionScored
from tests.games.ahoy.positions import (
    bluefin,
    game_of,
    layout,
    mollusk,
    of_type,
    play,
    position,
    refusal,
)


@pytest.mark.parametrize(
    ("script", "move", "cause"),
    [
        ("", "assemble", "Bluefin has no Assemble slot (AH-4.3)"),
        ("", "bombard", "each Bombard slot holds a die or damage (AH-4.3)"),
        ("", "cannons", "Cannons takes a 5 or 6, which 1 gold cannot turn any die into (AH-4.4)"),
        ("", "set aside 1", "only when none fits a slot"),
        ("", "recruit elder", "Elder is not in the Market (AH-9.2)"),
        ("", "recruit sailor", "the Flagship is not on a compass Island"),
        ("", "smuggle sailor", "only a Smuggler has Cargo (AH-15.3)"),
        ("", "use mystic", "Mystic is not among Bluefin's Crew (AH-9.2)"),
        ("", "plan enlist", "Bluefin does not hold that plan (AH-4.5)"),
        ("", "exchange", "only teammates exchange (AH-18.8)"),
        ("", "north", "Bluefin must now place a die"),
        ("sail", "die 6", "Bluefin has no unplaced 6 (AH-4.3)"),
        ("sail", "die 1 to 4", "that costs 3 gold, and Bluefin has 1 (AH-4.4)"),
        ("order", "die 2", "Order takes a 3 (AH-4.3)"),
        ("sail, die 1", "stop", "a movement has at least one step (AH-5.1)"),
        ("sail, die 1", "wrap north", "only a Flagship with Sea Witch wraps"),
        ("sail, die 1", "end turn", "must first take a step, to finish the action (AH-4.5)"),
        ("sail, die 1, north", "damage repair", "the Repair slot is immune (AH-7.1)"),
        ("sail, die 1, north", "damage sail 1", "already holds a die or damage (AH-7.1)"),
        ("sail, die 1, north", "damage sail 4", "the leftmost is named: sail 2 (AH-D.1)"),
        ("tailwind, die 2", "to k1", "there is no region k on the map (AH-2.2)"),
        ("tailwind, die 2", "to b3", "whose tailwind face matches the die (AH-4.9)"),
    ],
)
def test_a_refusal_gives_its_cause_and_rule(script, move, cause):
    state = position(bluefin("b4", gold=1, dice=[1, 2, 3], damaged=["bombard"]), mollusk("e2"))
    if script:
        play(state, script)
    assert cause in refusal(state, move)


def test_a_move_is_described_with_its_price_and_what_it_leads_to():
    seats = bluefin("b4", gold=2, placed={"cannons_2": 6}), mollusk("b2")
    state = position(*seats)
    play(state, "sail")
    assert state.describe("die 1 to 3") == "Pay 2 gold to put the 1 on Sail as a 3"
    play(state, "die 1")
    assert (
        state.describe("north")
        == "Step north to b2 (Wreckage, 2 gold), to battle the Mollusk Flagship"
    )


def steps(*pending):
    return {
        "agenda": {"type": "awaiting", "actor": 0, "steps": [{"type": name} for name in pending]}
    }


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"bank": 19}, "AH-I.1"),
        ({"loads": {"launcher_1": 1}}, "AH-I.2"),
        ({"pod_tile": {"nw": "patrol_1"}}, "AH-I.3"),
        ({"figures": {"bluefin_flagship": "a4"}}, "AH-I.4"),
        ({"figures": {"bluefin_flagship": "a4", "mollusk_flagship": "f1"}}, "AH-I.4"),
        ({"boxed": ["sailor"]}, "AH-I.5"),
        ({"drawn": "fish_a"}, "AH-I.8"),
        ({"round": 31}, "AH-19.1"),
        (steps("turn", "turn"), "impossible order"),
        (steps("turn", "drop"), "does not fit"),
    ],
)
def test_a_position_that_breaks_an_invariant_is_refused(change, problem):
    view = layout(bluefin("a4"), mollusk("e2")) | change
    with pytest.raises(st.SpringtideError, match=problem):
        game_of(("bluefin", "mollusk")).state_from(view)


def test_fame_and_wealth_never_fall_and_blue_and_yellow_gain_only_by_control():
    """AH-I.8, AH-I.9"""
    state, before = st.load("ahoy", players=3).new_state(), None
    for seed in range(10_000):
        if state.is_over:
            break
        story, after = state.apply(state.random_move(seed)), state.view()
        if before:
            assert all(
                a.wealth <= b.wealth for a, b in zip(before.regions, after.regions, strict=False)
            )
            gains = [b.fame - a.fame for a, b in zip(before.players, after.players, strict=True)]
            scored = of_type(story, RegionScored)
            assert gains[::2] == [
                sum(s.fame for s in scored if s.side == side) for side in ("blue", "yellow")
            ]
            assert gains[1] >= 0
        before = after
    assert state.is_over
