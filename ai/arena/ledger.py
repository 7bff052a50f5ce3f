"""What a run has learned of its players so far: their files, and their warnings.

Each is entered in the header of the first game that brought it up, so an archive holds them all.
"""

import warnings

from msgspec.structs import replace

from springtide._util.arguments import printable
from springtide.ai.arena.inputs import digest_here
from springtide.ai.arena.referee import Played
from springtide.ai.networks import NetworkWarning
from springtide.errors import SpringtideError
from springtide.log.arena_records import ArenaGame

MOST_WARNINGS = 20


class Ledger:
    def __init__(self, *, is_remote: bool) -> None:
        self._is_remote = is_remote
        self._digests: dict[str, str] = {}
        self._written: set[str] = set()
        self._warnings: set[str] = set()

    def recall(self, entry: ArenaGame) -> None:
        """A game of the archive."""
        self._digests |= entry.files
        self._warnings.update(entry.warnings)

    def enter(self, played: Played) -> Played:
        """The game with what is new in it, unless it was played by another version of a player."""
        self._written.update(name for name, digest in played.inputs if digest is None)
        files = {}
        for name, digest in sorted(one for one in played.inputs if one.name not in self._written):
            assert digest is not None
            self._require_same(name, digest)
            if name not in self._digests:
                files[name] = self._digests[name] = digest
        new = [heard for heard in played.warnings if heard.message not in self._warnings]
        new = new[: max(MOST_WARNINGS - len(self._warnings), 0)]
        for message, is_of_a_network in new:
            self._warnings.add(message)
            if is_of_a_network:
                warnings.warn(message, NetworkWarning, stacklevel=1)
        messages = tuple(heard.message for heard in new)
        if (log := played.log) is not None and (entry := log.header.arena) is not None:
            log.header = replace(log.header, arena=replace(entry, files=files, warnings=messages))
        return played._replace(outcome=played.outcome._replace(warnings=messages))

    def _require_same(self, name: str, digest: str) -> None:
        expected = self._digests.get(name)
        if expected is None and self._is_remote:
            expected = digest_here(name)
        if expected in (None, digest):
            return
        if self._is_remote and digest_here(name) != digest:
            raise SpringtideError(
                f"a worker's copy of {printable(name)}, which a player uses, differs from the one"
                " on this machine; give every worker the same file"
            )
        raise SpringtideError(
            f"{printable(name)}, which a player uses, changed during the run, so its games would be"
            " those of two players; run it again on a copy that stays as it is"
        )
