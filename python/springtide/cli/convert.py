"""`springtide fork`, `export` and `import`: one game, from one file to a new one."""

import warnings
from pathlib import Path
from typing import Annotated

import typer

from springtide._util.seeds import seed_or_random
from springtide.cli import common, secrecy, sources
from springtide.errors import LogError
from springtide.log import Log, LogWarning, read_log, read_transcript, write_transcript
from springtide.terminal.output import note


def fork(
    file: sources.FileArgument,
    out: Annotated[Path, typer.Argument(metavar="OUT", help="A new log.")],
    at: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Keep N moves; by default all.")
    ] = None,
    game: sources.GameNumber = None,
    reveal: secrecy.RevealFlag = False,
) -> None:
    """Copy the start of a game, or the sound part of a damaged log, to a new log."""
    log = read_log(file, moves=at) if game is None else sources.one_log(file, game)
    whole = log if at is None or game is not None else _whole_log(file)
    # With the same seed, playing on in the fork would show what the game is going to draw.
    is_seeded = log.header.chance == "seeded"
    is_live = is_seeded and whole is not None and secrecy.still_playing(whole, reveal)
    seed = seed_or_random(None) if is_live else None
    _report(out, log.fork(len(log) if at is None else at, out, seed=seed))
    if is_live:
        note("The game is not over, so the fork has other draws to come. --reveal keeps them.")


def _whole_log(file: Path) -> Log | None:
    """None if it is damaged, in which case nobody can play on in it."""
    try:
        with warnings.catch_warnings(action="ignore", category=LogWarning):
            return read_log(file)
    except LogError:
        return None


def export(
    file: sources.FileArgument,
    out: Annotated[Path, typer.Argument(metavar="OUT.txt", help="A new transcript.")],
    game: sources.GameNumber = None,
    reveal: secrecy.RevealFlag = False,
) -> None:
    """Write a game as a transcript: plain text, a move a line.

    It holds no events, so it opens only for as long as its moves stay legal. Keep the log.
    """
    log = sources.one_log(file, game)
    audience = secrecy.still_playing(log, reveal)
    write_transcript(log, out, audience=audience)
    _report(out, log)
    if audience and log.game.has_secrets and log.header.seat is None:
        note("The game is not over, so its secrets are left out. To import it, use --reveal here.")
    elif audience and log.header.chance == "seeded":
        note("The game is not over, so its seed is left out. --reveal writes it.")


def import_(
    transcript: Annotated[Path, typer.Argument(metavar="IN.txt")],
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new log.")],
) -> None:
    """Play a transcript's moves into a log."""
    log = read_transcript(transcript)
    log.save(file)
    _report(file, log)


def _report(path: Path, log: Log) -> None:
    common.print_lines(common.console(), [f"Wrote {path}: {sources.extent(log)}."])
