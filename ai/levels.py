"""The levels below `expert`."""

import random

from springtide import _core
from springtide._util.seeds import derive
from springtide.ai.expert import Expert, WeightsFile
from springtide.ai.players import deciding_seat
from springtide.ai.search import spec_of
from springtide.ai.search_results import SearchResult
from springtide.engine.game import Game
from springtide.engine.move import Move
from springtide.engine.state import State
from springtide.engine.structs import Checked
from springtide.engine.title import Handicap

LEVELS = ("beginner", "casual", "strong", "advanced", "elite")
"""From the weakest up. A game's `Title.handicaps` are in this order."""

_WITHOUT_NETWORK = tuple(Handicap(sims, noise=0.0) for sims in (100, 400, 2000, 6000, 20_000))


class LevelSettings(Checked, frozen=True):
    weights: WeightsFile | None = None


class Level:
    """The expert, with a small search and noise on its utilities."""

    def __init__(self, level: str, weights: str | None = None) -> None:
        self.name = spec_of(level, LevelSettings(weights))
        self.weights = weights
        self._rung = LEVELS.index(level)
        self._expert = Expert(weights=weights)
        self._by_sims: dict[int, Expert] = {}

    def network_for(self, game: Game) -> _core.Network | None:
        return self._expert.network_for(game)

    def choose(self, state: State, seed: int) -> Move:
        deciding_seat(state)
        has_network = self._expert.has_network(state.game)
        sims, noise = (state.game.title.handicaps if has_network else _WITHOUT_NETWORK)[self._rung]
        if sims not in self._by_sims:
            self._by_sims[sims] = self._expert.with_sims(sims)
        return blurred_choice(state, self._by_sims[sims].search(state, seed), noise, seed)

    def __repr__(self) -> str:
        return f"<Player {self.name}>"


def blurred_choice(state: State, result: SearchResult, noise: float, seed: int) -> Move:
    """The best move once each utility has been raised by up to `noise`."""
    if noise == 0 or result.moves[0].proven == 1:
        return result.move
    rng = random.Random(derive(seed, "blur"))
    judged = [
        (report.utility + noise * rng.random(), report.move)
        for report in result.moves
        if report.utility is not None
        and (report.move == result.move or state.native.restraint(report.move) == 0)
    ]
    return max(judged)[1] if judged else result.move
