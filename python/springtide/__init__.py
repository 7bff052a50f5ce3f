"""Springtide: an event-sourced rules engine with AI players for tabletop games."""

from importlib import import_module
from typing import TYPE_CHECKING

from springtide.engine.game import Game
from springtide.engine.move import Move
from springtide.engine.state import CHANCE, State
from springtide.errors import IllegalMoveError, LogError, SpringtideError
from springtide.games.registry import load

if TYPE_CHECKING:
    from springtide.ai.match import play, resume

    # At run time `games` is the subpackage, which can be called to the same effect.
    from springtide.games.registry import game_ids as games
    from springtide.log import (
        ArchiveWriter,
        Log,
        LogWarning,
        Record,
        read_archive,
        read_log,
        read_transcript,
        write_transcript,
    )
else:

    def __getattr__(name):
        """Players and logs are imported at their first use."""
        if name in ("ai", "log"):
            return import_module(f"springtide.{name}")
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = "springtide.ai.match" if name in ("play", "resume") else "springtide.log"
        return getattr(import_module(home), name)

    def __dir__():
        return sorted({*globals(), *__all__})


__all__ = [
    "CHANCE",
    "ArchiveWriter",
    "Game",
    "IllegalMoveError",
    "Log",
    "LogError",
    "LogWarning",
    "Move",
    "Record",
    "SpringtideError",
    "State",
    "games",
    "load",
    "play",
    "read_archive",
    "read_log",
    "read_transcript",
    "resume",
    "write_transcript",
]
