"""OpenSpiel's searchers as Springtide players."""

from functools import lru_cache
from typing import Annotated, Any

import numpy as np
from msgspec import Meta
from open_spiel.python.algorithms import ismcts, mcts

from springtide._util.arguments import checked_seed
from springtide._util.schema import convert
from springtide.adapters.openspiel.game import SpielGame
from springtide.adapters.openspiel.state import SpielState
from springtide.adapters.openspiel.utilities import lowest_utility, utilities
from springtide.ai.players import deciding_seat
from springtide.ai.search import MAX_SIMULATIONS, spec_of
from springtide.engine.move import Move
from springtide.engine.state import CHANCE, State
from springtide.engine.structs import Checked
from springtide.errors import UsageError

_spiel_game = lru_cache(maxsize=16)(SpielGame)


class Settings(Checked, frozen=True):
    sims: Annotated[int, Meta(ge=2, le=MAX_SIMULATIONS)] = 1000
    """The first only judges the root, so one would choose no move."""
    exploration: Annotated[float, Meta(ge=0, le=100)] | None = None
    """OpenSpiel's `uct_c`, for returns from 0 to 1. Without it, the weight that `mcts` uses."""


class OpenSpielPlayer:
    """OpenSpiel's `ISMCTSBot` in a game with secrets, and else its `MCTSBot`.

    Takes the fields of `Settings` as keywords. Its move depends on its view and seed alone.
    """

    settings = Settings

    def __init__(self, **settings: object) -> None:
        self._settings = convert(settings, Settings, "openspiel settings", UsageError)
        self.name = spec_of("openspiel", self._settings)

    def choose(self, state: State, seed: int) -> Move:
        deciding_seat(state)
        rng = np.random.RandomState(np.random.MT19937(checked_seed(seed)))
        legal = state.legal_moves()
        if len(legal) == 1:
            return legal[0]
        game, evaluator = _spiel_game(state.game), _Playouts(rng)
        sims, uct_c = self._settings.sims, self._settings.exploration
        if uct_c is None:
            uct_c = state.game.exploration
        uct_c *= 1 - lowest_utility(state.game)  # the range of the utilities
        if state.game.has_secrets:
            bot = ismcts.ISMCTSBot(game, evaluator, uct_c, sims, random_state=rng)
            # Its own resampler is not seeded.
            bot.set_resampler(lambda root, seat: root.resample_from_infostate(seat, rng.uniform))
        else:
            bot = mcts.MCTSBot(game, uct_c, sims, evaluator, random_state=rng)
        return state.game.move(bot.step(SpielState(game, state.copy())))

    def __repr__(self) -> str:
        return f"<Player {self.name}>"


class _Playouts:
    """OpenSpiel's `RandomRolloutEvaluator`, but with the one random playout made natively."""

    def __init__(self, rng: np.random.RandomState) -> None:
        self._rng = rng

    def evaluate(self, state: SpielState) -> list[float]:
        playout = state.position.playouts(1, int(self._rng.uniform() * 2**53))
        return utilities(state.position.game, playout.returns)

    def prior(self, state: SpielState) -> list[tuple[Any, float]]:
        if state.position.actor == CHANCE:
            return state.chance_outcomes()
        legal = state.position.legal_moves()
        return [(int(move), 1 / len(legal)) for move in legal]
