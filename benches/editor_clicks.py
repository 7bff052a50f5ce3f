"""How many clicks it takes to copy a mid-game table: `python -m benches.editor_clicks GAMES`."""

import statistics
import sys

import springtide as st
from tests.web.copying import Copier, mid_game, strokes

SEED = 2027
TABLES = [("new-bedford", 2), ("new-bedford", 4), ("rising-tide", 2), ("rising-tide", 4)]
TABLES += [("tricky-tides", 2), ("ahoy", 2)]


def clicks(game, seed):
    """With a drag over neighbouring regions or dikes as one, and with no dragging."""
    seat = 0 if game.has_secrets else None
    log = st.play(game, ["expert:sims=300"] * game.players, seed)
    made = Copier(game, seat).copy(mid_game(log).view(seat)).clicks
    return len(strokes(game, made)), len(made)


if __name__ == "__main__":
    for name, players in TABLES:
        game = st.load(name, players=players)
        counts = [clicks(game, SEED + number) for number in range(int(sys.argv[1]))]
        for what, found in zip(("with drags", "without"), zip(*counts, strict=True), strict=True):
            print(
                f"{name}, {players}, {what}: median {statistics.median(found)}, most {max(found)}"
            )
