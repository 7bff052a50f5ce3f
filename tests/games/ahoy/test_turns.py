"""Setup, dice, the Market and the end of a round."""

import pytest

import springtide as st
from springtide.games.ahoy import events as e
from springtide.games.ahoy.view import LaidTile
from tests.games.ahoy.positions import (
    blackfish,
    bluefin,
    comrades,
    finish_round,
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
    smuggler,
)


def set_up(factions):
    """A new game, with the first outcome of each draw, at the first decision."""
    state = st.load("ahoy", factions=factions).new_state()
    return through_chance(state)


def through_chance(state):
    while state.actor == st.CHANCE:
        play(state, "?")
    return state


def test_players_alone_give_the_default_line_up_and_factions_alone_give_the_players():
    """AH-3.1"""
    assert st.load("ahoy").options.factions == ("blackfish", "shellfire")
    assert st.load("ahoy", players=3).options.factions == ("blackfish", "smuggler", "shellfire")
    assert st.load("ahoy", players=4).seat_names == (
        "Blackfish",
        "Red Smuggler",
        "Shellfire",
        "White Smuggler",
    )
    pair = ["bluefin", "mollusk"]
    assert st.load("ahoy", factions=pair) == st.load("ahoy", factions=pair, players=2)


@pytest.mark.parametrize(
    ("chosen", "problem"),
    [
        ({"factions": ["mollusk", "bluefin"]}, "Blue, Yellow"),
        ({"factions": ["bluefin", "mollusk", "smuggler"]}, "Blue, smuggler, Yellow"),
        ({"factions": ["bluefin", "mollusk", "bluefin", "shellfire"]}, "other Blue"),
        ({"factions": ["bluefin", "mollusk"], "players": 3}, "players is 3, but 2 factions"),
        ({"factions": ["bluefin", "union"]}, "one of blackfish, bluefin"),
        ({"players": 5}, "from 2 to 4"),
    ],
)
def test_a_line_up_that_the_rules_lack_is_refused(chosen, problem):
    """AH-1.1, AH-3.1, AH-18.1"""
    with pytest.raises(st.SpringtideError, match=problem):
        st.load("ahoy", **chosen)


def test_the_game_starts_with_two_staggered_tiles_three_cards_and_one_gold_each():
    """AH-2.1, AH-3.2, AH-3.3, AH-3.4"""
    view = set_up(["bluefin", "mollusk"]).view()
    assert view.regions == (LaidTile("bird_a", 0, 1, "sw", 1), LaidTile("bird_b", 2, 0, "ne", 1))
    assert len(view.market) == 3
    assert [(p.fame, p.gold, len(p.dice)) for p in view.players] == [(0, 1, 5), (0, 1, 4)]
    assert view.bank == 18


def test_the_bluefin_choose_an_island_and_the_union_takes_the_other():
    """AH-1.8, AH-3.4"""
    state = set_up(["bluefin", "mollusk"])
    assert options(state) == moves("place a3, place b2")
    play(state, "place b2")
    view = through_chance(state).view()
    assert view.figures == {"bluefin_flagship": "b2", "patrol_1": "b2", "mollusk_flagship": "a3"}
    union = view.players[1].rebels
    assert (union.on_islands, union.ready, union.supply, union.hand_size) == ({"a": 2}, 6, 12, 2)
    assert is_back_at_the_turn(state, 0)


def test_the_blackfish_a_smuggler_and_the_shellfire_set_up_in_seat_order():
    """AH-3.4"""
    state = set_up(["blackfish", "smuggler", "shellfire"])
    play(state, "place a3")
    assert options(state) == moves("place a1, place a2, place a4, place b1, place b3, place b4")
    play(state, "place b1, roll 3")
    assert options(state) == moves("place b1, place b2, place b3, place b4")
    play(state, "place b4")
    view = through_chance(state).view()
    assert (view.whale_pod, view.pod_tile, view.figures["patrol_11"]) == ("a", {}, "a3")
    assert (view.range, view.figures["launcher_1"], view.loads) == (3, "b4", {"launcher_1": 2})
    rebels = view.players[2].rebels
    assert (rebels.on_islands, rebels.ready, rebels.supply, rebels.hand_size) == (
        {"b": 2},
        2,
        14,
        2,
    )


@pytest.mark.parametrize(
    ("factions", "order"),
    [
        (["bluefin", "smuggler", "mollusk"], [1, 2, 0, 1, 2, 0, 0]),
        (["bluefin", "mollusk", "blackfish", "shellfire"], [1, 2, 3, 0, 1, 2, 3, 0, 2, 0]),
    ],
)
def test_turns_go_clockwise_from_the_first_player_while_dice_last(factions, order):
    """AH-4.1, AH-4.2, AH-12.5, example 1"""
    log = st.play(st.load("ahoy", factions=factions), ["random"] * len(factions), seed=1)
    story = [event for record in log.records for event in record.events]
    second = story[story.index(e.RoundBegan(2)) : story.index(e.RoundEnded(2))]
    turns = of_type(second, e.TurnBegan)
    assert [turn.seat for turn in turns] == order
    singles = len(factions) - 2
    assert [turn.placements for turn in turns] == [2] * (len(order) - singles) + [1] * singles


