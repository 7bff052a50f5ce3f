"""What a seat had in a game of New Bedford, for the arena to set against winning."""

from collections.abc import Iterable, Iterator

from springtide.engine.game import Game
from springtide.engine.presentation import Statistics, Trait
from springtide.engine.structs import Event
from springtide.games.new_bedford.events import BuildingBuilt
from springtide.games.new_bedford.nouns import SITE_NAMES


class NewBedfordStatistics(Statistics):
    def traits(self, game: Game, events: Iterable[Event]) -> Iterator[Trait]:
        for event in events:
            if isinstance(event, BuildingBuilt):
                yield Trait("building", SITE_NAMES[event.building], event.seat)
