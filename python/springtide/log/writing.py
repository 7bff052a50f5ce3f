"""Writing a log file, a move at a time."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, BinaryIO

from springtide.errors import LogError
from springtide.log.records import Header, Record, line_of


class LogFile:
    """A log file that is open for appending."""

    def __init__(self, path: Path, file: BinaryIO, check: str) -> None:
        self._path = path
        self._file = file
        self._check = check

    @classmethod
    def create(cls, path: Path, header: Header, records: Iterable[Record[Any]] = ()) -> LogFile:
        """Start a new file, which appears with all of these lines or not at all."""
        line, check = line_of(header, "")
        lines = [line]
        for record in records:
            line, check = line_of(record, check)
            lines.append(line)
        draft = path.parent / f".{path.name}.{os.getpid()}.tmp"
        try:
            try:
                draft.write_bytes(b"".join(lines))
                os.link(draft, path)
            finally:
                draft.unlink(missing_ok=True)
            return cls(path, path.open("ab", buffering=0), check)
        except FileExistsError:
            raise LogError(f"{path} already exists; choose another name for the log") from None
        except OSError as failure:
            raise LogError(f"{path}: cannot write it: {failure.strerror}") from None

    @classmethod
    def reopen(cls, path: Path, check: str) -> LogFile:
        """Go on after the line with this check."""
        try:
            return cls(path, path.open("ab", buffering=0), check)
        except OSError as failure:
            raise LogError(f"{path}: cannot write it: {failure.strerror}") from None

    def append(self, record: Record[Any]) -> None:
        line, check = line_of(record, self._check)
        try:
            self._file.write(line)
        except OSError as failure:
            raise LogError(f"{self._path}: cannot write it: {failure.strerror}") from None
        self._check = check

    def close(self) -> None:
        self._file.close()
