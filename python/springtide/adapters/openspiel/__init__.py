"""Importing this registers every game with `pyspiel`, as `springtide_new_bedford` and so on."""

from springtide._util.extras import needs_extra

with needs_extra("openspiel", "the OpenSpiel adapter"):
    from springtide.adapters.openspiel.bots import OpenSpielPlayer
    from springtide.adapters.openspiel.game import register_games

__all__ = ["OpenSpielPlayer"]

register_games()
