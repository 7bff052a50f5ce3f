"""A game: one title with its options and components."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, get_args

import msgspec

from springtide import _core
from springtide.arguments import shown, whole_number
from springtide.errors import IllegalMoveError, SpringtideError, UsageError
from springtide.games.components import read_components, standard_components
from springtide.games.move import Move, MoveTable
from springtide.games.registry import title_of
from springtide.games.state import State
from springtide.games.structs import AwaitingEvent, Checked, Event, encode
from springtide.games.title import Title
from springtide.schema import convert
from springtide.text_files import FilePath

_move_tables: dict[str, MoveTable] = {}


def load(game: str, /, *, components: FilePath | None = None, **options: object) -> Game:
    """A game by name. Options are keywords, all with defaults; `components` is a TOML file."""
    return configure(game, options, components)


def configure(
    game: str, options: Mapping[str, object], components: FilePath | None, *, typed: bool = False
) -> Game:
    """As `load`. With `typed`, the options are text from a command line."""
    title = title_of(game)
    chosen = convert(options, title.options, f"{game} options", UsageError, typed=typed)
    if components is None:
        return Game(title, chosen, standard_components(title))
    parts = read_components(title, components)
    try:
        return Game(title, chosen, parts)
    except SpringtideError as refusal:
        raise SpringtideError(f"{components}: {refusal}") from None


@lru_cache(maxsize=16)
def restore(game: str, options: bytes, components: bytes) -> Game:
    """A game from the JSON that a log or a pickle stores, which is checked afresh."""
    title = title_of(game)
    return Game(
        title,
        convert(msgspec.json.decode(options), title.options, "options", SpringtideError),
        convert(msgspec.json.decode(components), title.components, "components", SpringtideError),
    )


class Decoders:
    """JSON decoders for one title's events and views."""

    def __init__(self, title: Title) -> None:
        event: Any = title.events
        self.event_classes = frozenset(get_args(event))
        self.events = msgspec.json.Decoder(list[event])
        self.move = msgspec.json.Decoder(tuple[list[event], event])
        self.view = msgspec.json.Decoder(title.view)


_decoders = cache(Decoders)


class Game:
    """The fixed facts of a game, which never change. Make one with `springtide.load`."""

    def __init__(self, title: Title, options: Checked, components: Checked) -> None:
        config = msgspec.json.encode({"options": options, "components": components})
        self._native = _core.Game(title.id, config)
        self._title = title
        self._decoders = _decoders(title)
        if title.id not in _move_tables:
            _move_tables[title.id] = MoveTable(self._native.notations())
        self._move_table = _move_tables[title.id]
        self._moves = self._move_table.moves
        self._options = options
        self._components = components
        self._seat_names = tuple(self._native.seat_names)

    @property
    def id(self) -> str:
        return self._title.id

    @property
    def revision(self) -> int:
        """Goes up when a rule is corrected."""
        return self._native.revision

    @property
    def options(self) -> Any:
        """A frozen Struct of every option."""
        return self._options

    @property
    def components(self) -> Any:
        """A frozen Struct of the components file."""
        return self._components

    @property
    def players(self) -> int:
        return len(self._seat_names)

    @property
    def seat_names(self) -> tuple[str, ...]:
        return self._seat_names

    @property
    def has_secrets(self) -> bool:
        return self._native.has_secrets

    @property
    def moves(self) -> tuple[Move, ...]:
        """The whole table of moves, by id."""
        return self._moves

    def new_state(self) -> State:
        return State(self, self._native.start())

    def move(self, move: int | str) -> Move:
        """The Move for an id or for notation, whether or not it is legal anywhere."""
        found: Move | None = None
        if isinstance(move, Move):
            if move < len(self._moves) and self._moves[move] is move:
                return move
            found = self._move_table.parse(str(move))  # pickled, or another game's
        elif isinstance(move, str):
            found = self._move_table.parse(move)
        elif not isinstance(move, bool) and hasattr(move, "__index__"):
            number = operator.index(move)
            found = self._moves[number] if 0 <= number < len(self._moves) else None
        if found is None:
            raise IllegalMoveError(f"{shown(move)} is not a move of {self._title.name}")
        return found

    def fold(self, events: Iterable[Event]) -> State:
        """The state after the events of whole moves, found without the rules."""
        moves: list[list[Event]] = [[]]
        for event in self._own_events(events):
            moves[-1].append(event)
            if isinstance(event, AwaitingEvent):
                moves.append([])
        if moves.pop():
            raise SpringtideError("the events stop in mid-move: every move ends with Awaiting")
        state = self.new_state()
        if (fault := state._fold(moves)) is not None:
            raise SpringtideError(f"the events of move {fault[0] + 1} cannot happen: {fault[1]}")
        return state

    def state_from(self, view: object) -> State:
        """The position that a view of everything shows, checked against the invariants."""
        what = f"not a position of {self._title.name}"
        if not isinstance(view, self._title.view):
            view = convert(view, self._title.view, what, SpringtideError)
        try:
            return State(self, self._native.state_from(encode(view)))
        except SpringtideError as refusal:
            raise type(refusal)(f"{what}: {refusal}") from None

    def redact(self, events: Iterable[Event], seat: int) -> list[Event]:
        """The events as one seat sees them, with secret fields set to None."""
        seat, events = self._seat(seat), self._own_events(events)
        if not self.has_secrets:
            return events
        facts = encode([event for event in events if not isinstance(event, AwaitingEvent)])
        seen = iter(self._decoders.events.decode(self._native.redact(facts, seat)))
        return [event if isinstance(event, AwaitingEvent) else next(seen) for event in events]

    def _seat(self, seat: object) -> int:
        return whole_number("the seat", seat, 0, self.players - 1)

    def _own_events(self, events: Iterable[Event]) -> list[Event]:
        if not isinstance(events, Iterable):
            raise SpringtideError(f"expected a list of events, not {shown(events)}")
        listed = list(events)
        for event in listed:
            if type(event) not in self._decoders.event_classes:
                raise SpringtideError(f"{shown(event)} is not an event of {self._title.name}")
        return listed

    def _identity(self) -> Sequence[object]:
        return self.id, self._options, self._components

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Game) and self._identity() == other._identity())

    def __hash__(self) -> int:
        return hash((self.id, self.players))

    def __reduce__(self) -> tuple[object, ...]:
        return restore, (self.id, encode(self._options), encode(self._components))

    def __repr__(self) -> str:
        options = msgspec.structs.asdict(self._options)
        return f"<Game {self.id}: {', '.join(f'{k}={v!r}' for k, v in options.items())}>"
