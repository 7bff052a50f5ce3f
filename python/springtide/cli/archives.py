"""`springtide archive` and `springtide table`: many games at once."""

import os
import sys
from collections.abc import Iterator
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from springtide._util.arguments import printable
from springtide._util.files import new_file
from springtide.cli import common, sources
from springtide.errors import UsageError
from springtide.games.wording import counted
from springtide.log import ArchiveWriter, Log, tables


class Per(StrEnum):
    GAME = "game"
    EVENT = "event"


class Format(StrEnum):
    CSV = "csv"
    JSONL = "jsonl"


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
            yield from islice(sources.every_log(file), first)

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


def table(
    files: sources.FilesArgument,
    per: Annotated[Per, typer.Option(help="What one row stands for.")] = Per.GAME,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A new file; by default standard output.")
    ] = None,
    form: Annotated[
        Format | None, typer.Option("--format", help="By default csv, unless --out ends in .jsonl.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="The same as --format jsonl.")] = False,
) -> None:
    """Write a row for each game or each event, for pandas or a spreadsheet."""
    if as_json and form is Format.CSV:
        raise UsageError("--json and --format csv contradict each other")
    is_named_json = out is not None and out.suffix.lower() in (".jsonl", ".ndjson", ".json")
    is_json = as_json or form is Format.JSONL or (form is None and is_named_json)
    write = tables.write_json_lines if is_json else tables.write_csv
    rows_of = tables.game_rows if per is Per.GAME else tables.event_rows

    def rows() -> Iterator[tables.Row]:
        for file in files:
            name = printable(str(file))
            for number, log in enumerate(sources.every_log(file), 1):
                yield from ({"file": name, "number": number, **row} for row in rows_of(log))

    if out is None:
        write(rows(), sys.stdout.buffer)
        sys.stdout.flush()
    else:
        with new_file(out) as file:
            write(rows(), file)
