"""What a person reads and types, and the positions that are refused."""

import pytest
from msgspec.structs import replace

import springtide as st
from springtide.engine.move import abbreviated_by
from springtide.games.drawing import plain_picture
from springtide.games.rising_tide import agenda as a
from springtide.games.rising_tide.view import Hand, Supply
from tests.games.rising_tide.positions import (
    BRAM,
    PURPLE,
    RED,
    before_failure,
    load,
    position,
    view_of,
)


@pytest.mark.parametrize(
    ("changes", "move", "cause"),
    [
        ({}, "drive betuwe", r"Betuwe is not adjacent to Delfland \(RT-4.2"),
        ({}, "drive noordzee", r"the Noordzee is a sea \(RT-1.5"),
        ({}, "sail fryslan", r"Anna does not hold the card Fryslân \(RT-4.3"),
        ({}, "charter betuwe", r"does not hold the card Delfland \(RT-4.4"),
        ({}, "return betuwe", r"Betuwe has no port \(RT-4.5"),
        ({}, "pump delfland", r"Delfland has no water \(RT-4.6"),
        ({}, "pump markerwaard", r"only the Pump Operator can do that \(RT-11.5"),
        ({}, "ferry betuwe", r"only the Port Master can do that \(RT-11.4"),
        ({}, "dike noordzee / fryslan", r"not a border of Delfland \(RT-4.7"),
        ({}, "give delfland to eva", "Eva is not in this game"),
        ({}, "build afsluitdijk", r"built in Fryslân or Wieringermeer \(RT-10.1"),
        ({}, "populate with delfland", "only with objectives"),
        ({}, "pass", "Anna must now take an action"),
        ({"water": {"delfland": 1}}, "dike noordzee / delfland", "must be pumped dry first"),
        ({"pawns": ["fryslan"], "hands": [PURPLE[:4]]}, "build afsluitdijk", "Anna holds 4"),
        ({"hands": [["betuwe"]]}, "give betuwe to bram", "only the card of Delfland"),
        ({"hands": [["emergency_meeting"]]}, "play emergency meeting", "already stand together"),
        ({"hands": [["new_port"]], "actions": 0}, "drive kennemerland", "no action left"),
    ],
)
def test_a_refusal_gives_the_real_cause(changes, move, cause):
    with pytest.raises(st.IllegalMoveError, match=cause):
        position(**changes).apply(move)


def test_region_names_are_read_with_or_without_accents_in_any_case_or_by_a_prefix():
    state = position(hands=[["fryslan", "voorne_putten"]])
    assert str(state.game.move("Sail FRYSLÂN")) == "sail fryslan"
    assert str(state.game.move("drive Voorne-Putten")) == "drive voorne putten"
    for typed, move in [("s fr", "sail fryslan"), ("di noord", "dike noordzee / delfland")]:
        assert [str(one) for one in abbreviated_by(typed, state.legal_moves())] == [move]


def test_a_prefix_of_two_regions_picks_neither_and_a_border_is_read_from_either_side():
    state = position(hands=[["ijsseldelta", "rijn_en_ijssel"]], pawns=["fryslan"])

    def meanings(typed):
        return {str(move) for move in abbreviated_by(typed, state.legal_moves())}

    assert meanings("sail ijssel") == {"sail ijsseldelta", "sail rijn en ijssel"}
    assert meanings("dike fryslan / noordzee") == {"dike noordzee / fryslan"}
    assert len(meanings("dike fryslan noord")) == 3


def test_the_choice_of_a_dike_says_what_would_flow():
    state = before_failure()
    state.step("failure wieringermeer")
    state.step("failure delfland")
    assert state.describe("break noordzee / delfland").endswith("1 more cube would flow")
    assert state.describe("break delfland / kromme rijn").endswith("no more flows yet")


def test_the_picture_shows_water_dikes_pawns_and_hands_without_colour():
    state = position(water={"delfland": 2}, ports=["delfland"], hands=[["betuwe"], ["new_port"]])
    lines = [" ".join(line.split()) for line in plain_picture(state).splitlines()]
    assert "red Delfland ~~ AB P |NZEE |Mark Kenn |Voor |Krom Vijf Hoek" in lines
    assert "> Anna, Sanitation Engineer 1 yellow: Betuwe" in lines
    assert "Bram, Warehouse Manager 1 event: New Port" in lines


@pytest.mark.parametrize(
    ("changes", "rule"),
    [
        ({"supply": Supply(24, 0, 36)}, "RT-18.1"),
        ({"supply": Supply(25, 1, 36)}, "RT-18.1"),
        ({"ports": tuple(RED[:6])}, "RT-18.1"),
        ({"water": {"noordzee": 2, "zuiderzee": 2, "betuwe": 4, "delfland": 3}}, "RT-18.2"),
        ({"water": {"noordzee": 3, "zuiderzee": 2, "betuwe": 3, "delfland": 3}}, "RT-18.3"),
        ({"sea_level": 3}, "RT-18.3"),
        ({"discard": Hand(("betuwe",))}, "RT-18.4"),
        ({"discard": Hand((), ("new_port",))}, "RT-18.4"),
        ({"storms_begun": 1}, "RT-18.4"),
        ({"stations": ("zuiderzee",)}, "RT-1.5"),
        ({"zuiderzee_closed": True}, "RT-10.2"),
        ({"agenda": a.Awaiting(BRAM, a.Actions(4), a.Action())}, "RT-3"),
    ],
)
def test_a_position_that_breaks_an_invariant_is_refused(changes, rule):
    """RT-18.1, RT-18.2, RT-18.3, RT-18.4"""
    with pytest.raises(st.SpringtideError, match=rule):
        load().state_from(replace(view_of(load()), **changes))


def test_no_hand_is_over_the_limit_at_an_action_menu():
    """RT-18.5"""
    with pytest.raises(st.SpringtideError, match=r"RT-18\.5"):
        position(hands=[[*RED, "betuwe"]])
