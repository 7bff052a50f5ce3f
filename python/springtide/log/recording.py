"""A game that is being played: its log, and the file that keeps up with it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from msgspec.structs import replace

from springtide._util.arguments import printable
from springtide.engine.structs import Event
from springtide.errors import LogError
from springtide.log.files import GrowingFile, unused_path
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

    def play(self, move: int | str, shown: Sequence[str] = ()) -> Record[Event]:
        """If the file fails, the log still has the move, so `save_as` loses nothing."""
        record = self.log.play(move, shown)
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
        with closing(self._file) as left:  # Windows cannot replace an open file
            left.copy_to(kept)
        try:
            # The path is resolved so that a symbolic link stays one.
            size, check = write_log(path.resolve(), header, fork.records, replace=True)
        except LogError:
            with suppress(OSError):
                kept.unlink()
            raise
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
