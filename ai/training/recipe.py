"""How a game's network is trained: the `training.toml` in the game's folder."""

import math
import tomllib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import product
from typing import Annotated, Any, NamedTuple, Self

from msgspec import Meta, field
from msgspec.structs import replace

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
_TAUGHT_DECAY = 0.3
# The share of a run's progress, and so of the fall in its rate, before a searched stage.
_SEARCH_BEGINS = 0.6
# A network that is already good takes smaller steps.
_ADAPTING_RATE = 0.5


class Hyperparameters(NamedTuple):
    """The settings of one batch, as the native trainer reads them."""

    rate: float
    margin_weight: float
    smoothing: float
    decay: float
    lambda_: float
    exploring: float
    noise: float
    wandering: float
    whims: float
    simulations: int
    memory: float
    taught: bool


class Searched(Checked, frozen=True):
    """A last stage, in which each move of self-play comes from a small search."""

    games: int
    simulations: int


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
    adapting_games: int = 20_000
    """Those with which a study adapts the shipped network: about a minute on two cores."""
    units: Annotated[int, Meta(ge=128, le=2048, multiple_of=128)] = 128
    """In the hidden layer."""
    networks: list[list[Annotated[int, Meta(ge=1, le=5)]]] = field(default_factory=list)
    """The numbers of players that each of several networks is for. Without it, one serves all."""
    searched: Searched | None = None
    margin_weight: float = 1.0
    """The weight of the margins' errors, beside that of the chances'."""
    smoothing: float = 1.5
    """The weight of the error in the change from one position to the next."""
    wandering: float = 0.0
    """The share of games that start from the middle of a random game."""
    whims: float = 0.0
    """The share of seats that overrate some moves for a whole game."""
    memory: float = 0.02
    """Games are played by the mean weights of about this last share of the run so far."""
    decay: float = 0.04
    """At each step the first layer's weights lose this share, times the rate."""
    contests: float = 0.02
    """The games played to choose between networks, for each game of self-play."""
    leeway: float = 0.0
    """The standard errors by which a network may lose its contest, and be kept for being later."""
    taught: float = 0.0
    """In a planned game, the first share of the run, which the game's own estimate plays."""
    calibrated_by: tuple[str, ...] = ("players",)
    """The options, beside the number of sides, whose values are calibrated apart."""
    calibration_simulations: int = 100
    """For each decision of the games that the chances are calibrated to."""
    optimism_growth: Annotated[float, Meta(ge=0, le=1)] = 0.0
    """The log-odds of winning that a team gains each time that its searches double."""

    @property
    def all_games(self) -> int:
        return self.games + (self.searched.games if self.searched else 0)

    def scaled(self, games: int) -> Self:
        """With this many games in all, and its stages in the same proportion."""
        searched = games * (self.all_games - self.games) // self.all_games
        stage = replace(self.searched, games=searched) if self.searched and searched else None
        return replace(self, games=games - searched, searched=stage)

    def fresh_weights(self, line_ups: Sequence[Game]) -> tuple[int, list[list[int]]]:
        """The units of a network, and the numbers of players of each that would be trained."""
        played = {game.players for game in line_ups}
        return self.units, [counts for counts in self.networks if played & set(counts)]

    def adapting(self) -> Self:
        """For a run that starts from a trained network.

        Games without a search would undo what a searched stage has taught it.
        """
        recipe = replace(self, rate=_ADAPTING_RATE * self.rate, taught=0.0)
        if self.searched is None:
            return recipe
        return replace(recipe, games=0, searched=replace(self.searched, games=self.all_games))

    @property
    def _search_begins(self) -> float:
        return _SEARCH_BEGINS if self.games else 0.0

    def progress(self, games: int) -> float:
        """From 0 to 1, how far a run has got after this many games."""
        if self.searched is None:
            return min(games / self.games, 1.0)
        if games < self.games:
            return _SEARCH_BEGINS * games / self.games
        left = max(self.all_games - games, 0) / self.searched.games
        return 1 - (1 - self._search_begins) * left

    def hyperparameters(self, progress: float, played: int, batch_games: int) -> Hyperparameters:
        """For the batch that begins at this progress."""
        rate, simulations = self.rate * (1 - round(progress, 9) * (1 - _LAST_RATE)), 0
        if self.searched and progress >= self._search_begins:
            simulations = self.searched.simulations
            # The average is now over this stage's games, of which there are far fewer.
            in_stage = (progress - self._search_begins) / (1 - self._search_begins)
            played = round(played * in_stage * self.searched.games / self.all_games)
        remembered = self.memory * played
        hyperparameters = Hyperparameters(
            rate=rate,
            margin_weight=self.margin_weight,
            smoothing=self.smoothing,
            decay=self.decay,
            lambda_=self.lambda_,
            exploring=self.exploring,
            noise=self.noise,
            wandering=self.wandering,
            whims=self.whims,
            simulations=simulations,
            memory=math.exp(-batch_games / remembered) if remembered else 0.0,
            taught=progress < self.taught,
        )
        if not hyperparameters.taught:
            return hyperparameters
        rate *= _TAUGHT_RATE
        return hyperparameters._replace(rate=rate, decay=_TAUGHT_DECAY, lambda_=_TAUGHT_LAMBDA)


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
