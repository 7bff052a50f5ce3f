"""The lines of a log, and the chain of checks that ties them together."""

import sys
from collections.abc import Iterator
from hashlib import sha256
from typing import Annotated, Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Meta
from msgspec.structs import force_setattr

from springtide._util.arguments import LARGEST_SEED, shown
from springtide.engine.game import Game
from springtide.engine.overrides import as_data
from springtide.engine.state import State
from springtide.engine.structs import Event, encode
from springtide.errors import LogError, SpringtideError
from springtide.games.registry import restore
from springtide.log.arena_records import ArenaGame, Seed
from springtide.log.limits import MAX_MOVES

FORMAT = 2
"""The latest. Only a log with a `start` or a `seat` needs it; any other has format 1."""

HIDDEN = "(hidden)"
"""Stands for a move that a seat did not see."""

EventT = TypeVar("EventT", bound=Event)
Chance = Literal["seeded", "manual"]

_encode = msgspec.json.encode
canonical = msgspec.json.Encoder(order="sorted").encode


class Parent(msgspec.Struct, frozen=True):
    """Where a fork left the log that it was copied from."""

    moves: Annotated[int, Meta(ge=0, le=MAX_MOVES)]
    check: str
    """The check of the parent's last copied line."""
    file: str | None = None


class Seating(msgspec.Struct, frozen=True):
    """Who played before the game was resumed with other players."""

    moves: Annotated[int, Meta(ge=1, le=MAX_MOVES)]
    """The number of the last move that was made with these players."""
    players: tuple[str, ...]


class Header(msgspec.Struct, frozen=True, omit_defaults=True):
    format: int
    game: str
    revision: Annotated[int, Meta(ge=0, le=2**32 - 1)]
    options: dict[str, Any]
    components: dict[str, Any]
    players: tuple[str, ...]
    """Those who play on, or who finished the game."""
    seed: Seed
    chance: Chance = "seeded"
    """With `manual`, the draws are typed in from a real table."""
    parent: Parent | None = None
    arena: ArenaGame | None = None
    earlier: tuple[Seating, ...] = ()
    start: dict[str, Any] | None = None
    """The view before the first move, if that is not the game's own start."""
    seat: Annotated[int, Meta(ge=0)] | None = None
    """In a game with secrets at a real table: the one seat whose knowledge the log holds."""

    def __post_init__(self) -> None:
        """A default is left out only if it is the very same object, which a pickle's is not."""
        force_setattr(self, "chance", sys.intern(self.chance))

    def players_at(self, n: int) -> tuple[str, ...]:
        """Who sat in each seat when move `n` was made."""
        return next((one.players for one in self.earlier if n <= one.moves), self.players)

    def earlier_spans(self) -> Iterator[tuple[int, int, tuple[str, ...]]]:
        """The first move, the last move and the players of each earlier seating."""
        first = 1
        for one in self.earlier:
            yield first, one.moves, one.players
            first = one.moves + 1


class Record(msgspec.Struct, Generic[EventT], frozen=True, gc=False):
    """One move: a decision, a draw or a roll."""

    n: int
    """Counts from 1, so `log.state_at(record.n)` is the state after it."""
    actor: int
    move: str
    """In notation."""
    events: tuple[EventT, ...]


def header_for(
    game: Game,
    players: tuple[str, ...],
    seed: int,
    chance: Chance = "seeded",
    start: State | None = None,
    seat: int | None = None,
) -> Header:
    options, components = as_data((game.options, game.components))
    about = game.id, game.revision, options, components, players, str(seed), chance
    view = None if start is None or start == game.new_state() else as_data(start.view(seat))
    return Header(1 if view is None and seat is None else FORMAT, *about, start=view, seat=seat)


def position_in(game: Game, view: object, seat: int | None) -> State:
    """The position that a log starts from. With a seat, the view is that seat's."""
    if seat is None:
        return game.state_from(view)
    state = game.state_from(view, seed=0)
    if state.view(game.viewer_of(view)) != state.view(seat):
        raise SpringtideError(f"the position is not as {game.seat_names[seat]} knows it")
    return state


def require_format(number: object, latest: int = FORMAT) -> None:
    if type(number) is int and number > latest:
        raise LogError(
            f"it is in format {shown(number)}, which is newer than the format {latest} that this"
            " release reads; upgrade Springtide"
        )
    if number not in range(1, latest + 1):
        raise LogError(f"there is no format {shown(number)}; this release reads up to {latest}")


def header_from(fields: object) -> tuple[Header, Game]:
    """An untrusted header, and the game that it describes."""
    try:
        header = msgspec.convert(fields, Header)
        game = restore(header.game, encode(header.options), encode(header.components))
        seat = None if header.seat is None else game.seat(header.seat)
        if header.start is not None:
            position_in(game, header.start, seat)
    except (msgspec.ValidationError, SpringtideError) as problem:
        raise LogError(f"the header cannot be used: {str(problem)[:300]}") from None
    require_format(header.format)
    if (header.format == FORMAT) != (header.start is not None or seat is not None):
        raise LogError(f"a header has format {FORMAT} just if it has a position or a seat")
    for players in (header.players, *(one.players for one in header.earlier)):
        if len(players) != game.players:
            raise LogError(f"the header names {len(players)} players for {game.players} seats")
    if any(first > last for first, last, _ in header.earlier_spans()):
        raise LogError("the header's earlier players are out of order")
    if int(header.seed) > LARGEST_SEED:
        raise LogError("the header's seed is larger than 2**128 - 1")
    if (header.chance == "manual" and game.has_secrets) != (seat is not None):
        raise LogError("a header has a seat just if the draws are typed in and there are secrets")
    return header, game


def check_of(fields: object, previous: str) -> str:
    """The check of a line with these fields (all but `check`), after a line with `previous`."""
    return sha256(previous.encode() + canonical(fields)).hexdigest()[:16]


def line_of(entry: Header | Record[Any], previous: str) -> tuple[bytes, str]:
    """The line that stores an entry, without its line end, and its check."""
    check = check_of(entry, previous)
    return b'%s,"check":"%s"}' % (_encode(entry)[:-1], check.encode()), check
