"""Pandemic: Rising Tide: 2 to 5 players keep the Netherlands dry together."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from springtide.engine.title import Handicap, Title, lazy
from springtide.games.rising_tide import agenda
from springtide.games.rising_tide.components import Components, Options
from springtide.games.rising_tide.events import AnyEvent
from springtide.games.rising_tide.view import Facts, View

if TYPE_CHECKING:
    from springtide.engine.move import Move
    from springtide.engine.state import State


class RisingTide(Title):
    id = "rising-tide"
    name = "Pandemic: Rising Tide"
    summary = "Hold back the sea together, and build four great works. All win or all lose."
    credit = "Jeroen Doumen and Matt Leacock; Z-Man Games"
    has_auto_pass = True
    study_sims = (500, 1500)
    handicaps = (
        Handicap(1, 0.3),
        Handicap(1, 0.11),
        Handicap(1, 0.02),
        Handicap(300, 0.005),
        Handicap(800, 0.002),
    )
    folder = Path(__file__).parent

    options = Options
    components = Components
    view = View
    events = AnyEvent
    facts = Facts

    narrator = lazy(".narration", "RisingTideNarrator")
    picture = lazy(".picture", "RisingTidePicture")
    svg_board = lazy(".board", "RisingTideBoard")
    statistics = lazy(".statistics", "RisingTideStatistics")
    guide = lazy(".guide", "RisingTideGuide")
    commentator = lazy(".commentary", "RisingTideCommentator")
    editor = lazy(".editor", "RisingTideEditor")
    ledger = lazy(".ledger", "RisingTideLedger")

    def auto_pass(self, state: State) -> Move | None:
        """A person passes in every window. Their events are on their own action menu anyway."""
        is_window = isinstance(state.view().agenda.step, agenda.Window)
        return state.game.move("pass") if is_window else None


TITLE = RisingTide()
