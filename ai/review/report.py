"""A review as a picture, or as a page that needs no other file."""

from base64 import b64encode
from html import escape

from springtide._util.arguments import shown
from springtide.ai.continuations import spots_of
from springtide.ai.review import charts, words
from springtide.ai.review.results import Judgement, Review
from springtide.errors import UsageError
from springtide.log import Log
from springtide.reports.page import document, table, tag

# A board is large, so only the costliest decisions get one.
_BOARDS = 6
_LIT = "stroke: #14607f !important; stroke-width: 6 !important"

_STYLE = """
body { max-width: 56rem; background: var(--paper) } img { max-width: 100%; max-height: 150vh }
article { border-left: 4px solid #2f86c0; margin: 1.2rem 0; padding-left: 1rem }
.slip { border-color: #8a8a8a }
.mistake { border-color: #e07b1f } .blunder { border-color: #d13c3c }
h3 { font-size: 1rem }
dl { display: grid; grid-template-columns: 4rem 1fr; margin: .3rem 0 }
dt { opacity: .7 } dd { margin: 0 } summary { cursor: pointer }
"""


def plot(review: Review) -> str:
    """SVG of each side's winning chance, and of its luck so far."""
    if not isinstance(review, Review):
        raise UsageError(f"a plot is of a Review, not of {shown(review)}: make one with review")
    return charts.draw(review)


def page(log: Log, review: Review) -> str:
    """HTML of the whole review of this log."""
    if not isinstance(log, Log) or not isinstance(review, Review):
        raise UsageError("a page is of a Log and then its Review: page(log, review(log))")
    if len(review.chances) != len(log) + 1:
        raise UsageError("the review is of another log: page(log, review(log))")
    game = log.game
    seating = zip(game.seat_names, log.header.players, strict=True)
    costliest = sorted(review.judgements, key=lambda one: one.loss, reverse=True)[:_BOARDS]
    articles = [_article(log, one, with_board=one in costliest) for one in review.findings]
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


def _article(log: Log, judgement: Judgement, *, with_board: bool) -> str:
    rows = (
        tag("dt", label) + tag("dd", text) for label, text in words.explanation(log.game, judgement)
    )
    return (
        f'<article class="{judgement.verdict}">{tag("h3", words.headline(log, judgement))}'
        f"<dl>{''.join(rows)}</dl>{_board(log, judgement) if with_board else ''}</article>"
    )


def _board(log: Log, judgement: Judgement) -> str:
    """As an image, so that the styles and ids of several boards stay apart."""
    from springtide.games.drawing import board  # it needs Rich, which is slow to import
    from springtide.games.svg.panels import compose

    state = log.state_at(judgement.n - 1)
    svg, spots = compose(board(state, judgement.seat)), spots_of(state, judgement.better_line)
    lit = ", ".join(f'[data-spot="{spot}"] > .halo' for step in spots for spot in step)
    if lit:
        svg = svg.replace("</style>", f"{lit} {{ {_LIT} }}</style>", 1)
    caption = f"The table as {log.game.seat_names[judgement.seat]} saw it, with the better line lit"
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    image = f'<img alt="{escape(caption)}" src="{source}">'
    return f"<details>{tag('summary', caption)}{image}</details>"
