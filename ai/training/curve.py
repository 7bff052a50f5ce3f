"""The learning curve of a run, as SVG."""

from collections.abc import Sequence
from html import escape

import msgspec

_WIDTH, _PANEL_HEIGHT = 720, 230
_LEFT, _RIGHT, _TOP, _BOTTOM = 70, 30, 44, 36
_TICKS = 4


class Generation(msgspec.Struct, frozen=True):
    games: int
    loss: float
    """The mean squared difference between predicted chances and their targets."""
    share: float | None
    """Of the returns in its contest with the network kept before; None for the first."""
    rating: float
    """In Elo points above the first generation, chained from contest to contest."""
    kept: bool


def curve_svg(game: str, generations: Sequence[Generation]) -> str:
    ratings = [generation.rating for generation in generations]
    losses = [generation.loss for generation in generations]
    title = f"{game}: strength in Elo above the first generation (filled: kept)"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}"'
        f' height="{2 * _PANEL_HEIGHT + 10}"'
        ' font-family="sans-serif" font-size="12" fill="#1c2b36">'
        '<rect width="100%" height="100%" fill="#fff"/>'
        f"{_panel(title, generations, ratings, '.0f', 0)}"
        f"{_panel('Squared error of the winning chances', generations, losses, '.4f', 1)}"
        f'<text x="{_WIDTH / 2}" y="{2 * _PANEL_HEIGHT + 2}" text-anchor="middle">'
        "games of self-play</text></svg>\n"
    )


def _panel(
    title: str, generations: Sequence[Generation], values: Sequence[float], style: str, row: int
) -> str:
    low, high, last = min(0, *values), max(values), generations[-1].games
    span = high - low or 1
    top, bottom = row * _PANEL_HEIGHT + _TOP, (row + 1) * _PANEL_HEIGHT - _BOTTOM

    def x(games: float) -> float:
        return round(_LEFT + games / last * (_WIDTH - _LEFT - _RIGHT), 1)

    def y(value: float) -> float:
        return round(bottom - (value - low) / span * (bottom - top), 1)

    parts = [f'<text x="{_LEFT}" y="{top - 16}" font-weight="bold">{escape(title)}</text>']
    for tick in range(_TICKS + 1):
        value, games = low + span * tick / _TICKS, last * tick / _TICKS
        parts += [
            f'<path d="M{x(0)} {y(value)}H{x(last)}" stroke="#dde3e8"/>',
            f'<text x="{_LEFT - 8}" y="{y(value) + 4}" text-anchor="end">{value:{style}}</text>',
            f'<text x="{x(games)}" y="{bottom + 18}" text-anchor="middle">{games:,.0f}</text>',
        ]
    points = [(x(one.games), y(value)) for one, value in zip(generations, values, strict=True)]
    line = " ".join(f"{across},{down}" for across, down in points)
    parts.append(f'<polyline points="{line}" fill="none" stroke="#1f6f9c" stroke-width="2"/>')
    for (across, down), generation in zip(points, generations, strict=True):
        fill = "#1f6f9c" if generation.kept else "#fff"
        parts.append(f'<circle cx="{across}" cy="{down}" r="4" fill="{fill}" stroke="#1f6f9c"/>')
    return "".join(parts)
