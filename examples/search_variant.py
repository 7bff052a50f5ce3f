"""A search variant, from an idea to a table: `python search_variant.py [SIMS...]`.

The idea: at the root only the choice counts, so sequential halving (Karnin, Koren and Somekh,
2013) should use its playouts better than giving every move the same number. With `halves=false`
the same class is that baseline.
"""

import math
import random
import sys

from springtide.ai.ladder import rate
from springtide.ai.suite import run_suite


class Halving:
    def __init__(self, sims: int = 1000, halves: bool = True) -> None:
        self.sims, self.halves = sims, halves

    def choose(self, state, seed):
        rng, moves = random.Random(seed), state.legal_moves()
        rng.shuffle(moves)
        totals = dict.fromkeys(moves, 0.0)
        rounds = math.ceil(math.log2(len(moves))) if self.halves else 1
        for _ in range(rounds):
            each = max(self.sims // (rounds * len(moves)), 1)
            for move in moves:
                totals[move] += sum(self.playout(state, move, rng) for _ in range(each))
            moves = sorted(moves, key=totals.get, reverse=True)[: math.ceil(len(moves) / 2)]
        return moves[0]

    def playout(self, state, move, rng):
        world = state.resample(state.actor, rng.getrandbits(64))
        world.step(move)
        values, _ = world.rollout(rng.getrandbits(64))
        return values[state.actor]


def main(game="connect-four", budgets=(50, 200, 800), games=200):
    kinds = ["search_variant:Halving:halves=false,", "search_variant:Halving:", "mcts:"]
    players = [f"{kind}sims={sims}" for sims in budgets for kind in kinds]
    print("| Player | Regret, in points | Accuracy | Elo |\n|---|---:|---:|---:|")
    for score in run_suite(game, players).results:
        low, high = (100 * end for end in score.regret_interval)
        regret = f"{100 * score.regret:.1f} ({low:.1f} to {high:.1f})"
        rated = rate(game, score.player, games, seed=1)
        bounds = " to ".join("?" if end is None else f"{end:.0f}" for end in rated.interval)
        elo = f"{rated.rating:.0f} ({bounds})"
        print(f"| `{score.player}` | {regret} | {score.accuracy:.0%} | {elo} |", flush=True)


if __name__ == "__main__":
    main(budgets=[int(sims) for sims in sys.argv[1:]] or (50, 200, 800))
