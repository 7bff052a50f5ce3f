"""RT-1 and RT-2: the board, the options and setup."""

import random

import pytest
from msgspec.structs import replace

import springtide as st
from springtide.games.rising_tide import agenda as a
from springtide.games.rising_tide import events as e
from springtide.games.rising_tide.nouns import BORDERS, COLOURED, HIGH
from tests.games.rising_tide.positions import (
    ANNA,
    BRAM,
    EVENTS,
    PURPLE,
    RED,
    ROLES,
    WATER_ON_S,
    borders_of,
    changed_water,
    flowed,
    hand,
    load,
    odds,
    options,
    pawns,
    play,
    position,
    spoken,
    step,
    supply,
    view_of,
)


def until(state, is_reached, seed=0):
    rng, events = random.Random(seed), []
    while not is_reached(state):
        events += play(state, state.random_move(rng.getrandbits(32)))
    return events


def dealt(**options):
    state = st.load("rising-tide", **options).new_state()
    until(state, lambda state: step(state) == a.Failure())
    return state


def test_the_board_starts_with_every_dike_out_and_eleven_cubes():
    """RT-2.6, RT-1.1, RT-1.7, RT-1.8"""
    view = load().new_state().view()
    assert view.water == {"noordzee": 2, "zuiderzee": 2, **WATER_ON_S}
    assert sorted(view.dikes.values()) == [1] * 46 + [2] * 2
    assert (view.supply.water, view.supply.dikes, view.ports, view.stations) == (25, 0, (), ())
    assert (len(COLOURED), len(HIGH), len(BORDERS)) == (28, 6, 66)
    assert (len(view.deck.regions), len(view.failures.layers[0])) == (56, 56)


def test_only_listed_borders_make_regions_adjacent():
    """RT-1.2, RT-1.4"""
    assert "flevoland" not in options(position(), "drive")
    assert "kromme rijn" not in options(position(pawns=["markerwaard"]), "drive")
    heights = position(pawns=["utrechtse_heuvelrug"])
    assert options(heights, "drive") == {"flevoland", "gelderse vallei", "kromme rijn", "betuwe"}
    assert options(heights, "dike") == set()


def test_roles_are_drawn_without_repeats_and_all_pawns_start_in_delfland():
    """RT-2.1, RT-17.2"""
    state = load(players=3).new_state()
    assert odds(state) == pytest.approx({f"role {role}": 1 / 7 for role in spoken(*ROLES)})
    state.step("role director")
    assert options(state, "role") == spoken(*ROLES) - {"director"}
    assert pawns(state) == ["delfland"] * 3


def test_chosen_roles_and_objectives_are_not_drawn():
    """RT-2.2, RT-15.1"""
    chosen = {"objectives": True, "objective_cards": ["biesbosch", "wadlopen", "farmhands"]}
    state = st.load("rising-tide", roles=["carpenter"], **chosen).new_state()
    assert play(state, "role director") == [e.RoleDealt(BRAM, "director")]
    red = ["build deltawerken", "randstad", "watersnood"]
    assert odds(state) == pytest.approx({f"objective {card}": 1 / 3 for card in red})
    state.step("objective randstad")
    assert state.view().objectives == ("wadlopen", "randstad", "farmhands", "biesbosch")
    assert (state.view().players[ANNA].role, step(state)) == ("carpenter", a.Deal(0))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"roles": ["director", "director"]}, "same role"),
        ({"roles": ["director", "carpenter", "port_master"]}, "too many"),
        ({"objective_cards": ["randstad"]}, "needs objectives"),
        ({"objectives": True, "objective_cards": ["randstad", "watersnood"]}, "one red"),
        ({"storms": 5}, "from 6 to 8"),
    ],
)
def test_options_that_do_not_fit_are_refused(options, words):
    with pytest.raises(st.SpringtideError, match=words):
        st.load("rising-tide", **options)


@pytest.mark.parametrize(
    ("players", "events", "cards", "left"),
    [(2, 4, 4, 52), (3, 5, 3, 52), (4, 6, 2, 54), (5, 8, 2, 54)],
)
@pytest.mark.parametrize("storms", [6, 7, 8])
def test_hands_events_and_deck_fit_the_number_of_players(players, events, cards, left, storms):
    """RT-2.3"""
    state = dealt(players=players, storms=storms)
    hands = [hand(state, seat) for seat in range(players)]
    assert [len(held) for held in hands] == [cards] * players
    deck = state.view().deck
    assert deck.event_slots + sum(card in EVENTS for held in hands for card in held) == events
    assert deck.size == left + storms


