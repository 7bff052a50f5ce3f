"""Your own evaluator in the Python search loop, in place of random playouts."""

import math

import springtide as st
from springtide.ai import Mcts


def by_lead(state: st.State, seed: int) -> list[float]:
    """Each seat's value from 0 to 1: a softmax of the points so far."""
    weights = [math.exp(score / 3) for score in state.scores()]
    return [weight / sum(weights) for weight in weights]


if __name__ == "__main__":
    bot = Mcts(loop="python", sims=100, evaluator=by_lead)
    log = st.play(st.load("new-bedford"), [bot, "random"], seed=1)
    ours, theirs = log.state_at(len(log)).scores()
    print(f"The evaluator scored {ours}, and random {theirs}.")
