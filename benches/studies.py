"""How far a study can be trusted, for docs/strength.md.

python benches/studies.py planted GAME          # three broken components, and harmless changes
python benches/studies.py budgets GAMES SIMS... # New Bedford's first seat at each budget
"""

import sys

import springtide as st
from springtide.ai.arena import run_arena
from springtide.ai.study import run_sweep

SEED = 2027

# The first three of each are broken.
CHANGES = {
    "new-bedford": {
        "buildings.bank.gain.money": 20,
        "buildings.lumber_mill.price.wood": 6,
        "tokens.right.points": 4,
        "buildings.tavern.payout.1": 7,
    },
    "tricky-tides": {
        "orders.cards.0.value": 30,
        "sightings.A.octopus": 9,
        "bundles.sugar": 1,
        "cubes.sugar": 22,
    },
    "rising-tide": {
        "game.cards_per_structure": 3,
        "game.actions_per_turn": 2,
        "pieces.water_cubes": 26,
        "pieces.dikes": 51,
    },
    "ahoy": {
        "factions.blackfish.pieces.patrol.control": 2,
        "factions.shellfire.pieces.launcher.control": 4,
        "factions.shellfire.dice": 2,
        "game.gold_tokens": 21,
    },
}


def planted(name):
    vary = {key: [value] for key, value in CHANGES[name].items()}
    result = run_sweep(st.load(name), vary, seed=SEED)
    print(name, "baseline", result.baseline.network, *result.baseline.disagreements)
    for arm in result.results:
        print(f"{arm.key}={arm.value}: {'flagged' if arm.is_flagged else 'passed'}; {arm.network}")
        for one in arm.differences:
            low, high = one.interval
            print(
                f"  {'!' if one.is_flagged else ' '} {one.measure}: {one.baseline:.2f} to"
                f" {one.value:.2f} ({low:+.2f} to {high:+.2f})"
            )


def budgets(games, *sims):
    for number, budget in enumerate(sims):
        result = run_arena(
            st.load("new-bedford"), [f"expert:sims={budget}"], int(games), SEED + number
        )
        first, (low, high) = result.seats[0].win_rate, result.seats[0].interval
        print(f"sims={budget}: {first:.1%} ({low:.1%} to {high:.1%})", flush=True)


if __name__ == "__main__":
    {"planted": planted, "budgets": budgets}[sys.argv[1]](*sys.argv[2:])
