"""RT-13: the fourteen events."""

from collections import Counter

import pytest
from msgspec.structs import replace

from springtide.games.rising_tide import agenda as a
from springtide.games.rising_tide import events as e
from springtide.games.rising_tide.nouns import BORDERS, COLOURED, HIGH
from tests.games.rising_tide.positions import (
    ANNA,
    BASIC,
    BRAM,
    CATO,
    DRY,
    GREEN,
    WATER_ON_S,
    before_draw,
    before_failure,
    borders_of,
    changed_water,
    dikes_on,
    flowed,
    hand,
    odds,
    options,
    pawns,
    phase,
    play,
    position,
    spoken,
    step,
    supply,
)

# These leave 4 dikes in the supply.
SPARE = borders_of("voorne_putten")


def playing(card, players=2, hands=([],), **changes):
    """Anna has just played the card from her action menu."""
    state = position(players, hands=[[card, *hands[0]], *hands[1:]], **changes)
    state.step(f"play {card}")
    return state


def is_done(state, actions=4):
    return state.view().agenda == a.Awaiting(ANNA, a.Actions(actions), a.Action())


def test_an_event_is_discarded_first_and_its_holder_chooses_in_anothers_turn():
    """RT-12.1, RT-3.2"""
    state = position(hands=[[], ["hoogheemraadschappen"]])
    state.step("drive kennemerland")
    assert play(state, "play hoogheemraadschappen") == [e.CardPlayed(BRAM, "hoogheemraadschappen")]
    assert (state.actor, state.view().discard.events) == (BRAM, ("hoogheemraadschappen",))
    play(state, "drain flevoland", "stop")
    assert is_done(state, actions=3)


@pytest.mark.parametrize(
    ("card", "changes"),
    [
        ("emergency_meeting", {}),
        ("hoogheemraadschappen", {"water": DRY}),
        ("water_management", {"water": DRY}),
        ("mail_exchange", {}),
        ("stormvloedseindienst", {}),
        ("twee_gebroeders", {"pawns": ["voorne_putten", "twente"]}),
        ("calm_before_the_storm", {"storms": 6, "deck_size": 0}),
    ],
)
def test_an_event_that_cannot_be_finished_cannot_be_played(card, changes):
    """RT-12.2"""
    assert options(position(hands=[[card], ["new_port"]], **changes), "play") == set()


def test_the_delta_plan_places_one_to_three_dikes_anywhere():
    """RT-13.1, RT-12.2, RT-16.14"""
    state = playing("delta_plan", opened=SPARE)
    assert options(state) == {f"dike {one}" for one in spoken(*BORDERS)}
    state.step("dike zuiderzee / flevoland")
    assert "stop" in options(state)
    play(state, *["dike zuiderzee / flevoland"] * 2)
    assert dikes_on(state, "zuiderzee", "flevoland") == 3
    assert is_done(state)


def test_an_events_dike_may_be_forgone_when_the_supply_is_empty():
    """RT-4.12"""
    state = playing("delta_plan")
    assert play(state, "stop") == []
    assert is_done(state)


def test_an_emergency_meeting_gathers_pawns_at_a_pawn():
    """RT-13.2, RT-16.15"""
    state = playing("emergency_meeting", 3, pawns=["delfland", "delfland", "twente"])
    assert options(state, "send") == {"anna to twente", "bram to twente", "cato to delfland"}
    state.step("send bram to twente")
    assert options(state) == {"send anna to twente", "stop"}
    state.step("send anna to twente")
    assert pawns(state) == ["twente"] * 3
    assert is_done(state)


def test_sandbags_drawn_with_a_storm_skip_dikes_fail_but_not_the_storm_or_the_flow():
    """RT-X21, RT-13.3"""
    state = before_draw(hands=[[], ["new_port"]])
    play(
        state,
        "draw storm",
        "draw emergency sandbags",
        "failure roer en overmaas",
        "play emergency sandbags",
    )
    assert (state.actor, phase(state)) == (BRAM, a.BeforeFlow())
    assert play(state, "pass") == [
        e.WaterFlowed("roer_en_overmaas", "peel_en_maasvallei", 1),
        e.TurnBegan(BRAM, 2),
    ]
    assert not state.view().sandbags


def test_sandbags_come_too_late_after_the_first_failure_card():
    """RT-13.3"""
    state = before_failure(hands=[["emergency_sandbags"]])
    state.step("failure roer en overmaas")
    assert step(state) == a.Failure()


