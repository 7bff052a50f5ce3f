"""`state_from` refuses a position that breaks an invariant, and takes any that play reaches."""

import random

import pytest
from msgspec.structs import replace

import springtide as st
from springtide.games.new_bedford import agenda
from tests.games.new_bedford.positions import (
    BLUE,
    RED,
    after,
    after_actions,
    last_turn,
    play,
    position,
    seat,
    tokens,
    vessels,
    view_of,
    whales,
)

GAME = st.load("new-bedford", players=3)


def with_red(view, **changes):
    return replace(view, players=(replace(view.players[RED], **changes), *view.players[1:]))


def with_agenda(view, **changes):
    return replace(view, agenda=replace(view.agenda, **changes))


DRAWING = after_actions(seat(owns="tryworks"), sea={6: "red a"}).view()
BUILDING = after(position("9b", placed="town_hall"), "place town hall").view()
TRIED_OUT = after(position(seat(owns="tryworks"), sea={0: "red a 1R"}), "place tryworks").view()
INN_STEP = after(last_turn(seat(owns="inn bank")), "place inn", "place farm").view()

BROKEN = {
    "a token too many": (replace(view_of(), removed=tokens("1R")), "NB-I.1"),
    "a lot outside a sale": (
        replace(view_of(bag="1R"), bag=tokens(""), lot=whales("1R")),
        "NB-I.2",
    ),
    "a ship in two places": (
        replace(view_of(sea={1: "red a"}), returning=vessels("red a")),
        "NB-I.4",
    ),
    "a ship at sea but off the track": (replace(DRAWING, track=((),) * 7), "NB-I.4"),
    "a hold that outruns the rounds": (view_of(sea={1: "red a 3R"}, round=3), "NB-I.4"),
    "space 6 after movement": (replace(DRAWING, track=((),) * 6 + (vessels("red a"),)), "NB-I.5"),
    "too large a display": (view_of(display="8R"), "NB-I.6"),
    "two owners": (view_of(seat(owns="bank"), seat(owns="bank")), "NB-I.7"),
    "a building used twice": (view_of(seat(owns="bank"), placed="bank bank"), "NB-I.7"),
    "a worker too many": (with_red(view_of(), workers=("farm",)), "NB-I.8"),
    "a worker never placed": (with_red(DRAWING, workers=("farm",)), "NB-I.8"),
    "too large an allowance": (with_red(TRIED_OUT, allowance=4), "NB-I.9"),
    "an allowance from nowhere": (with_red(view_of(), allowance=1), "NB-I.9"),
    "an allowance while whaling": (
        with_red(DRAWING, allowance=1, workers=("farm", "tryworks")),
        "NB-I.9",
    ),
    "a worker on an unbuilt building": (view_of(placed="bank"), "NB-3.6"),
    "a thirteenth round": (view_of(round=13), "NB-3.1"),
    "a seat out of turn": (with_agenda(view_of(), actor=BLUE), "NB-3.2"),
    "a worker at the Inn without a user": (view_of(seat(owns="inn"), placed="inn"), "NB-7.14"),
    "a user of the Inn without a worker": (
        replace(view_of(seat(owns="inn")), inn_guest=RED),
        "NB-7.14",
    ),
    "a user of the Inn who has no seat": (replace(view_of(), inn_guest=4), "NB-7.14"),
    "a building used in the Inn step": (with_red(INN_STEP, workers=("bank",)), "NB-7.14"),
    "another site's decision": (with_agenda(BUILDING, step=agenda.WarehouseBonus()), "NB-3.4"),
    "an unearned discount": (with_agenda(BUILDING, step=agenda.Building(2)), "NB-3.4"),
    "a draw too many": (with_agenda(DRAWING, step=agenda.Draw(3)), "does not fit the table"),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_position_is_refused_for(fault):
    view, rule = BROKEN[fault]
    with pytest.raises(st.SpringtideError, match=rule):
        GAME.state_from(view)


def test_a_hold_may_have_a_whale_for_every_round_played():
    """NB-I.4"""
    state = after_actions(sea={2: "red a 11R", 1: "blue a 11R"}, round=12)
    for move in (*["draw right"] * 3, "take right", "take right"):
        play(state, move)
        assert GAME.state_from(state.view()) == state
    assert state.view().players[RED].ships[0].hold == whales("12R")


@pytest.mark.parametrize("edition", ["book", "retail"])
def test_every_position_of_a_busy_town_is_accepted(edition):
    """Random play from the start seldom has the Inn and the Tryworks used together."""
    red = seat("30f 30w 9b $40", owns="inn tryworks lighthouse courthouse dry_dock")
    blue = seat("70f 30w 9b $40", owns="tavern wharf market lumber_mill post_office")
    sea = {0: "red a 2R 1B, blue a 2R", 1: "green a 3R, red b 1R"}
    start = position(red, blue, "9f 9w $40", sea=sea, round=8, display="2E", edition=edition)
    rng = random.Random(1)
    for _ in range(60):
        state = start.copy()
        while not state.is_over:
            state.step(state.random_move(rng.getrandbits(32)))
            assert state.game.state_from(state.view()) == state
