"""Reading a log file, which is untrusted."""

from pathlib import Path
from typing import Any

import msgspec

from springtide.arguments import LARGEST_SEED, shown
from springtide.errors import LogError, SpringtideError
from springtide.games.game import Game, restore
from springtide.games.structs import AwaitingEvent, Event
from springtide.log.log import Log
from springtide.log.records import FORMAT, Header, Record, check_of
from springtide.text_files import FilePath, as_path, read_text

MAX_LOG_BYTES = 16_000_000


def read_log(path: FilePath) -> Log:
    """Read a log, check its chain and fold its events. One that ends early is unfinished."""
    return read_with_check(as_path(path, LogError))[0]


def read_with_check(path: Path) -> tuple[Log, str]:
    """The log, and the check of its last line."""
    text = read_text(path, MAX_LOG_BYTES, LogError)
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if not lines:
        raise LogError(f"{path}: it is empty")
    number, first = lines[0]
    records: list[Record[Event]] = []
    try:
        fields, check = _checked_fields(first, "")
        header, game = _header(fields)
        event: Any = game._title.events
        for number, line in lines[1:]:  # noqa: B007
            fields, check = _checked_fields(line, check)
            record = msgspec.convert(fields, Record[event])
            awaits = [isinstance(one, AwaitingEvent) for one in record.events]
            if record.n != len(records) + 1 or sum(awaits) != 1 or not awaits[-1]:
                raise LogError(f"it is not move {len(records) + 1}, ending with an awaiting event")
            records.append(record)
    except (SpringtideError, msgspec.DecodeError, RecursionError) as problem:
        raise LogError(f"{path}, line {number}: {problem}") from None
    log = Log(header, game, records, path, [number for number, _ in lines[1:]])
    log.state_at(len(log))
    return log, check


def _checked_fields(line: str, previous: str) -> tuple[dict[str, Any], str]:
    fields = msgspec.json.decode(line, type=dict[str, Any])
    if not previous and fields.get("format") != FORMAT:
        raise LogError(f"its format is {shown(fields.get('format'))}; this release reads {FORMAT}")
    check = fields.pop("check", None)
    if check != check_of(fields, previous):
        raise LogError("its check is wrong: this line was changed, or the one before it dropped")
    return fields, check


def _header(fields: dict[str, Any]) -> tuple[Header, Game]:
    header = msgspec.convert(fields, Header)
    encode = msgspec.json.encode
    game = restore(header.game, encode(header.options), encode(header.components))
    if len(header.players) != game.players or int(header.seed) > LARGEST_SEED:
        raise LogError("its players or its seed do not fit the game")
    return header, game
