"""The toolkit that boards are drawn with."""

import re
from xml.etree import ElementTree

import pytest

import springtide as st
from springtide.games import svg
from springtide.games.drawing import board
from springtide.games.svg.style import PALETTE

TABLE = ["table", "paper", "well", "shallows", "sea", "deep", "sand", "grass", "meadow", "plank"]


def contrast(one, other):
    """The ratio of WCAG 2."""

    def luminance(colour):
        parts = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
        red, green, blue = (
            p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    dim, bright = sorted(map(luminance, (one, other)))
    return (bright + 0.05) / (dim + 0.05)


@pytest.mark.parametrize("theme", [0, 1], ids=["light", "dark"])
def test_lettering_can_be_read_on_the_table_and_on_each_seats_colour(theme):
    pairs = [("ink", ground) for ground in TABLE] + [("faint", "paper"), ("faint", "meadow")]
    pairs += [(svg.ink_on(colour), colour) for colour in ("red", "blue", "green", "yellow")]
    for ink, ground in pairs:
        assert contrast(PALETTE[ink][theme], PALETTE[ground][theme]) >= 4.5, (ink, ground)


def test_the_stylesheet_reaches_nothing_outside_a_board():
    selectors = re.findall(r"([^{}]+)\{", svg.STYLE)
    plain = [one for many in selectors if "@media" not in many for one in many.split(",")]
    assert len(plain) > len(PALETTE)
    assert [selector for selector in plain if ".st-board" not in selector] == []


def test_the_three_marks_on_a_spot_differ_in_more_than_colour():
    dashes = re.findall(r"\.(?:target|chosen|changed)>\.halo\{[^}]*dasharray:([^;}]+)", svg.STYLE)
    assert len(set(dashes)) == 3


def test_text_and_tips_stay_text():
    words = "</text><script> & \"'"
    drawn = ElementTree.fromstring(
        svg.spot(words, words, svg.halo(0, 0, 9, 9), svg.text(0, 0, words))
    )
    assert [child.tag for child in drawn] == ["rect", "text", "title"]
    assert {drawn.get("data-spot"), drawn.get("data-tip"), drawn[1].text, drawn[2].text} == {words}


def test_a_line_is_squeezed_a_little_and_then_cut_short():
    # Ten digits of size 10 are 56 wide.
    roomy, tight, cut = (
        ElementTree.fromstring(svg.text(0, 0, "0123456789", 10, fit=fit)) for fit in (60, 50, 25)
    )
    assert (roomy.text, roomy.get("textLength")) == ("0123456789", None)
    assert (tight.text, tight.get("textLength")) == ("0123456789", "50")
    assert cut.text == "012…"


def test_a_paragraph_wraps_at_spaces_and_keeps_to_its_lines():
    assert svg.wrap("11 22 33 44 55", 30, 10) == ["11 22", "33 44", "55"]
    drawn = ElementTree.fromstring(
        svg.group(svg.paragraph(0, 0, "11 22 33 44 55 66", 30, 10, lines=2))
    )
    assert [line.text[:5] for line in drawn] == ["11 22", "33 44"]
    assert drawn[1].text.endswith("…")


def test_seats_that_share_an_initial_are_numbered():
    assert [svg.seat_mark(("Anna", "Bram"), seat) for seat in (0, 1)] == ["A", "B"]
    assert svg.seat_mark(("Red", "Blue"), 0) == ""
    assert [svg.seat_mark(("Bluefin", "Blackfish"), seat) for seat in (0, 1)] == ["1", "2"]


def test_a_game_without_a_board_shows_its_terminal_picture(monkeypatch):
    state = st.load("new-bedford").new_state()
    monkeypatch.setattr(type(state.game.title), "svg_board", None)
    [panel] = board(state)
    assert state._repr_svg_() == svg.compose([panel])
    assert state.game.title.clicks(state.game, state.view(), "place farm") == ()
    lines = list(ElementTree.fromstring(panel.svg()).itertext())
    assert lines == [line for line in str(state).splitlines() if line]


def tips(state, seat=None):
    nodes = ElementTree.fromstring(svg.compose(board(state, seat))).iter()
    return {node.get("data-spot"): node.get("data-tip") for node in nodes if node.get("data-spot")}


@pytest.mark.parametrize(
    ("edition", "cost"), [("book", "2 wood and 4 brick"), ("retail", "2 wood and 2 brick")]
)
def test_a_new_bedford_tip_gives_the_cost_in_the_edition_being_played(edition, cost):
    """NB-7.3"""
    assert cost in tips(st.load("new-bedford", edition=edition).new_state())["site-lighthouse"]


def test_a_tricky_tides_seat_is_shown_its_own_cards_and_no_others():
    state, seed = st.load("tricky-tides", players=3).new_state(), 0
    while not state.view().trick:
        state.step(state.random_move(seed := seed + 1))
    hands = [{f"card-{card}" for card in player.hand} for player in state.view().players]

    def cards(seat):
        return {spot for spot in tips(state, seat) if spot.startswith("card-")}

    assert [cards(seat) for seat in range(3)] == hands
    assert len(cards(None)) == 24
