"""The `mcts` player: information-set Monte Carlo tree search."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from springtide import _core
from springtide._util.schema import convert
from springtide.ai.python_loop import Evaluator, PythonTree
from springtide.ai.search import Budget, Share, Tree, search, spec_of
from springtide.ai.search_results import SearchResult
from springtide.engine.move import Move
from springtide.engine.state import State
from springtide.errors import UsageError

DEFAULT_SIMULATIONS = 10_000


class MctsSettings(Budget, frozen=True):
    loop: Literal["native", "python"] = "native"
    exploration: Annotated[float, Meta(ge=0, le=100)] | None = None
    """Without it, the weight that suits the game."""


class Mcts:
    """Takes the settings of `MctsSettings` as keywords.

    An `evaluator(state, seed)` gives each seat's value from 0 to 1 in place of a random playout.
    It needs `loop="python"`, and is asked about the position just after a move, where chance may
    be to act.
    """

    def __init__(self, *, evaluator: Evaluator | None = None, **settings: object) -> None:
        chosen = convert(settings, MctsSettings, "mcts settings", UsageError)
        if evaluator is not None and (chosen.loop != "python" or not callable(evaluator)):
            raise UsageError('an evaluator is a function, and needs loop="python"')
        self.name = spec_of("mcts", chosen, has_evaluator=evaluator is not None)
        if chosen.sims is None and chosen.time is None:
            chosen = replace(chosen, sims=DEFAULT_SIMULATIONS)
        self._settings = chosen
        self._evaluator = evaluator

    @property
    def sims(self) -> int | None:
        return self._settings.sims

    def choose(self, state: State, seed: int) -> Move:
        return self.search(state, seed).move

    def search(self, state: State, seed: int) -> SearchResult:
        """Each move's visits and value. A forced move is not searched."""

        def new_tree(tree_seed: int, max_bytes: int, _share: Share) -> Tree:
            exploration = self._settings.exploration
            if exploration is None:
                exploration = state.game.exploration
            if self._settings.loop == "python":
                return PythonTree(state, tree_seed, exploration, max_bytes, self._evaluator)
            return _core.Tree(state.native, tree_seed, exploration, max_bytes)

        return search(state, seed, self._settings, new_tree)

    def __repr__(self) -> str:
        return f"<Player {self.name}>"
