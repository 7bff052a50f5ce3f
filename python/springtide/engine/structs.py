"""The bases of every game's options, components, views and events."""

import re
from typing import Annotated

import msgspec

from springtide.errors import SpringtideError


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Checked(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Something that a person writes: options, or a part of a components file."""


class Part(msgspec.Struct, frozen=True, gc=False):
    """A view, or a part of a view or of an event."""


class Tagged(Part, frozen=True, tag=_snake_case):
    """One of several kinds of part. It is stored with its class name, in snake case, as `type`."""


class Event(Tagged, frozen=True):
    """Something that happened. Tags and fields are add-only, since logs store them."""


class AwaitingEvent(Event, frozen=True):
    """The event that ends every move. Each game's `Awaiting` adds the rest of its agenda."""

    actor: int | None


Name = Annotated[
    str, msgspec.Meta(min_length=1, max_length=40, pattern=r"\A[^\x00-\x1f\x7f-\x9f]*\Z")
]
"""A name from a components file: short, and free of control characters."""


def encode(value: object) -> bytes:
    """JSON for Structs that a caller may have filled with anything."""
    try:
        return msgspec.json.encode(value)
    except (TypeError, ValueError, OverflowError, RecursionError) as problem:
        raise SpringtideError(f"a field holds something that it cannot: {problem}") from None
