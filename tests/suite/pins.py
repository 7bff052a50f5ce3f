"""What is pinned for each game, so that a change of rules or of search shows as a diff.

After a deliberate change, rewrite the files with `python -m tests.suite.pins GAME`, and read the
diff. If the same moves now give other events, raise the game's revision too.
"""

import hashlib
import json
import sys

import springtide as st
from springtide.ai import player
from springtide.bench.workloads import first_decisions
from tests.suite.cases import CASES


def pins(case):
    game = st.load(case.game, **case.line_ups[0])
    root = first_decisions(game)[0]
    search = player("mcts:sims=300").search(root, 1)
    visits = [(str(report.move), report.visits) for report in search.moves]
    return {
        "revision": game.revision,
        "perft": [root.native.perft(depth + 1) for depth in range(case.perft_depth)],
        "search": [search.moves_simulated, hashlib.sha256(repr(visits).encode()).hexdigest()[:12]],
    }


def playthrough(case):
    game = st.load(case.game, **case.line_ups[0])
    log = st.play(game, ["random"] * game.players, seed=1)
    end = log.state_at(len(log))
    return "\n".join([*log.narration(), f"Scores: {end.scores()}", game.title.outcome(end), ""])


if __name__ == "__main__":
    (chosen,) = (case for case in CASES if case.game == sys.argv[1])
    (chosen.folder / "pins.json").write_text(json.dumps(pins(chosen)) + "\n")
    (chosen.folder / "playthrough.txt").write_text(playthrough(chosen), encoding="utf-8")
