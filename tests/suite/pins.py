"""What is pinned for each game, so that a change of rules or of search shows as a diff.

After a deliberate change, rewrite the files with `python -m tests.suite.pins GAME`, and read the
diff. If the same moves now give other events, raise the game's revision too.
"""

import hashlib
import json
import random
import sys
from collections import Counter

import springtide as st
from springtide.ai import player
from springtide.bench.workloads import first_decisions
from tests.suite.cases import CASES, is_real_choice, play_from

ENOUGH_LINES, DEEPEST = 5000, 12


def pins(case):
    game = st.load(case.game, **case.line_ups[0])
    root = first_decisions(game)[0]
    search = player("mcts:sims=300").search(root, 1)
    visits = [(str(report.move), report.visits) for report in search.moves]
    return {
        "revision": game.revision,
        "perft": [root.native.perft(depth + 1) for depth in range(case.perft_depth)],
        "search": [search.moves_simulated, hashlib.sha256(repr(visits).encode()).hexdigest()[:12]],
        "awkward": {name: perft_counts(state) for name, state in awkward_positions(case).items()},
    }


def awkward_positions(case):
    """Where one random game of the last line-up is most likely to show a fault in the rules."""
    steps = play_from(st.load(case.game, **case.line_ups[-1]).new_state(), random.Random(1))
    choices = [step for step in steps[len(steps) // 4 :] if is_real_choice(step)]
    verbs = Counter(verb_of(step) for step in choices)
    picked = {
        "widest choice": max(choices, key=lambda step: len(step.before.legal_moves())),
        "rarest kind of move": min(choices, key=lambda step: verbs[verb_of(step)]),
        "near the end": steps[-3],
    }
    if before_draws := [step for step in choices if step.after.actor == st.CHANCE]:
        picked["before a draw"] = before_draws[len(before_draws) // 2]
    return {name: step.before for name, step in picked.items()} | case.perft_positions()


def verb_of(step):
    return str(step.move).split()[0]


def perft_counts(state):
    """The number of lines of 1, 2, 3... moves, until there are many or none."""
    counts = [state.native.perft(1)]
    while 0 < counts[-1] < ENOUGH_LINES and len(counts) < DEEPEST:
        counts.append(state.native.perft(len(counts) + 1))
    return counts


def playthrough(case):
    game = st.load(case.game, **case.line_ups[0])
    log = st.play(game, ["random"] * game.players, seed=1)
    end = log.state_at(len(log))
    return "\n".join(
        [*log.narration(), f"Scores: {end.scores()}", game.title.narrator.outcome(end), ""]
    )


if __name__ == "__main__":
    (chosen,) = (case for case in CASES if case.game == sys.argv[1])
    (chosen.folder / "pins.json").write_text(json.dumps(pins(chosen)) + "\n")
    (chosen.folder / "playthrough.txt").write_text(playthrough(chosen), encoding="utf-8")
