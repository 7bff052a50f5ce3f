"""Suites of positions with known move values, on which a player's regret is measured."""

from springtide.ai.exact import solve
from springtide.ai.suite.building import build_suite
from springtide.ai.suite.files import Position, Suite, read_suite, shipped_suite, write_suite
from springtide.ai.suite.scoring import SuiteResult, run_suite

__all__ = [
    "Position",
    "Suite",
    "SuiteResult",
    "build_suite",
    "read_suite",
    "run_suite",
    "shipped_suite",
    "solve",
    "write_suite",
]
