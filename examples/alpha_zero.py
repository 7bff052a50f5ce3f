"""A small AlphaZero that learns Connect Four from nothing: `python alpha_zero.py [ROUNDS]`.

Each round plays games with a search that the network guides, and fits the network to what the
search found. The suite's exact values show it learning. It needs NumPy: pip install ".[vector]"
"""

import sys

import numpy as np

import springtide as st
from springtide.adapters.observations import entry_names
from springtide.adapters.self_play import joined, searched_games
from springtide.ai import Expert
from springtide.ai.suite import run_suite

HIDDEN, BATCH, RATE, DECAY = 128, 128, 0.003, 0.1
ROUNDS_KEPT = 8


class Network:
    """One hidden layer, and outputs for the mover's value and for each move's prior."""

    def __init__(self, inputs, moves, rng):
        shapes = [(inputs, HIDDEN), (HIDDEN,), (HIDDEN, 1 + moves), (1 + moves,)]
        self.weights = [rng.normal(0, 0.05, shape).astype(np.float32) for shape in shapes]
        self.squares = [np.full_like(weight, 1e-4) for weight in self.weights]

    def __call__(self, observations, masks):
        return self.forward(observations, masks)[1:]

    def forward(self, observations, masks):
        first, first_bias, last, last_bias = self.weights
        hidden = np.maximum(observations.astype(np.float32) @ first + first_bias, 0)
        outputs = hidden @ last + last_bias
        logits = np.where(masks, outputs[:, 1:], -np.inf)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return hidden, (1 + np.tanh(outputs[:, 0] / 2)) / 2, odds / odds.sum(axis=1, keepdims=True)

    def learn(self, observations, masks, values, policies):
        """One step of RMSProp on the cross-entropy of both outputs."""
        hidden, value, priors = self.forward(observations, masks)
        error = np.column_stack([value - values, priors - policies]) / len(values)
        inner = error @ self.weights[2].T * (hidden > 0)
        slopes = [observations.T @ inner, inner.sum(0), hidden.T @ error, error.sum(0)]
        for weight, square, slope in zip(self.weights, self.squares, slopes, strict=True):
            square += 0.01 * (slope**2 - square)
            weight -= RATE * (slope / np.sqrt(square + 1e-10) + DECAY * weight)


def main(rounds=40, games=100, sims=100):
    game, rng = st.load("connect-four"), np.random.default_rng(0)
    network = Network(len(entry_names(game)), len(game.moves), rng)
    kept = []
    for number in range(rounds + 1):
        if number in (0, rounds) or number % 10 == 0:
            players = [Expert(evaluator=network, sims=budget) for budget in (1, sims)]
            alone, searching = run_suite("connect-four", players).results
            print(
                f"After {number * games} games: regret {alone.regret:.3f} alone,"
                f" {searching.regret:.3f} with a search",
                flush=True,
            )
        if number == rounds:
            break
        bot = Expert(evaluator=network, sims=sims)
        kept = [*kept[1 - ROUNDS_KEPT :], joined(searched_games(game, bot, games, seed=number))]
        data = joined(kept)
        targets = data.observation, data.mask, (data.value + data.outcome) / 2, data.policy
        for rows in rng.integers(len(data.actor), size=(2 * games, BATCH)):
            network.learn(*(target[rows] for target in targets))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