def test_the_engineering_corps_gives_three_actions_even_when_none_is_left():
    """RT-13.4"""
    state = position(hands=[["engineering_corps"]], actions=1)
    state.step("drive kennemerland")
    assert options(state) == {"play engineering corps", "end actions"}
    assert play(state, "play engineering corps")[1] == e.ActionsGranted(ANNA, 3)
    assert is_done(state, actions=3)


def test_the_hoogheemraadschappen_drain_up_to_three_cubes_from_low_regions():
    """RT-13.5"""
    state = playing("hoogheemraadschappen")
    assert options(state) == {f"drain {region}" for region in WATER_ON_S}
    play(state, "drain flevoland", "drain flevoland", "drain wieringermeer")
    assert changed_water(state) == {"flevoland": 0, "wieringermeer": 0}
    assert is_done(state)


def test_in_a_mail_exchange_two_players_each_pick_a_card_in_seat_order():
    """RT-13.6, RT-16.16"""
    hands = [
        ["betuwe", "walcheren"],
        ["mail_exchange"],
        ["fryslan", "little_dutch_boy"],
        ["delfland"],
    ]
    state = position(4, hands=hands, active=BRAM)
    state.step("play mail exchange")
    assert options(state, "swap") == {"anna and cato", "anna and daan", "cato and daan"}
    state.step("swap anna and cato")
    assert (state.actor, options(state, "offer")) == (CATO, {"fryslan", "little dutch boy"})
    state.step("offer little dutch boy")
    assert state.actor == ANNA
    state.step("offer betuwe")
    assert (hand(state), hand(state, CATO)) == (
        ["little_dutch_boy", "walcheren"],
        ["betuwe", "fryslan"],
    )


@pytest.mark.parametrize(("card", "piece"), [("new_port", "port"), ("stoomgemaal", "station")])
class TestAPieceAndADike:
    """RT-13.7, RT-13.8"""

    def test_go_to_any_region_however_wet(self, card, piece):
        state = playing(card, opened=SPARE)
        assert options(state, "choose") == spoken(*COLOURED, *HIGH)
        assert play(state, "choose flevoland") == [e.PieceBuilt(ANNA, piece, "flevoland", None)]
        assert options(state) == {f"dike {one}" for one in spoken(*borders_of("flevoland"))}
        state.step("dike zuiderzee / flevoland")
        assert is_done(state)

    def test_skip_a_part_that_is_impossible_but_not_both(self, card, piece):
        state = playing(card, opened=SPARE, **{f"{piece}s": ["twente", "roer_en_overmaas"]})
        assert "choose twente" not in options(state)
        assert play(state.copy(), "choose veluwe") == [e.PieceBuilt(ANNA, piece, "veluwe", None)]
        assert play(state, "choose roer en overmaas") == [
            e.DikeBuilt(ANNA, "peel_en_maasvallei-roer_en_overmaas", None)
        ]

    def test_may_forgo_a_piece_that_would_have_to_be_moved(self, card, piece):
        """RT-4.13"""
        state = playing(card, opened=SPARE, **{f"{piece}s": GREEN[:5]})
        assert play(state, "choose flevoland", "stop") == []
        assert step(state) == a.Dike(a.Beside("flevoland"))


def test_the_stormvloedseindienst_hands_over_one_or_two_region_cards():
    """RT-13.9"""
    state = playing(
        "stormvloedseindienst", 3, hands=[[], ["betuwe", "fryslan", "walcheren", "new_port"], GREEN]
    )
    assert options(state, "from") == {
        "bram to anna",
        "bram to cato",
        "cato to anna",
        "cato to bram",
    }
    state.step("from bram to cato")
    assert state.actor == BRAM
    assert options(state) == {f"give {card} to cato" for card in ("betuwe", "fryslan", "walcheren")}
    state.step("give betuwe to cato")
    assert "stop" in options(state)
    state.step("give fryslan to cato")
    assert (state.actor, step(state), len(hand(state, CATO))) == (CATO, a.HandLimit(), 9)


