"""What a seat had in a game of Ahoy, for the arena to set against winning."""

from collections.abc import Iterable, Iterator

from springtide.engine.structs import Event
from springtide.engine.title import Trait
from springtide.games.ahoy import events as e
from springtide.games.ahoy.nouns import Faction
from springtide.games.ahoy.words import title


def traits(factions: Iterable[Faction], events: Iterable[Event]) -> Iterator[Trait]:
    for seat, faction in enumerate(factions):
        yield Trait("faction", title(faction), seat)
    for event in events:
        match event:
            case (
                e.CrewRecruited(seat=seat, card=card)
                | e.CardStolen(seat=seat, card=card, as_cargo=False)
                | e.CrewPassed(to=seat, card=card)
            ):
                yield Trait("Crew card", title(card), seat)
