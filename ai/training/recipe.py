"""How a game's network is trained: the `training.toml` in the game's folder."""

import math
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from itertools import product
from typing import Annotated, Any, NamedTuple

from msgspec import Meta

from springtide._util.schema import convert
from springtide.engine.game import Game
from springtide.engine.structs import Checked
from springtide.errors import UsageError
from springtide.games.registry import configure, title_of

# The learning rate falls in a straight line to this share of where it began.
_LAST_RATE = 0.02
# An estimate's judgements hold little noise, so they can be learned quickly and trusted early.
_TAUGHT_RATE, _TAUGHT_LAMBDA = 2.0, 0.7
# Meanwhile a strong decay wears away the random start, which would blur close choices for good.
_TAUGHT_DECAY = 8.0
# Credit for a narrow loss is gone by this share of the run, so that the last chances are true ones.
_CREDIT_ENDS = 0.5


class Hyperparameters(NamedTuple):
    """The settings of one batch, as the native trainer reads them."""

    rate: float
    minibatch: int
    smoothing: float
    decay: float
    lambda_: float
    exploring: float
    noise: float
    wandering: float
    memory: float
    taught: bool
    credit: float
    width: int


class Recipe(Checked, frozen=True, rename={"lambda_": "lambda"}):
    games: int
    rate: float
    lambda_: float
    exploring: float
    """The share of decisions that may stray from the best move."""
    noise: float
    """How far, in utility, they may stray."""
    options: list[dict[str, list[Any]]]
    """Every combination within each table is played. One that comes twice is played more."""
    minibatch: Annotated[int, Meta(ge=1, le=16)] = 4
    """How many positions in a row make one gradient step."""
    wandering: float = 0.0
    """The share of games that start from the middle of a random game."""
    memory: float = 0.0
    """Games are played by the mean weights of about this last share of the run so far."""
    decay: float = 0.0
    """At each batch the first layer's weights lose this share, times the rate."""
    contests: float = 0.25
    """The games played to choose between networks, for each game of self-play."""
    taught: float = 0.0
    """In a planned game, the first share of the run, which the game's own estimate plays."""
    credit: float = 0.0
    """In a planned game, the most that a loss is worth at first, if it was narrow."""
    smoothing: float = 0.0
    """In a planned game, how strongly the values of positions in a row are drawn together."""
    width: int = 1
    """In a planned game, the planner's rounds for each plan."""

    def hyperparameters(self, played: int, batch_games: int) -> Hyperparameters:
        progress, remembered = played / self.games, self.memory * played
        rate = self.rate * (1 - progress * (1 - _LAST_RATE))
        hyperparameters = Hyperparameters(
            rate=rate,
            minibatch=self.minibatch,
            smoothing=self.smoothing,
            decay=self.decay * rate,
            lambda_=self.lambda_,
            exploring=self.exploring,
            noise=self.noise,
            wandering=self.wandering,
            memory=math.exp(-batch_games / remembered) if remembered else 0.0,
            taught=progress < self.taught,
            credit=self.credit * max(1 - progress / _CREDIT_ENDS, 0),
            width=self.width,
        )
        if not hyperparameters.taught:
            return hyperparameters
        rate *= _TAUGHT_RATE
        return hyperparameters._replace(
            rate=rate, decay=_TAUGHT_DECAY * rate, lambda_=_TAUGHT_LAMBDA
        )


def recipe_for(game: str) -> Recipe:
    path = title_of(game).folder / "training.toml"
    if not path.exists():
        raise UsageError(f"{game} has no inputs for a network, so it cannot be trained")
    return convert(tomllib.loads(path.read_text(encoding="utf-8")), Recipe, str(path), UsageError)


def line_ups(
    game: str, recipe: Recipe, fixed: Mapping[str, str], components: str | None
) -> list[Game]:
    """The games to train on. Options that are `fixed`, as typed, are not varied."""
    games = []
    for table in recipe.options:
        varied = {name: values for name, values in table.items() if name not in fixed}
        for values in product(*varied.values()):
            options = {**dict(zip(varied, values, strict=True)), **fixed}
            with suppress(UsageError):  # such as three factions, with players=2
                games.append(configure(game, options, components, typed=True))
    # If nothing in the recipe fits, the fixed options stand alone, or are refused.
    return games or [configure(game, fixed, components, typed=True)]
