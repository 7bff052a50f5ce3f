"""Many logs in one compressed file, which grows safely and is read as a stream."""

from __future__ import annotations

import os
import warnings
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any, BinaryIO, Self

import msgspec
from msgspec import Meta, msgpack

from springtide._util.arguments import shown, whole_number
from springtide._util.files import FilePath, as_path, new_file, reporting
from springtide.engine.structs import Event
from springtide.engine.title import Title
from springtide.errors import LogError
from springtide.log import damage
from springtide.log.blocks import (
    COMMITTED,
    COMPONENTS,
    GAME,
    OPENING,
    PENDING,
    SIGNATURE,
    Block,
    BlockReader,
    pack,
)
from springtide.log.files import GrowingFile, unused_path
from springtide.log.limits import MAX_LINE_BYTES, MAX_MOVES
from springtide.log.log import Log, Origin
from springtide.log.records import Record, header_from

_MOST_GAMES = 2**32 - 1


class _StoredGame(msgspec.Struct):
    header: msgspec.Raw
    """As in a log, but `components` is the number of their block."""
    moves: msgspec.Raw


def is_archive(path: Path) -> bool:
    # Looking into a pipe would use up its first bytes.
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(len(SIGNATURE)) == SIGNATURE
    return False


def read_archive(path: FilePath, *, start: int = 1) -> Generator[Log]:
    """The logs of an archive, one at a time, from number `start` on. They count from 1."""
    return _logs_at(as_path(path, LogError), whole_number("the game", start, 1, _MOST_GAMES))


def _logs_at(path: Path, start: int) -> Generator[Log]:
    with reporting(path, "read"), path.open("rb") as file:
        yield from _logs(path, file, start)


def _logs(path: Path, file: BinaryIO, start: int) -> Generator[Log]:
    blocks, stored = _blocks_of(path, file), list[Block]()
    components = lru_cache(maxsize=4)(lambda n: _untyped(blocks.content(stored[n - 1])))
    for block in _walk(path, blocks):
        if block.kind == COMPONENTS:
            stored.append(block)
        elif block.number >= start:
            with _placing(path, block.number - 1):
                game = _split(blocks.content(block))
                fields = _untyped(game.header)
                number = fields.get("components")
                if type(number) is not int or not 1 <= number <= len(stored):
                    raise LogError(f"its components, number {shown(number)}, are missing")
                header, loaded = header_from({**fields, "components": components(number)})
                records = _records(loaded.title, game.moves)
            log = Log(header, loaded, records, None, Origin(path, block.number))
            log.state_at(len(log))
            yield log
    if blocks.end < blocks.size:
        warnings.warn(
            f"{path}: its end is torn, as by a crash, and is left out."
            f" The {blocks.counts[GAME]} games before it are whole.",
            damage.LogWarning,
            stacklevel=3,
        )


class ArchiveWriter:
    """Adds logs to an archive, which is made if need be. Close it, or use it in a `with`.

    `len()` counts the games in the file, so a run that was cut short knows where to go on.
    """

    def __init__(self, path: FilePath) -> None:
        self._path = as_path(path, LogError)
        self._components: dict[bytes, int] = {}
        if not os.path.lexists(self._path):
            with new_file(self._path) as file:
                file.write(OPENING)
        self._file = GrowingFile(self._path)
        try:
            self._counts = self._catch_up()
        except BaseException:
            self.close()
            raise

    def __len__(self) -> int:
        return self._counts[GAME]

    def __bool__(self) -> bool:
        return True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def append(self, log: Log) -> None:
        """Once this returns, the game outlives a kill; once the writer is closed, a power cut."""
        self._append(log, COMMITTED)

    def extend(self, logs: Iterable[Log]) -> None:
        """Add all of the games or, whatever stops it, none of them."""
        if not isinstance(logs, Iterable):
            raise LogError(f"expected a list of logs, not {shown(logs)}")
        start, before = self._file.size, (self._counts.copy(), self._components.copy())
        try:
            for log in logs:
                self._append(log, PENDING if self._file.size == start else COMMITTED)
            if self._file.size > start:
                self._file.sync()  # the games must reach the disk before the byte that commits them
                self._file.set_byte(start, COMMITTED)
                self._file.sync()
        except BaseException:
            self._counts, self._components = before
            try:
                self._file.truncate(start)
            except LogError:  # what stays is read as torn
                self.close()
            raise

    def logs(self) -> Generator[Log]:
        """The games in the file, read through the lock. Finish reading before you add any."""
        with self._file.reading() as file:
            yield from _logs(self._path, file, 1)

    def close(self) -> None:
        self._file.close()

    def _append(self, log: Log, first_byte: int) -> None:
        if not isinstance(log, Log):
            raise LogError(f"an archive holds logs, not {shown(log)}")
        components = msgpack.encode(log.header.components)
        digest = sha256(components).digest()
        number = self._components.get(digest, self._counts[COMPONENTS] + 1)
        is_new = digest not in self._components
        try:
            data = pack(COMPONENTS, number, components) if is_new else b""
            data += pack(GAME, len(self) + 1, _stored(log, number))
        except LogError as problem:
            raise LogError(f"{self._path}: cannot add the game: {problem}") from None
        try:
            self._file.append(bytes([first_byte]) + data[1:])
            self._components[digest] = number
            self._counts[COMPONENTS] += is_new
            self._counts[GAME] += 1
        except LogError:
            raise
        except BaseException:  # after Ctrl-C the counts may lag behind the file
            self.close()
            raise

    def _catch_up(self) -> dict[bytes, int]:
        with self._file.reading() as file:
            blocks = _blocks_of(self._path, file)
            for block in _walk(self._path, blocks):
                if block.kind == COMPONENTS:
                    with _placing(self._path, blocks.counts[GAME]):
                        self._components[sha256(blocks.content(block)).digest()] = block.number
        if blocks.end < blocks.size:
            aside = self._file.set_aside(blocks.end)
            message = f"{self._path}: its end was torn, as by a crash. Its bytes are now in {aside}"
            warnings.warn(message, damage.LogWarning, stacklevel=3)
        return blocks.counts


