"""Writing a log file, a move at a time."""

from __future__ import annotations

import shutil
import warnings
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from springtide._util.files import new_file
from springtide.errors import LogError
from springtide.log.damage import LogWarning
from springtide.log.files import GrowingFile
from springtide.log.limits import MAX_LINE_BYTES, MAX_LOG_BYTES, MAX_MOVES
from springtide.log.lines import Layout
from springtide.log.records import Header, Record, line_of


def write_log(
    path: Path, header: Header, records: Iterable[Record[Any]], *, replace: bool = False
) -> tuple[int, str]:
    """A new file, which appears with all of these lines or not at all. Gives size and check."""
    size, check = 0, ""
    entries: list[Header | Record[Any]] = [header, *records]
    with new_file(path, replace=replace) as file:
        for n, entry in enumerate(entries):
            line, check = line_of(entry, check)
            size += file.write(line + b"\n")
            _require_readable(path, n, len(line), size)
    return size, check


def _require_readable(path: Path, n: int, line_bytes: int, file_bytes: int) -> None:
    if n > MAX_MOVES or line_bytes > MAX_LINE_BYTES or file_bytes > MAX_LOG_BYTES:
        raise LogError(
            f"{path}: line {n + 1} would pass a log's limits of {MAX_MOVES:,} moves,"
            f" {MAX_LINE_BYTES:,} bytes a line and {MAX_LOG_BYTES:,} bytes in all"
        )


class LogFile:
    """A log file that is locked for appending, in the encoding and line ends that it has."""

    def __init__(self, file: GrowingFile, check: str, layout: Layout) -> None:
        """Go on after the line with this check. A torn line after it is set aside."""
        self._file, self._check, self._layout = file, check, layout
        if layout.torn_bytes:
            aside = file.set_aside(file.size - layout.torn_bytes)
            where = f"{file.path}, line {layout.torn_line}"
            message = (
                f"{where}: the last line was torn, as by a crash. Its bytes are now in {aside}"
            )
            warnings.warn(message, LogWarning, stacklevel=2)
        if layout.is_line_open:
            file.append(layout.line_end.encode(layout.encoding))

    @classmethod
    def create(cls, path: Path, header: Header, records: Iterable[Record[Any]] = ()) -> LogFile:
        return cls.after_writing(path, *write_log(path, header, records))

    @classmethod
    def after_writing(cls, path: Path, size: int, check: str) -> LogFile:
        """Go on in a file that `write_log` has just filled."""
        file = GrowingFile(path)
        file.size = size  # so that an append is refused if another writer came in between
        return cls(file, check, Layout())

    def append(self, record: Record[Any]) -> None:
        line, check = line_of(record, self._check)
        data = (line.decode() + self._layout.line_end).encode(self._layout.encoding)
        _require_readable(self._file.path, record.n, len(line), self._file.size + len(data))
        self._file.append(data)
        self._check = check

    def copy_to(self, path: Path) -> None:
        """Byte for byte, to a new file with the same permissions."""
        with self._file.reading() as source, new_file(path) as copy:
            with suppress(OSError):  # not every file system has permissions
                shutil.copymode(self._file.path, copy.name)
            shutil.copyfileobj(source, copy)

    def sync(self) -> None:
        self._file.sync()

    def close(self) -> None:
        self._file.close()
