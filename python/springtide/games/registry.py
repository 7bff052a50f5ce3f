"""The one place that knows each game by name, and loading a game by that name."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Any

from springtide._util.arguments import shown
from springtide._util.files import FilePath
from springtide._util.schema import convert, suggestion
from springtide.engine.components import read_components, standard_components, typed_value
from springtide.engine.game import Game, rebuild
from springtide.engine.overrides import overridden, value_at
from springtide.engine.title import Title
from springtide.errors import SpringtideError, UsageError

Components = FilePath | Mapping[str, Any] | None

_PACKAGES = {
    "new-bedford": "springtide.games.new_bedford",
    "rising-tide": "springtide.games.rising_tide",
    "tricky-tides": "springtide.games.tricky_tides",
    "ahoy": "springtide.games.ahoy",
    "connect-four": "springtide.games.connect_four",
}


def game_ids() -> list[str]:
    """The name of every game that `load` knows."""
    return list(_PACKAGES)


def title_of(game_id: str) -> Title:
    if not isinstance(game_id, str) or game_id not in _PACKAGES:
        hint = (
            suggestion(shown(game_id).strip("'"), _PACKAGES)
            or f" The games are: {', '.join(_PACKAGES)}."
        )
        raise UsageError(f"there is no game called {shown(game_id)}.{hint}")
    title: Title = import_module(_PACKAGES[game_id]).TITLE
    return title


def load(game: str, /, *, components: Components = None, **options: object) -> Game:
    """A game by name. Options are keywords, all with defaults.

    `components` is a TOML file, or changes such as `{"buildings.bank.cost.brick": 3}`.
    """
    return configure(game, options, components)


def configure(
    game: str, options: Mapping[str, object], components: Components, *, typed: bool = False
) -> Game:
    """As `load`. With `typed`, the options are text from a command line, where one with a dot in
    its key changes a component."""
    title = title_of(game)
    texts = {key: text for key, text in options.items() if typed and "." in key}
    options = {key: value for key, value in options.items() if key not in texts}
    chosen = convert(options, title.options, f"{game} options", UsageError, typed=typed)
    parts, source = standard_components(title), f"{game} components"
    if isinstance(components, Mapping):
        parts = overridden(parts, components, source, UsageError)
    elif components is not None:
        parts, source = read_components(title, components), str(components)
    if texts:
        changes = {key: typed_value(str(text), value_at(parts, key)) for key, text in texts.items()}
        parts = overridden(parts, changes, f"{game} components", UsageError)
    try:
        return Game(title, chosen, parts)
    except SpringtideError as refusal:
        if components is None and not texts:
            raise
        raise SpringtideError(f"{source}: {refusal}") from None


def is_first_game(game: Game) -> bool:
    """Whether it has the components of the short game that teaches the rules."""
    return bool(game.components == _first_components(game.title))


@cache
def _first_components(title: Title) -> object:
    first = title.guide.first_game(title)
    parts = standard_components(title)
    return first and overridden(parts, first.components, "the first game", UsageError)


def restore(game: str, options: bytes, components: bytes) -> Game:
    """A game from the JSON that a log stores, which is checked afresh."""
    # mypy takes the `__hash__` of a title for that of its class.
    return rebuild(type(title_of(game)), options, components)  # type: ignore[arg-type]
