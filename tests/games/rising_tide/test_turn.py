"""RT-3, RT-6, RT-7 and RT-12: the turn, the draw, storms and the windows for events."""

import random

import pytest
from msgspec.structs import replace

import springtide as st
from springtide.engine.components import components_path
from springtide.games.rising_tide import TITLE
from springtide.games.rising_tide import agenda as a
from springtide.games.rising_tide import events as e
from tests.games.rising_tide.positions import (
    ANNA,
    BRAM,
    CATO,
    GREEN,
    RED,
    YELLOW,
    before_draw,
    borders_of,
    changed_water,
    hand,
    load,
    odds,
    options,
    phase,
    play,
    position,
    spoken,
    step,
    supply,
)

# Two cards that each break a lone dike, and so ask nothing.
QUIET_FAILURES = ("failure roer en overmaas", "failure noorderzijlvest")


def test_a_turn_runs_through_its_five_steps_and_passes_on():
    """RT-3.1, RT-6.1, RT-6.2"""
    state = position(3, active=CATO, stations=["flevoland"], actions=1)
    story = play(
        state,
        "drive kennemerland",
        "station flevoland pumps flevoland",
        "draw betuwe",
        "draw walcheren",
        *QUIET_FAILURES,
    )
    assert [type(event) for event in story] == [
        e.PawnMoved, e.StationPumped, e.CardDrawn, e.CardDrawn, e.FailureDrawn, e.DikeBroke,
        e.FailureDrawn, e.DikeBroke, e.WaterFlowed, e.TurnBegan,
    ]  # fmt: skip
    assert (state.actor, hand(state, CATO)) == (ANNA, ["betuwe", "walcheren"])


@pytest.mark.parametrize(("cards", "ending"), [(2, None), (1, "out_of_cards"), (0, "out_of_cards")])
def test_the_game_is_lost_when_two_cards_cannot_be_drawn(cards, ending):
    """RT-6.1, RT-14.3"""
    state = position(storms=6, deck_size=cards)
    state.step("end actions")
    assert state.view().ending == ending


@pytest.mark.parametrize(("players", "storms", "turn"), [(2, 6, 30), (4, 7, 31)])
def test_with_water_to_spare_the_deck_ends_the_game(players, storms, turn, tmp_path):
    """RT-X17, RT-16.17, RT-18.6"""
    path = tmp_path / "wet.toml"
    path.write_text(
        components_path(TITLE).read_text().replace("water_cubes = 36", "water_cubes = 120")
    )
    state = st.load("rising-tide", players=players, storms=storms, components=path).new_state()
    rng = random.Random(1)
    while not state.is_over:
        state.step(state.random_move(rng.getrandbits(32)))
    assert (state.view().turn, state.view().ending) == (turn, "out_of_cards")


def test_the_third_storm_raises_the_seas_and_three_dikes_fail_that_same_turn():
    """RT-X9, RT-7.1, RT-7.2, RT-7.4"""
    state = before_draw(storms=2, failure_discard=["betuwe", "walcheren"])
    assert play(state, "draw storm", "draw betuwe")[2:] == [
        e.StormBegan(3, level=3),
        e.SeaRose("noordzee", 1),
        e.SeaRose("zuiderzee", 1),
    ]
    assert (supply(state).water, changed_water(state), hand(state)) == (23, {}, ["betuwe"])
    assert play(state, "failure roer en overmaas")[-1] == e.FailuresReshuffled()
    assert odds(state) == pytest.approx(
        {f"failure {card}": 1 / 3 for card in ("betuwe", "walcheren", "roer en overmaas")}
    )
    assert (state.view().sea_level, phase(state)) == (3, a.DikesFail(0))


@pytest.mark.parametrize(
    ("cubes", "is_open", "after"),
    [
        (0, False, {"roer_en_overmaas": 2}),
        (3, False, {"roer_en_overmaas": 3, "peel_en_maasvallei": 1}),
        (2, True, {"roer_en_overmaas": 3, "peel_en_maasvallei": 1}),
    ],
)
def test_a_major_breach_degrades_three_times_and_floods_at_most_once(cubes, is_open, after):
    """RT-X8, RT-7.3"""
    state = before_draw(
        water={"roer_en_overmaas": cubes}, opened=borders_of("roer_en_overmaas") * is_open
    )
    play(state, "draw storm", "draw betuwe", "failure roer en overmaas")
    assert (changed_water(state), supply(state).dikes) == (after, 1)


def storms_drawn_together(**changes):
    """The top pile is down to its storm, and the next pile's storm follows it."""
    view = before_draw(**changes).view()
    *lower, second, top = view.deck.piles
    piles = (*lower, replace(second, cards=second.cards + top.cards - 1), replace(top, cards=1))
    state = load(players=2).state_from(replace(view, deck=replace(view.deck, piles=piles)))
    play(state, "draw storm", "draw storm")
    return state


