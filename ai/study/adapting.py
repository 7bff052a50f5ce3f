"""Letting the shipped network meet other components, before it is asked what they do."""

import math
import os
from collections.abc import Callable
from contextlib import nullcontext, suppress
from hashlib import sha256
from statistics import fmean, stdev

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from springtide import _core
from springtide._util.arguments import whole_number
from springtide._util.seeds import derive
from springtide.ai import networks
from springtide.ai.cluster import Cluster
from springtide.ai.installation import build_digest
from springtide.ai.levels import LEVELS
from springtide.ai.training.recipe import Recipe, recipe_for
from springtide.ai.training.remote import train_on
from springtide.ai.training.run import BATCH_GAMES, Batch
from springtide.engine.components import standard_components
from springtide.engine.game import Game
from springtide.errors import SpringtideError

_SEED = 1
_CONTEST_SHARE, _MOST_CONTEST_GAMES = 0.15, 1500
_SURE_ERRORS = 2


class Adapted(Struct, frozen=True):
    weights: str
    """As in `expert:weights=adapted:0123456789abcdef`."""
    games: int
    """Of self-play."""
    lead: float
    """The trained network's win rate less the shipped one's, in a contest on these components."""
    error: float
    is_new: bool
    """Whether that lead is beyond two errors. If not, the shipped weights are kept."""

    def seated(self, spec: str) -> str:
        """The player with this network, if it is one that would use the shipped one."""
        if not uses_shipped_network(spec):
            return spec
        spec = spec.strip().rstrip(":")
        return f"{spec}{',' if ':' in spec else ':'}weights={self.weights}"


def uses_shipped_network(spec: str) -> bool:
    return spec.strip().partition(":")[0] in ("expert", *LEVELS) and "weights" not in spec


def needs_adapting(game: Game) -> bool:
    is_standard = game.components == standard_components(game.title)
    return not is_standard and networks.shipped_weights(game.id) is not None


def adapt(
    game: Game,
    games: int | None = None,
    *,
    jobs: int | None = None,
    cluster: str | None = None,
    on_progress: Callable[[float], None] = lambda _: None,
) -> Adapted:
    """Train the shipped network on this game, or find the result in the cache.

    `jobs` is the number of threads, and changes no result. `on_progress` is told the share done.
    """
    if (shipped := networks.shipped_weights(game.id)) is None:
        raise SpringtideError(f"no network ships for {game.id}, so there is none to adapt")
    recipe = recipe_for(game.id)
    count = recipe.adapting_games if games is None else games
    count = whole_number("the number of games of training", count, 1, 10**9)
    threads = (os.cpu_count() or 1) if jobs is None else whole_number("jobs", jobs, 1, 256)
    about = build_digest(), game.id, game.options, game.components, count
    note = networks.cache_folder() / f"{sha256(msgspec.json.encode(about)).hexdigest()[:32]}.json"
    with suppress(OSError, msgspec.DecodeError, SpringtideError):  # then it is made again
        found = msgspec.json.decode(note.read_bytes(), type=Adapted)
        if (
            found.weights
            == f"adapted:{networks.Weights(networks.adapted_path(found.weights)).digest}"
        ):
            return found
    networks.keep_in_cache(note, b"")  # so that no time is spent on what cannot be kept

    holder = shipped.fitted_to(game)
    trainer = _core.Trainer([game.native], _SEED, holder)
    recipe = recipe.scaled(count).adapting()
    with nullcontext() if cluster is None else Cluster(cluster) as workers:
        simulations = _train(trainer, game, recipe, threads, workers, on_progress)
    confidence, calibrations = shipped.stamp.confidence, shipped.stamp.calibrations
    stamp = replace(
        networks.Stamp.of(game, count), confidence=confidence, calibrations=calibrations
    )
    text = msgspec.json.encode(stamp).decode()
    challenger = trainer.network(text)
    contest = max(min(int(count * _CONTEST_SHARE), _MOST_CONTEST_GAMES), 2)
    batch = Batch(0, contest, derive(_SEED, "contest"), threads)
    gaps = [
        ours - theirs for ours, theirs in trainer.contest(batch, challenger, holder, simulations)
    ]
    lead, error = fmean(gaps), math.hypot(stdev(gaps) / math.sqrt(contest), 1 / contest)
    is_new = lead > _SURE_ERRORS * error
    name = networks.keep_adapted((challenger if is_new else holder).to_file(text))
    adapted = Adapted(name, count, lead, error, is_new)
    networks.keep_in_cache(note, msgspec.json.encode(adapted))
    on_progress(1)
    return adapted


def _train(
    trainer: _core.Trainer,
    game: Game,
    recipe: Recipe,
    threads: int,
    cluster: Cluster | None,
    on_progress: Callable[[float], None],
) -> int:
    """Gives the simulations for each move of the last games."""
    for first in range(0, recipe.all_games, BATCH_GAMES):
        size = min(BATCH_GAMES, recipe.all_games - first)
        batch = Batch(first, size, derive(_SEED, "games", first), threads)
        settings = recipe.hyperparameters(recipe.progress(first), first, size)
        if cluster is None:
            trainer.train(batch, settings)
        else:
            train_on(cluster, trainer, [game], batch, settings)
        on_progress((1 - _CONTEST_SHARE) * first / recipe.all_games)
    trainer.catch_up()
    return settings.simulations
