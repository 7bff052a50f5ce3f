"""A game that is being played: its log, and the file that keeps up with it."""

from __future__ import annotations

import os
import shutil
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from springtide._util.arguments import printable
from springtide._util.files import read_bytes
from springtide.engine.structs import Event
from springtide.errors import LogError
from springtide.log.files import GrowingFile, new_file, reporting, unused_path
from springtide.log.limits import MAX_LOG_BYTES
from springtide.log.lines import Layout
from springtide.log.log import Log
from springtide.log.records import Record
from springtide.log.writing import LogFile, write_log


class Recording:
    """It starts in memory alone. Once it has a file, that stays locked until it is closed."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self._file: LogFile | None = None

    def append_to(self, file: GrowingFile, layout: Layout) -> None:
        """Go on in the file that the log was read from."""
        self._file = LogFile(file, self.log.check_at(len(self.log)), layout)

    def save_as(self, path: Path) -> None:
        """Write the game so far to a new file, and go on in that."""
        log = self.log
        left, self._file = self._file, LogFile.create(path, log.header, log.records)
        self.log = Log(log.header, log.game, log.records, path)
        if left is not None:
            with suppress(LogError):  # it is being left because it has failed
                left.close()

    def play(self, move: int | str) -> Record[Event]:
        """If the file fails, the log still has the move, so `save_as` loses nothing."""
        record = self.log.play(move)
        if self._file is not None:
            self._file.append(record)
        return record

    def switch_to(self, fork: Log, label: str) -> Path | None:
        """Go on in a fork, which takes over the file's name. Gives the old file's new name.

        The old file is copied before the fork is renamed over it. So at whatever instant a crash
        comes, the name leads to a whole log, and no move is lost.
        """
        path, parent = self.log.path, fork.header.parent
        assert parent is not None
        if path is None or self._file is None:
            self.log = fork
            return None
        kept = unused_path(path, label)
        header = replace(fork.header, parent=replace(parent, file=printable(kept.name)))
        target = path.resolve()  # a symbolic link stays one
        draft = target.with_name(f".springtide-{os.urandom(8).hex()}.tmp")
        self.close()  # Windows cannot replace an open file
        with reporting(path, "write"):
            try:
                size, check = write_log(draft, header, fork.records)
                with new_file(kept) as copy:
                    copy.write(read_bytes(path, MAX_LOG_BYTES, LogError))
                with suppress(OSError):  # not every file system has permissions
                    shutil.copymode(path, kept)
                    shutil.copymode(path, draft)
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
        _sync_folder(target.parent)
        self._file = LogFile.after_writing(path, size, check)
        self.log = Log(header, fork.game, fork.records, path)
        return kept

    def sync(self) -> None:
        """Wait until the moves so far would survive a power cut."""
        if self._file is not None:
            self._file.sync()

    def close(self) -> None:
        if self._file is not None:
            self._file.close()


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # not every system can open or sync a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
