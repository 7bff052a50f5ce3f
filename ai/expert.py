"""`expert`, a tree search guided by a learned value network, and the levels below it."""

import math
import random
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from springtide import _core
from springtide._util.arguments import checked_seed, shown
from springtide._util.schema import convert
from springtide._util.seeds import derive
from springtide.ai.networks import Weights, shipped_weights
from springtide.ai.players import deciding_seat
from springtide.ai.search import Budget, Share, Tree, search, spec_of
from springtide.ai.search_results import MoveReport, SearchResult
from springtide.engine.game import Game
from springtide.engine.move import Move
from springtide.engine.state import State
from springtide.engine.structs import Checked
from springtide.errors import SpringtideError, UsageError

DEFAULT_SIMULATIONS = 50_000
WORLDS_FOR_A_CHANCE = 64

WeightsFile = Annotated[str, Meta(min_length=1, pattern=r"\A[^\x00]*\Z")]


class ExpertSettings(Budget, frozen=True):
    weights: WeightsFile | None = None
    """A file from `springtide train`; without it, the network that ships for the game."""


class LevelSettings(Checked, frozen=True):
    weights: WeightsFile | None = None


def sharpened(chances: list[float], exponent: float, is_cooperative: bool) -> list[float]:
    """Each chance to this power, scaled to the same total; for a team, its chance of losing."""
    if is_cooperative:
        return [1 - math.pow(max(1 - chance, 0.0), exponent) for chance in chances]
    powers = [math.pow(max(chance, 0.0), exponent) for chance in chances]
    scale = sum(chances) / sum(powers) if any(powers) else 0.0
    return [power * scale for power in powers]


class Expert:
    """Takes the settings of `ExpertSettings` as keywords.

    In a game for which no network ships, it searches as `mcts` does.
    """

    def __init__(self, **settings: object) -> None:
        if isinstance(weights := settings.get("weights"), Path):
            settings["weights"] = str(weights)
        chosen = convert(settings, ExpertSettings, "expert settings", UsageError)
        self.name = spec_of("expert", chosen)
        if chosen.sims is None and chosen.time is None:
            chosen = replace(chosen, sims=DEFAULT_SIMULATIONS)
        self._settings = chosen
        self.weights = chosen.weights
        self._loaded = None if chosen.weights is None else Weights(Path(chosen.weights))

    def choose(self, state: State, seed: int) -> Move:
        return self.search(state, seed).move

    def search(self, state: State, seed: int) -> SearchResult:
        """Each move's visits and winning chance. A forced move is not searched."""
        deciding_seat(state)
        network = self._network(state.game)
        native = state.game.native
        exploration = native.exploration if network is None else native.puct_exploration

        def new_tree(tree_seed: int, max_bytes: int, share: Share) -> Tree:
            return _core.Tree(state.native, tree_seed, exploration, max_bytes, network, share)

        result = search(
            state,
            seed,
            self._settings,
            new_tree,
            divides_work=network is not None and native.expert_divides_work,
            restraint=state.native.restraint,
        )
        if (confidence := self._confidence(state.game)) == 1:
            return result
        rivals = state.game.sides - 1

        def calibrated(report: MoveReport) -> MoveReport:
            if report.value is None or report.proven is not None:
                return report
            chances = [report.value, *((1 - report.value) / rivals for _ in range(rivals))]
            return replace(report, value=sharpened(chances, confidence, rivals == 0)[0])

        return replace(result, moves=tuple(map(calibrated, result.moves)))

    def chances(self, state: State, seat: int, seed: int = 0) -> list[float]:
        """Each seat's winning chance, without search, from what `seat` knows."""
        chances, game = self.raw_chances(state, seat, seed), state.game
        return sharpened(chances, self._confidence(game), game.sides == 1)

    def raw_chances(self, state: State, seat: int, seed: int) -> list[float]:
        """As `chances`, before they are calibrated."""
        if not isinstance(state, State):
            raise UsageError(f"chances are of a State, not of {shown(state)}")
        if (network := self._network(state.game)) is None:
            raise SpringtideError(f"no network ships for {state.game.id}")
        seed, count = checked_seed(seed), WORLDS_FOR_A_CHANCE if state.game.has_secrets else 1
        worlds = [state.resample(seat, derive(seed, "world", n)).native for n in range(count)]
        judged = [chances for chances, _ in network.predict(worlds)]
        return [sum(for_seat) / count for for_seat in zip(*judged, strict=True)]

    def _weights_for(self, game: Game) -> Weights | None:
        return self._loaded or shipped_weights(game.id)

    def _confidence(self, game: Game) -> float:
        weights = self._weights_for(game)
        return 1.0 if weights is None else weights.stamp.confidence

    def _network(self, game: Game) -> _core.Network | None:
        weights = self._weights_for(game)
        return None if weights is None else weights.for_game(game)

    def __repr__(self) -> str:
        return f"<Player {self.name}>"


class Handicap(NamedTuple):
    noise: float
    """Each move's utility is misjudged by up to this, so a move worse by more is never chosen."""
    without_network: int
    """The simulations, with no noise, in a game for which no network ships."""


LEVELS = {
    "beginner": Handicap(noise=0.25, without_network=100),
    "casual": Handicap(noise=0.10, without_network=400),
    "strong": Handicap(noise=0.02, without_network=2000),
}


class Level:
    """The expert, looking only one move ahead and judging less sharply."""

    def __init__(self, level: str, weights: str | None = None) -> None:
        self.name = spec_of(level, LevelSettings(weights))
        self.weights = weights
        self._handicap = LEVELS[level]
        self._expert = Expert(sims=1, weights=weights)

    def choose(self, state: State, seed: int) -> Move:
        deciding_seat(state)
        if self._expert._network(state.game) is None:
            return Expert(sims=self._handicap.without_network).choose(state, seed)
        result = self._expert.search(state, seed)
        if result.moves[0].proven == 1:
            return result.move
        rng = random.Random(derive(seed, "blur"))
        judged = [
            (report.utility + self._handicap.noise * rng.random(), report.move)
            for report in result.moves
            if report.utility is not None
            and (report.move == result.move or state.native.restraint(report.move) == 0)
        ]
        return max(judged)[1] if judged else result.move

    def __repr__(self) -> str:
        return f"<Player {self.name}>"
