"""Made-up games with a known truth, to check the arena's statistics against.

`python -m tests.arena.simulation` prints the figures of docs/arena.md.
"""

import random
from collections import Counter
from functools import partial
from itertools import combinations, cycle, islice
from statistics import fmean

from springtide.ai.arena.intervals import Mean
from springtide.ai.arena.ratings import Ratings
from springtide.ai.arena.sprt import DEFAULT_LEAD, Sprt


def independent(rng, rate):
    """A player's wins in the two games of a deal."""
    return (rng.random() < rate) + (rng.random() < rate)


def seat_decides(rng, rate):
    """Half of the deals are won by one seat, whoever sits in it. For a rate from 1/4 to 3/4."""
    return 1 if rng.random() < 0.5 else independent(rng, 2 * rate - 0.5)


def deal_decides(rng, rate):
    """Both games go the same way, as they tend to for partners."""
    return 2 * (rng.random() < rate)


def win_rate_covered(model, rates, deals, rng):
    """The truth is drawn from a range, since coverage at one rate is saw-toothed."""
    mean, rate = Mean(), rng.uniform(*rates)
    for _ in range(deals):
        mean.add(model(rng, rate), 2)
    low, high = mean.share_interval()
    return low <= rate <= high


def card_covered(deals, rng):
    """From one to four seats of a deal have a card, and they win or lose together."""
    mean, rate = Mean(), rng.uniform(0.2, 0.8)
    for _ in range(deals):
        holders = rng.randint(1, 4)
        mean.add(holders * (rng.random() < rate), holders)
    low, high = mean.share_interval()
    return low <= rate <= high


def score_covered(deals, rng):
    """Most of a score's spread comes with the deal."""
    mean = Mean()
    for _ in range(deals):
        luck = rng.gauss(0, 8)
        mean.add(sum(round(30 + luck + rng.gauss(0, 4)) for _ in range(2)), 2)
    low, high = mean.points_interval()
    return low <= 30 <= high


def rating_covered(seats, sweeps, deals, rng):
    """The last of four players. In a share `sweeps` of the deals, one player wins every game."""
    elos, ratings = [0, *(rng.uniform(-200, 200) for _ in range(3))], Ratings()
    for table in islice(cycle(combinations(range(4), seats)), deals):
        games = 1 if rng.random() < sweeps else seats
        winners = rng.choices(table, [10 ** (elos[one] / 400) for one in table], k=games)
        ratings.add({one: winners.count(one) / games for one in table})
    _, low, high = ratings.fit(4)[3]
    return (low is None or low <= elos[3]) and (high is None or elos[3] <= high)


CASES = {
    "Win rate, independent games": partial(win_rate_covered, independent, (0.2, 0.8)),
    "Win rate, the seat often decides": partial(win_rate_covered, seat_decides, (0.3, 0.7)),
    "Win rate, the deal decides": partial(win_rate_covered, deal_decides, (0.2, 0.8)),
    "Win rate from 90% to 100%": partial(win_rate_covered, deal_decides, (0.9, 1)),
    "Win rate with a card": card_covered,
    "Mean score": score_covered,
    "Rating, two seats": partial(rating_covered, 2, 0),
    "Rating, three seats, the deal often decides": partial(rating_covered, 3, 0.5),
}


def coverage(case, deals, runs):
    rng = random.Random(1)
    return fmean(CASES[case](deals, rng) for _ in range(runs))


def sequential(model, lead, runs):
    """The share of each verdict, and the mean number of games."""
    rng, verdicts, games = random.Random(1), Counter(), 0
    for _ in range(runs):
        test = Sprt(DEFAULT_LEAD)
        while test.verdict == "undecided":
            test.add(model(rng, (1 + lead) / 2) - 1)
            games += 2
        verdicts[test.verdict] += 1 / runs
    return verdicts, games / runs


if __name__ == "__main__":
    for case in CASES:
        print(case, *(f"| {coverage(case, deals, 2000):.1%}" for deals in (6, 48, 240)), flush=True)
    for lead in (0, DEFAULT_LEAD, 0.3, 1):
        verdicts, games = sequential(independent, lead, 1000)
        shares = (f"{verdict} {share:.1%}" for verdict, share in verdicts.most_common())
        print(f"SPRT at a true lead of {lead:.0%}:", *shares, f"in {games:.0f} games")
