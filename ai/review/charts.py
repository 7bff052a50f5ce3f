"""A review's charts of winning chance and luck."""

from __future__ import annotations

from itertools import cycle
from typing import TYPE_CHECKING

from springtide.reports import plots

if TYPE_CHECKING:
    from springtide.ai.review.results import Review, Side

_NAMED_COLOURS = {"Red": "#d6453d", "Blue": "#2f86c0", "Yellow": "#d4a017", "Green": "#2e9e6f"}


def colours(review: Review) -> list[str]:
    """One for each side. A side that is named after a colour has that one."""
    usual = zip(review.sides, cycle(plots.COLOURS))
    return [_NAMED_COLOURS.get(side.name, colour) for side, colour in usual]


def draw(review: Review) -> str:
    title = "Winning chance"
    lines = [_chance_line(review, number, side) for number, side in enumerate(review.sides)]
    charts = [plots.line_chart(title, lines, x_label="Move", style=".0%", include=(0, 1))]
    if review.luck:
        lines = [_luck_line(review, number, side) for number, side in enumerate(review.sides)]
        heading = "Luck so far, in points"
        charts.append(
            plots.line_chart(heading, lines, x_label="Move", include=(-10, 10), reference=0)
        )
    return plots.stacked(title, charts)


def _chance_line(review: Review, number: int, side: Side) -> plots.Line:
    marks = [
        plots.Mark(
            one.n,
            review.chances[one.n][number],
            note=f"Move {one.n}, {one.verdict}: {one.move}. Better: {one.better}.",
            filled=one.verdict != "inaccuracy",
            text="" if one.verdict == "inaccuracy" else one.symbol,
        )
        for one in review.judgements
        if one.seat in side.seats
    ]
    points = [(n, row[number]) for n, row in enumerate(review.chances)]
    return plots.Line(side.name, points, marks, colour=colours(review)[number])


def _luck_line(review: Review, number: int, side: Side) -> plots.Line:
    points, total = [(0, 0.0)], 0.0
    for luck in review.luck:
        points.append((luck.n - 1, total))
        total += 100 * luck.gains[number]
        points.append((luck.n, total))
    points.append((len(review.chances) - 1, total))
    return plots.Line(side.name, points, colour=colours(review)[number])
