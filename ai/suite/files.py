"""A suite, and its file: JSON in a Zstandard frame."""

import io
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import zstandard
from msgspec import Meta, Struct

from springtide._util.arguments import shown
from springtide._util.files import FilePath, as_path, new_file, read_bytes
from springtide.engine.game import Game
from springtide.engine.structs import encode
from springtide.errors import SpringtideError
from springtide.games.registry import restore, title_of

FORMAT = 1
MAX_BYTES = 200_000_000
MAX_POSITIONS = 10_000

Stage = Literal["opening", "middle", "ending"]
STAGES: tuple[Stage, ...] = ("opening", "middle", "ending")

Share = Annotated[float, Meta(ge=0, le=1)]

_SHIPPED = Path(__file__).parent / "shipped"
_LEVEL = 19


class Position(Struct, frozen=True, omit_defaults=True):
    source: int
    """The number of the game that it comes from."""
    stage: Stage
    """The third of that game's decisions in which it lies."""
    moves: tuple[str, ...]
    """All that led to it, draws included."""
    values: Annotated[dict[str, Share], Meta(min_length=1)]
    """The mover's expected return after each legal move."""
    errors: dict[str, Share] | None = None
    """For estimates, the standard error of each one's gap to the best. None for exact values."""
    start: dict[str, Any] | None = None
    """The view of a set position, if the moves start from one."""


class Suite(Struct, frozen=True):
    format: int
    version: int
    """Regrets can be compared only on one version of a suite."""
    game: str
    revision: int
    options: dict[str, Any]
    components: dict[str, Any]
    seed: str
    play_outs: str
    """Whose play the estimates rest on."""
    positions: Annotated[tuple[Position, ...], Meta(min_length=1, max_length=MAX_POSITIONS)]

    def load_game(self) -> Game:
        return restore(self.game, encode(self.options), encode(self.components))

    def digest(self) -> str:
        return sha256(msgspec.json.encode(self)).hexdigest()[:12]


class _Versioned(Struct):
    format: int


def shipped_suite(game: str) -> Suite:
    path = _SHIPPED / f"{title_of(game).id}.json.zst"
    if not path.exists():
        raise SpringtideError(f"no suite ships for {game}; `springtide make-suite` builds one")
    return read_suite(path)


def read_suite(path: FilePath) -> Suite:
    file = as_path(path, SpringtideError)
    packed = io.BytesIO(read_bytes(file, MAX_BYTES, SpringtideError))
    try:
        data = zstandard.ZstdDecompressor().stream_reader(packed).read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise SpringtideError(f"{file}: it unpacks to more than {MAX_BYTES:,} bytes")
        if (found := msgspec.json.decode(data, type=_Versioned).format) != FORMAT:
            raise SpringtideError(
                f"{file} has suite format {shown(found)}, and this release reads {FORMAT}:"
                " upgrade Springtide"
            )
        return msgspec.json.decode(data, type=Suite)
    except (zstandard.ZstdError, msgspec.DecodeError, UnicodeError, RecursionError) as problem:
        raise SpringtideError(
            f"{file} is not a suite that `springtide make-suite` wrote: {problem}"
        ) from None


def write_suite(path: FilePath, suite: Suite) -> None:
    """An existing file is never overwritten."""
    packer = zstandard.ZstdCompressor(_LEVEL, write_checksum=True)
    with new_file(as_path(path, SpringtideError)) as file:
        file.write(packer.compress(msgspec.json.encode(suite)))