@pytest.mark.parametrize(
    ("crew", "die", "price"), [([], 6, 2), ([], 1, 3), (["middleman"], 6, 1), (["middleman"], 1, 2)]
)
def test_turning_a_die_costs_a_gold_a_pip_or_half_with_middleman(crew, die, price):
    """AH-4.4, AH-11.2, example 2"""
    state = position(bluefin("a4", gold=3, crew=crew), mollusk("e2"))
    assert e.DiePlaced(0, "bombard", die, 4, price) in play(state, f"bombard, die {die} to 4")
    assert (player(state).gold, state.view().bank) == (3 - price, 17 + price)


def test_a_die_does_not_wrap_round():
    """AH-1.5, example 2"""
    state = position(bluefin("e2"), mollusk("a4", gold=4, dice=[6, 6]), turn=1)
    assert "assemble" not in options(state)
    state = position(bluefin("e2"), mollusk("a4", gold=5, dice=[6, 6]), turn=1)
    assert e.DiePlaced(1, "assemble", 6, 1, 5) in play(state, "assemble")


def test_a_die_needs_an_empty_slot_that_takes_it():
    """AH-4.3"""
    own = bluefin("a4", dice=[3, 4], placed={"deploy": 1}, damaged=["bombard"])
    assert options(position(own, mollusk("e2"))) == moves("sail, tailwind, order")


def test_a_die_may_be_placed_for_nothing_and_the_turn_ends_after_two():
    """AH-4.2, AH-4.7"""
    state = position(bluefin("a4"), mollusk("e2"))
    assert "still owes 2 placements" in refusal(state, "end turn")
    play(state, "bombard, repair")
    assert is_back_at_the_turn(state, 1)
    assert player(state).dice == (1, 3, 6)


def test_a_die_is_set_aside_only_when_none_fits_unchanged():
    """AH-4.8"""
    wrecked = ["sail_1", "sail_2", "sail_3", "sail_4", "tailwind_1", "tailwind_2", "deploy"]
    state = position(bluefin("a4", dice=[1, 3], damaged=wrecked), mollusk("e2"))
    assert options(state) == {"order"}
    state = position(bluefin("a4", dice=[1, 1, 1], gold=1, damaged=wrecked), mollusk("e2"))
    assert options(state) == moves("repair, set aside 1")
    play(state, "set aside 1")
    assert (state.view().turn.placements, player(state).dice) == (1, (1, 1))


def test_repair_removes_up_to_two_tokens():
    """AH-4.9"""
    state = position(bluefin("a4", damaged=["order", "deploy", "bombard"]), mollusk("e2"))
    play(state, "repair")
    assert options(state) == moves("repair order, repair deploy, repair bombard, pass")
    play(state, "repair order, repair deploy")
    assert is_back_at_the_turn(state)
    assert player(state).damaged == ("bombard",)


def test_crew_of_the_islands_suit_are_recruited_for_gold_and_replaced_at_once():
    """AH-4.5, AH-9.1, AH-9.2, AH-9.3"""
    market = ["mystic", "buccaneer", "diver"]
    state = position(bluefin("a4", gold=1), mollusk("e2"), market=market)
    assert options(state, "recruit") == moves("recruit mystic, recruit buccaneer")
    assert play(state, "recruit mystic, deal elder") == [
        e.CrewRecruited(0, "mystic", 1),
        e.CardDealt("elder"),
    ]
    assert options(state, "recruit") == set()
    assert "use mystic" in options(state)
    assert state.view().turn.placements == 2


def test_a_die_that_pays_for_crew_is_one_of_the_placements():
    """AH-9.3"""
    market = ["gunner", "powder_monkey", "diver"]
    state = position(bluefin("a4", gold=1), mollusk("e2"), market=market, placements=1)
    assert e.DieSpent(0, "gunner", 6, 6, 0) in play(state, "recruit gunner, die 6, deal mystic")
    assert options(state) == moves("recruit mystic, end turn")


def test_the_deck_of_a_small_game_lacks_one_card_of_each_suit():
    """AH-3.3, AH-C.4, AH-C.5"""
    seen = {"market": ["mystic", "buccaneer", "gunner"], "boxed": ["elder"]}
    state = position(bluefin("a4", gold=1), mollusk("e2"), **seen)
    play(state, "recruit mystic")
    odds = {str(move): chance for move, chance in state.chance_outcomes()}
    # Twenty cards are left: one skull, of two unseen, three birds of four, and four fish of five.
    assert odds["deal powder monkey"] == pytest.approx(1 / 20 / 2)
    assert odds["deal aeronauts"] == pytest.approx(3 / 20 / 4)
    assert odds["deal diver"] == pytest.approx(4 / 20 / 5)
    state = position(bluefin("a4", gold=1), smuggler("c1"), mollusk("e2"), smuggler("c1"), **seen)
    play(state, "recruit mystic")
    assert [chance for _, chance in state.chance_outcomes()] == pytest.approx([1 / 26] * 26)


