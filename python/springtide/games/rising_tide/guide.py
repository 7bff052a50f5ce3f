"""Rising Tide's roles, events, structures and objectives, to be looked up."""

from collections.abc import Iterator
from typing import get_args

from springtide.engine.game import Game
from springtide.engine.guide import Entry, Guide
from springtide.games.rising_tide.board import tips
from springtide.games.rising_tide.names import printed
from springtide.games.rising_tide.nouns import OBJECTIVES, STRUCTURES, EventCard
from springtide.games.rising_tide.reading import task
from springtide.games.rising_tide.view import Progress


class RisingTideGuide(Guide):
    def things(self, game: Game) -> Iterator[Entry]:
        parts = game.components
        for role, power in tips.ROLES.items():
            yield Entry("Roles", printed(role), power)
        for card in get_args(EventCard):
            yield Entry("Events", printed(card), tips.event(parts, card))
        for structure in STRUCTURES:
            yield Entry("Structures", printed(structure), tips.structure(parts, structure))
        for objective in OBJECTIVES if game.options.objectives else ():
            words = "that structure built"
            if not objective.startswith("build_"):
                words = task(parts, objective, Progress(0, 0, False)).removeprefix("0 of ")
            text = f"It asks for {words.partition(' (')[0]}. All four objectives must hold at once."
            yield Entry("Objectives", printed(objective), text)
