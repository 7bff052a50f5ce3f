"""The PettingZoo environment, against the real package's own tests."""

import warnings

import numpy as np
import pytest

import springtide as st
from springtide.adapters.pettingzoo import env
from tests.suite.cases import every_game

# PettingZoo's tests import some of its own games in a way that it has deprecated.
with warnings.catch_warnings(action="ignore"):
    from pettingzoo.test import api_test, seed_test


def opening(environment, seed):
    environment.reset(seed=seed)
    return environment.last()[0]["observation"].tobytes()


@every_game
# It says this of any observation with a mask, unless the game is one of its own.
@pytest.mark.filterwarnings("ignore:Observation (space|is not a NumPy array)")
def test_the_api_test_passes(case):
    for options in (case.line_ups[0], case.line_ups[-1]):
        api_test(env(case.game, **options), num_cycles=1000)


@every_game
def test_the_seed_test_passes(case):
    seed_test(lambda: env(case.game), num_cycles=50)


@every_game
def test_a_seed_deals_what_it_deals_in_a_match_and_the_rewards_are_the_returns(case):
    environment = env(case.game, **case.line_ups[-1])
    game = environment.unwrapped.game
    log = st.play(game, ["random"] * game.players, seed=9)
    decisions = (record for record in log.records if record.actor != st.CHANCE)
    environment.reset(seed=9)
    rewards = {}
    for agent in environment.agent_iter():
        seen, rewards[agent], is_over, _, _ = environment.last()
        if is_over:
            assert not seen["action_mask"].any()
            environment.step(None)
            continue
        record = next(decisions)
        assert (agent, rewards[agent]) == (f"player_{record.actor}", 0)
        assert seen["action_mask"].dtype == np.int8
        legal = environment.unwrapped.position.legal_moves()
        assert np.flatnonzero(seen["action_mask"]).tolist() == legal
        environment.step(np.int64(game.move(record.move)))
    end = log.state_at(len(log))
    assert environment.unwrapped.position == end
    assert [rewards[agent] for agent in environment.possible_agents] == end.returns()


@pytest.mark.parametrize("game", ["rising-tide", "tricky-tides", "ahoy"])
def test_different_seeds_give_different_games_and_so_does_each_reset_after_one(game):
    seeds = [1, None, None, 2, 3]
    environment = env(game)
    openings = [opening(environment, seed) for seed in seeds]
    assert len(set(openings)) == len(seeds)
    assert [opening(environment, seed) for seed in seeds] == openings
    assert opening(env(game), None) != opening(env(game), None)


def test_only_the_agent_that_is_to_act_is_shown_its_moves():
    environment = env("tricky-tides", players=3)
    environment.reset(seed=1)
    for agent in environment.agents:
        mask = environment.observe(agent)["action_mask"]
        assert mask.any() == (agent == environment.agent_selection)


def test_an_illegal_move_is_refused_and_changes_nothing():
    environment = env("new-bedford")
    environment.reset(seed=1)
    for move in ("place farm", None, -1):
        with pytest.raises(st.IllegalMoveError):
            environment.step(move)
    assert environment.unwrapped.position == st.load("new-bedford").new_state()


def test_rendering_gives_or_prints_the_picture(capsys):
    picture = str(st.load("connect-four").new_state())
    environment = env("connect-four", render_mode="ansi")
    environment.reset()
    assert environment.render() == picture
    env("connect-four", render_mode="human").reset()
    assert capsys.readouterr().out == picture + "\n"
    with pytest.raises(st.SpringtideError, match="render_mode is 'ansi', 'human' or None"):
        env("connect-four", render_mode="rgb_array")
