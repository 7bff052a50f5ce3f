"""`expert`, a tree search guided by a learned value network."""

import math
import random
from copy import copy
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from springtide import _core
from springtide._util.arguments import checked_seed, shown
from springtide._util.schema import convert
from springtide._util.seeds import derive
from springtide.ai.calibration import by_side
from springtide.ai.networks import Weights, named_weights, shipped_weights
from springtide.ai.players import deciding_seat
from springtide.ai.search import Budget, Share, Tree, search, spec_of
from springtide.ai.search_results import MoveReport, SearchResult
from springtide.engine.game import Game
from springtide.engine.move import Move
from springtide.engine.state import State
from springtide.errors import SpringtideError, UsageError

if TYPE_CHECKING:
    from springtide.ai.evaluators import BatchEvaluator

DEFAULT_SIMULATIONS = 50_000
_SIMULATIONS_WITH_AN_EVALUATOR = 800
WORLDS_FOR_A_CHANCE = 64
_SIMULATIONS_A_SECOND = 600_000
"""About what the planner makes. It serves only to tell how strong a timed team is."""

WeightsFile = Annotated[str, Meta(min_length=1, pattern=r"\A[^\x00]*\Z")]


class ExpertSettings(Budget, frozen=True):
    weights: WeightsFile | None = None
    """A file from `springtide train`; without it, the network that ships for the game."""


class EvaluatorSettings(Budget, frozen=True):
    batch: Annotated[int, Meta(ge=1, le=4096)] = 64
    """The most positions in one call."""
    exploration: Annotated[float, Meta(ge=0, le=100)] = 1.25


