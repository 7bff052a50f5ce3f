"""`springtide play` and `springtide resume`."""

import signal
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from springtide.ai.match import Match
from springtide.ai.players import name_of
from springtide.cli import common
from springtide.cli.screen import Screen
from springtide.log import Log
from springtide.log.damage import command
from springtide.log.files import unused_path

QuietFlag = Annotated[bool, typer.Option("--quiet", help="Show only the result.")]


class Draws(StrEnum):
    SEEDED = "seeded"
    MANUAL = "manual"


def play(
    game: common.GameArgument,
    players: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PLAYER...]", help=f"{common.PLAYERS_HELP} By default you and expert."
        ),
    ] = None,
    option: common.GameOptions = None,
    seed: common.SeedOption = None,
    log: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A new file to record the game in.")
    ] = None,
    chance: Annotated[
        Draws, typer.Option(help="With manual, you type in the draws from a real table.")
    ] = Draws.SEEDED,
    quiet: QuietFlag = False,
) -> None:
    """Play one game, narrated."""
    players = players or ["human"]
    # One player alone is joined by experts in the other seats.
    loaded = common.load_game(game, option, len(players) if len(players) > 1 else None)
    players += ["expert"] * (loaded.players - len(players))
    _run(Match.begin(loaded, players, seed, log, manual=chance is Draws.MANUAL), quiet)


def resume(
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    players: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PLAYER...]", help="One for each seat; by default the log's."),
    ] = None,
    quiet: QuietFlag = False,
) -> None:
    """Carry on with an unfinished game.

    A log cannot load code or files: if a player is your own or names a file, name them all again.
    """
    match = Match.reopen(file, players or None)
    if not match.log.is_finished:
        names = "; ".join(" ".join(name_of(one).split()) for one in match.players)
        draws = ". You type in the draws" if match.log.header.chance == "manual" else ""
        _note(f"Resuming after move {len(match.log)} with {names}{draws}.")
    _run(match, quiet)


def _run(match: Match, quiet: bool) -> None:
    out = common.console()
    if _is_attended(match.log) and hasattr(signal, "SIGHUP"):
        # A closed terminal then ends the game by a failed read or write, and it is saved.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        if not quiet:
            common.print_seating(out, match.log)
        match.run(Screen(out, match, quiet=quiet))
        common.print_result(out, match.log, with_table=not quiet)
    finally:
        _keep_unfinished(match)


def _is_attended(log: Log) -> bool:
    return "human" in log.header.players or log.header.chance == "manual"


def _keep_unfinished(match: Match) -> None:
    """A person's game is not lost for want of --log."""
    log = match.log
    if log.is_finished:
        return
    if log.path is None and _is_attended(log) and len(log) > 0:
        log.save(unused_path(Path(f"{log.game.id}.jsonl"), "saved"))
    if log.path is not None:
        _note(f"To carry on: {command('resume', log.path, *match.players_to_name_again())}")


def _note(message: str) -> None:
    common.print_lines(common.console(stderr=True), [message])
