"""A game: one title with its options and components."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, Literal, get_args

import msgspec

from springtide import _core
from springtide._util.arguments import checked_seed, shown, whole_number
from springtide._util.schema import convert
from springtide.engine.move import Move, MoveTable
from springtide.engine.state import State
from springtide.engine.structs import AwaitingEvent, Checked, Event, encode
from springtide.engine.title import Title
from springtide.errors import IllegalMoveError, SpringtideError, UsageError

_move_tables: dict[str, MoveTable] = {}


@lru_cache(maxsize=16)
def rebuild(title: type[Title], options: bytes, components: bytes) -> Game:
    """A game from the JSON that a log or a pickle stores, which is checked afresh."""
    return Game(
        title(),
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
        self.facts = msgspec.json.Decoder(title.facts)


_decoders = cache(Decoders)


class Game:
    """The fixed facts of a game, which never change. Make one with `springtide.load`."""

    def __init__(self, title: Title, options: Checked, components: Checked) -> None:
        config = msgspec.json.encode({"options": options, "components": components})
        self.native = _core.Game(title.id, config)
        self.title = title
        self.decoders = _decoders(title)
        if title.id not in _move_tables:
            _move_tables[title.id] = MoveTable(self.native.notations())
        self._move_table = _move_tables[title.id]
        self._moves = self._move_table.moves
        self._options = options
        self._components = components
        self._seat_names = tuple(self.native.seat_names)

    @property
    def id(self) -> str:
        return self.title.id

    @property
    def revision(self) -> int:
        """Goes up when a rule is corrected."""
        return self.native.revision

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
        return self.native.has_secrets

    @property
    def sides(self) -> int:
        """How many seats or teams compete; 1 if all win together."""
        return self.native.sides

    @property
    def exploration(self) -> float:
        """The UCT exploration constant that suits this game."""
        return self.native.exploration

    @property
    def backup(self) -> Literal["mean", "max"]:
        """Whether, in `mcts`, a move is worth its mean result or its best continuation."""
        return self.native.backup

    @property
    def moves(self) -> tuple[Move, ...]:
        """The whole table of moves, by id."""
        return self._moves

    def new_state(self) -> State:
        return State(self, self.native.start())

    def move(self, move: int | str) -> Move:
        """The Move for an id or for notation, whether or not it is legal anywhere."""
        found: Move | None = None
        if isinstance(move, Move):
            if move < len(self._moves) and self._moves[move] is move:
                return move
            found = self._move_table.parse(str(move))  # pickled, or another game's
        elif isinstance(move, str):
            found = self._move_table.parse(move)
        elif not isinstance(move, bool):
            with suppress(TypeError):
                number = operator.index(move)
                found = self._moves[number] if 0 <= number < len(self._moves) else None
        if found is None:
            raise IllegalMoveError(f"{shown(move)} is not a move of {self.title.name}")
        return found

    def fold(self, events: Iterable[Event], start: State | None = None) -> State:
        """The state after the events of whole moves, found without the rules."""
        return self._fold(events, start, None)

    def view_after(self, events: Iterable[Event], seat: int, start: object = None) -> Any:
        """A seat's view after whole moves, from the events that it saw and nothing else.

        `start` is its view before them, if that is not the game's own start.
        """
        seat = self.seat(seat)
        first = None if start is None else self.state_from(start, seed=0)
        return self._fold(events, first, seat).view(seat)

    def _fold(self, events: Iterable[Event], start: State | None, seat: int | None) -> State:
        moves: list[list[Event]] = [[]]
        for event in self._own_events(events):
            moves[-1].append(event)
            if isinstance(event, AwaitingEvent):
                moves.append([])
        if moves.pop():
            raise SpringtideError("the events stop in mid-move: every move ends with Awaiting")
        state = self.new_state() if start is None else self.own_state(start).copy()
        if (fault := state.fold(moves, seat)) is not None:
            raise SpringtideError(f"the events of move {fault[0] + 1} cannot happen: {fault[1]}")
        return state

    def state_from(self, view: object, seed: int | None = None) -> State:
        """The position that a view shows, checked against the invariants.

        With a seed it may be one seat's view, and all that the seat cannot know is drawn.
        """
        what = f"not a position of {self.title.name}"
        if not isinstance(view, self.title.view):
            view = convert(view, self.title.view, what, SpringtideError)
        seed = None if seed is None else checked_seed(seed)
        try:
            if seed is None:
                return State(self, self.native.state_from(encode(view)))
            return State(self, self.native.world_from(encode(view), seed))
        except SpringtideError as refusal:
            raise type(refusal)(f"{what}: {refusal}") from None

    def viewer_of(self, view: object) -> int | None:
        """The seat whose view this is, or None if it hides nothing."""
        return self.state_from(view, seed=0).native.viewer_of(encode(view))

    def facts(self, view: object) -> Any:
        """What the rules make of a view, for its pictures: a frozen Struct, or else None."""
        return self.decoders.facts.decode(self.native.facts(encode(view)))

    def redact(self, events: Iterable[Event], seat: int) -> list[Event]:
        """The events as one seat sees them, with secret fields set to None."""
        seat, events = self.seat(seat), self._own_events(events)
        if not self.has_secrets:
            return events
        facts = encode([event for event in events if not isinstance(event, AwaitingEvent)])
        seen = iter(self.decoders.events.decode(self.native.redact(facts, seat)))
        return [event if isinstance(event, AwaitingEvent) else next(seen) for event in events]

    def seat(self, seat: object) -> int:
        """A seat's number, which is refused if this game has no such seat."""
        return whole_number("the seat", seat, 0, self.players - 1)

    def own_state(self, state: object) -> State:
        """A state, which is refused unless it is of this game."""
        if not isinstance(state, State):
            raise UsageError(f"a position is a State, not {shown(state)}")
        if state.game != self:
            other = "components" if repr(state.game) == repr(self) else f"options: {state.game}"
            raise UsageError(f"the position is of a game with other {other}")
        return state

    def _own_events(self, events: Iterable[Event]) -> list[Event]:
        if not isinstance(events, Iterable):
            raise SpringtideError(f"expected a list of events, not {shown(events)}")
        listed = list(events)
        for event in listed:
            if type(event) not in self.decoders.event_classes:
                raise SpringtideError(f"{shown(event)} is not an event of {self.title.name}")
        return listed

    def _identity(self) -> Sequence[object]:
        return self.id, self._options, self._components

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Game) and self._identity() == other._identity())

    def __hash__(self) -> int:
        return hash((self.id, self.players))

    def __reduce__(self) -> tuple[object, ...]:
        return rebuild, (type(self.title), encode(self._options), encode(self._components))

    def __repr__(self) -> str:
        options = msgspec.structs.asdict(self._options)
        return f"<Game {self.id}: {', '.join(f'{k}={v!r}' for k, v in options.items())}>"
