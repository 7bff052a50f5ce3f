"""Matches and round-robins over paired deals, with honest intervals and a report."""

from springtide.ai.arena.archives import read_run
from springtide.ai.arena.intervals import wilson_interval
from springtide.ai.arena.report import write_report
from springtide.ai.arena.results import ArenaResult, PlayerResult
from springtide.ai.arena.run import run_arena

__all__ = [
    "ArenaResult",
    "PlayerResult",
    "read_run",
    "run_arena",
    "wilson_interval",
    "write_report",
]
