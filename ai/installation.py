"""What is installed here, so that two machines or two runs can tell whether they play alike."""

import os
import sys
from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import springtide
from springtide import _core
from springtide.ai.match import play
from springtide.ai.specs import player
from springtide.games.registry import game_ids, load

_SAMPLE_SEARCHES = ("mcts:sims=8", "expert:sims=8")
_SAMPLE_POSITIONS = 8


class Installation(NamedTuple):
    release: str
    python: str
    """The minor version. A pickled function holds bytecode, which another one misreads."""
    code: str
    """A digest of the Python sources."""
    weights: str
    """A digest of the networks that ship."""

    @classmethod
    def here(cls) -> "Installation":
        python = "{}.{}".format(*sys.version_info[:2])
        # Git for Windows changes the ends of lines.
        sources = (file.read_bytes().replace(b"\r\n", b"\n") for file in _files(".py"))
        networks = (file.read_bytes() for file in _files(".safetensors"))
        return cls(version("springtide"), python, _digest(sources), _digest(networks))

    def difference_from(self, wanted: "Installation") -> str | None:
        if self.release != wanted.release:
            return f"Springtide {self.release}, not {wanted.release}"
        if self.python != wanted.python:
            return f"Python {self.python}, not {wanted.python}"
        if self.code != wanted.code:
            return f"other code in its Springtide {self.release}"
        if self.weights != wanted.weights:
            return f"other weights in its Springtide {self.release}"
        return None


def build_digest() -> str:
    """Of all that the built-in players are made of, the compiled searches included."""
    here = Installation.here()
    return _digest([here.code.encode(), here.weights.encode(), Path(_core.__file__).read_bytes()])


@cache
def core_signature() -> str:
    """A digest of how the compiled core plays a sample game of each title, as in a perft test.

    Its file differs from one build of the same sources to the next, but its play never does.
    """
    seen: list[str] = []
    for game in map(load, game_ids()):
        log = play(game, ["random"] * game.players, seed=0)
        seen.append(log.check_at(len(log)))
        decisions = [record.n for record in log.records if record.actor != springtide.CHANCE]
        for n in decisions[:: max(len(decisions) // _SAMPLE_POSITIONS, 1)]:
            state = log.state_at(n - 1)
            seen += [str(player(spec).choose(state, n)) for spec in _SAMPLE_SEARCHES]
    return _digest(map(str.encode, seen))


def _files(suffix: str) -> list[Path]:
    """In a clone, `ai` is a symbolic link, which `Path.rglob` would pass over."""
    walk = os.walk(Path(springtide.__file__).parent, followlinks=True)
    files = (Path(folder, name) for folder, _, names in walk for name in names)
    found = (file for file in files if file.suffix == suffix and not file.name.startswith("."))
    return sorted(found, key=Path.as_posix)


def _digest(contents: Iterable[bytes]) -> str:
    return sha256(b"".join(sha256(content).digest() for content in contents)).hexdigest()[:16]
