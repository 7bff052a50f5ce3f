"""Measures the rungs of a ladder against each other: `python benches/ladder.py GAME DEALS`.

Each rung plays the two below it. The last line is for `ai/ladder/ladders.toml`.
"""

import sys

from springtide._util.seeds import derive
from springtide.ai.arena.ratings import Ratings
from springtide.ai.ladder.rating import duel, ladder_game
from springtide.ai.rungs import RUNGS

SEED = 2027


def measure(game, deals):
    ratings = Ratings()
    for upper in range(1, len(RUNGS)):
        for lower in range(max(upper - 2, 0), upper):
            seed = derive(SEED, upper, lower)
            shares = duel(game, f"ladder:rung={upper}", lower, deals, seed).shares
            print(f"{upper} over {lower}: {sum(shares):g} of {len(shares)}", flush=True)
            for share in shares:
                ratings.add({upper: share, lower: 1 - share})
    return ratings.fit(len(RUNGS))


if __name__ == "__main__":
    fitted = measure(ladder_game(sys.argv[1]), int(sys.argv[2]))
    print(f"The top rung's interval: {fitted[-1].low:.0f} to {fitted[-1].high:.0f}")
    print("ratings =", [round(rating.elo) for rating in fitted])
