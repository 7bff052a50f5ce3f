"""The figures in docs/strength.md: `python -m benches.review {noise,planted,time} [NAME...]`.

A NAME selects the line-ups whose name starts with it. Only `time` needs quiet cores.
"""

import argparse
import time
from collections import Counter

import springtide as st
from springtide.ai import Expert
from springtide.ai.review import review
from springtide.ai.review.analyst import Analyst
from springtide.ai.review.judging import judge
from tests.review.helpers import sabotaged

SEED = 2026
"""Not used for tuning."""

SMALLEST_SEARCH = 1000
BOTH_MODULES = {"events": True, "monsters": True}
LINE_UPS = {
    "nb-2": ("new-bedford", {"players": 2}),
    "nb-4": ("new-bedford", {"players": 4}),
    "tt-2": ("tricky-tides", {"players": 2, **BOTH_MODULES}),
    "tt-4": ("tricky-tides", {"players": 4, **BOTH_MODULES}),
    "ahoy-2": ("ahoy", {"players": 2}),
    "ahoy-4": ("ahoy", {"players": 4}),
    "ahoy-teams": ("ahoy", {"factions": ["bluefin", "mollusk", "blackfish", "shellfire"]}),
    "rt-2": ("rising-tide", {"players": 2, "storms": 8}),
    "rt-4": ("rising-tide", {"players": 4, "storms": 8}),
    "c4": ("connect-four", {}),
}


def noise(game, seeds, sims):
    """How many of the expert's own decisions are flagged."""
    summaries = []
    for seed in seeds:
        log = st.play(game, [Expert(sims=sims)] * game.players, seed=seed)
        summaries += review(log).summaries
    counts = [
        sum(getattr(summary, kind) for summary in summaries)
        for kind in ("decisions", "inaccuracies", "mistakes", "blunders")
    ]
    decisions, *flagged = counts
    return f"{sum(flagged) / decisions:.2%} of {decisions} decisions flagged; by verdict {flagged}"


def planted(game, seeds, sims):
    """The verdict on one bad move in each game, with the smallest of the usual searches."""
    verdicts = Counter()
    for seed in seeds:
        if (log := sabotaged(game, seed, sims)) is not None:
            state, move = log.state_at(len(log) - 1), game.move(log.records[-1].move)
            found = judge(Analyst(game, SMALLEST_SEARCH, None), state, move, seed=0)
            verdicts["missed" if found is None else found.verdict] += 1
    return dict(verdicts) or "no move was bad enough"


def timed(game, seeds, sims):
    """Weak play leaves the most suspects, so it takes the longest."""
    rows = []
    for seed in seeds:
        log = st.play(game, ["casual"] * game.players, seed=seed)
        start, start_of_work = time.perf_counter(), time.process_time()
        flagged = len(review(log, jobs=2).judgements)
        seconds, work = time.perf_counter() - start, time.process_time() - start_of_work
        rows.append(f"{len(log)} moves, {flagged} flagged: {seconds:.1f} s ({work:.1f} s of CPU)")
    return "; ".join(rows)


if __name__ == "__main__":
    measures = {"noise": noise, "planted": planted, "time": timed}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("names", nargs="*", default=[""], metavar="NAME")
    parser.add_argument("--games", type=int, default=1)
    parser.add_argument("--sims", type=int, default=5000, help="for the expert that plays")
    parser.add_argument("--seed", type=int, default=SEED)
    given = parser.parse_args()
    for name, (title, options) in LINE_UPS.items():
        if name.startswith(tuple(given.names)):
            seeds = range(given.seed, given.seed + given.games)
            result = measures[given.measure](st.load(title, **options), seeds, given.sims)
            print(f"{name}: {result}", flush=True)
