"""Elo ratings, fitted to all games at once.

A player wins at a table with a chance in proportion to 10 ** (rating / 400): Luce's model, which
for two seats is Bradley and Terry's. The intervals are Wilson's, on the scale of log odds, with
a sandwich estimate of the variance over deals.
"""

import math
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from springtide.ai.arena.intervals import Z_95

Matrix = list[list[float]]

_ELO = 400 / math.log(10)
# So that a perfect record has a rating, each player is imagined to have swept half a deal more.
_IMAGINED_SWEEPS = 0.5
# The variance starts at what the model expects, and the deals outweigh that after this many upsets.
_PRIOR_UPSETS = 2.0
_MOST_STEPS = 100


class Rating(NamedTuple):
    elo: float
    low: float | None
    """None if the games set no bound on this side, as when a player never won."""
    high: float | None


class _Table:
    """Sums over the deals that one set of players met in."""

    def __init__(self, players: tuple[int, ...]) -> None:
        self.deals = self.effective_deals = 0.0
        self.shares = dict.fromkeys(players, 0.0)
        self.products = dict.fromkeys(product(players, players), 0.0)

    def discounted(self) -> "_Table":
        """With the same means, but only as many deals as were not repeats."""
        weight, table = self.effective_deals / self.deals, _Table(())
        table.deals = table.effective_deals = self.effective_deals
        table.shares = {one: weight * share for one, share in self.shares.items()}
        table.products = {pair: weight * amount for pair, amount in self.products.items()}
        return table

    def chances(self, strengths: list[float]) -> dict[int, float]:
        total = sum(math.exp(strengths[one]) for one in self.shares)
        return {one: math.exp(strengths[one]) / total for one in self.shares}

    def scatter(self, chances: dict[int, float], sweeps: float) -> Iterator[tuple[int, int, float]]:
        """The sums of products of residuals, with `sweeps` imagined deals for each player."""
        deals = self.deals + sweeps * len(chances)
        for (a, b), products in self.products.items():
            share_a, share_b = self.shares[a] + sweeps, self.shares[b] + sweeps
            crossed = share_a * chances[b] + share_b * chances[a]
            yield a, b, products + sweeps * (a == b) - crossed + deals * chances[a] * chances[b]


class Ratings:
    def __init__(self) -> None:
        self._tables: dict[tuple[int, ...], _Table] = {}

    def add(self, shares: Mapping[int, float], novelty: float = 1.0) -> None:
        """One whole deal: each player's share of its wins."""
        players = tuple(sorted(shares))
        table = self._tables.setdefault(players, _Table(players))
        table.deals += 1
        table.effective_deals += novelty
        for one in players:
            table.shares[one] += shares[one]
        for a, b in table.products:
            table.products[a, b] += shares[a] * shares[b]

    def fit(self, players: int) -> list[Rating] | None:
        """Measured from the first player. None until each has played a whole deal."""
        if len({one for table in self._tables for one in table}) < players:
            return None
        # The imagined deals are spread over all of a player's tables.
        sweeps = _IMAGINED_SWEEPS * players / sum(map(len, self._tables))
        tables = [table.discounted() for table in self._tables.values()]
        strengths = [0.0] * players
        for _ in range(_MOST_STEPS):
            slope, curvature = _derivatives(tables, strengths, sweeps)
            inverse = _anchored_inverse(curvature)
            steps = [_dot(row, slope) for row in inverse]
            longest = max(map(abs, steps))
            strengths = [
                s + step / max(longest, 1) for s, step in zip(strengths, steps, strict=True)
            ]
            if longest < 1e-6:
                break
        scatter = [[0.0] * players for _ in range(players)]
        for table in tables:
            for a, b, amount in table.scatter(table.chances(strengths), sweeps):
                scatter[a][b] += amount
        ratings, beaten = [], self._beaten(players)
        for one, row in enumerate(inverse):
            half = _half_width(_dot(row, [_dot(line, row) for line in scatter]), row[one])
            low = _ELO * (strengths[one] - half) if 0 in beaten[one] else None
            high = _ELO * (strengths[one] + half) if one in beaten[0] else None
            ratings.append(Rating(_ELO * strengths[one], low, high))
        return ratings

    def _beaten(self, players: int) -> list[set[int]]:
        """For each player: itself, those it has won against, those they have, and so on."""
        beaten = [{one} for one in range(players)]
        for table in self._tables.values():
            for one, share in table.shares.items():
                if share > 0:
                    beaten[one].update(table.shares)
        for between, one in product(range(players), repeat=2):
            if between in beaten[one]:
                beaten[one] |= beaten[between]
        return beaten


def _derivatives(
    tables: list[_Table], strengths: list[float], sweeps: float
) -> tuple[list[float], Matrix]:
    """The slope of the log-likelihood, and its downward curvature."""
    slope = [0.0] * len(strengths)
    curvature = [[0.0] * len(strengths) for _ in strengths]
    for table in tables:
        chances = table.chances(strengths)
        deals = table.deals + sweeps * len(chances)
        for one, chance in chances.items():
            slope[one] += table.shares[one] + sweeps - deals * chance
        for a, b in table.products:
            curvature[a][b] += deals * chances[a] * ((a == b) - chances[b])
    return slope, curvature


def _half_width(sandwich: float, modelled: float) -> float:
    """From two estimates of a strength's variance, of which the model's is the cautious one.

    Wald's interval would widen faster than a record improves (the Hauck-Donner effect), so that
    20-0 would prove less than 16-4. Wilson's does not.
    """
    trust = 1 / (1 + _PRIOR_UPSETS * modelled)  # 1 / modelled is about the number of upsets
    variance = trust * max(sandwich, 0) + (1 - trust) * modelled
    return 2 * math.asinh(Z_95 * math.sqrt(variance) / 2)


def _anchored_inverse(matrix: Matrix) -> Matrix:
    """The inverse, by Gauss and Jordan, with the first player held still: its row is all 0."""
    size = len(matrix)
    rows = [[*matrix[r], *(float(r == c) for c in range(size))] for r in range(size)]
    rows[0] = [0.0] * 2 * size
    for pivot in range(1, size):
        unit = [value / rows[pivot][pivot] for value in rows[pivot]]
        rows = [[v - row[pivot] * u for v, u in zip(row, unit, strict=True)] for row in rows]
        rows[pivot] = unit
    return [row[size:] for row in rows]


def _dot(left: list[float], right: list[float]) -> float:
    return sum(a * b for a, b in zip(left, right, strict=True))
