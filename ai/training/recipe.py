"""How a game's network is trained: the `training.toml` in the game's folder."""

import tomllib
from collections.abc import Mapping
from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple

from springtide.errors import UsageError
from springtide.games.game import Game, configure
from springtide.games.registry import title_of
from springtide.games.structs import Checked
from springtide.schema import convert

# The learning rate falls in a straight line to this share of where it began.
_LAST_RATE = 0.02


class Lesson(NamedTuple):
    """The settings of one batch, as the native trainer reads them."""

    rate: float
    lambda_: float
    exploring: float
    noise: float
    wandering: float


class Recipe(Checked, frozen=True, rename={"lambda_": "lambda"}):
    games: int
    rate: float
    lambda_: float
    exploring: float
    """The share of decisions that may stray from the best move."""
    noise: float
    """How far, in utility, they may stray."""
    wandering: float
    """The share of games that start from the middle of a random game."""
    options: dict[str, list[Any]]
    """Every combination of these is played. A value that is listed twice is played more."""

    def lesson(self, progress: float) -> Lesson:
        rate = self.rate * (1 - progress * (1 - _LAST_RATE))
        return Lesson(rate, self.lambda_, self.exploring, self.noise, self.wandering)


def recipe_for(game: str) -> Recipe:
    path = title_of(game).folder / "training.toml"
    if not path.exists():
        raise UsageError(f"{game} has no inputs for a network, so it cannot be trained")
    return convert(tomllib.loads(path.read_text(encoding="utf-8")), Recipe, str(path), UsageError)


def line_ups(
    game: str, recipe: Recipe, fixed: Mapping[str, str], components: str | None
) -> list[Game]:
    """The games to train on. Options that are `fixed`, as typed, are not varied."""
    varied = {name: values for name, values in recipe.options.items() if name not in fixed}
    games = []
    for values in product(*varied.values()):
        options = {**dict(zip(varied, values, strict=True)), **fixed}
        with suppress(UsageError):  # such as three factions, with players=2
            games.append(configure(game, options, components, typed=True))
    # If nothing in the recipe fits, the fixed options stand alone, or are refused.
    return games or [configure(game, fixed, components, typed=True)]
