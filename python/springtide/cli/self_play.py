"""`springtide self-play`."""

from pathlib import Path
from typing import Annotated

import typer

from springtide.cli import common


def self_play(
    game: common.GameArgument,
    player: Annotated[str, typer.Argument(metavar="PLAYER", help="Such as expert:sims=400.")],
    out: Annotated[Path, typer.Argument(metavar="OUT.npz", help="A new file.")],
    games: Annotated[int, typer.Option(metavar="N")] = 100,
    sampled: Annotated[
        int, typer.Option(metavar="N", help="A game's first decisions, drawn from the policy.")
    ] = 10,
    option: common.GameOptions = None,
    seed: common.SeedOption = None,
) -> None:
    """Write searched games as training data."""
    from springtide.adapters.self_play import searched_games, write_samples

    loaded = common.load_game(game, option, None)
    played = searched_games(loaded, player, games, seed, sampled=sampled)
    with common.progress_bar() as bar:
        rows = write_samples(out, bar.track(played, total=games, description="Playing"))
    common.print_lines(common.console(), [f"{out} has {rows:,} decisions."])
