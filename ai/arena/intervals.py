"""Means with 95% intervals, for games that come in deals.

The games of one deal are not independent, so the spread is measured between deals. A deal
that repeats earlier games counts towards a mean, but is no new evidence: each interval is as wide
as its effective sample size warrants, which is the sum of the deals' novelties.
"""

import math

Interval = tuple[float, float]

Z_95 = 1.959964
_IMAGINED_DEALS = Z_95**2 / 2
_STUDENT_95 = (12.706, 4.303, 3.182, 2.776)


def wilson_interval(wins: float, games: int) -> Interval:
    """The 95% interval of a win rate, if the games are independent."""
    rate, spread = wins / games, Z_95**2 / games
    centre = (rate + spread / 2) / (1 + spread)
    half = math.sqrt(max(rate * (1 - rate), 0) * spread + spread**2 / 4) / (1 + spread)
    return max(centre - half, 0.0), min(centre + half, 1.0)


def student_95(freedom: int) -> float:
    """Student's t for a 95% interval: from a table, and then from Fisher's expansion."""
    if freedom <= len(_STUDENT_95):
        return _STUDENT_95[freedom - 1]
    return Z_95 + 2.372272 / freedom + 2.822499 / freedom**2 + 2.55585 / freedom**3


class Mean:
    """A mean over games, kept as a few sums over deals."""

    def __init__(self) -> None:
        self.deals, self.count, self.total = 0, 0, 0.0
        self._effective_deals = 0.0
        self._totals_squared = self._products = self._counts_squared = 0.0

    def add(self, total: float, count: int = 1, novelty: float = 1.0) -> None:
        """One deal, in which `count` values added up to `total`."""
        self.deals += 1
        self._effective_deals += novelty
        self.count += count
        self.total += total
        self._totals_squared += total**2
        self._products += total * count
        self._counts_squared += count**2

    @property
    def value(self) -> float:
        return self.total / self.count if self.count else 0.0

    def share_error(self) -> tuple[float, float]:
        """For values from 0 to 1: a centre and its standard error.

        As Agresti and Coull do, it imagines about two more deals that were all lost and two that
        were all won, so that a few deals that went alike do not pass for certainty.
        """
        size, weight = self.count / self.deals, self._effective_deals / self.deals
        count = weight * self.count + 2 * _IMAGINED_DEALS * size
        centre = (weight * self.total + _IMAGINED_DEALS * size) / count
        imagined = _IMAGINED_DEALS * size**2 * (centre**2 + (1 - centre) ** 2)
        return centre, math.sqrt(weight * self._scatter(centre) + imagined) / count

    def share_interval(self) -> Interval:
        if not self.deals:
            return 0.0, 1.0
        centre, error = self.share_error()
        return max(centre - Z_95 * error, 0.0), min(centre + Z_95 * error, 1.0)

    def points_interval(self) -> Interval | None:
        """Student's interval. Deals that all scored alike leave room for a point either way."""
        deals = self._effective_deals
        if deals < 2:
            return None
        size, weight = self.count / self.deals, deals / self.deals
        scatter = weight * self._scatter(self.value) + 2 * size**2
        error = math.sqrt(scatter * deals / (deals - 1)) / (weight * self.count)
        half = student_95(int(deals) - 1) * error
        return self.value - half, self.value + half

    def _scatter(self, centre: float) -> float:
        """The sum over deals of the squared distance from what `centre` would give."""
        squares = self._totals_squared + centre**2 * self._counts_squared
        return max(squares - 2 * centre * self._products, 0.0)
