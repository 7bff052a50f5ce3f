"""Files that appear whole, are never overwritten, and have one writer at a time."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO
from weakref import WeakSet

from springtide.errors import LogError


@contextmanager
def reporting(path: Path, action: str) -> Iterator[None]:
    """Turns a failure of the file system into a refusal."""
    try:
        yield
    except OSError as failure:
        raise LogError(f"{path}: cannot {action} it: {failure.strerror or failure}") from None


def unused_path(like: Path, label: str) -> Path:
    """`game-undo-1.jsonl` for `game.jsonl`, or the next such name that is free."""
    stem = like.stem.split(f"-{label}-")[0][:100]
    paths = (like.with_name(f"{stem}-{label}-{number}{like.suffix}") for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


@contextmanager
def new_file(path: Path) -> Iterator[BinaryIO]:
    """A file to fill, which gets its name only once it is complete and on disk."""
    taken = LogError(f"{path} already exists, and is never overwritten; choose another name")
    if os.path.lexists(path):
        raise taken
    draft = path.with_name(f".springtide-{os.urandom(8).hex()}.tmp")
    with reporting(path, "write"):
        try:
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            _publish(draft, path)
        except FileExistsError:
            raise taken from None
        finally:
            with suppress(OSError):
                draft.unlink()
    _sync_folder(path.parent)


def _publish(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)
    except FileExistsError:
        raise
    except OSError:
        # There are no hard links here, and a rename overwrites: so claim the name first.
        path.touch(exist_ok=False)
        try:
            draft.replace(path)
        except OSError:
            path.unlink()
            raise


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # not every system can open or sync a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


class GrowingFile:
    """An existing file, locked for appending until it is closed or the process ends."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with reporting(path, "write"):
            if not stat.S_ISREG(path.stat().st_mode):
                raise LogError(f"{path}: cannot write it: it is not an ordinary file")
            self._file = path.open("r+b", buffering=0)
            try:
                _growing.add(self)
                if not _lock(self._file):
                    raise LogError(f"{path} is being written by another process; stop that first")
                status = os.fstat(self._file.fileno())
            except BaseException:
                self._file.close()
                raise
        self.size = status.st_size
        self._counts_links = status.st_nlink > 0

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

    def set_aside(self, start: int) -> Path:
        """Move the bytes from `start` on into a new file, and give its name."""
        aside = self.path.with_name(f"{self.path.name[:100]}.torn")
        if os.path.lexists(aside):
            aside = unused_path(aside, "again")
        with reporting(self.path, "write"):
            self._require_unchanged()
            self._file.seek(start)
            with new_file(aside) as file:
                file.write(self._file.readall())
            self._file.truncate(start)
        self.size = start
        return aside

    def sync(self) -> None:
        """Wait until what was appended would survive a power cut."""
        with reporting(self.path, "write"):
            os.fsync(self._file.fileno())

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


def _lock(file: BinaryIO) -> bool:
    """False if another writer has the file. Where there are no locks, none seems to."""
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(2**31 - 2)  # a locked byte cannot be read, so take one far off
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except (ImportError, OSError):
        pass
    return True


def _let_go_in_child() -> None:
    """A bot's worker processes must not keep a lock alive after the game's process has died."""
    for growing in _growing:
        growing._file.close()


_growing: WeakSet[GrowingFile] = WeakSet()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_let_go_in_child)
