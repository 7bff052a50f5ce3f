"""A sequential test of whether the first player is stronger than its rivals, weaker, or level.

It is Sobel and Wald's pair of sequential probability ratio tests, each of "level" against a lead
one way, with the likelihoods of a normal mean over deals.
"""

import math
from typing import Literal

from springtide.ai.arena.intervals import Mean

Verdict = Literal["stronger", "weaker", "level", "undecided"]

DEFAULT_LEAD = 0.1
_FALSE_ALARMS, _MISSES = 0.025, 0.05
_ACCEPT = math.log((1 - _MISSES) / _FALSE_ALARMS)
_REJECT = math.log(_MISSES / (1 - _FALSE_ALARMS))


class Sprt:
    def __init__(self, lead: float) -> None:
        """`lead` is the least difference of win rates that matters: 0.1 is 55% against 45%."""
        self.lead = lead
        self.verdict: Verdict = "undecided"
        self._share = Mean()
        self._open: dict[Verdict, float] = {"stronger": lead / 2, "weaker": -lead / 2}

    def add(self, lead: float, novelty: float = 1.0) -> None:
        """One whole deal: the first player's mean return, less that of its rivals."""
        self._share.add((1 + lead) / 2, novelty=novelty)
        centre, error = self._share.share_error()
        for verdict, shift in list(self._open.items()):
            log_ratio = shift * (centre - 0.5 - shift / 2) / error**2
            if log_ratio >= _ACCEPT:
                self.verdict = verdict
            elif log_ratio <= _REJECT:
                del self._open[verdict]
        if not self._open:
            self.verdict = "level"
