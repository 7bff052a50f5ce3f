"""Timing a workload, and summing up several runs."""

import statistics
import time
from collections.abc import Callable, Sequence

Workload = Callable[[], float]
"""Does a batch of work, and says how much."""

Clock = Callable[[], float]


def rate(work: Workload, seconds: float, clock: Clock = time.process_time) -> float:
    """Units of work for each second, by default of CPU time."""
    units, start = 0.0, clock()
    while True:
        units += work()
        if (spent := clock() - start) >= seconds:
            return units / spent


def spread(runs: Sequence[float]) -> float:
    """Half the gap between the slowest run and the fastest, as a share of the median."""
    return (max(runs) - min(runs)) / 2 / statistics.median(runs)
