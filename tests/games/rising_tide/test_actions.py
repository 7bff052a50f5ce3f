"""RT-4, RT-10 and RT-11: actions, structures and roles."""

import pytest

from springtide.games.rising_tide import agenda as a
from springtide.games.rising_tide import events as e
from springtide.games.rising_tide.nouns import COLOURED, HIGH, STRUCTURES
from tests.games.rising_tide.positions import (
    ANNA,
    BRAM,
    GREEN,
    PURPLE,
    RED,
    WATER_ON_S,
    YELLOW,
    borders_of,
    changed_water,
    dikes_on,
    hand,
    options,
    pawns,
    phase,
    play,
    position,
    spoken,
    step,
    supply,
)

ELSEWHERE = spoken(*COLOURED, *HIGH) - {"delfland"}
# These leave 5 dikes in the supply.
SPARE = borders_of("voorne_putten") + borders_of("roer_en_overmaas")


def test_a_turn_has_four_actions_and_the_rest_may_be_given_up():
    """RT-4.1, RT-16.1"""
    state = position()
    play(state, "drive kennemerland", "drive delfland", "drive kennemerland")
    assert phase(state) == a.Actions(1)
    assert play(state.copy(), "end actions") == [e.ActionsForgone(ANNA, 1)]
    state.step("drive delfland")
    assert step(state) == a.Draw(2)


def test_a_pawn_drives_over_dikes_but_never_into_a_sea():
    """RT-4.2, RT-1.5, RT-16.2"""
    assert options(position(), "drive") == {
        "markerwaard",
        "kennemerland",
        "voorne putten",
        "kromme rijn",
        "vijfherenlanden",
        "hoekse waard",
    }


def test_sailing_spends_the_card_of_the_destination():
    """RT-4.3"""
    state = position(hands=[["betuwe", "betuwe", "delfland"]])
    assert options(state, "sail") == {"betuwe"}
    assert play(state, "sail betuwe") == [
        e.CardDiscarded(ANNA, "betuwe"),
        e.PawnMoved(ANNA, "delfland", "betuwe", "sail"),
    ]
    assert (hand(state), state.view().discard.regions) == (["betuwe", "delfland"], ("betuwe",))


def test_a_charter_spends_the_card_of_the_origin_and_goes_to_any_region():
    """RT-4.4"""
    assert options(position(hands=[["betuwe"]]), "charter") == set()
    state = position(hands=[["delfland"]])
    assert options(state, "charter") == ELSEWHERE
    state.step("charter twente")
    assert (pawns(state)[ANNA], hand(state)) == ("twente", [])


def test_a_pawn_returns_to_any_port_from_anywhere():
    """RT-4.5"""
    state = position(ports=["delfland", "betuwe", "twente"])
    assert options(state, "return") == {"betuwe", "twente"}
    assert play(state, "return betuwe") == [
        e.PawnMoved(ANNA, "delfland", "betuwe", "return_to_port")
    ]


def test_a_region_must_be_pumped_dry_before_a_dike_is_built():
    """RT-4.6, RT-4.7"""
    state = position(pawns=["wieringermeer"], opened=SPARE)
    assert (options(state, "pump"), options(state, "dike")) == ({"wieringermeer"}, set())
    state.step("pump wieringermeer")
    assert (options(state, "pump"), supply(state).water) == (set(), 26)
    assert options(state, "dike") == spoken(*borders_of("wieringermeer"))
    state.step("dike wieringermeer / kennemerland")
    assert (dikes_on(state, "wieringermeer", "kennemerland"), supply(state).dikes) == (2, 4)


def test_a_region_takes_one_port_and_one_station_for_its_cards_however_wet():
    """RT-4.8, RT-4.9"""
    assert options(position(hands=[["betuwe"]]), "build") == set()
    state = position(hands=[["delfland", "delfland"]], water={"delfland": 3})
    state.step("build port")
    assert options(state, "build") == {"station"}
    state.step("build station")
    assert (state.view().ports, state.view().stations, hand(state)) == (
        ("delfland",),
        ("delfland",),
        [],
    )


@pytest.mark.parametrize("piece", ["port", "station"])
def test_a_sixth_port_or_station_is_moved_from_elsewhere(piece):
    """RT-4.13, RT-16.6"""
    state = position(hands=[["delfland"]], **{f"{piece}s": GREEN[:5]})
    state.step(f"build {piece}")
    assert options(state) == {f"move {piece} from {region}" for region in spoken(*GREEN[:5])}
    state.step(f"move {piece} from hoekse waard")
    assert getattr(state.view(), f"{piece}s") == ("delfland", *GREEN[1:5])


