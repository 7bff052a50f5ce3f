"""What can happen in Connect Four."""

from typing import Literal, get_args

from springtide.engine.structs import AwaitingEvent, Event

Column = Literal["a", "b", "c", "d", "e", "f", "g"]
COLUMNS: tuple[Column, ...] = get_args(Column)


class DiscDropped(Event, frozen=True):
    seat: int
    column: Column
    row: int
    """From 0 at the bottom."""


class FourConnected(Event, frozen=True):
    seat: int


class BoardFilled(Event, frozen=True):
    pass


class Awaiting(AwaitingEvent, frozen=True):
    pass


AnyEvent = DiscDropped | FourConnected | BoardFilled | Awaiting
