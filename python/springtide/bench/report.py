"""The figures of one run of `springtide bench`, and the file that keeps them."""

from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from springtide._util.files import read_text
from springtide.errors import SpringtideError

FORMAT = 1
_MAX_BYTES = 10_000_000

Positive = Annotated[float, Meta(ge=1e-12, le=1e18)]
Spread = Annotated[float, Meta(ge=0, le=1e6)]


class Ratio(msgspec.Struct, frozen=True):
    to: str
    """The baseline."""
    value: Positive
    """The median, over pairs of runs, of our rate divided by the baseline's."""
    spread: Spread
    baseline_rate: Positive


class Figure(msgspec.Struct, frozen=True):
    measure: str
    rate: Positive
    """The median of the runs, per second."""
    spread: Spread
    runs: list[float]
    ratio: Ratio | None = None


class GameReport(msgspec.Struct, frozen=True):
    name: str
    options: dict[str, Any]
    components: str
    """A digest."""
    signature: str
    """A digest of seeded searches. It changes with behaviour, and never with speed."""
    state_bytes: int
    node_bytes: int
    peer_game: str | None
    figures: list[Figure]


class Hardware(msgspec.Struct, frozen=True):
    processor: str
    cores: int
    system: str
    python: str

    def __str__(self) -> str:
        return f"{self.processor}, {self.cores} cores, {self.system}, Python {self.python}"


class Report(msgspec.Struct, frozen=True):
    """Fields are add-only, since saved reports store them."""

    format: int
    date: str
    hardware: Hardware
    peer: str | None
    seconds: float
    """The least length of each run."""
    games: dict[str, GameReport]

    def to_json(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self)) + b"\n"


class _Versioned(msgspec.Struct):
    format: int


def read_report(path: Path) -> Report:
    text = read_text(path, _MAX_BYTES, SpringtideError)
    try:
        if (found := msgspec.json.decode(text, type=_Versioned).format) != FORMAT:
            raise SpringtideError(
                f"{path} has format {found}, and this release reads {FORMAT}: upgrade Springtide"
            )
        return msgspec.json.decode(text, type=Report)
    except (msgspec.DecodeError, RecursionError) as problem:
        raise SpringtideError(
            f"{path} is not a report that `springtide bench --save` wrote: {problem}"
        ) from None
