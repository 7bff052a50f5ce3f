"""The one place that knows each game by name, and loading a game by that name."""

from collections.abc import Mapping
from importlib import import_module

from springtide._util.arguments import shown
from springtide._util.files import FilePath
from springtide._util.schema import convert, suggestion
from springtide.engine.components import read_components, standard_components
from springtide.engine.game import Game, rebuild
from springtide.engine.title import Title
from springtide.errors import SpringtideError, UsageError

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


def restore(game: str, options: bytes, components: bytes) -> Game:
    """A game from the JSON that a log stores, which is checked afresh."""
    # mypy takes the `__hash__` of a title for that of its class.
    return rebuild(type(title_of(game)), options, components)  # type: ignore[arg-type]
