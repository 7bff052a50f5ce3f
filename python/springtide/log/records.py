"""The lines of a log, and the chain of checks that ties them together."""

from hashlib import sha256
from typing import Annotated, Any, Generic, TypeVar

import msgspec

from springtide.games.game import Game
from springtide.games.structs import Event

FORMAT = 1

EventT = TypeVar("EventT", bound=Event)

_encode = msgspec.json.encode
_canonical = msgspec.json.Encoder(order="sorted").encode


class Parent(msgspec.Struct, frozen=True):
    """Where a fork left the log that it was copied from."""

    moves: int
    check: str
    """The check of the parent's last copied line."""
    file: str | None = None


class Header(msgspec.Struct, frozen=True, omit_defaults=True):
    format: int
    game: str
    revision: int
    options: dict[str, Any]
    components: dict[str, Any]
    players: tuple[str, ...]
    seed: Annotated[str, msgspec.Meta(pattern=r"\A[0-9]{1,39}\Z")]
    parent: Parent | None = None


class Record(msgspec.Struct, Generic[EventT], frozen=True, gc=False):
    """One move: a decision, a draw or a roll."""

    n: int
    """Counts from 1, so `log.state_at(record.n)` is the state after it."""
    actor: int
    move: str
    """In notation."""
    events: tuple[EventT, ...]


def header_for(game: Game, players: tuple[str, ...], seed: int) -> Header:
    options, components = msgspec.json.decode(_encode((game.options, game.components)))
    return Header(FORMAT, game.id, game.revision, options, components, players, str(seed))


def check_of(fields: object, previous: str) -> str:
    """The check of a line with these fields (all but `check`), after a line with `previous`."""
    return sha256(previous.encode() + _canonical(fields)).hexdigest()[:16]


def line_of(entry: Header | Record[Any], previous: str) -> tuple[bytes, str]:
    """The line that stores an entry, and its check."""
    check = check_of(entry, previous)
    return b'%s,"check":"%s"}\n' % (_encode(entry)[:-1], check.encode()), check
