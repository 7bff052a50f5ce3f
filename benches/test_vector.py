"""Steps of the vector environment against those of the PettingZoo loop.

Both replay moves that were chosen at random beforehand, so that only the environment is timed.
Each step gives an observation and a mask on both sides.
"""

import pytest

import springtide as st
from springtide.adapters.pettingzoo import env
from springtide.adapters.vector import VectorEnv

GAMES_AT_ONCE = 2048
# More than most games last, so that every part of a game and the reset are timed.
STEPS = 300
LOOP_GAMES = 20


def vector_steps(game, games):
    envs, actions = VectorEnv(game, games), []
    envs.reset(seed=0)
    for number in range(STEPS):
        actions.append(envs.random_actions(number))
        envs.step(actions[-1])

    def work():
        envs.reset(seed=0)
        for chosen in actions:
            envs.step(chosen)
        return STEPS * games

    return work


def loop_steps(game):
    environment, scripts = env(game), []
    rules = environment.unwrapped.game
    for seed in range(LOOP_GAMES):
        records = st.play(rules, ["random"] * rules.players, seed).records
        scripts.append([int(rules.move(one.move)) for one in records if one.actor != st.CHANCE])

    def work():
        for seed, script in enumerate(scripts):
            environment.reset(seed=seed)
            for _, action in zip(environment.agent_iter(), script, strict=False):
                environment.last()
                environment.step(action)
        return sum(map(len, scripts))

    return work


@pytest.mark.parametrize("game", st.games())
def test_vector_steps(compared, benchmark, game):
    games = 8 if benchmark.disabled else GAMES_AT_ONCE
    compared(vector_steps(game, games), loop_steps(game), "the PettingZoo loop")
