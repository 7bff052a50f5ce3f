"""The shared plots."""

from xml.etree import ElementTree

import pytest

from springtide.reports.plots import Bar, Line, Mark, bar_chart, histogram, line_chart, stacked

NASTY = '<script>"&\x07'


def test_text_stays_text_in_every_kind_of_plot():
    line = Line(NASTY, [(0, 1), (1, 2)], [Mark(1, 2, NASTY, text=NASTY)], [(0, 0, 2), (1, 1, 3)])
    plots = [
        line_chart(NASTY, [line, line], x_label=NASTY),
        bar_chart(NASTY, {NASTY: [Bar(NASTY, 1, (0, 2), NASTY)], "other": []}),
        histogram(NASTY, {NASTY: {1: 2}, "other": {}}, x_label=NASTY),
    ]
    picture = ElementTree.fromstring(stacked(NASTY, plots))
    assert not picture.findall(".//{*}script")
    assert '<script>"&\\x07' in [text.text for text in picture.findall(".//{*}text")]
    heights = [float(ElementTree.fromstring(plot).get("height")) for plot in plots]
    assert float(picture.get("height")) == sum(heights)


def test_bars_are_in_proportion_and_grow_from_zero_either_way():
    chart = bar_chart("", {"": [Bar("a", 1), Bar("b", 3), Bar("c", -2)]})
    _, *bars = ElementTree.fromstring(chart).findall(".//{*}rect")
    (zero, one), (_, three), (left, two) = [
        (float(b.get("x")), float(b.get("width"))) for b in bars
    ]
    assert (three, two, left + two) == pytest.approx((3 * one, 2 * one, zero), abs=0.3)


def test_a_plot_of_nothing_or_of_one_value_is_still_drawn():
    for plot in (
        line_chart("t", []),
        line_chart("t", [Line("", [(5, 5)])]),
        bar_chart("t", {}),
        histogram("t", {}),
        histogram("t", {"": {7: 1}}),
    ):
        assert ElementTree.fromstring(plot).get("aria-label") == "t"
        assert "nan" not in plot
