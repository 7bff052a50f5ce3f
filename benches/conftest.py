"""Timing a workload beside a baseline, and listing the ratios after the run."""

import statistics
import time

import pytest

from springtide.bench.timing import rate

LINES = []


class Comparison:
    def __init__(self, benchmark, name):
        self._benchmark = benchmark
        self._name = name

    def __call__(self, work, baseline, baseline_name, clock=time.process_time):
        """Both do a batch of work and say how much. Gives our rate, unless timing is off."""
        done = []
        self._benchmark(lambda: done.append(work()))
        assert min(done) > 0
        assert baseline is None or baseline() > 0
        if self._benchmark.disabled:
            return None
        ours = statistics.mean(done) / self._benchmark.stats["mean"]
        self._benchmark.extra_info.update(per_second=ours)
        if baseline is None:
            self.note(f"{ours:,.0f}/s")
            return ours
        ratio = ours / statistics.median(rate(baseline, 0.2, clock) for _ in range(5))
        self._benchmark.extra_info.update(ratio=ratio, baseline=baseline_name)
        self.note(f"{ours:,.0f}/s, {ratio:.2f} times {baseline_name}")
        return ours

    def note(self, text):
        LINES.append(f"{self._name}: {text}")


@pytest.fixture
def compared(benchmark, request):
    return Comparison(benchmark, request.node.name)


def pytest_terminal_summary(terminalreporter):
    for line in LINES:
        terminalreporter.write_line(line)
