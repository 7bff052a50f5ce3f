"""The games, their registry, and what they share for drawing."""

import sys
from types import ModuleType

from springtide.games.registry import game_ids


class _CallablePackage(ModuleType):
    """`springtide.games` names both this package and the call that lists the games."""

    def __call__(self) -> list[str]:
        return game_ids()


sys.modules[__name__].__class__ = _CallablePackage