def test_the_calm_puts_the_storms_under_the_other_revealed_cards():
    """RT-X19, RT-13.10, RT-17.4"""
    state = position(hands=[["calm_before_the_storm"]], storms=4, deck_size=6)
    view = state.view()
    cards = ["betuwe", "delfland", "walcheren", "fryslan"]
    spent = tuple((Counter(2 * COLOURED) - Counter(cards)).elements())
    deck, discard = replace(view.deck, regions=tuple(cards)), replace(view.discard, regions=spent)
    state = state.game.state_from(replace(view, deck=deck, discard=discard))
    state.step("play calm before the storm")
    play(state, *(f"draw {card}" for card in ["betuwe", "storm", "delfland", "storm", "walcheren"]))
    assert state.view().deck.known == ("betuwe", "delfland", "walcheren", "storm", "storm")
    assert state.view().deck.size == 6
    state.step("end actions")
    assert odds(state) == {"draw betuwe": 1}
    state.step("draw betuwe")
    assert odds(state) == {"draw delfland": 1}


def test_the_calm_reveals_all_of_a_deck_of_fewer_than_five():
    """RT-13.10"""
    state = playing("calm_before_the_storm", storms=6, deck_size=2)
    for _ in range(2):
        state.step(state.random_move(0))
    assert is_done(state)


def test_the_little_dutch_boy_keeps_the_flow_out_of_one_region():
    """RT-X4, RT-13.11"""
    state = playing("little_dutch_boy")
    assert options(state, "choose") == spoken(*COLOURED)
    state.step("choose delfland")
    assert state.view().shielded == "delfland"
    after = flowed(storms=6, opened=["noordzee-delfland"], shielded="delfland")
    assert (changed_water(after), supply(after).water) == (dict.fromkeys(WATER_ON_S, 3), 16)
    assert after.view().shielded is None


def test_a_protected_region_still_degrades_and_is_still_a_source():
    """RT-13.11"""
    state = before_failure(shielded="roer_en_overmaas", opened=borders_of("roer_en_overmaas"))
    play(state, *["failure roer en overmaas"] * 2)
    assert changed_water(state) == {"roer_en_overmaas": 2, "peel_en_maasvallei": 1}


def test_the_twee_gebroeders_close_every_open_border_of_a_pawns_region():
    """RT-13.12"""
    state = playing(
        "twee_gebroeders", pawns=["delfland", "markerwaard"], opened=borders_of("zeeuws_vlaanderen")
    )
    assert options(state, "choose") == {"delfland", "markerwaard"}
    assert play(state, "choose markerwaard") == [
        e.DikeBuilt(ANNA, "zuiderzee-markerwaard", None),
        e.DikeBuilt(ANNA, "flevoland-markerwaard", None),
    ]
    assert is_done(state)


def test_short_of_dikes_the_twee_gebroeders_take_them_from_other_regions():
    """RT-13.12"""
    state = playing(
        "twee_gebroeders", pawns=["markerwaard"] * 2, opened=borders_of("roer_en_overmaas")
    )
    assert options(state) == {"dike zuiderzee / markerwaard", "dike flevoland / markerwaard"}
    state.step("dike flevoland / markerwaard")
    assert options(state) == {"dike zuiderzee / markerwaard", "stop"}
    state.step("dike zuiderzee / markerwaard")
    assert len(options(state)) == 48 - 1 - 2
    assert not any("markerwaard" in move for move in options(state))


def test_water_management_shifts_up_to_three_cubes_to_low_regions_with_room():
    """RT-13.13"""
    state = playing(
        "water_management",
        water={"betuwe": 3, "walcheren": 1},
        population={"walcheren": 2},
        objectives=BASIC,
    )
    assert options(state, "shift from") == {*WATER_ON_S, "betuwe", "walcheren"}
    state.step("shift from flevoland")
    assert options(state, "shift to") == spoken(*COLOURED) - {"flevoland", "betuwe", "walcheren"}
    play(state, "shift to fryslan", *["shift from betuwe", "shift to fryslan"] * 2)
    assert changed_water(state) == {"flevoland": 1, "betuwe": 1, "fryslan": 3, "walcheren": 1}
    assert is_done(state)


@pytest.mark.parametrize(("built", "regions"), [([], 13), (["afsluitdijk"], 14)])
def test_the_zuiderzeevereeniging_sends_pawns_to_one_region_by_a_sea(built, regions):
    """RT-13.14"""
    state = playing("zuiderzeevereeniging", pawns=["twente", "twente"], built=built)
    assert len(options(state, "send anna to")) == regions
    play(state, "send bram to walcheren", "stop")
    assert pawns(state) == ["twente", "walcheren"]
