"""What a host and an engine say to each other. Either ignores a field that it does not know."""

from typing import Any

from msgspec import UNSET, Struct, UnsetType

from springtide.errors import SpringtideError
from springtide.log.arena_records import ForfeitKind, Seed

PROTOCOL = 1
MAX_LINE_BYTES = 1_000_000
START_SECONDS = 10.0
"""What an engine gets for `ready`, beyond the time for a decision."""


class EngineError(SpringtideError):
    """Another program has broken the protocol."""

    def __init__(self, cause: str, kind: ForfeitKind = "error") -> None:
        super().__init__(cause)
        self.kind = kind


class NewGame(Struct, frozen=True, tag="game"):
    game: str
    protocol: int = PROTOCOL
    revision: int | None = None
    options: dict[str, Any] = {}
    components: dict[str, Any] | None = None
    seat: int = 0
    start: Any = None
    """The seat's view of a set position, if the game starts from one."""


class Happened(Struct, frozen=True, tag="record"):
    n: int
    actor: int
    move: str
    events: list[Any]


class Choose(Struct, frozen=True, tag="choose"):
    id: int
    seed: Seed = "0"
    view: Any = None
    moves: list[str] | UnsetType = UNSET
    """In place of a view: every move from the set-up on."""
    seat: int | None = None
    legal: list[str] | None = None
    seconds: float | None = None


class Analyse(Choose, frozen=True, tag="analyse"):
    pass


class Quit(Struct, frozen=True, tag="quit"):
    pass


class Ready(Struct, frozen=True, tag="ready"):
    name: str = ""
    protocol: int = PROTOCOL


class Chosen(Struct, frozen=True, tag="move"):
    id: int
    move: str


class Judged(Struct, frozen=True):
    move: str
    visits: int = 0
    value: float | None = None
    margin: float | None = None
    proven: float | None = None


class Analysis(Struct, frozen=True, tag="analysis"):
    id: int
    moves: list[Judged]
    line: list[str] = []
    simulations: int = 0


class Info(Struct, frozen=True, tag="info"):
    pass


class Refused(Struct, frozen=True, tag="error"):
    message: str = ""
    id: int | None = None


ToEngine = NewGame | Happened | Choose | Analyse | Quit
FromEngine = Ready | Chosen | Analysis | Info | Refused
