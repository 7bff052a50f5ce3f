"""What a seat had in a game of Ahoy, for the arena to set against winning."""

from collections.abc import Iterable, Iterator

from springtide.engine.game import Game
from springtide.engine.presentation import Statistics, Trait
from springtide.engine.structs import Event
from springtide.games.ahoy import events as e
from springtide.games.ahoy.words import title


class AhoyStatistics(Statistics):
    def traits(self, game: Game, events: Iterable[Event]) -> Iterator[Trait]:
        for seat, faction in enumerate(game.options.factions):
            yield Trait("faction", title(faction), seat)
        for event in events:
            match event:
                case (
                    e.CrewRecruited(seat=seat, card=card)
                    | e.CardStolen(seat=seat, card=card, as_cargo=False)
                    | e.CrewPassed(to=seat, card=card)
                ):
                    yield Trait("Crew card", title(card), seat)
