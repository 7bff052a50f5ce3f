"""What the suites are worth, for docs/strength.md.

python benches/suites.py ranks GAME GAMES   # regret against the arena, in GAMES for each pair
python benches/suites.py review GAMES       # the review against exact values, in Connect Four
python benches/suites.py solver FILE COUNT  # the solver against lines such as `4453 -2`
"""

import statistics
import sys
import time
from collections import Counter
from pathlib import Path

import springtide as st
from springtide.ai.arena import run_arena
from springtide.ai.exact import Solver
from springtide.ai.review import review
from springtide.ai.suite import run_suite, shipped_suite

SEED = 2027
PLAYERS = [
    "random",
    "mcts:sims=10",
    "mcts:sims=60",
    "ladder:rung=4",
    "beginner",
    "strong",
    "elite",
    "expert:sims=300",
]


def rank_correlation(one, other):
    """Spearman's, in which equals share their places."""

    def places(values):
        return [sum((v < own) + (v == own) / 2 for v in values) for own in values]

    return statistics.correlation(places(one), places(other))


def timed(work, *arguments, **settings):
    start = time.process_time()
    return work(*arguments, **settings), time.process_time() - start


def ranks(name, games):
    """In a co-operative game each player has that many games, and is ranked by its win rate."""
    game = shipped_suite(name).load_game()
    tables = len(PLAYERS) if game.sides == 1 else len(PLAYERS) * (len(PLAYERS) - 1) // 2
    suite, suite_seconds = timed(run_suite, name, PLAYERS, SEED)
    arena, arena_seconds = timed(run_arena, game, PLAYERS, tables * int(games), SEED, teams=True)
    regrets = [one.regret for one in suite.results]
    rates = [one.win_rate for one in arena.results]
    for player, regret, rate in zip(PLAYERS, regrets, rates, strict=True):
        print(f"{player:>18}: regret {100 * regret:5.2f}, wins {rate:.1%}")
    print(
        f"{name}: rank correlation {-rank_correlation(regrets, rates):.3f}; the suite took"
        f" {suite_seconds:.1f} s, and {arena.games} games {arena_seconds:.0f} s"
    )


def reviews(games):
    game, counts, seconds = st.load("connect-four"), Counter(), []
    for seed in range(SEED, SEED + int(games)):
        log = st.play(game, ["strong", "advanced"], seed)
        found, taken = timed(review, log, jobs=1)
        faulted = {one.n for one in found.judgements}
        seconds.append(taken)
        values = [Solver(log.state_at(n), 10**9).value(0) for n in range(len(log) + 1)]
        for n in range(1, len(log) + 1):
            kind = "perfect" if values[n] == values[n - 1] else "changes the result"
            counts[kind, "faulted" if n in faulted else "passed"] += 1
    print(dict(counts), f"in {statistics.mean(seconds):.1f} s of CPU a game")


def solver(path, count):
    """A line has the columns played, from 1, and a score whose sign is the mover's result."""
    game, counts = st.load("connect-four"), Counter()
    for line in Path(path).read_text().splitlines()[: int(count)]:
        (columns, score), state = line.split(), game.new_state()
        for column in columns:
            state.step(int(column) - 1)
        expected = (1 + (int(score) > 0) - (int(score) < 0)) / 2
        counts[
            Solver(state, 10**8 if len(columns) < 14 else 10**7).value(state.actor) == expected
        ] += 1
    print(f"{Path(path).name}: {counts[True]} right, {counts[False]} wrong or unsolved")


if __name__ == "__main__":
    {"ranks": ranks, "review": reviews, "solver": solver}[sys.argv[1]](*sys.argv[2:])
