"""Our `mcts` against OpenSpiel's bots at equal simulations, over paired deals."""

import argparse

import springtide as st
from springtide.ai.arena import run_arena

SEED = 2026


def rate(result):
    low, high = result.interval
    return f"{result.win_rate:.1%} ({low:.1%} to {high:.1%})"


def match(name, ours, theirs, games, jobs):
    game = st.load(name)
    if game.sides > 1:
        result = run_arena(game, [ours, theirs], games, SEED, jobs).results[0]
        return f"{ours} wins {rate(result)} of {games} against {theirs}"
    # All win or lose together, so each plays the same deals with copies of itself.
    teams = [run_arena(game, [one] * 2, games, SEED, jobs).results[0] for one in (ours, theirs)]
    return f"of {games}, two {ours} win {rate(teams[0])} and two {theirs} {rate(teams[1])}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", default=st.games())
    parser.add_argument("--sims", type=int, default=100)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument(
        "--exploration", type=float, help="their uct_c; by default the same as ours"
    )
    given = parser.parse_args()
    ours, theirs = f"mcts:sims={given.sims}", f"openspiel:sims={given.sims}"
    if given.exploration is not None:
        theirs += f",exploration={given.exploration}"
    for name in given.names:
        print(f"{name}: {match(name, ours, theirs, given.games, given.jobs)}", flush=True)
