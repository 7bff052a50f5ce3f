"""Rising Tide's SVG board. What holds for every game's board is in tests/suite/test_boards.py."""

from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest

import springtide as st
from springtide.games.drawing import board
from springtide.games.rising_tide.board import geography
from springtide.games.rising_tide.names import printed
from springtide.games.rising_tide.nouns import COLOURED, HIGH, SEAS
from tests.games.rising_tide.positions import load, position
from tests.suite.cases import CASES
from tests.suite.test_components import standard, write

CASE = next(case for case in CASES if case.game == "rising-tide")
LAND = (*COLOURED, *HIGH)


def tips(state):
    roots = (ElementTree.fromstring(panel.svg()) for panel in board(state, 0))
    spots = (node for root in roots for node in root.iter() if node.get("data-spot"))
    return {spot.get("data-spot"): spot.get("data-tip") for spot in spots}


def polygon(*spaces):
    return [point for line in geography.ring(*spaces) for point in geography.trace(line, 4)]


def edges(points):
    return pairwise([*points, points[0]])


def area(points):
    return abs(sum(x * v - u * y for (x, y), (u, v) in edges(points))) / 2


def holds(points, x, y):
    crossed = [(a, b) for a, b in edges(points) if (a[1] > y) != (b[1] > y)]
    return sum(x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]) for a, b in crossed) % 2 == 1


def test_regions_share_a_line_on_the_map_just_where_they_are_adjacent():
    """RT-1.2"""
    parts = load().components
    for region in LAND:
        beside = {side for pair in geography.LINES if region in pair for side in pair}
        assert beside - {region, "abroad"} == parts.neighbours(region), region


def test_the_regions_fill_the_country_without_gap_or_overlap():
    for region in (*LAND, "zuiderzee"):
        lines = geography.ring(region)
        assert lines[-1][-1] == lines[0][0], region
    assert sum(area(polygon(region)) for region in LAND) == pytest.approx(area(polygon(*LAND)))


def test_each_name_is_whole_and_stands_in_its_own_region():
    for space in (*SEAS, *LAND):
        label = geography.LABELS[space]
        written = "".join(label.lines).replace("-", "").replace(" ", "")
        assert written == printed(space).replace("-", "").replace(" ", "")
        around = [region for region in (*LAND, "zuiderzee") if holds(polygon(region), *label.at)]
        assert around == ([] if space == "noordzee" else [space])


def test_no_two_dike_locations_crowd_one_another():
    places = [
        geography.crossing(*border.split("-")) for border in load().components.starting_dikes()
    ]
    assert min(abs(complex(a.x - b.x, a.y - b.y)) for a, b in combinations(places, 2)) > 34


def test_edited_borders_are_drawn_as_roads_and_fences(tmp_path):
    data = standard(CASE)
    data["high_borders"]["drenthe"] = ["noorderzijlvest", "vollenhove", "walcheren"]
    data["regions"]["betuwe"]["colour"] = "purple"
    game = st.load("rising-tide", components=write(data, tmp_path / "edited.toml"))
    told = tips(game.new_state())
    changed = {spot for spot in told if spot.startswith(("road-", "fence-"))}
    assert changed == {"road-drenthe-walcheren", "fence-drenthe-fryslan"}
    assert told["region-betuwe"].startswith("Betuwe, a purple region")
    assert not [spot for spot in tips(load().new_state()) if spot.startswith(("road-", "fence-"))]


def test_the_map_tells_the_water_and_the_dikes_of_board_s():
    """RT-2.6"""
    told = tips(position())
    assert told["region-flevoland"] == "Flevoland, a purple region: 2 water cubes."
    assert told["dike-vollenhove-rijn_en_ijssel"].startswith("2 dikes between")
    assert told["dike-noordzee-wieringermeer"].startswith("No dike")
    assert "supply: 25." in told["supply-water"]


@pytest.mark.parametrize(
    ("move", "spots"),
    [
        ("drive voorne putten", ["region-voorne_putten"]),
        ("sail land van altena", ["card-0-land_van_altena", "region-land_van_altena"]),
        ("charter de zoom", ["card-0-delfland", "region-de_zoom"]),
        ("dike delfland / kromme rijn", ["dike-delfland-kromme_rijn"]),
        ("pump markerwaard and here", ["region-markerwaard"]),
        ("station hoekse waard pumps rijn en ijssel", ["region-rijn_en_ijssel"]),
        ("give delfland to bram", ["card-0-delfland", "pawn-1"]),
        ("take delfland from bram", ["card-1-delfland"]),
        ("send bram to flevoland", ["pawn-1", "region-flevoland"]),
        ("end actions", []),
    ],
)
def test_a_move_is_made_by_clicking_what_it_names(move, spots):
    state = position()
    assert state.game.title.clicks(state.game, state.view(), state.game.move(move)) == tuple(spots)
