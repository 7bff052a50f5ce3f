"""One training run, which lives in a folder and can be stopped and resumed at any time."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from springtide import _core
from springtide._util.files import new_file, read_bytes, reporting
from springtide._util.seeds import derive
from springtide.ai.cluster import Cluster
from springtide.ai.networks import MAX_WEIGHTS_BYTES, WEIGHTS_FORMAT, Stamp, Weights
from springtide.ai.training.calibration import calibrate
from springtide.ai.training.curve import Generation, curve_svg
from springtide.ai.training.recipe import Recipe
from springtide.ai.training.remote import train_on
from springtide.engine.game import Game
from springtide.errors import SpringtideError
from springtide.log.files import GrowingFile

GENERATIONS = 20
# More would leave a short run no time between its contests.
GENERATIONS_A_MINUTE = 2
BATCH_GAMES = 48
ROUND_BATCHES = 10
MOST_CONTEST_GAMES = 2400
_CHECKPOINT_SECONDS = 20


class Batch(NamedTuple):
    """Games for the native trainer to play."""

    first: int
    games: int
    seed: int
    threads: int


class Progress(msgspec.Struct, omit_defaults=True):
    """What a checkpoint holds beside the weights."""

    stamp: Stamp
    line_ups: list[Any]
    seed: str
    generations: list[Generation]
    losses: list[float]
    """Of each batch since the last generation."""
    start: str | None = None
    """The digest of the weights file that the run started from."""
    seconds: float = 0.0
    """Spent so far, if the run goes by the clock."""
    owes_calibration: bool = False


class Run:
    """It lasts for the games of its recipe, or else for so many `minutes` in all."""

    def __init__(
        self,
        folder: Path,
        line_ups: Sequence[Game],
        recipe: Recipe,
        seed: int | None,
        threads: int,
        *,
        start: Weights | None = None,
        minutes: float | None = None,
    ) -> None:
        self.weights_path = folder / "weights.safetensors"
        self.curve_path = folder / "curve.svg"
        self._checkpoint_path = folder / "checkpoint.safetensors"
        self._game, self._threads, self._minutes = line_ups[0], threads, minutes
        options = msgspec.json.decode(msgspec.json.encode([game.options for game in line_ups]))
        fresh = Progress(Stamp.of(self._game, 0), options, str(1 if seed is None else seed), [], [])
        if start is not None:
            start.fitted_to(self._game)
            fresh.start = start.digest
        natives = [game.native for game in line_ups]
        self._folder, self._line_ups = folder, line_ups
        if self._checkpoint_path.exists():
            self._trainer, self._progress = self._resumed(natives, fresh, seed)
            if self._progress.generations and not self.weights_path.exists():
                raise SpringtideError(
                    f"{self.weights_path} is missing; put it back, or choose another folder"
                )
        elif self.weights_path.exists() or self.curve_path.exists():
            raise SpringtideError(
                f"{folder} holds results but no checkpoint; choose another folder"
            )
        else:
            weights = (
                recipe.fresh_weights(line_ups) if start is None else start.fitted_to(self._game)
            )
            self._trainer = _core.Trainer(natives, derive(int(fresh.seed), "weights"), weights)
            self._progress = fresh
            self._save_checkpoint()
        self._seed = int(self._progress.seed)
        self._recipe = recipe if self._progress.start is None else recipe.adapting()
        self._simulations = self._recipe.hyperparameters(self.progress, self.games, 1).simulations
        """For each move of the latest games, and so of the contest after them."""
        if start is not None and not self._progress.generations:
            self._keep_start(start)

    def _keep_start(self, start: Weights) -> None:
        """It is the first generation, so that no worse network takes its place."""
        self._progress.stamp = replace(
            self._progress.stamp,
            confidence=start.stamp.confidence,
            calibrations=start.stamp.calibrations,
        )
        stamp = msgspec.json.encode(self._progress.stamp).decode()
        _replace_file(self.weights_path, start.fitted_to(self._game).to_file(stamp))
        self._progress.generations.append(Generation(0, None, None, 0.0, kept=True))
        self._save_checkpoint()

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        if self._minutes is None:
            return self._recipe.progress(self.games)
        return min(self._progress.seconds / (60 * self._minutes), 1.0)

    @property
    def games(self) -> int:
        """Games of self-play so far."""
        return self._progress.stamp.games

    def train(self, cluster: Cluster | None = None) -> Iterator[Generation | None]:
        """Train to the end, pausing after each round; and giving each generation as it ends."""
        lock = self._folder / ".lock"
        lock.touch()
        with closing(GrowingFile(lock)):  # one run at a time
            yield from self._train(cluster)

    def _train(self, cluster: Cluster | None) -> Iterator[Generation | None]:
        saved = time.monotonic()
        self._clock_zero = saved - self._progress.seconds
        # A run may have been stopped beyond the length that it now has.
        while self.progress < 1 or self._progress.losses:
            before = self._generations_due()
            if self.progress < 1:
                self._play_round(cluster)
            is_due = self._generations_due() > before or self.progress == 1
            generation = self._end_generation() if is_due else None
            self._progress.owes_calibration = self.progress == 1
            if generation or time.monotonic() - saved > _CHECKPOINT_SECONDS:
                self._save_checkpoint()
                saved = time.monotonic()
            yield generation
        if self._progress.owes_calibration:
            self._calibrate()
            self._progress.owes_calibration = False
            self._save_checkpoint()

    def _generations_due(self) -> int:
        in_all = GENERATIONS
        if self._minutes:
            in_all = min(math.ceil(GENERATIONS_A_MINUTE * self._minutes), GENERATIONS)
        return int(in_all * self.progress)

    def _play_round(self, cluster: Cluster | None) -> None:
        """Each batch is played while the one before is learned from.

        The learner catches up at the end, so that a checkpoint holds all that the run knows.
        """
        progress, due, losses = self._progress, self._generations_due(), []
        in_a_generation = self._recipe.all_games // (BATCH_GAMES * GENERATIONS)
        for _ in range(
            ROUND_BATCHES if self._minutes else min(max(in_a_generation, 1), ROUND_BATCHES)
        ):
            left = BATCH_GAMES if self._minutes else self._recipe.all_games - self.games
            size = min(BATCH_GAMES, left)
            batch = Batch(self.games, size, derive(self._seed, "games", self.games), self._threads)
            hyperparameters = self._recipe.hyperparameters(self.progress, self.games, size)
            self._simulations = hyperparameters.simulations
            if cluster is None:
                self._trainer.train(batch, hyperparameters)
            else:
                losses += train_on(cluster, self._trainer, self._line_ups, batch, hyperparameters)
            progress.stamp = replace(progress.stamp, games=self.games + size)
            if self._minutes:
                progress.seconds = time.monotonic() - self._clock_zero
            if self.progress == 1 or (self._minutes and self._generations_due() > due):
                break
        progress.losses += [round(loss, 6) for loss in losses + self._trainer.catch_up()]

    def _end_generation(self) -> Generation:
        """The new network replaces the one kept so far, unless a contest speaks against that."""
        progress = self._progress
        challenger = self._trainer.network(msgspec.json.encode(progress.stamp).decode())
        kept = [generation for generation in progress.generations if generation.kept]
        share, rating, to_beat = None, 0.0, 0.5
        if kept:
            wanted = int((self.games - progress.generations[-1].games) * self._recipe.contests)
            games = min(max(wanted, 2 * BATCH_GAMES), MOST_CONTEST_GAMES)
            holder = Weights(self.weights_path).fitted_to(self._game)
            share = self._contest(challenger, holder, games)
            # The network that a run started from gives way only to a lead of a standard error.
            errors = 1 if kept[-1].games == 0 else -self._recipe.leeway
            to_beat += errors * 0.5 / math.sqrt(games)
            rating = kept[-1].rating + 400 * math.log10(share / (1 - share))
        loss = sum(progress.losses) / len(progress.losses)
        is_better = share is None or share > to_beat
        generation = Generation(self.games, loss, share, rating, kept=is_better)
        if generation.kept:
            _replace_file(self.weights_path, challenger.to_file(challenger.stamp))
        progress.generations.append(generation)
        progress.losses.clear()
        _replace_file(self.curve_path, curve_svg(self._game.id, progress.generations).encode())
        return generation

    def _calibrate(self) -> None:
        kept, stamp = Weights(self.weights_path), self._progress.stamp
        # The network that a run started from keeps the calibration that it came with.
        if kept.stamp.games == 0:
            return
        seed = derive(self._seed, "calibration")
        fitted = calibrate(
            self.weights_path, self._line_ups, self._recipe, self.games, seed, self._threads
        )
        stamp = replace(stamp, games=kept.stamp.games, calibrations=(*fitted, *stamp.calibrations))
        network = kept.fitted_to(self._game)
        _replace_file(self.weights_path, network.to_file(msgspec.json.encode(stamp).decode()))

    def _contest(self, challenger: _core.Network, holder: _core.Network, games: int) -> float:
        """The challenger's share of the two networks' returns; never quite 0 or 1."""
        won = lost = 0.5
        seed = derive(self._seed, "contest", self.games)
        size, simulations = 2 * BATCH_GAMES, self._simulations
        for first in range(0, games, size):
            batch = Batch(first, min(size, games - first), seed, self._threads)
            for ours, theirs in self._trainer.contest(batch, challenger, holder, simulations):
                won, lost = won + ours, lost + theirs
        return won / (won + lost)

    def _save_checkpoint(self) -> None:
        stamp = msgspec.json.encode(self._progress).decode()
        _replace_file(self._checkpoint_path, self._trainer.checkpoint(stamp))

    def _resumed(
        self, line_ups: list[_core.Game], fresh: Progress, seed: int | None
    ) -> tuple[_core.Trainer, Progress]:
        path = self._checkpoint_path
        file = read_bytes(path, MAX_WEIGHTS_BYTES, SpringtideError)
        try:
            trainer = _core.Trainer(line_ups, 0, file)
            progress = msgspec.json.decode(trainer.stamp, type=Progress)
        except (SpringtideError, msgspec.DecodeError, RecursionError) as problem:
            raise SpringtideError(f"{path} cannot be resumed: {problem}") from None
        differences = {
            "other rules or components": _subject(progress.stamp) != _subject(fresh.stamp),
            "a later release": progress.stamp.format > WEIGHTS_FORMAT
            or progress.stamp.inputs > fresh.stamp.inputs,
            "other options": _distinct(progress.line_ups) != _distinct(fresh.line_ups),
            "a number of games, and not of minutes": self._minutes is not None
            and progress.stamp.games > 0
            and progress.seconds == 0,
            "another start": fresh.start not in (None, progress.start),
            "another seed": not progress.seed.isdecimal()
            or (seed is not None and progress.seed != fresh.seed),
        }
        for difference, differs in differences.items():
            if differs:
                raise SpringtideError(
                    f"{path} is of a run with {difference}; choose another folder"
                )
        if progress.stamp.lacks_margins(self._game):
            trainer.clear_margins()
        progress.stamp = replace(progress.stamp, format=WEIGHTS_FORMAT, inputs=fresh.stamp.inputs)
        return trainer, progress


def _distinct(line_ups: Sequence[Any]) -> set[bytes]:
    """How often each is played is the recipe's affair, and may change between releases."""
    return {msgspec.json.encode(options, order="sorted") for options in line_ups}


def _subject(stamp: Stamp) -> tuple[str, int, str]:
    return stamp.game, stamp.revision, stamp.components


def _replace_file(path: Path, content: bytes) -> None:
    with reporting(path, "write"):
        path.parent.mkdir(parents=True, exist_ok=True)
    with new_file(path, replace=True) as file:
        file.write(content)
