"""A review as a picture, or as a page that needs no other file."""

from base64 import b64encode
from html import escape
from itertools import cycle

from springtide._util.arguments import shown
from springtide.ai.review import words
from springtide.ai.review.results import Judgement, Review, Side
from springtide.errors import UsageError
from springtide.log import Log
from springtide.reports import plots
from springtide.reports.page import document, table, tag

# A board is large, so only the costliest decisions get one.
_BOARDS = 6
_NAMED_COLOURS = {"Red": "#d6453d", "Blue": "#2f86c0", "Yellow": "#d4a017", "Green": "#2e9e6f"}

_STYLE = """
body { max-width: 56rem; background: var(--paper) } img { max-width: 100%; max-height: 150vh }
article { border-left: 4px solid #2f86c0; margin: 1.2rem 0; padding-left: 1rem }
.mistake { border-color: #e07b1f } .blunder { border-color: #d13c3c }
h3 { font-size: 1rem }
dl { display: grid; grid-template-columns: 4rem 1fr; margin: .3rem 0 }
dt { opacity: .7 } dd { margin: 0 } summary { cursor: pointer }
"""


def colours(review: Review) -> list[str]:
    """One for each side. A side that is named after a colour has that one."""
    usual = zip(review.sides, cycle(plots.COLOURS))
    return [_NAMED_COLOURS.get(side.name, colour) for side, colour in usual]


def plot(review: Review) -> str:
    """SVG of each side's winning chance, and of its luck so far."""
    if not isinstance(review, Review):
        raise UsageError(f"a plot is of a Review, not of {shown(review)}: make one with review")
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


def page(log: Log, review: Review) -> str:
    """HTML of the whole review of this log."""
    if not isinstance(log, Log) or not isinstance(review, Review):
        raise UsageError("a page is of a Log and then its Review: page(log, review(log))")
    if len(review.chances) != len(log) + 1:
        raise UsageError("the review is of another log: page(log, review(log))")
    game = log.game
    seating = zip(game.seat_names, log.header.players, strict=True)
    costliest = sorted(review.judgements, key=lambda one: one.loss, reverse=True)[:_BOARDS]
    articles = [_article(log, one, with_board=one in costliest) for one in review.judgements]
    parts = [
        tag("p", ", ".join(f"{name} ({player})" for name, player in seating)),
        tag("p", words.ending(log)),
        table(words.SUMMARY_HEADINGS, words.summary_rows(log, review)),
        tag("p", words.UNITS),
        plot(review),
        tag("h2", "Decisions"),
        *(articles or [tag("p", words.nothing_found(review))]),
    ]
    if draws := words.biggest_draws(log, review):
        parts += [tag("h2", "Luck"), "<ul>", *(tag("li", draw) for draw in draws), "</ul>"]
    return document(f"{game.title.name}: a review", parts, _STYLE)


def _chance_line(review: Review, number: int, side: Side) -> plots.Line:
    marks = [
        plots.Mark(
            one.n,
            review.chances[one.n][number],
            note=f"Move {one.n}, {one.verdict}: {one.move}. Better: {one.better}.",
            filled=one.verdict != "inaccuracy",
            text="" if one.verdict == "inaccuracy" else words.SYMBOLS[one.verdict],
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


def _article(log: Log, judgement: Judgement, *, with_board: bool) -> str:
    rows = (tag("dt", label) + tag("dd", text) for label, text in words.explanation(log, judgement))
    return (
        f'<article class="{judgement.verdict}">{tag("h3", words.headline(log, judgement))}'
        f"<dl>{''.join(rows)}</dl>{_board(log, judgement) if with_board else ''}</article>"
    )


def _board(log: Log, judgement: Judgement) -> str:
    """As an image, so that the styles and ids of several boards stay apart."""
    from springtide.games.drawing import board  # it needs Rich, which is slow to import
    from springtide.games.svg.panels import compose

    svg = compose(board(log.state_at(judgement.n - 1), judgement.seat))
    caption = f"The table as {log.game.seat_names[judgement.seat]} saw it"
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    image = f'<img alt="{escape(caption)}" src="{source}">'
    return f"<details>{tag('summary', caption)}{image}</details>"
