"""The learning curve of a run, as SVG."""

from collections.abc import Sequence

import msgspec

from springtide.reports.plots import Line, Mark, line_chart, stacked


class Generation(msgspec.Struct, frozen=True):
    games: int
    loss: float | None
    """The mean squared error of the chances; None for a network that the run started from."""
    share: float | None
    """Of the returns in its contest with the network kept before; None for the first."""
    rating: float
    """In Elo points above the first generation, chained from contest to contest."""
    kept: bool


def curve_svg(game: str, generations: Sequence[Generation]) -> str:
    ratings = [generation.rating for generation in generations]
    trained = [generation for generation in generations if generation.loss is not None]
    losses = [generation.loss or 0.0 for generation in trained]
    title = f"{game}: strength in Elo above the first generation (filled: kept)"
    strength = _panel(title, generations, ratings, ",g")
    error = _panel("Squared error of the winning chances", trained, losses, ".3g")
    return stacked(f"The learning curve of {game}", [strength, error]) + "\n"


def _panel(
    title: str, generations: Sequence[Generation], values: Sequence[float], style: str
) -> str:
    marks = [
        Mark(generation.games, value, filled=generation.kept)
        for generation, value in zip(generations, values, strict=True)
    ]
    line = Line(title, [(mark.x, mark.y) for mark in marks], marks)
    return line_chart(title, [line], x_label="games of self-play", style=style, include=[0])
