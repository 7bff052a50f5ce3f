"""`springtide train`."""

import os
import shlex
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from springtide._util.arguments import checked_seed
from springtide.ai.cluster import Cluster
from springtide.ai.networks import Weights, shipped_weights
from springtide.ai.specs import key_values
from springtide.ai.training.curve import Generation
from springtide.ai.training.recipe import line_ups, recipe_for
from springtide.ai.training.run import Run
from springtide.cli import common
from springtide.errors import UsageError

_MOST_MINUTES = 1_000_000


def train(
    game: common.GameArgument,
    out: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="By default GAME-training.")
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(min=1, max=10**10, metavar="N", help="By default as for the shipped network."),
    ] = None,
    minutes: Annotated[
        float | None,
        typer.Option(metavar="N", help="Train for this long, and not for a number of games."),
    ] = None,
    start: Annotated[
        str | None,
        typer.Option("--from", metavar="shipped|FILE", help="Start from a trained network."),
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=256, metavar="N", help="Threads; by default all cores.")
    ] = None,
    cluster: common.ClusterOption = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="By default 1.")] = None,
    option: common.GameOptions = None,
    as_json: common.JsonFlag = False,
) -> None:
    """Train a network for `expert` by self-play. Run it again to resume."""
    if "," in str(out):
        raise UsageError("--out cannot have a comma in it, since commas part a player's settings")
    recipe = recipe_for(game)
    if games is not None and minutes is not None:
        raise UsageError("a run lasts for --games or for --minutes: give only one of them")
    if minutes is not None and not 0 < minutes <= _MOST_MINUTES:
        raise UsageError(f"--minutes must be above 0 and at most {_MOST_MINUTES:,}")
    recipe = recipe.scaled(games or recipe.all_games)
    fixed = key_values(option or [], "an option")
    components = fixed.pop("components", None)
    run = Run(
        out or Path(f"{game}-training"),
        line_ups(game, recipe, fixed, components),
        recipe,
        None if seed is None else checked_seed(seed),
        jobs or os.cpu_count() or 1,
        start=None if start is None else _starting_weights(game, start),
        minutes=minutes,
    )
    with (
        nullcontext() if cluster is None else Cluster(cluster) as workers,
        common.progress_bar() as bar,
    ):
        if run.games:
            common.print_lines(bar.console, [f"Resuming after {run.games:,} games."])
        task = bar.add_task("Self-play", total=100, completed=int(100 * run.progress))
        for generation in run.train(workers):
            bar.update(task, completed=100 * run.progress)
            if generation is not None:
                common.print_lines(bar.console, [_summary(generation)])
    if as_json:
        paths = {"weights": str(run.weights_path), "curve": str(run.curve_path)}
        common.print_json({"game": game, "games": run.games, **paths})
        return
    spec = shlex.quote(f"expert:weights={run.weights_path}")
    closing = [
        f"Trained on {run.games:,} games; the curve is {run.curve_path}.",
        f"To play it: {spec}",
    ]
    common.print_lines(common.console(), closing)


def _starting_weights(game: str, start: str) -> Weights:
    weights = shipped_weights(game) if start == "shipped" else Weights(Path(start))
    if weights is None:
        raise UsageError(f"no network ships for {game}; leave out --from, or name a weights file")
    return weights


def _summary(generation: Generation) -> str:
    contest = "the first network"
    if generation.share is not None:
        contest = f"{generation.share:.1%} against the best so far"
    verdict = "kept" if generation.kept else "not kept"
    return f"{generation.games:>9,} games: error {generation.loss:.4f}, {contest}: {verdict}"
