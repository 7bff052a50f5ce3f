"""The native tree against the Python loop, each with an evaluator that does next to nothing."""

import numpy as np
import pytest

import springtide as st
from springtide.ai import Expert, Mcts
from springtide.bench.workloads import first_decisions


def even(observations, masks):
    return np.full(len(masks), 0.5, np.float32), masks


@pytest.mark.parametrize("name", st.games())
def test_simulations_with_an_evaluator(compared, benchmark, name):
    game, sims = st.load(name), 100 if benchmark.disabled else 5000
    roots, values = first_decisions(game)[:4], [0.5] * game.players

    def searches(bot):
        return lambda: sum(bot.search(root, seed=1).simulations for root in roots)

    loop = Mcts(loop="python", sims=sims, evaluator=lambda state, seed: values)
    compared(searches(Expert(evaluator=even, sims=sims)), searches(loop), "the Python loop")
