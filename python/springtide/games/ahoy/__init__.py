"""Ahoy: an asymmetric game of exploring, battles and smuggling for 2 to 4 players."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from springtide.engine.title import Title, lazy
from springtide.games.ahoy.components import Components
from springtide.games.ahoy.events import AnyEvent
from springtide.games.ahoy.options import Options
from springtide.games.ahoy.view import Facts, View

if TYPE_CHECKING:
    from springtide.engine.move import Move
    from springtide.engine.state import State


class Ahoy(Title):
    id = "ahoy"
    name = "Ahoy"
    summary = "Place dice to explore, battle and smuggle. Plans and pledges are secret."
    credit = "Greg Loring-Albright; Leder Games"
    caveat = (
        "Tiles, slots, card costs and the rewards grid were read from pictures of the components."
        " The team game's starting map is Springtide's own reading of the rulebook's words."
    )
    folder = Path(__file__).parent

    options = Options
    components = Components
    view = View
    events = AnyEvent
    facts = Facts

    narrator = lazy(".narration", "AhoyNarrator")
    picture = lazy(".picture", "AhoyPicture")
    svg_board = lazy(".board", "AhoyBoard")
    statistics = lazy(".statistics", "AhoyStatistics")

    def restraint(self, state: State, move: Move) -> float:
        """An exchange asks for a teammate's time, and nobody fires on their own Flagship."""
        assert state.actor is not None
        own = state.game.seat_names[state.actor].split()[0].lower()
        return 0.04 if str(move) in ("exchange", f"hit {own} flagship") else 0.0


TITLE = Ahoy()