@pytest.mark.parametrize(
    ("players", "storms", "sizes"), [(2, 6, [10, 10, 10, 10, 9, 9]), (4, 7, [9, 9, 9, 9, 9, 8, 8])]
)
def test_the_larger_piles_lie_on_top(players, storms, sizes):
    """RT-X17, RT-2.4"""
    piles = dealt(players=players, storms=storms).view().deck.piles
    assert [(pile.cards, pile.storm) for pile in reversed(piles)] == [(n, True) for n in sizes]


def test_the_lowest_defense_figure_goes_first_and_then_the_lower_seat():
    """RT-X18, RT-2.5"""
    state = st.load("rising-tide", players=4, roles=ROLES[:4]).new_state()
    cards = [
        "betuwe",
        "walcheren",
        "new port",
        "peel en maasvallei",
        "delfland",
        "peel en maasvallei",
        "delta plan",
        "stoomgemaal",
    ]
    assert play(state, *(f"draw {card}" for card in cards))[-1] == e.FirstPlayerChosen(BRAM)
    state.step("failure flevoland")
    assert state.actor == BRAM


def test_nothing_floods_in_setup():
    """RT-X2, RT-2.7"""
    state = dealt()
    play(state, "failure markerwaard", "break markerwaard / kennemerland")
    assert (changed_water(state), supply(state).dikes) == ({"markerwaard": 3}, 2)
    assert play(state, "failure markerwaard") == [e.FailureDrawn("markerwaard")]
    after = flowed(water={"markerwaard": 3}, opened=borders_of("markerwaard"))
    assert changed_water(after) == {
        "markerwaard": 3,
        "kennemerland": 2,
        "delfland": 2,
        "vijfherenlanden": 1,
        "hoekse_waard": 1,
    }
    assert supply(after).water == 18


def test_setup_degrades_three_cards_thrice_three_twice_and_three_once_and_then_water_flows():
    """RT-2.7, RT-2.8"""
    state, counts = dealt(), []
    cards = ["delfland", "betuwe", "noorderzijlvest", "walcheren", "vollenhove", "fryslan"]
    cards += ["flevoland", "west_brabant", "kromme_rijn"]
    for card in cards:
        story = play(state, f"failure {card}")
        story += until(state, lambda state: not isinstance(step(state), a.WeakDike))
        counts.append(sum(isinstance(event, e.DikeBroke | e.WaterSeeped) for event in story))
    assert counts == [3, 3, 3, 2, 2, 2, 1, 1, 1]
    assert state.view().water["fryslan"] == 1
    assert sorted(state.view().failures.discard) == sorted(cards)
    assert isinstance(story[-1], e.TurnBegan)


def before_last_setup_card(state, **changes):
    """Board S with the changes, and a ninth card to come that will not matter."""
    view, board = state.view(), view_of(state.game, failure_discard=COLOURED[:8], **changes)
    agenda = replace(view.agenda, phase=a.Setup(8))
    return state.game.state_from(
        replace(
            view, water=board.water, supply=board.supply, failures=board.failures, agenda=agenda
        )
    )


def test_setup_has_no_events_and_cannot_lose_the_game():
    """RT-2.9"""
    state = st.load("rising-tide", roles=ROLES[:2]).new_state()
    play(state, *(f"draw {card}" for card in ["delta plan", *PURPLE]))
    assert step(state) == a.Failure()
    state = before_last_setup_card(state, water=dict.fromkeys(RED, 3) | {"betuwe": 3})
    assert supply(state).water == 1
    state.step("failure roer en overmaas")
    assert (state.view().turn, supply(state).water, state.is_over) == (1, 0, False)


def test_watersnood_opens_the_delta_after_the_setup_flow():
    """RT-X24, RT-15.3"""
    state = before_last_setup_card(dealt(objectives=True, objective_cards=["watersnood"]))
    state.step("failure roer en overmaas")
    delta = dict.fromkeys(set(RED) - {"delfland", "zuid_beveland"}, 2)
    assert (changed_water(state), supply(state).water) == (delta, 15)
    assert supply(state).dikes == 5 + 1
    after = flowed(water=delta, opened=[f"noordzee-{region}" for region in delta])
    assert (changed_water(after), supply(after).water) == (delta | {"hoekse_waard": 1}, 14)
