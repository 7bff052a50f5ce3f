"""Experiments: what a change to a game does, and what another move would have done."""

from springtide.ai.study.adapting import Adapted, adapt
from springtide.ai.study.differences import Difference
from springtide.ai.study.report import write_sweep_report
from springtide.ai.study.sweep import SweepResult, run_sweep
from springtide.ai.study.what_if import WhatIf, what_if

__all__ = [
    "Adapted",
    "Difference",
    "SweepResult",
    "WhatIf",
    "adapt",
    "run_sweep",
    "what_if",
    "write_sweep_report",
]
