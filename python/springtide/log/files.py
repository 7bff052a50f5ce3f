"""A file that only grows, under one writer at a time, and free names beside it."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BufferedReader
from itertools import count
from pathlib import Path
from typing import BinaryIO

from springtide._util.files import new_file, open_locked, reporting, sync
from springtide.errors import LogError


def unused_path(like: Path, label: str) -> Path:
    """`game-saved-1.jsonl` for `game.jsonl`, or the next such name that is free."""
    stem = re.sub(rf"-{label}-[0-9]+\Z", "", like.stem)[:100]
    paths = (like.with_name(f"{stem}-{label}-{number}{like.suffix}") for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def successor_of(path: Path) -> Path | None:
    """Where play went on, if this file was kept from before a take-back or a change of players."""
    kept = re.fullmatch(r"(.*)-(?:abandoned|before)-[0-9]+", path.stem, re.DOTALL)
    return None if kept is None else path.parent / f"{kept[1]}{path.suffix}"


class GrowingFile:
    """An existing file, locked for appending until it is closed or the process ends."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = open_locked(path)
        with reporting(path, "write"):
            status = os.fstat(self._file.fileno())
        self.size = status.st_size
        self._counts_links = status.st_nlink > 0

    @contextmanager
    def reading(self) -> Iterator[BinaryIO]:
        """The file from its start. On an SMB share, the lock bars every other descriptor."""
        with reporting(self.path, "read"):
            self._require_unchanged()
            self._file.seek(0)
            reader = BufferedReader(self._file)
            try:
                yield reader
            finally:
                if not self._file.closed:
                    reader.detach()

    def append(self, data: bytes) -> None:
        """Hand all of the bytes to the system, or else leave the file as it was."""
        with reporting(self.path, "write"):
            self._require_unchanged()
            self._file.seek(self.size)
            try:
                written = 0
                while written < len(data):
                    written += self._file.write(data[written:])
            except OSError:
                with suppress(OSError):  # what stays is read as torn
                    self._file.truncate(self.size)
                raise
        self.size += len(data)

    def set_byte(self, place: int, value: int) -> None:
        """Change one byte, which no crash can leave half done."""
        with reporting(self.path, "write"):
            self._require_unchanged()
            self._file.seek(place)
            self._file.write(bytes([value]))

    def truncate(self, size: int) -> None:
        with reporting(self.path, "write"):
            self._require_unchanged()
            self._file.truncate(size)
        self.size = size

    def set_aside(self, start: int) -> Path:
        """Move the bytes from `start` on into a new file, and give its name."""
        aside = self.path.with_name(f"{self.path.name[:100]}.torn")
        if os.path.lexists(aside):
            aside = unused_path(aside, "again")
        with self.reading() as source, new_file(aside) as file:
            source.seek(start)
            while chunk := source.read(1 << 20):
                file.write(chunk)
        self.truncate(start)
        return aside

    def sync(self) -> None:
        """Wait until what was appended would survive a power cut."""
        with reporting(self.path, "write"):
            sync(self._file.fileno())

    def close(self) -> None:
        if not self._file.closed:
            with self._file:
                self.sync()

    def _require_unchanged(self) -> None:
        """An editor heeds no lock, and some file systems have none."""
        if self._file.closed:
            raise LogError(f"{self.path} has been closed; open it again to go on")
        status = os.fstat(self._file.fileno())
        if status.st_size != self.size or (self._counts_links and status.st_nlink == 0):
            raise LogError(f"{self.path} was changed or removed while it was being written")
