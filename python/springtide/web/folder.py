"""The data folder, whose logs are all that the server stores. A file's name tells its part.

`table-HEX.jsonl` is a game that began here. Each take-back goes on in `table-HEX-undo-N.jsonl`,
and an early end is marked by `table-HEX-ended.jsonl`; only the last of these is ever shown.
`upload-HEX.jsonl` was uploaded. Any other log was put there by the folder's owner.
A game that has been put away has an empty file beside its first, with the suffix `.away`.
"""

import os
import re
import secrets
from collections import defaultdict
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

from springtide._util.files import new_file, reporting
from springtide.errors import LogError
from springtide.log import Log
from springtide.log.files import successor_of
from springtide.log.reading import read_with_layout
from springtide.web.limits import MAX_FILES
from springtide.web.refusals import FullError, MissingError, RequestError
from springtide.web.story import Story, position

_TABLE = re.compile(r"(table-[0-9a-f]{12})(?:-undo-([1-9][0-9]{0,5})|(-ended))?\.jsonl")
_UPLOAD = re.compile(r"upload-[0-9a-f]{12}\.jsonl")
_ENDED = 10**6
"""The revision of a table that was ended, which is later than any take-back."""


class Entry(NamedTuple):
    """One game in the folder."""

    name: str
    """For a table, what its files' names start with."""
    kind: Literal["table", "upload", "other"]
    path: Path
    first: Path
    """The oldest file of a table."""
    revision: int = 0

    @property
    def id(self) -> str:
        """What requests call it, so that none of them holds a path."""
        return sha256(os.fsencode(self.name)).hexdigest()[:16]

    @property
    def may_go_on(self) -> bool:
        """Whether an unfinished game could yet be played on, here or at a terminal."""
        return self.kind != "upload" and self.revision != _ENDED

    @property
    def was_taken_over(self) -> bool:
        """Whether `resume` or `undo` left it behind, and play went on with the same cards."""
        return successor_of(self.path) is not None

    @property
    def is_away(self) -> bool:
        return self._marker.exists()

    @property
    def _marker(self) -> Path:
        return self.first.with_suffix(".away")

    def shelve(self, *, is_away: bool) -> None:
        with reporting(self._marker, "write"):
            if is_away:
                self._marker.touch()
            else:
                self._marker.unlink(missing_ok=True)

    def taken_back(self) -> "Entry":
        return self._next(f"undo-{self.revision + 1}", self.revision + 1)

    def ended(self) -> "Entry":
        return self._next("ended", _ENDED)

    def is_current(self) -> bool:
        """Whether its files are still there, and no later one has taken its place."""
        if not (self.path.is_file() and self.first.is_file()):
            return False
        can_be_replaced = self.kind == "table" and self.may_go_on
        return not (
            can_be_replaced and (self.taken_back().path.is_file() or self.ended().path.is_file())
        )

    def _next(self, label: str, revision: int) -> "Entry":
        path = self.path.with_name(f"{self.name}-{label}.jsonl")
        return self._replace(path=path, revision=revision)

    def read(self) -> Log:
        return read_with_layout(self.path)[0]


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._index: dict[str, Entry] = {}
        with reporting(path, "use"):
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not os.access(path, os.R_OK | os.W_OK | os.X_OK):
            raise LogError(f"{path}: cannot keep games in it; choose another folder with --data")

    def entries(self) -> list[Entry]:
        found, tables = [], defaultdict(list)
        for path in self._logs():
            if named := _TABLE.fullmatch(path.name):
                tables[named[1]].append((_ENDED if named[3] else int(named[2] or 0), path))
            else:
                is_upload = _UPLOAD.fullmatch(path.name)
                found.append(Entry(path.name, "upload" if is_upload else "other", path, path))
        for name, files in tables.items():
            revision, last = max(files)
            found.append(Entry(name, "table", last, min(files)[1], revision))
        self._index = {entry.id: entry for entry in found}
        return found

    def newest_first(self) -> list[tuple[Entry, os.stat_result]]:
        dated = []
        for entry in self.entries():
            with suppress(OSError):  # it has just been removed
                dated.append((entry, entry.path.stat()))
        return sorted(dated, key=lambda pair: (-pair[1].st_mtime, pair[0].name))

    def find(self, id: str) -> Entry:
        """The folder is scanned only for a game that is new, or whose files have changed."""
        entry = self._index.get(id)
        if entry is None or not entry.is_current():
            entry = next((one for one in self.entries() if one.id == id), None)
        if entry is None:
            raise MissingError("There is no such game in this server's data folder.")
        return entry

    def new_table(self) -> Entry:
        self.require_room()
        name = f"table-{secrets.token_hex(6)}"
        path = self.path / f"{name}.jsonl"
        return Entry(name, "table", path, path)

    def add(self, data: bytes) -> Entry:
        """Keep an uploaded log as it came. The same bytes again are the same game."""
        path = self.path / f"upload-{sha256(data).hexdigest()[:12]}.jsonl"
        if not path.exists():
            _require_a_log(data)
            self.require_room()
            with new_file(path) as file:
                file.write(data)
        return Entry(path.name, "upload", path, path)

    def require_room(self) -> None:
        if len(self._logs()) >= MAX_FILES:
            raise FullError(
                f"The data folder holds its limit of {MAX_FILES:,} logs. Move some out of it."
            )

    def _logs(self) -> list[Path]:
        with reporting(self.path, "read"), os.scandir(self.path) as files:
            return [Path(file) for file in files if file.name.endswith(".jsonl") and file.is_file()]


def _require_a_log(data: bytes) -> None:
    with TemporaryDirectory() as scratch:
        path = Path(scratch, "game.jsonl")
        path.write_bytes(data)
        try:
            log = read_with_layout(path)[0]
            with log.blaming_forgery():
                Story(log, log.header.seat).steps()
                position(log, len(log), log.header.seat)
        except LogError as problem:
            words = str(problem).replace(scratch + os.sep, "")
            raise RequestError(f"That file cannot be opened. {words}") from None