def test_the_second_of_two_storms_puts_its_breach_card_alone_on_top():
    """RT-X10, RT-17.5"""
    state = storms_drawn_together(failure_discard=YELLOW[:6], hands=[[], ["new_port"]])
    state.step("failure roer en overmaas")
    assert len(state.view().failures.layers[-1]) == 7
    assert (state.actor, phase(state), step(state)) == (BRAM, a.Storms(), a.Window())
    play(state, "pass", "failure noorderzijlvest", "pass")
    assert odds(state) == {"failure noorderzijlvest": 1}
    play(state, "failure noorderzijlvest", "pass")
    assert options(state, "failure") == spoken(*YELLOW[:6], "roer_en_overmaas")


def test_a_player_over_the_limit_discards_or_plays_what_is_legal_now():
    """RT-X20, RT-6.3, RT-12.4, RT-16.12"""
    state = before_draw(hands=[GREEN, ["new_port"]], opened=borders_of("roer_en_overmaas"))
    play(state, "draw engineering corps", "draw delta plan")
    assert options(state, "play") == {"delta plan"}
    assert options(state, "discard") == spoken(*GREEN, "engineering_corps", "delta_plan")
    play(state, "play delta plan", "dike noordzee / delfland", "stop")
    assert (state.actor, step(state), len(hand(state))) == (ANNA, a.HandLimit(), 8)
    state.step("discard engineering corps")
    assert (state.actor, step(state)) == (BRAM, a.Window())


def test_the_hand_limit_waits_for_the_storm():
    """RT-6.2"""
    state = before_draw(hands=[GREEN])
    play(state, "draw betuwe", "draw storm")
    assert step(state) == a.Breach()
    state.step("failure roer en overmaas")
    assert step(state) == a.HandLimit()


def test_an_event_of_the_actions_step_can_meet_a_hand_limit_that_arises_in_it():
    """RT-12.4"""
    state = position(hands=[["delfland"], [*GREEN[:6], "engineering_corps"]])
    play(state, "give delfland to bram", "play engineering corps")
    assert (state.actor, phase(state)) == (ANNA, a.Actions(6))


def test_several_players_over_the_limit_are_served_in_seat_order():
    """RT-6.3, RT-1.9"""
    state = before_draw(
        players=3, active=BRAM, hands=[RED, [*GREEN[:6], "stormvloedseindienst"], ["vollenhove"]]
    )
    play(state, "draw betuwe", "draw fryslan", "play stormvloedseindienst", "from cato to anna")
    assert (state.actor, step(state)) == (BRAM, a.HandLimit())
    state.step("discard betuwe")
    assert (state.actor, step(state)) == (ANNA, a.HandLimit())


def test_a_holder_is_asked_in_every_window_and_nowhere_else():
    """RT-12.3, RT-12.1, RT-16.13"""
    state, windows = (
        position(hands=[[], ["new_port"]], stations=["flevoland", "markerwaard"], actions=2),
        [],
    )
    moves = [
        "drive kennemerland", "drive delfland", "station flevoland pumps flevoland", "stop",
        "draw betuwe", "draw walcheren", *QUIET_FAILURES,
    ]  # fmt: skip
    for move in moves:
        state.step(move)
        while step(state) == a.Window():
            windows.append((state.actor, phase(state)))
            state.step("pass")
    phases = [
        a.Actions(1),
        a.Actions(0),
        a.BeforeDraw(),
        a.DikesFail(0),
        a.DikesFail(1),
        a.BeforeFlow(),
    ]
    assert windows == [(BRAM, one) for one in phases]


def test_a_window_goes_round_in_seat_order_and_starts_again_after_a_play():
    """RT-12.5"""
    state = position(
        3, active=BRAM, hands=[["emergency_sandbags"], ["new_port"], ["delta_plan"]], actions=1
    )
    asked = []
    for move in [
        "drive kennemerland",
        "pass",
        "pass",
        "end actions",
        "pass",
        "pass",
        "play emergency sandbags",
        "pass",
        "pass",
    ]:
        state.step(move)
        asked.append(state.actor)
    assert asked == [CATO, ANNA, BRAM, BRAM, CATO, ANNA, BRAM, CATO, st.CHANCE]


def test_events_can_still_be_played_before_the_deck_runs_out():
    """RT-14.3"""
    state = position(storms=6, deck_size=0, hands=[["new_port"]])
    state.step("end actions")
    assert options(state) == {"play new port", "pass"}
    assert play(state, "pass") == [e.GameEnded("out_of_cards")]


def test_a_person_is_let_off_windows_but_not_their_own_menu():
    state = position(hands=[["new_port"], ["delta_plan"]])
    assert TITLE.auto_pass(state) is None
    state.step("drive kennemerland")
    assert str(TITLE.auto_pass(state)) == "pass"


def test_every_seat_knows_the_same():
    """RT-17.1"""
    state = position(hands=[["betuwe"], ["new_port"]])
    assert state.view(ANNA) == state.view(BRAM) == state.view()
    assert state.resample(ANNA, 1) == state
