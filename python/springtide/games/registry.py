"""The one place that knows each game by name."""

from importlib import import_module

from springtide.arguments import shown
from springtide.errors import UsageError
from springtide.games.title import Title
from springtide.schema import suggestion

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
