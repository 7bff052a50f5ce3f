"""`springtide archive`: many games in one file."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from springtide.cli import common, secrecy, sources
from springtide.errors import UsageError
from springtide.games.wording import counted
from springtide.log import ArchiveWriter, Log


def archive(
    target: Annotated[Path, typer.Argument(metavar="ARCHIVE", help="Made if it is not there.")],
    files: sources.FilesArgument,
    first: Annotated[
        int | None,
        typer.Option(
            min=1, max=2**31 - 1, metavar="N", help="Only the first N games of each FILE."
        ),
    ] = None,
) -> None:
    """Add games to an archive: all of them, or none. Their files are left as they are."""

    def logs() -> Iterator[Log]:
        for file in files:
            if os.path.exists(file) and target.samefile(file):
                raise UsageError(f"{target} cannot be added to itself")
            for log in islice(sources.every_log(file), first):
                secrecy.require_safe_to_rename(log)
                yield log

    is_new = not os.path.lexists(target)
    writer = ArchiveWriter(target)
    before = len(writer)
    try:
        with writer:
            writer.extend(logs())
    except BaseException:
        if is_new and len(writer) == 0:
            target.unlink(missing_ok=True)
        raise
    added = counted(len(writer) - before, "game")
    common.print_lines(common.console(), [f"Added {added} to {target}, which has {len(writer)}."])