def test_the_whale_pod_dominates_its_regions_island():
    """AH-10.1, AH-10.2, AH-16.7, example 22"""

    def fish(turn, trader="b4", rebel="a3"):
        seats = (
            blackfish("e2", gold=1),
            smuggler(trader, gold=1, cargo=["elder"]),
            shellfire(rebel, hand=["enlist"], comrades={"b": 1, "d": 1}),
        )
        return position(*seats, pod="b", market=["diver", "sailor", "fighters"], turn=turn)

    trade = moves("recruit diver, smuggle diver, deliver elder")
    assert "recruit diver" in options(fish(0))
    assert not trade & options(fish(1))
    assert trade <= options(fish(1, trader="d4"))
    state = fish(2)
    play(state, "plan enlist")
    assert state.view().agenda.steps[-1].region == "d"
    assert "plan enlist" not in options(fish(2, rebel="b4"))


def test_a_stronghold_dominates_its_island_but_comrades_may_still_go_there():
    """AH-10.1, AH-10.2"""
    seats = bluefin("e2", gold=1), mollusk("b4", gold=1, ready=2)
    table = {"market": ["diver", "sailor", "fighters"], "stronghold_1": "b4"}
    assert "recruit diver" in options(position(*seats, **table))
    state = position(*seats, turn=1, **table)
    assert "dominates" in refusal(state, "recruit diver")
    play(state, "assemble, die 1, comrades 2")
    assert comrades(state) == {"b": 2}


@pytest.mark.parametrize(("flagship", "fame"), [("e2", [0, 1]), ("b3", [0, 3])])
def test_the_side_with_more_control_gains_a_regions_wealth(flagship, fame):
    """AH-12.1, AH-12.2, AH-14.11, example 18. On e2 the Union Flagship holds region e instead."""
    seats = bluefin("b3"), mollusk(flagship, comrades={"b": 2}, played=["cutter"])
    state, _ = finish_round(*seats, wealth={"b": 3}, stronghold_1="b4", patrol_1="b2", cutter="b1")
    assert state.scores() == fame


def test_with_two_players_the_first_raises_wealth_and_may_redeal_the_market():
    """AH-12.4, AH-12.5"""
    seats = bluefin("a4", damaged=["order"]), mollusk("e2")
    state, _ = finish_round(*seats, wealth={"a": 6, "b": 6}, round=2)
    assert (state.actor, options(state)) == (1, moves("region c, region d, region e"))
    story = play(state, "region d, redeal, ?, ?, ?")
    assert story[0] == e.WealthRaised(1, "d", 2)
    assert set(state.view().boxed) == {"fighters", "sailor", "cutpurse"}
    view = through_chance(state).view()
    assert (view.round, view.turn.seat, len(view.market)) == (3, 0, 3)
    assert [len(one.dice) for one in view.players] == [5, 4]
    assert (view.players[1].rebels.hand_size, view.players[0].damaged) == (2, ("order",))


def test_with_three_players_a_round_leads_straight_to_the_next_and_a_new_range():
    """AH-12.4, AH-12.5, AH-17.2, AH-C.1, AH-C.2"""
    state, story = finish_round(bluefin("a4"), smuggler("c1"), shellfire("e2"))
    assert story[-2:] == [e.RoundEnded(1), e.RoundBegan(2)]
    assert [chance for _, chance in state.chance_outcomes()] == pytest.approx([1 / 6] * 6)
    play(state, ", ".join("?" * 13))
    assert {str(move): chance for move, chance in state.chance_outcomes()} == pytest.approx(
        {"roll 1": 1 / 3, "roll 2": 1 / 3, "roll 3": 1 / 3}
    )


@pytest.mark.parametrize(
    ("blue", "yellow", "returns"),
    [
        ({"fame": 29}, {"fame": 28, "gold": 9}, [1, 0]),
        ({"fame": 29}, {"fame": 29, "gold": 1}, [0, 1]),
        ({"fame": 29}, {"fame": 29}, [0.5, 0.5]),
    ],
)
def test_at_thirty_fame_the_most_fame_wins_and_then_the_most_gold(blue, yellow, returns):
    """AH-12.3, AH-12.6"""
    state, _ = finish_round(bluefin("a4", **blue), mollusk("e2", **yellow))
    assert state.returns() == returns


@pytest.mark.parametrize(("number", "is_over"), [(29, False), (30, True)])
def test_the_thirtieth_round_is_the_last(number, is_over):
    """AH-19.1"""
    state, _ = finish_round(bluefin("a4"), mollusk("e2"), round=number)
    assert state.is_over == is_over