class Expert:
    """Takes the settings of `ExpertSettings` as keywords.

    In a game for which no network ships, it searches as `mcts` does. With an `evaluator`, it asks
    that in place of any network, and takes the settings of `EvaluatorSettings`.
    """

    def __init__(self, *, evaluator: "BatchEvaluator | None" = None, **settings: object) -> None:
        if evaluator is not None and not callable(evaluator):
            raise UsageError(f"an evaluator is a function, not {shown(evaluator)}")
        self.evaluator = evaluator
        if isinstance(weights := settings.get("weights"), Path):
            settings["weights"] = str(weights)
        schema = ExpertSettings if evaluator is None else EvaluatorSettings
        chosen: Budget = convert(settings, schema, "expert settings", UsageError)
        self.name = spec_of("expert", chosen, has_evaluator=evaluator is not None)
        if chosen.sims is None and chosen.time is None:
            usual = DEFAULT_SIMULATIONS if evaluator is None else _SIMULATIONS_WITH_AN_EVALUATOR
            chosen = replace(chosen, sims=usual)
        self._settings = chosen
        timed = (chosen.time or math.inf) * _SIMULATIONS_A_SECOND
        self._strength = min(chosen.sims or math.inf, timed)
        """The simulations of the play whose chances it shows."""
        self.weights = chosen.weights if isinstance(chosen, ExpertSettings) else None
        self._loaded = None if self.weights is None else named_weights(self.weights)
        self._warns = True
        self.last_line: tuple[Move, ...] = ()
        """The line that it expected at its last choice."""

    @property
    def sims(self) -> int | None:
        return self._settings.sims

    def choose(self, state: State, seed: int) -> Move:
        """The best move or, in an opening that would always be the same, one nearly as good."""
        result = self.search(state, seed)
        self.last_line = result.line
        return varied_choice(state, result, seed) if self.evaluator is None else result.move

    def search(self, state: State, seed: int, lines: int = 0) -> SearchResult:
        """Each move's visits and winning chance, and for the first few their `lines`.

        A forced move is not searched.
        """
        result = self.raw_search(state, seed, lines)
        if (weights := self._weights_for(state.game)) is None:
            return result

        def calibrated(report: MoveReport) -> MoveReport:
            if report.value is None or report.proven is not None:
                return report
            chances = by_side(report.value, state.game.sides)
            margin = None if weights.stamp.lacks_margins(state.game) else report.margin
            return replace(report, value=self.shown(state.game, chances)[0], margin=margin)

        return replace(result, moves=tuple(map(calibrated, result.moves)))

    def raw_search(self, state: State, seed: int, lines: int = 0) -> SearchResult:
        """As `search`, before its chances are calibrated."""
        deciding_seat(state)
        if self.evaluator is not None:
            evaluated = partial(self._evaluated_tree, state)
            return search(state, seed, self._settings, evaluated, lines=lines)
        network = self.network_for(state.game)
        native = state.game.native
        exploration = native.exploration if network is None else native.puct_exploration

        def new_tree(tree_seed: int, max_bytes: int, share: Share) -> Tree:
            return _core.Tree(state.native, tree_seed, exploration, max_bytes, network, share)

        return search(
            state,
            seed,
            self._settings,
            new_tree,
            divides_work=network is not None and native.expert_divides_work,
            caution=None if network is None else _core.CAUTION,
            restraint=state.native.restraint,
            lines=lines,
        )

    def _evaluated_tree(self, state: State, seed: int, max_bytes: int, _share: Share) -> Tree:
        from springtide.ai.evaluators import EvaluatedTree  # it needs NumPy

        settings = self._settings
        assert self.evaluator is not None
        assert isinstance(settings, EvaluatorSettings)
        tree = _core.Puct(state.native, seed, settings.exploration, max_bytes)
        return EvaluatedTree(tree, state, self.evaluator, settings.batch)

    def chances(self, state: State, seat: int, seed: int = 0) -> list[float]:
        """Each seat's winning chance, without search, from what `seat` knows."""
        chances = self.raw_chances(state, seat, seed)
        return self.shown(state.game, chances)

    def shown(self, game: Game, raw_chances: list[float]) -> list[float]:
        weights = self._weights_for(game)
        return raw_chances if weights is None else weights.shown(game, raw_chances, self._strength)

    def raw_chances(self, state: State, seat: int, seed: int) -> list[float]:
        """As `chances`, before they are calibrated."""
        if not isinstance(state, State):
            raise UsageError(f"chances are of a State, not of {shown(state)}")
        if self.evaluator is not None:
            raise UsageError("with an evaluator, ask that for the chances, or call search")
        if (network := self.network_for(state.game)) is None:
            raise SpringtideError(f"no network ships for {state.game.id}")
        seed, count = checked_seed(seed), WORLDS_FOR_A_CHANCE if state.game.has_secrets else 1
        worlds = [state.imagine(seat, derive(seed, "world", n)).native for n in range(count)]
        judged = [chances for chances, _ in network.predict(worlds)]
        return [sum(for_seat) / count for for_seat in zip(*judged, strict=True)]

    def with_sims(self, sims: int) -> Self:
        """With another budget for its searches. The chances are still those of this one's play."""
        other = copy(self)
        other._settings = replace(self._settings, sims=sims, time=None, threads=1)
        other.name = spec_of("expert", other._settings, has_evaluator=self.evaluator is not None)
        return other

    def without_warnings(self) -> Self:
        """It says nothing if its network has learned other components."""
        other = copy(self)
        other._warns = False
        return other

    def has_network(self, game: Game) -> bool:
        return self._weights_for(game) is not None

    def digest_for(self, game: Game) -> str | None:
        """Of the weights file that it plays this game with."""
        weights = self._weights_for(game)
        return None if weights is None else weights.digest

    def _weights_for(self, game: Game) -> Weights | None:
        return self._loaded or (shipped_weights(game.id) if self.evaluator is None else None)

    def network_for(self, game: Game) -> _core.Network | None:
        weights = self._weights_for(game)
        if weights is None:
            return None
        return weights.for_game(game) if self._warns else weights.fitted_to(game)

    def __repr__(self) -> str:
        return f"<Player {self.name}>"


def varied_choice(state: State, result: SearchResult, seed: int) -> Move:
    """One of the moves that are within the game's latitude of the best."""
    best, latitude = result.moves[0], state.native.latitude()
    if latitude == 0 or best.utility is None or best.proven is not None:
        return best.move
    close = [
        report.move
        for report in result.moves
        if report.utility is not None
        and report.utility >= best.utility - latitude
        and report.proven is None
    ]
    return random.Random(derive(seed, "variety")).choice(close)