def _blocks_of(path: Path, file: BinaryIO) -> BlockReader:
    try:
        return BlockReader(file)
    except LogError as problem:
        raise LogError(f"{path}: {problem}") from None


def _walk(path: Path, blocks: BlockReader) -> Iterator[Block]:
    try:
        yield from blocks
    except LogError as problem:
        raise _refusal(path, blocks.counts[GAME], problem) from None


@contextmanager
def _placing(path: Path, games_before: int) -> Iterator[None]:
    try:
        yield
    except LogError as problem:
        raise _refusal(path, games_before, problem) from None


def _refusal(path: Path, games_before: int, problem: LogError) -> LogError:
    message = f"{path}, game {games_before + 1}: {str(problem).rstrip('.')}."
    if games_before:
        how = damage.command("archive", unused_path(path, "sound"), path, "--first", games_before)
        message += f" To copy the games before it to a new archive: {how}"
    return LogError(message)


def _stored(log: Log, components: int) -> bytes:
    fields = msgspec.to_builtins(msgspec.structs.replace(log.header, components={}))
    header = msgpack.encode({**fields, "components": components})
    if len(header) > MAX_LINE_BYTES or len(log) > MAX_MOVES:
        raise LogError(f"the limits are {MAX_MOVES:,} moves and {MAX_LINE_BYTES:,} bytes of header")
    moves = [(record.actor, record.move, record.events) for record in log.records]
    return msgpack.encode({"header": msgspec.Raw(header), "moves": moves})


def _split(content: bytes) -> _StoredGame:
    with _decoding():
        return msgpack.decode(content, type=_StoredGame)


def _untyped(content: bytes | msgspec.Raw) -> dict[str, Any]:
    if len(content) > MAX_LINE_BYTES:
        raise LogError(f"its header or components pass the limit of {MAX_LINE_BYTES:,} bytes")
    with _decoding():
        # Skipping over it first shows that no list claims more room than there is.
        return msgpack.decode(msgpack.decode(content, type=msgspec.Raw), type=dict[str, Any])


@cache
def _moves_decoder(title: Title) -> msgpack.Decoder[list[tuple[int, str, tuple[Event, ...]]]]:
    event: Any = title.events
    moves = Annotated[list[tuple[int, str, tuple[event, ...]]], Meta(max_length=MAX_MOVES)]
    return msgpack.Decoder(moves)


def _records(title: Title, moves: msgspec.Raw) -> list[Record[Event]]:
    with _decoding():
        try:
            decoded = _moves_decoder(title).decode(moves)
        except msgspec.ValidationError as problem:
            raise LogError(damage.misshapen(problem)) from None
    return [Record(n, *move) for n, move in enumerate(decoded, 1)]


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise LogError("it is nested too deeply") from None
    except (msgspec.DecodeError, ValueError, TypeError, OverflowError) as problem:
        raise LogError(f"it is not the MessagePack of a game: {str(problem)[:200]}") from None