def test_players_in_a_region_share_its_card_without_being_asked():
    """RT-4.10, RT-3.3, RT-16.7"""
    state = position(
        3,
        hands=[["delfland", "betuwe"], ["delfland", "walcheren"]],
        pawns=["delfland", "delfland", "betuwe"],
    )
    assert (options(state, "give"), options(state, "take")) == (
        {"delfland to bram"},
        {"delfland from bram"},
    )
    assert play(state, "take delfland from bram") == [e.CardGiven(BRAM, ANNA, "delfland")]
    assert (state.actor, phase(state)) == (ANNA, a.Actions(3))


@pytest.mark.parametrize(
    ("site", "cards", "structures"),
    [
        ("fryslan", PURPLE[2:], {"afsluitdijk"}),
        ("wieringermeer", PURPLE[:3] + PURPLE[:2], {"afsluitdijk"}),
        ("fryslan", PURPLE[3:] + RED[:1], set()),
        ("flevoland", PURPLE[2:], set()),
        ("schouwen_duiveland", PURPLE[2:], set()),
    ],
)
def test_a_structure_needs_its_site_and_any_five_cards_of_its_colour(site, cards, structures):
    """RT-10.1, RT-4.11"""
    assert (
        options(position(pawns=[site], hands=[cards]), "build") - {"port", "station"} == structures
    )


def test_a_builder_with_cards_to_spare_picks_the_five():
    """RT-16.8"""
    state = position(pawns=["fryslan"], hands=[[*PURPLE[:6], "betuwe"]])
    state.step("build afsluitdijk")
    assert options(state, "discard") == spoken(*PURPLE[:6])
    play(state, *(f"discard {card}" for card in PURPLE[1:6]))
    assert hand(state) == ["betuwe", "noorderzijlvest"]
    assert (state.view().structures, phase(state)) == (("afsluitdijk",), a.Actions(3))


def test_the_closed_zuiderzee_is_a_region_that_ignores_the_sea_level():
    """RT-10.2"""
    state = position(pawns=["fryslan"], hands=[PURPLE[:5]], storms=2, roles=["carpenter"])
    play(state, "build afsluitdijk", "drive zuiderzee", "pump zuiderzee")
    assert options(state, "dike") == spoken(*borders_of("zuiderzee"))
    play(state, "build station", "stop", "draw storm", "draw betuwe")
    assert (state.view().water["noordzee"], state.view().water["zuiderzee"]) == (3, 1)


def test_the_deltawerken_may_put_one_dike_on_each_noordzee_border_of_the_delta():
    """RT-10.3, RT-16.9"""
    state = position(
        pawns=["schouwen_duiveland"], hands=[RED[:5]], opened=SPARE, water={"walcheren": 2}
    )
    delta = spoken(*RED) - {"delfland", "zuid beveland"}
    state.step("build deltawerken")
    assert options(state) == {"stop", *(f"dike noordzee / {region}" for region in delta)}
    state.step("dike noordzee / walcheren")
    assert options(state, "dike noordzee /") == delta - {"walcheren"}
    play(state, *(f"dike noordzee / {region}" for region in sorted(delta - {"walcheren"})))
    assert (dikes_on(state, "noordzee", "walcheren"), supply(state).dikes, step(state)) == (
        2,
        0,
        a.Action(),
    )


def test_the_normaliseringswerken_put_up_to_four_dikes_beside_yellow_regions():
    """RT-10.4"""
    state = position(pawns=["rijn_en_ijssel"], hands=[YELLOW[:5]], opened=SPARE)
    state.step("build normaliseringswerken")
    assert (len(options(state, "dike")), options(state, "stop")) == (21, {""})
    play(state, *["dike flevoland / ijsseldelta"] * 4)
    assert (dikes_on(state, "flevoland", "ijsseldelta"), step(state)) == (5, a.Action())


def test_ruimte_voor_de_rivier_drains_up_to_six_cubes_from_green_regions():
    """RT-10.5"""
    state = position(
        pawns=["roer_en_overmaas"], hands=[GREEN[:5]], water=dict.fromkeys(GREEN[:3], 3)
    )
    state.step("build ruimte voor de rivier")
    assert options(state) == {"stop", *(f"drain {region}" for region in spoken(*GREEN[:3]))}
    play(state, *["drain hoekse waard", "drain west brabant"] * 3)
    assert (changed_water(state), step(state)) == ({"land_van_altena": 3}, a.Action())


