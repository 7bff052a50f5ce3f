"""`springtide table`."""

import sys
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from springtide._util.arguments import printable
from springtide._util.files import new_file
from springtide.cli import secrecy, sources
from springtide.errors import UsageError
from springtide.log import tables
from springtide.terminal.output import note


class Per(StrEnum):
    GAME = "game"
    EVENT = "event"


class Format(StrEnum):
    CSV = "csv"
    JSONL = "jsonl"


def table(
    files: sources.FilesArgument,
    per: Annotated[Per, typer.Option(help="What one row stands for.")] = Per.GAME,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A new file; by default standard output.")
    ] = None,
    form: Annotated[
        Format | None, typer.Option("--format", help="By default csv, unless --out ends in .jsonl.")
    ] = None,
    reveal: secrecy.RevealFlag = False,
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
            name, is_anything_kept = printable(str(file)), False
            for number, log in enumerate(sources.every_log(file), 1):
                audience = secrecy.still_playing(log, reveal)
                is_anything_kept |= bool(audience) and log.header.seat is None
                for row in rows_of(log, audience):
                    yield {"file": name, "number": number, **row}
            if is_anything_kept:
                note(f"{name}: a person's game is not over, so its seed and secrets need --reveal.")

    if out is None:
        write(rows(), sys.stdout.buffer)
        sys.stdout.flush()
    else:
        with new_file(out) as file:
            write(rows(), file)
