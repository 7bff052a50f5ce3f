"""Small SVG plots, for a file of their own or to stand inline in a page.

Text is escaped. The colours are light, and turn dark with the reader's colour scheme.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import NamedTuple

from springtide._util.arguments import printable

COLOURS = ("#2f86c0", "#e07b1f", "#2e9e6f", "#c657a0", "#8a74d6", "#a8921c")
"""One for each series. They can be told apart on light paper and on dark."""

_WIDTH, _MARGIN, _ROW, _LETTER = 640, 14, 18, 6.6
_AXIS_WIDTH, _CHART_HEIGHT = 56, 190
_LONGEST_LABEL, _MOST_BINS = 34, 30
_PAPER, _INK = 'class="paper" fill="#fff"', 'class="ink" fill="#1c2b36"'
_GRID, _RULE = 'class="grid" stroke="#dde3e8"', 'class="rule" stroke="#1c2b36"'
_DARK = (
    "<style>@media (prefers-color-scheme:dark){.plot .paper{fill:#17222b}.plot .ink{fill:#dfe7ed}"
    ".plot .grid{stroke:#33434f}.plot .rule{stroke:#dfe7ed}}</style>"
)


class Mark(NamedTuple):
    """A dot on a line."""

    x: float
    y: float
    note: str = ""
    """Shown under the pointer."""
    filled: bool = True
    text: str = ""
    """A few letters to stand above it."""


class Line(NamedTuple):
    name: str
    points: Sequence[tuple[float, float]]
    marks: Sequence[Mark] = ()
    band: Sequence[tuple[float, float, float]] = ()
    """Each is x, low and high."""
    colour: str = ""
    """Without it, the next of `COLOURS`."""


class Bar(NamedTuple):
    label: str
    value: float
    interval: tuple[float, float] | None = None
    note: str = ""
    """Follows the value."""


class Measured(NamedTuple):
    """A figure at one budget, with its interval."""

    budget: float
    value: float
    low: float
    high: float
    note: str


class _Axis:
    """Maps values to pixels, with ticks at round numbers."""

    def __init__(self, values: Iterable[float], start: float, end: float, whole: bool = False):
        values = list(values) or [0]
        self.low, self.high = min(values), max(values)
        if self.low == self.high:
            self.high += 1
        self.start, self.end = start, end
        rough = (self.high - self.low) / 6
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
        self._step = max(step, 1) if whole else step

    def widened(self) -> "_Axis":
        """To the next ticks."""
        self.low = math.floor(round(self.low / self._step, 9)) * self._step
        self.high = math.ceil(round(self.high / self._step, 9)) * self._step
        return self

    def ticks(self) -> list[float]:
        first, last = round(self.low / self._step, 9), round(self.high / self._step, 9)
        return [tick * self._step for tick in range(math.ceil(first), math.floor(last) + 1)]

    def __call__(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low)
        return round(self.start + share * (self.end - self.start), 1)


class _LogAxis(_Axis):
    """For values above 0: from one power of ten to another, with a tick at each."""

    def __init__(self, values: Iterable[float], start: float, end: float):
        super().__init__(map(math.log10, values), start, end)
        self._step = 1
        self.widened()

    def ticks(self) -> list[float]:
        return [10.0**power for power in super().ticks()]

    def __call__(self, value: float) -> float:
        return super().__call__(math.log10(value))


def line_chart(
    title: str,
    lines: Sequence[Line],
    *,
    x_label: str = "",
    style: str = ",g",
    include: Sequence[float] = (),
    reference: float | None = None,
    log_x: bool = False,
) -> str:
    """`style` formats the y axis, which reaches `include`. `reference` is a dashed level."""
    colours = [_safe(line.colour) or _colour(number) for number, line in enumerate(lines)]
    parts, top = _heading(title, [line.name for line in lines], colours)
    points = [point for line in lines for point in line.points]
    points += [(mark.x, mark.y) for line in lines for mark in line.marks]
    points += [(across, edge) for line in lines for across, *edges in line.band for edge in edges]
    is_whole = all(across == int(across) for across, _ in points)
    extent = [across for across, _ in points], _AXIS_WIDTH, _WIDTH - 2 * _MARGIN
    x = _LogAxis(*extent) if log_x else _Axis(*extent, is_whole)
    levels = [*(level for _, level in points), *include, *_if_given(reference)]
    y = _Axis(levels, top + _CHART_HEIGHT, top).widened()
    parts += _frame(x, y, x_label, style)
    parts += [_dashes(f"M{x.start} {y(level)}H{x.end}") for level in _if_given(reference)]
    for line, colour in zip(lines, colours, strict=True):
        if line.band:
            upper = [f"{x(across)},{y(high)}" for across, _, high in line.band]
            lower = [f"{x(across)},{y(low)}" for across, low, _ in reversed(line.band)]
            outline = " ".join(upper + lower)
            parts.append(f'<polygon points="{outline}" fill="{colour}" opacity=".2"/>')
        path = " ".join(f"{x(across)},{y(level)}" for across, level in line.points)
        parts.append(
            f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"'
            ' stroke-linejoin="round"/>'
        )
    for line, colour in zip(lines, colours, strict=True):
        parts += [_dot(x(mark.x), y(mark.y), mark, colour) for mark in line.marks]
    return _svg(title, parts, y.start + 44)


def budget_chart(
    title: str,
    curves: Mapping[str, Sequence[Measured]],
    *,
    x_label: str,
    style: str = ",g",
    include: Sequence[float] = (),
) -> str:
    """Curves with bands, over a logarithmic axis. An empty one only uses up its colour."""
    lines = []
    for number, (name, found) in enumerate(curves.items()):
        # A clock may be too coarse to see a quick decision, and 0 has no place on this axis.
        placed = sorted(one._replace(budget=max(one.budget, 1e-4)) for one in found)
        band = [(one.budget, one.low, one.high) for one in placed]
        if len(band) == 1:  # widened, to be seen at all
            ((budget, low, high),) = band
            band = [(budget / 1.1, low, high), (budget * 1.1, low, high)]
        if marks := [Mark(one.budget, one.value, one.note) for one in placed]:
            lines.append(Line(name, [mark[:2] for mark in marks], marks, band, _colour(number)))
    return line_chart(title, lines, x_label=x_label, style=style, include=include, log_x=True)


def bar_chart(
    title: str,
    series: Mapping[str, Sequence[Bar]],
    *,
    style: str = ",g",
    include: Sequence[float] = (),
    reference: float | None = None,
) -> str:
    """Level bars from zero. Those of several series that share a label stand together."""
    parts, top = _heading(title, list(series))
    rows: dict[str, list[tuple[str, Bar]]] = {}
    for number, bars in enumerate(series.values()):
        for bar in bars:
            rows.setdefault(bar.label, []).append((_colour(number), bar))
    every = [bar for bars in series.values() for bar in bars]
    captions = {bar: f"{bar.value:{style}}  {bar.note}".strip() for bar in every}
    left = 2 * _MARGIN + _room(map(_shortened, rows))
    right = _WIDTH - 2 * _MARGIN - _room(map(_shortened, captions.values()))
    values = [value for bar in every for value in (bar.value, *(bar.interval or ()))]
    x = _Axis([0, *values, *include, *_if_given(reference)], left, right).widened()
    gap = 6 if len(series) > 1 else 2
    bottom = top + len(every) * _ROW + len(rows) * gap
    for tick in x.ticks():
        parts.append(f'<path d="M{x(tick)} {top}V{bottom}" {_GRID}/>')
        parts.append(_text(x(tick), bottom + 15, f"{tick:{style}}", "middle"))
    y = top + gap / 2
    for label, row in rows.items():
        parts.append(_text(left - 8, y + len(row) * _ROW / 2 + 4, _shortened(label), "end"))
        for colour, bar in row:
            parts += _bar(x, y + _ROW / 2, bar, colour, style)
            parts.append(_text(right + 10, y + _ROW / 2 + 4, _shortened(captions[bar])))
            y += _ROW
        y += gap
    parts += [_dashes(f"M{x(level)} {top}V{bottom}") for level in _if_given(reference)]
    return _svg(title, parts, bottom + 28)


def histogram(title: str, series: Mapping[str, Mapping[int, int]], *, x_label: str = "") -> str:
    """Each series says how often each whole number came up, and is drawn as shares."""
    parts, top = _heading(title, list(series))
    values = [value for counts in series.values() for value in counts] or [0]
    low, span = min(values), max(values) - min(values) + 1
    width = math.ceil(span / _MOST_BINS)
    edges = [low - 0.5 + edge * width for edge in range(math.ceil(span / width) + 1)]
    shares = []
    for counts in series.values():
        bins: Counter[int] = Counter()
        for value, count in counts.items():
            bins[(value - low) // width] += count
        shares.append([bins[one] / (bins.total() or 1) for one in range(len(edges) - 1)])
    x = _Axis(edges, _AXIS_WIDTH, _WIDTH - 2 * _MARGIN, whole=True)
    y = _Axis([0, 0.05, *map(max, shares)], top + _CHART_HEIGHT, top).widened()
    parts += _frame(x, y, x_label, ".0%")
    for number, heights in enumerate(shares):
        steps = "".join(f"V{y(h)}H{x(edge)}" for h, edge in zip(heights, edges[1:], strict=True))
        parts.append(
            f'<path d="M{x.start} {y.start}{steps}V{y.start}" fill="{_colour(number)}"'
            f' fill-opacity=".25" stroke="{_colour(number)}" stroke-width="1.5"/>'
        )
    return _svg(title, parts, y.start + 44)


def stacked(title: str, plots: Sequence[str]) -> str:
    """Plots from this module, one above another, as one picture."""
    parts, top = [], 0.0
    for plot in plots:
        parts.append(f'<g transform="translate(0 {top:g})">{plot}</g>')
        top += float(re.findall(r'height="([\d.]+)"', plot)[0])
    return _svg(title, parts, top)


def _svg(title: str, parts: Sequence[str], height: float) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="plot" width="{_WIDTH}" height="{height:g}"'
        f' viewBox="0 0 {_WIDTH} {height:g}" role="img" aria-label="{_safe(title)}"'
        f' font-family="sans-serif" font-size="12">{_DARK}'
        f'<rect width="{_WIDTH}" height="{height:g}" {_PAPER}/><g {_INK}>{"".join(parts)}</g></svg>'
    )


def _heading(
    title: str, names: Sequence[str], colours: Sequence[str] = ()
) -> tuple[list[str], float]:
    """The title, a key if there are several series, and where the plot may begin."""
    parts = [f'<text x="{_MARGIN}" y="22" font-size="13" font-weight="bold">{_safe(title)}</text>']
    if len(names) < 2:
        return parts, 42
    x, y = float(_MARGIN), 42
    for number, name in enumerate(map(_shortened, names)):
        room = _room([name]) + 32
        if x + room > _WIDTH:
            x, y = _MARGIN, y + _ROW
        colour = colours[number] if colours else _colour(number)
        parts.append(f'<rect x="{x}" y="{y - 9}" width="10" height="10" fill="{colour}"/>')
        parts.append(_text(x + 15, y, name))
        x += room
    return parts, y + 20


def _frame(x: _Axis, y: _Axis, x_label: str, style: str) -> list[str]:
    parts = [_text((x.start + x.end) / 2, y.start + 35, x_label, "middle")]
    for tick in y.ticks():
        parts.append(f'<path d="M{x.start} {y(tick)}H{x.end}" {_GRID}/>')
        parts.append(_text(x.start - 8, y(tick) + 4, f"{tick:{style}}", "end"))
    return parts + [_text(x(tick), y.start + 17, f"{tick:,.12g}", "middle") for tick in x.ticks()]


def _bar(x: _Axis, middle: float, bar: Bar, colour: str, style: str) -> list[str]:
    start, end = sorted((x(0), x(bar.value)))
    note, whiskers = f"{bar.label}: {bar.value:{style}}", []
    if bar.interval is not None:
        low, high = bar.interval
        note += f" ({low:{style}} to {high:{style}})"
        path = f"M{x(low)} {middle - 3}v6m0 -3H{x(high)}m0 -3v6"
        whiskers.append(f'<path d="{path}" fill="none" {_RULE}/>')
    body = (
        f'<rect x="{start}" y="{middle - 7}" width="{end - start:.1f}" height="14" fill="{colour}"'
        f' fill-opacity=".75"><title>{_safe(note)}</title></rect>'
    )
    return [body, *whiskers]


def _dot(x: float, y: float, mark: Mark, colour: str) -> str:
    fill = f'fill="{colour}"' if mark.filled else _PAPER
    note = f"<title>{_safe(mark.note)}</title>" if mark.note else ""
    dot = f'<circle cx="{x}" cy="{y}" r="4" {fill} stroke="{colour}">{note}</circle>'
    return dot + _text(x, y - 8, mark.text, "middle")


def _dashes(path: str) -> str:
    return f'<path d="{path}" {_RULE} stroke-dasharray="4 4" opacity=".6"/>'


def _text(x: float, y: float, text: str, anchor: str = "start") -> str:
    return text and f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}">{_safe(text)}</text>'


def _safe(text: str) -> str:
    return escape(printable(text))


def _shortened(label: str) -> str:
    """The middle goes, since labels that are alike tend to differ at the end."""
    half = _LONGEST_LABEL // 2
    return label if len(label) <= _LONGEST_LABEL else f"{label[: half - 1]}…{label[-half:]}"


def _room(labels: Iterable[str]) -> int:
    return round(max(map(len, labels), default=0) * _LETTER)


def _colour(number: int) -> str:
    return COLOURS[number % len(COLOURS)]


def _if_given(level: float | None) -> list[float]:
    return [] if level is None else [level]
