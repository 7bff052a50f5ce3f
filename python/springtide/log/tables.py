"""Logs as flat rows, in CSV or JSON Lines, for pandas or a spreadsheet."""

import codecs
import csv
import json
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, BinaryIO

import msgspec

from springtide._util.arguments import printable
from springtide.engine.components import standard_components
from springtide.log.log import Log
from springtide.log.projections import known_to
from springtide.log.records import HIDDEN, check_of

Row = dict[str, Any]

_FORMULA_STARTS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


def game_rows(log: Log, audience: Sequence[int] = ()) -> Iterator[Row]:
    """An audience of seats is not told a seed that would show it the draws."""
    is_seed_secret = audience and log.header.chance == "seeded"
    game, end = log.game, log.state
    is_standard = game.components == standard_components(game.title)
    row = {
        "game": game.id,
        "revision": log.header.revision,
        "components": "standard" if is_standard else f"custom-{check_of(game.components, '')}",
        "seed": None if is_seed_secret else log.header.seed,
        "moves": len(log),
        "finished": end.is_over,
        **_flat("option", msgspec.to_builtins(game.options)),
    }
    if log.header.start is not None:
        row["from_position"] = True
    if log.header.seat is not None:
        row["known_to"] = log.header.seat
    returns = end.returns() if end.is_over else [None] * game.players
    for seat, values in enumerate(zip(log.header.players, end.scores(), returns, strict=True)):
        row.update(zip((f"player.{seat}", f"score.{seat}", f"return.{seat}"), values, strict=True))
    for number, seating in enumerate(log.header.earlier, 1):
        players = dict(enumerate(seating.players))
        row.update(_flat(f"earlier.{number}", {"moves": seating.moves, "player": players}))
    if log.header.arena is not None and log.header.arena.forfeit is not None:
        row.update(_flat("forfeit", msgspec.to_builtins(log.header.arena.forfeit)))
    yield row


def event_rows(log: Log, audience: Sequence[int] = ()) -> Iterator[Row]:
    """With an audience of seats, what any of them did not see is left empty."""
    game = log.game
    for record in log.records:
        seen = known_to(game, record.events, audience)
        move = record.move if tuple(seen) == record.events and record.move != HIDDEN else None
        for event in msgspec.to_builtins(seen):
            row = {"game": game.id, "n": record.n, "actor": record.actor, "move": move}
            yield {**row, **_flat("event", event)}


def write_json_lines(rows: Iterable[Row], out: BinaryIO) -> None:
    for row in rows:
        line = msgspec.json.encode(row)
        if not line.isascii() or b"\x7f" in line:  # escaped, it cannot drive a terminal
            line = json.dumps(row, separators=(",", ":")).encode()
        out.write(line + b"\n")


def write_csv(rows: Iterable[Row], out: BinaryIO) -> None:
    """The columns are known only after the last row, so the rows wait on disk until then."""
    columns: dict[str, None] = {}
    is_ascii = True
    with tempfile.TemporaryFile() as waiting:
        for row in rows:
            columns.update(dict.fromkeys(row))
            line = msgspec.json.encode(row)
            is_ascii &= line.isascii()
            waiting.write(line + b"\n")
        if not columns:
            return
        waiting.seek(0)
        # Without a byte order mark, Excel misreads all but ASCII.
        encoding = "utf-8" if is_ascii else "utf-8-sig"
        write_row: Callable[[Iterable[object]], object]
        write_row = csv.writer(codecs.getwriter(encoding)(out)).writerow
        write_row(map(_cell, columns))
        for line in waiting:
            cells = {name: _cell(value) for name, value in msgspec.json.decode(line).items()}
            write_row(map(cells.get, columns))


def _flat(name: str, value: object) -> Row:
    if not isinstance(value, dict):
        return {name: value}
    return {k: v for key, part in value.items() for k, v in _flat(f"{name}.{key}", part).items()}


def _cell(value: object) -> object:
    """Text stays text: it cannot be a formula, start a new row or drive a terminal."""
    if isinstance(value, list):
        value = msgspec.json.encode(value).decode()
    if not isinstance(value, str):
        return value
    if not value.isprintable():
        value = printable(value).replace("\n", "\\n")
    return f"'{value}" if value.lstrip().startswith(_FORMULA_STARTS) else value
