"""`springtide play` and `springtide resume`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from springtide.ai.match import Match, unused_path
from springtide.cli import common
from springtide.cli.screen import Screen

QuietFlag = Annotated[bool, typer.Option("--quiet", help="Show only the result.")]


def play(
    game: common.GameArgument,
    players: common.PlayersArgument,
    option: common.GameOptions = None,
    seed: common.SeedOption = None,
    log: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A new file to record the game in.")
    ] = None,
    quiet: QuietFlag = False,
) -> None:
    """Play one game, narrated."""
    _run(Match.begin(common.load_game(game, option, len(players)), players, seed, log), quiet)


def resume(
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    players: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PLAYER...]", help="One for each seat; by default the log's."),
    ] = None,
    quiet: QuietFlag = False,
) -> None:
    """Carry on with an unfinished game."""
    _run(Match.reopen(file, players or None), quiet)


def _run(match: Match, quiet: bool) -> None:
    out = common.console()
    if not quiet:
        common.print_seating(out, match.log)
    try:
        match.run(Screen(out, match, quiet=quiet))
        common.print_result(out, match.log, with_table=not quiet)
    finally:
        _keep_unfinished(match)


def _keep_unfinished(match: Match) -> None:
    """A person's game is not lost for want of --log."""
    log = match.log
    if log.is_finished:
        return
    if log.path is None and "human" in log.header.players and len(log) > 0:
        log.save(unused_path(Path(f"{log.game.id}.jsonl"), "saved"))
    if log.path is not None:
        advice = f"To carry on: springtide resume {shlex.quote(str(log.path))}"
        common.print_lines(common.console(stderr=True), [advice])
