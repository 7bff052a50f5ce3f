"""The matches behind the win rates in the docs: `python benches/strength.py [NAME...]`.

A NAME selects the rows whose name starts with it. Rows with a `time` budget need a quiet core.
"""

import sys
from collections import defaultdict
from typing import NamedTuple

import springtide as st
from springtide.ai import Expert
from springtide.ai.arena import run_arena, wilson_interval

SEED = 2026
"""Not used for tuning."""

EXPERT, MCTS, SLOW_MCTS = "expert:time=0.003", "mcts:time=0.003", "mcts:time=0.03"
PLANNER = "expert:sims=1000"
"""A little less than 3 ms buys in Rising Tide."""
BOTH_MODULES = {"events": True, "monsters": True}


class Row(NamedTuple):
    game: str
    options: dict
    players: list[str]
    games: int = 200


def duels(name, game, options, sims):
    """`sims` is about what 3 ms buys."""
    pairs = {
        "slow-mcts": [EXPERT, SLOW_MCTS],
        "level-expert": [EXPERT, "strong"],
        "level-strong": ["strong", "casual"],
        "level-casual": ["casual", "beginner"],
    }
    rows = {f"{name}-{kind}": Row(game, options, pair) for kind, pair in pairs.items()}
    sixteenth = [f"expert:sims={sims}", f"expert:sims={sims // 16}"]
    return rows | {
        f"{name}-sixteenth": Row(game, options, sixteenth, 400),
        f"{name}-four": Row(game, {**options, "players": 4}, [EXPERT, MCTS, MCTS, MCTS]),
        f"{name}-random": Row(game, options, ["mcts:sims=1000", "random"]),
    }


def team(players, storms, bots, games=300, objectives=False):
    options = {"players": players, "storms": storms, "objectives": objectives}
    return Row("rising-tide", options, (bots * players)[:players], games)


ROWS = {
    **duels("nb", "new-bedford", {}, 5600),
    **duels("tt", "tricky-tides", BOTH_MODULES, 2000),
    "nb-loops": Row("new-bedford", {}, ["mcts:sims=100,loop=python", "mcts:sims=100"]),
    "rt-mcts": Row("rising-tide", {"storms": 6}, ["mcts:time=0.005"] * 2),
    **{
        f"rt-timed-{players}-{storms}": team(players, storms, [EXPERT])
        for players in (2, 4)
        for storms in (6, 7, 8)
    },
    "rt-timed-objectives": team(2, 6, [EXPERT], objectives=True),
    **{
        f"rt-odd-{players}-{storms}": team(players, storms, [PLANNER], 60)
        for players in (3, 5)
        for storms in (6, 7, 8)
    },
    "rt-partner": team(2, 7, [PLANNER, "casual"], 150),
    **{f"rt-level-{level}": team(2, 7, [level], 150) for level in ("strong", "casual", "beginner")},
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
    **{
        f"ahoy-level-{name}-{blue}": Row("ahoy", {"factions": [blue, yellow]}, pair, 50)
        for name, pair in {
            "expert": ["expert:sims=500", "strong"],
            "strong": ["strong", "casual"],
            "casual": ["casual", "beginner"],
        }.items()
        for blue, yellow in (("bluefin", "mollusk"), ("blackfish", "shellfire"))
    },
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


def calibration(name, options, games=2000, sims=50):
    """Each seat's predicted chance at every 25th move, against its return, by tenths."""
    judge, tenths = Expert(), defaultdict(list)
    for number in range(games):
        game = st.load(name, players=2 + number % 3, **options)
        log = st.play(game, [f"expert:sims={sims}"] * game.players, seed=SEED * games + number)
        returns = log.state_at(len(log)).returns()
        decisions = [record for record in log.records if record.actor != st.CHANCE]
        for record in decisions[number % 25 :: 25]:
            chances = judge.chances(log.state_at(record.n - 1), record.actor)
            for chance, result in zip(chances, returns, strict=True):
                tenths[min(int(10 * chance), 9)].append(result - chance)
    gaps = (100 * sum(errors) / len(errors) for _, errors in sorted(tenths.items()))
    return "outcome less prediction, in points: " + " ".join(f"{gap:+.1f}" for gap in gaps)


JOBS = {
    **{name: (match, row) for name, row in ROWS.items()},
    "ahoy-random-1": (each_faction, ["bluefin", "mollusk"]),
    "ahoy-random-2": (each_faction, ["blackfish", "shellfire"]),
    "nb-calibration": (calibration, "new-bedford", {}),
    "tt-calibration": (calibration, "tricky-tides", BOTH_MODULES),
    "ahoy-calibration": (calibration, "ahoy", {}, 600),
    "rt-calibration": (calibration, "rising-tide", {"storms": 8}, 300, 600),
}

if __name__ == "__main__":
    for wanted in sys.argv[1:] or [""]:
        for name, (job, *arguments) in JOBS.items():
            if name.startswith(wanted):
                print(f"{name}: {job(*arguments)}", flush=True)
