"""`springtide bench` with less work in each measure, for tests of anything but its figures."""

import runpy
from functools import partial

import pytest

from springtide.bench import run, searches, workloads


def shrink_workloads(monkeypatch):
    review = partial(searches.review, sims=1)
    monkeypatch.setattr("springtide.ai.expert.DEFAULT_SIMULATIONS", 10)
    monkeypatch.setattr(searches, "review", lambda log: review(log.fork(min(len(log), 40))))
    monkeypatch.setattr(searches, "HINT_SECONDS", 0.001)
    monkeypatch.setattr(searches, "EXPERT_SIMULATIONS", 100)
    monkeypatch.setattr(searches, "TRAINING_GAMES", 1)
    monkeypatch.setattr(workloads, "VECTOR_GAMES", 4)


if __name__ == "__main__":
    shrink_workloads(pytest.MonkeyPatch())
    run.RUNS = 1
    runpy.run_module("springtide", run_name="__main__")
