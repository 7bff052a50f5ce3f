"""The games on offer, and a form for each one's options that is made from their types."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import product
from typing import Any, Literal

from msgspec import Struct, ValidationError, convert, inspect

from springtide.ai.match import play
from springtide.engine.game import Game
from springtide.engine.title import Title
from springtide.games.drawing import board
from springtide.games.registry import configure, game_ids, load, title_of
from springtide.web.messages import Choice
from springtide.web.seating import House


class Box(Struct, frozen=True):
    id: str
    name: str
    summary: str
    credit: str
    caveat: str
    cover: str
    """A board in SVG."""


class Field(Struct, frozen=True):
    name: str
    kind: Literal["flag", "one", "some"]
    value: Any
    choices: list[Any]


class Form(Struct, frozen=True):
    fields: list[Field]
    seats: tuple[str, ...]
    house: list[str]
    has_secrets: bool
    can_set_up: bool
    can_guide: bool
    is_together: bool


@cache
def boxes() -> list[Box]:
    return [
        Box(title.id, title.name, title.summary, title.credit, title.caveat, _cover(title))
        for title in map(title_of, game_ids())
    ]


def _cover(title: Title) -> str:
    """The main board, part of the way through a game of random moves."""
    game = load(title.id)
    log = play(game, ["random"] * game.players, seed=1)
    panels = board(log.state_at(len(log) * 2 // 3), 0)
    return next(panel for panel in panels if panel.role == "main").svg()


def form(choice: Choice, house: House) -> Form:
    """What there is to choose, and who sits at the table, given the options so far."""
    game = configure(choice.game, choice.options, None)
    options = inspect.type_info(game.title.options)
    assert isinstance(options, inspect.StructType)
    fields = (_field(game, choice, one.name, _when_given(one.type)) for one in options.fields)
    offered = [field for field in fields if field is not None]
    can_guide = game.title.guide.first_game(game.title) is not None
    can_set_up = game.title.editor is not None
    return Form(
        offered,
        game.seat_names,
        house.offers(game),
        game.has_secrets,
        can_set_up,
        can_guide,
        game.sides == 1,
    )


def _when_given(kind: inspect.Type) -> inspect.Type:
    """An option's type without its `| None` and its annotations."""
    if isinstance(kind, inspect.Metadata):
        return _when_given(kind.type)
    return _when_given(kind.types[0]) if isinstance(kind, inspect.UnionType) else kind


def _field(game: Game, choice: Choice, name: str, kind: inspect.Type) -> Field | None:
    value = getattr(game.options, name)
    if isinstance(kind, inspect.BoolType):
        return Field(name, "flag", value, [])
    if not isinstance(kind, inspect.CollectionType):
        return Field(name, "one", value, _values(kind)) if len(_values(kind)) > 1 else None
    if getattr(load(game.id).options, name):
        # A list that is never empty, such as a faction for each seat, is chosen whole.
        whole = product(_values(kind.item_type), repeat=len(value))
        return Field(name, "one", value, list(_fitting(game.title, choice.options, name, whole)))
    longer = ((*value, item) for item in _values(kind.item_type))
    more = [items[-1] for items in _fitting(game.title, choice.options, name, longer)]
    return Field(name, "some", value, more) if value or more else None


def _values(kind: inspect.Type) -> list[Any]:
    if isinstance(kind, inspect.LiteralType):
        return list(kind.values)
    if isinstance(kind, inspect.IntType) and kind.ge is not None and kind.le is not None:
        return list(range(kind.ge, kind.le + 1))
    return []


def _fitting(
    title: Title, options: Mapping[str, Any], name: str, values: Iterator[tuple[Any, ...]]
) -> Iterator[tuple[Any, ...]]:
    for value in values:
        with suppress(ValidationError):
            convert({**options, name: value}, title.options)
            yield value
