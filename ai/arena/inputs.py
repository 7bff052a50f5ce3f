"""The files that players are made of: the modules that they import and the data that they read.

An audit hook (PEP 578) sees each file as it is used, so one that a bot first needs in mid-game
counts too. A file's name says how to find it on another machine: `./name` from the working folder,
a relative name from the import path, and any other as it stands.
"""

import os
import sys
import sysconfig
import threading
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import lru_cache
from hashlib import file_digest
from pathlib import Path
from typing import Any, NamedTuple

import springtide
import springtide.ai
from springtide.ai.networks import cache_folder

_LIBRARY_FOLDERS = {"site-packages", "dist-packages"}
_SYSTEM = ("/bin", "/dev", "/etc", "/proc", "/sys", "/usr/bin", "/usr/lib", "/usr/share")
_WEIGHTS_EVENT = "springtide.weights"


class Input(NamedTuple):
    name: str
    digest: str | None
    """None if a player writes to it, which makes it a record of the run and no part of a player."""


def import_paths() -> list[str]:
    return [os.path.abspath(path) for path in sys.path]


def digest_here(name: str) -> str | None:
    """Of this machine's file by that name, if it has one."""
    path = _find(name, import_paths())
    return None if path is None else _digest(path)


def declare_weights(player: object) -> None:
    """A library may read the file from native code, which no hook sees."""
    if isinstance(weights := getattr(player, "weights", None), str | os.PathLike):
        sys.audit(_WEIGHTS_EVENT, weights)


class InputWatcher:
    """An audit hook that reports each input when it is first used, and again if it changes.

    Python, Springtide and installed libraries are left out, but for the bots' own `packages`.
    """

    def __init__(self, packages: Collection[str], report: Callable[[Input], None]) -> None:
        self._packages, self._report = packages, report
        self._roots, self._folder, self._pid = import_paths(), os.getcwd(), os.getpid()
        ours = [Path(module.__file__ or "").parent for module in (springtide, springtide.ai)]
        pythons = [sysconfig.get_path("stdlib"), sysconfig.get_path("platstdlib"), sys.executable]
        self._ignored = [*ours, cache_folder(), *map(Path, [*pythons, *_SYSTEM])]
        self._reported: dict[Path, Input] = {}
        self._thread = threading.local()

    def __call__(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "exec":
            self._note(getattr(arguments[0], "co_filename", None))
        elif event == "import":  # this names a file only for a compiled module
            self._note(arguments[1])
        elif event == "open":
            path, _, flags = arguments
            # Code counts when it is run. It is also opened just to show a line of a traceback.
            if not str(path).endswith(".py") and "__pycache__" not in str(path):
                self._note(path, is_written=bool(flags & (os.O_WRONLY | os.O_RDWR)))
        elif event == "os.rename":
            self._note(arguments[1], is_written=True)
        elif event == "subprocess.Popen" and isinstance(arguments[1], list | tuple):
            for program_or_script in arguments[1][:2]:
                self._note(program_or_script)
        elif event == _WEIGHTS_EVENT:
            self._note(arguments[0])

    def _note(self, given: object, *, is_written: bool = False) -> None:
        is_ours = os.getpid() == self._pid and not getattr(self._thread, "is_noting", False)
        if not is_ours or not isinstance(given, str | bytes | os.PathLike):
            return
        self._thread.is_noting = True  # taking a digest opens the file, too
        try:
            with suppress(OSError, ValueError):
                self._note_path(os.fsdecode(given), is_written)
        finally:
            self._thread.is_noting = False

    def _note_path(self, given: str, is_written: bool) -> None:
        path = Path(os.path.abspath(given))
        if not self._is_a_players(path) or not (is_written or path.is_file()):
            return
        last = self._reported.get(path)
        if last is not None and last.digest is None:
            return
        name = last.name if last else self._name(path, was_relative=not os.path.isabs(given))
        if (used := Input(name, None if is_written else _digest(path))) != last:
            self._reported[path] = used
            self._report(used)

    def _is_a_players(self, path: Path) -> bool:
        for folder, inside in zip(path.parts, path.parts[1:], strict=False):
            if folder in _LIBRARY_FOLDERS:
                return inside.partition(".")[0] in self._packages
        return not any(map(path.is_relative_to, self._ignored))

    def _name(self, path: Path, *, was_relative: bool) -> str:
        if was_relative and os.getcwd() == self._folder:
            return f"./{Path(os.path.relpath(path)).as_posix()}"
        for root in sorted(filter(path.is_relative_to, self._roots), key=len, reverse=True):
            name = path.relative_to(root).as_posix()
            if _find(name, self._roots) in (path, None):
                return name
        return path.as_posix()


def _find(name: str, roots: Sequence[str]) -> Path | None:
    places = [Path(name)] if name.startswith("./") else [Path(root, name) for root in roots]
    return next(filter(os.path.isfile, places), None)


def _digest(path: Path) -> str | None:
    try:
        status = path.stat()
        return _digest_of_version(path.absolute(), status.st_mtime_ns, status.st_ctime_ns)
    except OSError:
        return None


@lru_cache(maxsize=1024)
def _digest_of_version(path: Path, _written: int, _changed: int) -> str:
    """A bot is made for each game, and may read large weights each time."""
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()[:16]
