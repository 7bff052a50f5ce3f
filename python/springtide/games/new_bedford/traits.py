"""What a seat had in a game of New Bedford, for the arena to set against winning."""

from collections.abc import Iterable, Iterator

from springtide.engine.structs import Event
from springtide.engine.title import Trait
from springtide.games.new_bedford.events import BuildingBuilt
from springtide.games.new_bedford.narration import site_name


def traits(events: Iterable[Event]) -> Iterator[Trait]:
    for event in events:
        if isinstance(event, BuildingBuilt):
            yield Trait("building", site_name(event.building), event.seat)
