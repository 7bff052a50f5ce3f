"""The reference players stay as they are, and a rating means what it says."""

import json
import math
import random
from hashlib import sha256
from itertools import pairwise

import pytest

import springtide as st
from springtide.ai import networks
from springtide.ai.arena import wilson_interval
from springtide.ai.ladder import rate
from springtide.ai.ladder.rating import RungResult, interval_of, ladder_game
from springtide.ai.rungs import RUNGS, Rung, ladder_of


def signature(name):
    """Of each rung's choices along one game of random moves."""
    game, digest = ladder_game(name), sha256()
    log = st.play(game, ["ladder:rung=6"] * game.players, seed=1)
    for n, state in enumerate(log.replay()):
        if state.actor != st.CHANCE and n % max(len(log) // 40, 1) == 0:
            digest.update(str([Rung(rung).choose(state, n) for rung in range(len(RUNGS))]).encode())
    return digest.hexdigest()[:16]


@pytest.mark.parametrize("name", st.games())
def test_the_rungs_play_as_when_they_were_rated_whatever_the_shipped_network(name, monkeypatch):
    """If this fails, keep the old behaviour for the rungs. Failing that, see docs/ladder.md."""
    monkeypatch.setattr(networks, "_SHIPPED", None)
    monkeypatch.setattr("springtide.ai.expert.shipped_weights", None)
    ladder = ladder_of(name)
    assert signature(name) == ladder.signature
    assert (len(ladder.ratings), ladder.ratings[0]) == (len(RUNGS), 0)
    assert all(-50 < upper - lower < 600 for lower, upper in pairwise(ladder.ratings))


def test_against_one_rung_the_interval_is_wilsons():
    expected = [500 + 400 * math.log10(p / (1 - p)) for p in wilson_interval(30, 40)]
    assert interval_of([RungResult(1, 500, 40, 30)]) == pytest.approx(expected, abs=0.2)
    assert interval_of([RungResult(1, 500, 40, 40)])[1] is None
    assert interval_of([RungResult(1, 500, 40, 0)])[0] is None


def test_the_interval_covers_a_known_rating_nineteen_times_in_twenty():
    rng, covered = random.Random(1), 0
    for _ in range(400):
        rungs = []
        for rating in (400, 600, 900):
            chance = 1 / (1 + 10 ** ((rating - 700) / 400))
            rungs.append(RungResult(0, rating, 30, sum(rng.random() < chance for _ in range(30))))
        low, high = interval_of(rungs)
        covered += low < 700 < high
    assert 368 <= covered <= 392


@pytest.mark.parametrize(("name", "games"), [("connect-four", 200), ("rising-tide", 60)])
def test_a_rung_is_rated_where_it_stands(name, games):
    found = rate(name, "ladder:rung=3", games, seed=1)
    assert found.interval[0] < ladder_of(name).ratings[3] < found.interval[1]
    assert found.interval[1] - found.interval[0] < 400


def test_the_command_repeats_with_a_seed_and_tells_of_forfeits(run):
    arguments = ["rate", "connect-four", "mcts:sims=20", "--games", 20, "--seed", 3, "--json"]
    first = json.loads(run(*arguments).out)
    assert first == json.loads(run(*arguments, "--jobs", 2).out)
    assert sum(rung["contests"] for rung in first["results"][0]["rungs"]) == 20
    told = run("rate", "connect-four", "engine:false", "--games", 4).out
    assert "Forfeits, 4: its process ended (exit status 1)" in told
    assert "below" in told
