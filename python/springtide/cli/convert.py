"""`springtide fork`, `export` and `import`: one game, from one file to a new one."""

from pathlib import Path
from typing import Annotated

import typer

from springtide.cli import common, sources
from springtide.log import Log, read_log, read_transcript, write_transcript


def fork(
    file: sources.FileArgument,
    out: Annotated[Path, typer.Argument(metavar="OUT", help="A new log.")],
    at: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Keep N moves; by default all.")
    ] = None,
    game: sources.GameNumber = None,
) -> None:
    """Copy the start of a game, or the sound part of a damaged log, to a new log."""
    log = read_log(file, moves=at) if game is None else sources.one_log(file, game)
    _report(out, log.fork(len(log) if at is None else at, out))


def export(
    file: sources.FileArgument,
    out: Annotated[Path, typer.Argument(metavar="OUT.txt", help="A new transcript.")],
    game: sources.GameNumber = None,
) -> None:
    """Write a game as a transcript: plain text, a move a line.

    It holds no events, so it opens only for as long as its moves stay legal. Keep the log.
    """
    log = sources.one_log(file, game)
    write_transcript(log, out)
    _report(out, log)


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
