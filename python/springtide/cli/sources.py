"""The games in a file, which is a log or an archive."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from springtide.errors import LogError
from springtide.games.wording import counted
from springtide.log import Log, read_archive, read_log
from springtide.log.archive import is_archive

FileArgument = Annotated[Path, typer.Argument(metavar="FILE", help="A log or an archive.")]
FilesArgument = Annotated[list[Path], typer.Argument(metavar="FILE...", help="Logs or archives.")]
GameNumber = Annotated[
    int | None, typer.Option("--game", min=1, metavar="N", help="Which game of an archive, from 1.")
]


def every_log(file: Path) -> Iterator[Log]:
    return read_archive(file) if is_archive(file) else iter([read_log(file)])


def one_log(file: Path, game: int | None) -> Log:
    if not is_archive(file) and game in (None, 1):
        return read_log(file)
    if game is None:
        raise LogError(f"{file} is an archive of many games; choose one with --game N")
    with closing(read_archive(file, start=game)) as logs:
        if (log := next(logs, None)) is None:
            raise LogError(f"{file} has no game {game}; `springtide verify` counts its games")
        return log


def extent(log: Log) -> str:
    return f"{counted(len(log), 'move')}, {'finished' if log.is_finished else 'unfinished'}"
