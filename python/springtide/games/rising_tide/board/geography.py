"""The shapes of the spaces, which are pieced together from the lines of `geography.toml`."""

import math
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import msgspec

from springtide.games.svg.elements import Point

WIDTH, HEIGHT = 1000, 1040

Line = tuple[Point, ...]


class Label(msgspec.Struct, frozen=True):
    at: Point
    lines: tuple[str, ...]
    lean: int = 0
    """How far east of the name its pieces lie, where the region slants."""


class _Sheet(msgspec.Struct):
    lines: dict[str, dict[str, str]]
    labels: dict[str, Label]


class Crossing(NamedTuple):
    """The middle of a line, and its slope there in degrees."""

    x: int
    y: int
    turn: int


def _points(written: str) -> Line:
    return tuple((int(x), int(y)) for x, y in (pair.split(",") for pair in written.split()))


_SHEET = msgspec.toml.decode(Path(__file__).with_suffix(".toml").read_bytes(), type=_Sheet)
LABELS = _SHEET.labels
LINES: dict[frozenset[str], Line] = {
    frozenset((one, other)): _points(written)
    for one, others in _SHEET.lines.items()
    for other, written in others.items()
}
"""By the two spaces that each parts."""


def _between(one: Point, other: Point, share: float = 0.5) -> Point:
    return one[0] + (other[0] - one[0]) * share, one[1] + (other[1] - one[1]) * share


def _bends(line: Line) -> list[tuple[Point, Point, Point]]:
    """The line as quadratic curves, each from a point, towards a second, to a third."""
    pulls = line[1:-1] or (_between(line[0], line[-1]),)
    joints = [line[0], *(_between(one, other) for one, other in pairwise(pulls)), line[-1]]
    return list(zip(joints, pulls, joints[1:], strict=False))


def trace(line: Line, steps: int) -> list[Point]:
    """Points along a line, so many to each bend, without its last."""
    return [
        _between(_between(start, pull, share), _between(pull, end, share), share)
        for start, pull, end in _bends(line)
        for share in (step / steps for step in range(steps))
    ]


def curve(*lines: Line) -> str:
    """Path data for lines that follow on from one another."""
    bends = (bend for line in lines for bend in _bends(line))
    onward = " ".join(f"{px:g} {py:g} {x:.0f} {y:.0f}" for _, (px, py), (x, y) in bends)
    return f"M{lines[0][0][0]} {lines[0][0][1]}Q{onward}"


@cache
def ring(*spaces: str) -> tuple[Line, ...]:
    """The lines round these spaces together, each starting where the last one ended."""
    loose = [line for pair, line in LINES.items() if len(pair.intersection(spaces)) == 1]
    joined = [loose.pop()]
    while loose:
        end = joined[-1][-1]
        line = next(line for line in loose if end in (line[0], line[-1]))
        loose.remove(line)
        joined.append(line if line[0] == end else line[::-1])
    return tuple(joined)


@cache
def outline(*spaces: str) -> str:
    return curve(*ring(*spaces)) + "Z"


@cache
def inside(space: str, margin: float = 6) -> tuple[Point, ...]:
    """A polygon just within a space, so that two neighbours' halos do not lie on one another."""
    points = [point for line in ring(space) for point in trace(line, 2)]
    around = list(zip([points[-1], *points], points, [*points[1:], points[0]], strict=False))
    is_clockwise = sum(x * after[1] - after[0] * y for _, (x, y), after in around) > 0
    shrunk = []
    for before, (x, y), after in around:
        across, down = after[0] - before[0], after[1] - before[1]
        reach = (margin if is_clockwise else -margin) / math.hypot(across, down)
        shrunk.append((round(x - down * reach), round(y + across * reach)))
    return tuple(shrunk)


@cache
def crossing(one: str, other: str) -> Crossing:
    line = LINES[frozenset((one, other))]
    points = trace(line, 16)
    steps = list(pairwise([*points, line[-1]]))
    left = sum(math.dist(*step) for step in steps) / 2
    for start, end in steps:
        left -= math.dist(start, end)
        if left <= 0:
            break
    slope = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    x, y = _between(end, start, -left / math.dist(start, end))
    return Crossing(round(x), round(y), round((slope + 90) % 180 - 90))
