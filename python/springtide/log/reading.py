"""Reading a log file, which is untrusted."""

import warnings
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from springtide._util.arguments import shown
from springtide._util.files import FilePath, as_path, read_bytes, read_rest
from springtide.engine.game import Game
from springtide.engine.structs import Event
from springtide.engine.title import Title
from springtide.errors import LogError
from springtide.log import damage
from springtide.log.blocks import SIGNATURE
from springtide.log.files import GrowingFile
from springtide.log.limits import MAX_LINE_BYTES, MAX_LOG_BYTES, MAX_MOVES
from springtide.log.lines import Layout, Line, NotJsonError, fields_of, split
from springtide.log.log import Log, Origin, move_count
from springtide.log.records import (
    Header,
    Record,
    canonical,
    check_of,
    header_from,
    line_of,
    require_format,
)


def read_log(path: FilePath, *, moves: int | None = None) -> Log:
    """Read a log, check its chain and fold its events. One that ends early is unfinished.

    With `moves`, only that many are read, which opens the sound part of a damaged log.
    """
    file = as_path(path, LogError)
    log, layout = read_with_layout(file, moves)
    if layout.torn_bytes and moves is None:
        warnings.warn(
            f"{file}, line {layout.torn_line}: the last line is torn, as by a crash, and is left"
            f" out. The {len(log)} moves before it are sound.",
            damage.LogWarning,
            stacklevel=2,
        )
    return log


def read_with_layout(source: Path | GrowingFile, moves: int | None = None) -> tuple[Log, Layout]:
    """A log, and how it is saved. Whoever has locked the file passes that, and not its path."""
    if isinstance(source, GrowingFile):
        with source.reading() as file:
            path, data = source.path, read_rest(file, MAX_LOG_BYTES, LogError)
    else:
        path, data = source, read_bytes(source, MAX_LOG_BYTES, LogError)
    if data.startswith(SIGNATURE):
        raise LogError(
            f"{path} is an archive of many games, not a log. Copy one out with `springtide fork"
            " FILE OUT --game N`; in Python, use read_archive"
        )
    try:
        lines, layout = split(data)
    except LogError as problem:
        raise LogError(f"{path}: {problem}") from None
    if not lines:
        raise LogError(f"{path}: it is empty")
    try:
        header, game, check = _header(lines)
    except LogError as problem:
        raise LogError(f"{path}, line {lines[0][0]}: {problem}") from None
    if moves is not None:
        lines = lines[: move_count(moves, len(lines) - 1) + 1]
    checks = [check]
    records, fault = _records(game, lines, checks)
    numbers = [number for number, _ in lines]
    log = Log(header, game, records, path, Origin(path, None, numbers, checks))
    log.state_at(len(log))  # an impossible move may come before the fault
    if fault is not None:
        advice = damage.fork_advice(path, len(log))
        raise LogError(f"{path}, line {numbers[len(log) + 1]}: {fault}. {advice}")
    return log, layout


def _header(lines: list[Line]) -> tuple[Header, Game, str]:
    try:
        fields = fields_of(lines[0][1])
    except NotJsonError as problem:
        raise LogError(damage.unreadable_header(problem, lines)) from None
    if "format" not in fields:
        raise LogError(damage.missing_header(fields, lines))
    # A newer format may work out its checks in another way.
    require_format(fields["format"])
    stored = fields.pop("check", None)
    check = check_of(fields, "")
    changed = f"the header is damaged: {damage.CHANGED}"
    try:
        header, game = header_from(fields)
    except LogError as problem:
        raise LogError(problem if stored == check else f"{changed}. Also, {problem}") from None
    if stored != check:
        raise LogError(f"{changed}. Undo the change: no move can be read without the header")
    return header, game, check


@cache
def _decoder(title: Title) -> msgspec.json.Decoder[Record[Event]]:
    event: Any = title.events
    return msgspec.json.Decoder(Record[event])


def _records(
    game: Game, lines: list[Line], checks: list[str]
) -> tuple[list[Record[Event]], str | None]:
    """The records up to the first fault, and that fault. Their checks are added to `checks`."""
    decode = _decoder(game.title).decode
    records: list[Record[Event]] = []
    for n, (_, line) in enumerate(lines[1 : MAX_MOVES + 1], 1):
        # Most lines are byte for byte what would be written, and that is quick to confirm.
        try:
            record = decode(line)
            expected, check = line_of(record, checks[-1])
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            expected = None
        if line != expected or len(line) > MAX_LINE_BYTES:
            try:
                record, check = _record_as_saved(game, lines, n, checks)
            except LogError as fault:
                return records, str(fault)
        if record.n != n:
            return records, f"move {n} is numbered {shown(record.n)}"
        records.append(record)
        checks.append(check)
    is_too_long = len(lines) - 1 > MAX_MOVES
    return records, f"there are more than the limit of {MAX_MOVES:,} moves" if is_too_long else None


def _record_as_saved(
    game: Game, lines: list[Line], n: int, checks: list[str]
) -> tuple[Record[Event], str]:
    """A line with other spacing, with fields that this release lacks, or with a fault."""
    try:
        fields = fields_of(lines[n][1])
    except NotJsonError as problem:
        raise LogError(f"move {n} is damaged: {problem}, so it was changed or cut") from None
    stored = fields.pop("check", None)
    check, faults = check_of(fields, checks[-1]), []
    if stored != check:
        faults.append(damage.broken_chain(fields, stored, n, checks, lines[n + 1 :]))
    try:
        record = _decoder(game.title).decode(canonical(fields))
    except msgspec.DecodeError as problem:
        if not faults or "events" in fields:
            faults.append(damage.misshapen(problem))
    if faults:
        raise LogError(". Also, ".join(faults))
    return record, check
