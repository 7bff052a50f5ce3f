"""The matches behind the win rates in the docs: `python benches/strength.py [NAME...]`.

A NAME selects the rows whose name starts with it. Rows with a `time` budget need a quiet core.
"""

import sys
from itertools import pairwise
from typing import NamedTuple

import springtide as st
from springtide.ai.arena import run_arena, wilson_interval
from springtide.ai.levels import LEVELS

SEED = 2026
"""Not used for tuning."""

EXPERT, MCTS, SLOW_MCTS = "expert:time=0.003", "mcts:time=0.003", "mcts:time=0.03"
BOTH_MODULES = {"events": True, "monsters": True}


class Row(NamedTuple):
    game: str
    options: dict
    players: list[str]
    games: int = 200


def ladder(name, game, options, games=200):
    """Each level against the one below it."""
    rungs = pairwise([*LEVELS, EXPERT])
    return {
        f"{name}-level-{upper.partition(':')[0]}": Row(game, options, [upper, lower], games)
        for lower, upper in rungs
    }


def duels(name, game, options, sims):
    """`sims` is about what 3 ms buys."""
    sixteenth = [f"expert:sims={sims}", f"expert:sims={sims // 16}"]
    return ladder(name, game, options) | {
        f"{name}-slow-mcts": Row(game, options, [EXPERT, SLOW_MCTS]),
        f"{name}-sixteenth": Row(game, options, sixteenth, 400),
        f"{name}-four": Row(game, {**options, "players": 4}, [EXPERT, MCTS, MCTS, MCTS]),
        f"{name}-random": Row(game, options, ["mcts:sims=1000", "random"]),
    }


def team(bots, games):
    """`habits.py` has the teams of experts alone."""
    return Row("rising-tide", {"players": 2, "storms": 7}, bots, games)


ROWS = {
    **duels("nb", "new-bedford", {}, 2000),
    **duels("tt", "tricky-tides", BOTH_MODULES, 1200),
    "nb-loops": Row("new-bedford", {}, ["mcts:sims=100,loop=python", "mcts:sims=100"]),
    "rt-mcts": Row("rising-tide", {"storms": 6}, ["mcts:time=0.005"] * 2),
    "rt-partner": team([EXPERT, "casual"], 400),
    **{f"rt-level-{level}": team([level, level], 200) for level in LEVELS},
    **{
        f"ahoy-timed-slow-{blue}-{yellow}": Row(
            "ahoy", {"factions": [blue, yellow]}, [EXPERT, SLOW_MCTS], 50
        )
        for blue in ("bluefin", "blackfish")
        for yellow in ("mollusk", "shellfire")
    },
    "ahoy-timed-four": Row("ahoy", {"players": 4}, [EXPERT, MCTS, MCTS, MCTS]),
    "ahoy-timed-teams": Row(
        "ahoy", {"factions": ["bluefin", "mollusk", "blackfish", "shellfire"]}, [EXPERT, MCTS] * 2
    ),
    **ladder("ahoy", "ahoy", {}, 100),
    "ahoy-sixteenth": Row("ahoy", {}, ["expert:sims=800", "expert:sims=50"], 100),
    **ladder("c4", "connect-four", {}),
}


def rate(wins, games):
    low, high = wilson_interval(wins, games)
    return f"{wins / games:.1%} ({low:.1%} to {high:.1%}) of {games}"


def match(row):
    results = run_arena(st.load(row.game, **row.options), row.players, row.games, SEED).results
    first, scores = results[0], [round(result.mean_score, 1) for result in results]
    seats = {seat.name: round(seat.win_rate * seat.count, 1) for seat in first.seats}
    low, high = first.interval
    return (
        f"{first.win_rate:.1%} ({low:.1%} to {high:.1%}) of {first.games}, mean scores {scores},"
        f" {first.defeats or seats}"
    )


def each_faction(factions):
    game, players = st.load("ahoy", factions=factions), ["mcts:sims=1000", "random"]
    seats = run_arena(game, players, 200, SEED).results[0].seats
    return "; ".join(
        f"{seat.name} {rate(seat.win_rate * seat.count, seat.count)}" for seat in seats
    )


JOBS = {
    **{name: (match, row) for name, row in ROWS.items()},
    "ahoy-random-1": (each_faction, ["bluefin", "mollusk"]),
    "ahoy-random-2": (each_faction, ["blackfish", "shellfire"]),
}

if __name__ == "__main__":
    for wanted in sys.argv[1:] or [""]:
        for name, (job, *arguments) in JOBS.items():
            if name.startswith(wanted):
                print(f"{name}: {job(*arguments)}", flush=True)
