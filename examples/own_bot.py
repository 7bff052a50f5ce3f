"""Your own bot is any object with `choose(state, seed)`.

Run this file, or from this folder: springtide arena new-bedford own_bot:Greedy random
"""

import random

import springtide as st


class Greedy:
    """Takes the move that scores the most at once."""

    def choose(self, state: st.State, seed: int) -> st.Move:
        seat = state.actor

        def score_after(move: st.Move) -> int:
            after = state.copy()
            after.step(move)
            return after.scores()[seat]

        moves = state.legal_moves()
        random.Random(seed).shuffle(moves)  # so that ties are broken by the seed
        return max(moves, key=score_after)


if __name__ == "__main__":
    game, wins = st.load("new-bedford"), 0.0
    for seed in range(10):
        log = st.play(game, [Greedy(), "random"], seed=seed)
        wins += log.state_at(len(log)).returns()[0]
    print(f"Greedy won {wins:g} of 10 games against random.")