def test_the_fourth_structure_wins_at_once_without_its_effect():
    """RT-14.1"""
    state = position(3, pawns=["fryslan"], hands=[PURPLE[:5]], built=STRUCTURES[1:], storms=6)
    assert play(state, "build afsluitdijk")[5:] == [
        e.StructureBuilt(ANNA, "afsluitdijk"),
        e.GameEnded("structures_built"),
    ]
    assert (state.returns(), state.scores()) == ([1, 1, 1], [4, 4, 4])


def test_the_carpenter_builds_stations_free_and_dikes_in_the_wet():
    """RT-11.1, RT-11.8"""
    state = position(roles=["carpenter"], water={"delfland": 2}, hands=[["delfland"]], opened=SPARE)
    assert options(state, "dike") == spoken(*borders_of("delfland"))
    assert play(state, "build station") == [e.PieceBuilt(ANNA, "station", "delfland", None)]
    assert play(state, "build port")[0] == e.CardDiscarded(ANNA, "delfland")


def test_the_director_sends_any_pawn_to_a_region_with_water():
    """RT-11.2, RT-16.3"""
    state = position(roles=["director"], pawns=["delfland", "flevoland"])
    assert options(state, "send anna to") == set(WATER_ON_S)
    assert options(state, "send bram to") == set(WATER_ON_S) - {"flevoland"}
    state.step("send bram to markerwaard")
    assert pawns(state) == ["delfland", "markerwaard"]
    assert options(position(roles=["director"], active=BRAM), "send") == set()


def test_the_hydraulic_engineer_may_move_two_dikes_when_the_supply_is_empty():
    """RT-X15, RT-11.3, RT-4.12, RT-16.5"""
    state = position(roles=["hydraulic_engineer"])
    dike, source = "dike kennemerland / delfland", "move dike from vollenhove / rijn en ijssel"
    state.step(dike)
    assert len(options(state)) == len(options(state, "move dike from")) == 48
    state.step(source)
    assert options(state) == {dike, "stop"}
    play(state, dike, source)
    assert dikes_on(state, "kennemerland", "delfland") == 2
    assert (dikes_on(state, "vollenhove", "rijn_en_ijssel"), phase(state)) == (0, a.Actions(3))


def test_the_port_master_builds_ports_free_and_goes_anywhere_from_one():
    """RT-11.4, RT-11.8"""
    state = position(roles=["port_master"], hands=[["delfland"]])
    assert options(state, "ferry") == set()
    state.step("build port")
    assert options(state, "ferry") == ELSEWHERE
    state.step("ferry twente")
    assert (pawns(state)[ANNA], hand(state)) == ("twente", ["delfland"])


def test_the_pump_operator_pumps_a_neighbour_and_then_perhaps_the_own_region():
    """RT-X16, RT-11.5, RT-16.4"""
    state = position(roles=["pump_operator"], pawns=["kennemerland"], water={"kennemerland": 1})
    singles = {"kennemerland", "markerwaard", "wieringermeer"}
    assert options(state, "pump") == singles | {"markerwaard and here", "wieringermeer and here"}
    assert play(state, "pump markerwaard and here") == [
        e.WaterPumped(ANNA, "markerwaard"),
        e.WaterPumped(ANNA, "kennemerland"),
    ]
    assert phase(state) == a.Actions(3)
    assert options(position(roles=["pump_operator"], pawns=["veluwe"]), "pump") == {"flevoland"}


def test_the_sanitation_engineer_reclaims_the_card_of_the_own_region():
    """RT-11.6"""
    state = position(roles=["sanitation_engineer"], discard=["delfland", "betuwe"], hands=[GREEN])
    assert options(state, "reclaim") == {"delfland"}
    state.step("reclaim delfland")
    assert (hand(state), step(state)) == (sorted([*GREEN, "delfland"]), a.HandLimit())


def test_the_warehouse_manager_gives_any_region_card_to_anyone_from_a_port():
    """RT-11.7"""
    changes = {
        "roles": ["warehouse_manager"],
        "hands": [["betuwe", "new_port"], GREEN],
        "pawns": ["delfland", "twente"],
    }
    assert options(position(**changes), "give") == set()
    state = position(3, ports=["delfland"], **changes)
    assert options(state, "give") == {"betuwe to bram", "betuwe to cato"}
    state.step("give betuwe to bram")
    assert (state.actor, step(state)) == (BRAM, a.HandLimit())
