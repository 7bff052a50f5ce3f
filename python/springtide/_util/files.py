"""Reading a file within a limit, writing one atomically, and locking one."""

import errno
import json
import os
import re
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path
from typing import BinaryIO
from weakref import WeakSet

from springtide._util.arguments import shown
from springtide.errors import LogError, SpringtideError

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

FilePath = str | os.PathLike[str]

NOT_UNICODE = "it is not UTF-8 text; save the file as UTF-8, or retype the odd character"

_UNSUPPORTED = (errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL, errno.ENOTTY)


def as_path(path: FilePath, error: type[SpringtideError]) -> Path:
    try:
        if b"\0" not in os.fsencode(path):
            return Path(path)
    except (TypeError, UnicodeError):
        pass
    raise error(f"{shown(path)} is not the path of a file")


@contextmanager
def reporting(path: Path, action: str, error: type[SpringtideError] = LogError) -> Iterator[None]:
    """Turns a failure of the file system into a refusal."""
    try:
        yield
    except OSError as failure:
        raise error(f"{path}: cannot {action} it: {failure.strerror or failure}") from None


def read_bytes(path: Path, limit: int, error: type[SpringtideError]) -> bytes:
    with reporting(path, "read", error), path.open("rb") as file:
        return read_rest(file, limit, error)


def read_rest(file: BinaryIO, limit: int, error: type[SpringtideError]) -> bytes:
    """All that is left in an open, buffered file."""
    # Making room for the limit costs more than reading a usual file.
    expected = min(os.fstat(file.fileno()).st_size, limit)
    data = file.read(expected + 1)
    if len(data) > expected:  # a pipe, or a file that is growing
        data += file.read(limit + 1 - len(data))
    if len(data) > limit:
        raise error(f"{file.name}: it is larger than the limit of {limit:,} bytes")
    return data


def encoding_of(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte order mark.

    Statistical detectors would add Windows-1252, but they also take UTF-8 with one stray byte for
    it, and then garble every accent in silence.
    """
    return json.detect_encoding(data)


def read_text(
    path: Path, limit: int, error: type[SpringtideError], *, keep_stray_bytes: bool = False
) -> str:
    """The text of a file, with its line ends as `\\n`.

    A stray byte, which is no part of a character, does no harm in a comment. A caller that knows
    where the comments are may keep such bytes, and call `refuse_stray_bytes` on the rest.
    """
    data = read_bytes(path, limit, error)
    try:
        text = data.decode(encoding_of(data), "surrogateescape")
    except UnicodeDecodeError as problem:
        line = data.count(b"\n", 0, problem.start) + 1
        raise error(f"{path}, line {line}: {NOT_UNICODE}") from None
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not keep_stray_bytes:
        refuse_stray_bytes(path, text, error)
    return text


def refuse_stray_bytes(
    path: Path, text: str, error: type[SpringtideError], first_line: int = 1
) -> None:
    if stray := re.search("[\udc80-\udcff]", text):
        line = first_line + text.count("\n", 0, stray.start())
        raise error(f"{path}, line {line}: {NOT_UNICODE}")


@contextmanager
def new_file(path: Path, *, replace: bool = False) -> Iterator[BinaryIO]:
    """A file to fill, which gets its name only once it is complete and on disk.

    It takes the place of an existing file only with `replace`, and then keeps its permissions.
    """
    taken = LogError(f"{path} already exists, and is never overwritten; choose another name")
    if not replace and os.path.lexists(path):
        raise taken
    draft = path.with_name(f".springtide-{os.urandom(8).hex()}.tmp")
    with reporting(path, "write"):
        try:
            with draft.open("xb") as file:
                if replace:
                    with suppress(OSError):  # there may be no such file, or no permissions here
                        shutil.copymode(path, draft)
                yield file
                file.flush()
                sync(file.fileno())
            if replace:
                draft.replace(path)
            else:
                _publish(draft, path)
        except FileExistsError:
            raise taken from None
        finally:
            with suppress(OSError):
                draft.unlink()
    sync_folder(path.parent)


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


def sync(descriptor: int) -> None:
    """Wait until what was written would survive a power cut."""
    # On macOS, fsync leaves the data in the drive's own cache.
    if sys.platform != "win32" and hasattr(fcntl, "F_FULLFSYNC"):
        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as failure:
            if failure.errno not in _UNSUPPORTED:  # as it is on some network drives
                raise
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    with suppress(OSError):  # not every system can open or sync a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


def open_locked(path: Path) -> FileIO:
    """An existing file, unbuffered, and locked until it is closed or the process ends."""
    with reporting(path, "write"):
        if not stat.S_ISREG(path.stat().st_mode):
            raise LogError(f"{path}: cannot write it: it is not an ordinary file")
        file = path.open("r+b", buffering=0)
    _locked.add(file)
    if not _lock(file):
        file.close()
        raise LogError(f"{path} is being written by another process; stop that first")
    return file


def _lock(file: FileIO) -> bool:
    """False if another writer has the file. Where there are no locks, none seems to."""
    try:
        if sys.platform == "win32":
            # A locked byte cannot be read, so take one far off. portalocker takes the first ones.
            file.seek(2**31 - 2)
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        pass
    return True


def _let_go_in_child() -> None:
    """A bot's worker processes must not keep a lock alive after the game's process has died."""
    for file in _locked:
        file.close()


_locked: WeakSet[FileIO] = WeakSet()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_let_go_in_child)
