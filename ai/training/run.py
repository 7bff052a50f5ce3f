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
from springtide.ai.networks import MAX_WEIGHTS_BYTES, Stamp, Weights
from springtide.ai.training.calibration import fit_confidence
from springtide.ai.training.curve import Generation, curve_svg
from springtide.ai.training.recipe import Recipe
from springtide.ai.training.remote import train_on
from springtide.engine.game import Game
from springtide.errors import SpringtideError
from springtide.log.files import GrowingFile

GENERATIONS = 20
BATCH_GAMES = 48
ROUND_GAMES = 10 * BATCH_GAMES
MOST_CONTEST_GAMES = 2400
LEAST_CALIBRATION_GAMES, MOST_CALIBRATION_GAMES = 100, 800
MOST_TEAM_CALIBRATION_GAMES = 250
_CHECKPOINT_SECONDS = 20


class Batch(NamedTuple):
    """Games for the native trainer to play."""

    first: int
    games: int
    seed: int
    threads: int


class Progress(msgspec.Struct):
    """What a checkpoint holds beside the weights."""

    stamp: Stamp
    line_ups: list[Any]
    seed: str
    generations: list[Generation]
    losses: list[float]
    """Of each batch since the last generation."""


class Run:
    def __init__(
        self, folder: Path, line_ups: Sequence[Game], recipe: Recipe, seed: int | None, threads: int
    ) -> None:
        self.weights_path = folder / "weights.safetensors"
        self.curve_path = folder / "curve.svg"
        self._checkpoint_path = folder / "checkpoint.safetensors"
        self._game, self._recipe, self._threads = line_ups[0], recipe, threads
        options = msgspec.json.decode(msgspec.json.encode([game.options for game in line_ups]))
        fresh = Progress(Stamp.of(self._game, 0), options, str(1 if seed is None else seed), [], [])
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
            self._trainer = _core.Trainer(natives, derive(int(fresh.seed), "weights"), None)
            self._progress = fresh
            self._save_checkpoint()
        self._seed = int(self._progress.seed)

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
        total, saved = self._recipe.games, time.monotonic()
        generation_games = math.ceil(total / GENERATIONS / BATCH_GAMES) * BATCH_GAMES
        while self.games < total:
            generation_end = (self.games // generation_games + 1) * generation_games
            self._play_round(min(self.games + ROUND_GAMES, generation_end, total), cluster)
            ends_generation = self.games in (generation_end, total)
            generation = self._end_generation(generation_games) if ends_generation else None
            if self.games == total:
                self._calibrate()
            if ends_generation or time.monotonic() - saved > _CHECKPOINT_SECONDS:
                self._save_checkpoint()
                saved = time.monotonic()
            yield generation

    def _play_round(self, end: int, cluster: Cluster | None) -> None:
        """Each batch is played while the one before is learned from.

        The learner catches up at the end, so that a checkpoint holds all that the run knows.
        """
        losses = []
        for first in range(self.games, end, BATCH_GAMES):
            size = min(BATCH_GAMES, end - first)
            batch = Batch(first, size, derive(self._seed, "games", first), self._threads)
            hyperparameters = self._recipe.hyperparameters(first, size)
            if cluster is None:
                self._trainer.train(batch, hyperparameters)
            else:
                losses += train_on(cluster, self._trainer, self._line_ups, batch, hyperparameters)
        losses += self._trainer.catch_up()
        self._progress.losses += [round(loss, 6) for loss in losses]
        self._progress.stamp = replace(self._progress.stamp, games=end)

    def _end_generation(self, generation_games: int) -> Generation:
        """The new network replaces the one kept so far only if it beats it."""
        progress = self._progress
        challenger = self._trainer.network(msgspec.json.encode(progress.stamp).decode())
        kept = [generation for generation in progress.generations if generation.kept]
        share, rating = None, 0.0
        if kept:
            wanted = int(generation_games * self._recipe.contests)
            games = min(max(wanted, 2 * BATCH_GAMES), MOST_CONTEST_GAMES)
            share = self._contest(challenger, Weights(self.weights_path).network, games)
            rating = kept[-1].rating + 400 * math.log10(share / (1 - share))
        loss = sum(progress.losses) / len(progress.losses)
        generation = Generation(self.games, loss, share, rating, kept=share is None or share > 0.5)
        if generation.kept:
            _replace_file(self.weights_path, challenger.to_file(challenger.stamp))
        progress.generations.append(generation)
        progress.losses.clear()
        _replace_file(self.curve_path, curve_svg(self._game.id, progress.generations).encode())
        return generation

    def _calibrate(self) -> None:
        games = min(self.games // 200, MOST_CALIBRATION_GAMES)
        if self._game.sides == 1:
            games = min(games, MOST_TEAM_CALIBRATION_GAMES)
        if games >= LEAST_CALIBRATION_GAMES:
            weights = Weights(self.weights_path)
            confidence = fit_confidence(self.weights_path, self._line_ups, games, self._seed)
            stamp = msgspec.json.encode(replace(weights.stamp, confidence=confidence)).decode()
            _replace_file(self.weights_path, weights.network.to_file(stamp))

    def _contest(self, challenger: _core.Network, holder: _core.Network, games: int) -> float:
        """The challenger's share of the two networks' returns; never quite 0 or 1."""
        won = lost = 0.5
        seed = derive(self._seed, "contest", self.games)
        for first in range(0, games, ROUND_GAMES):
            batch = Batch(first, min(ROUND_GAMES, games - first), seed, self._threads)
            for ours, theirs in self._trainer.contest(batch, challenger, holder):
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
            "other rules or components": replace(progress.stamp, games=0) != fresh.stamp,
            "other options": progress.line_ups != fresh.line_ups,
            "another seed": not progress.seed.isdecimal()
            or (seed is not None and progress.seed != fresh.seed),
        }
        for difference, differs in differences.items():
            if differs:
                raise SpringtideError(
                    f"{path} is of a run with {difference}; choose another folder"
                )
        return trainer, progress


def _replace_file(path: Path, content: bytes) -> None:
    with reporting(path, "write"):
        path.parent.mkdir(parents=True, exist_ok=True)
    with new_file(path, replace=True) as file:
        file.write(content)
