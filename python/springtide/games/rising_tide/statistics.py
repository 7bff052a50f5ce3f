"""What the players had in a game of Rising Tide, for the arena to set against winning."""

from collections.abc import Iterable, Iterator

from springtide.engine.game import Game
from springtide.engine.presentation import Statistics, Trait
from springtide.engine.state import State
from springtide.engine.structs import Event
from springtide.games.rising_tide import events as e
from springtide.games.rising_tide.names import printed
from springtide.games.rising_tide.nouns import Ending

DEFEATS: dict[Ending, str] = {
    "out_of_water": "out of water cubes",
    "out_of_cards": "out of player cards",
    "population_lost": "population lost",
}


class RisingTideStatistics(Statistics):
    def traits(self, game: Game, events: Iterable[Event]) -> Iterator[Trait]:
        for event in events:
            match event:
                case e.RoleDealt(seat, role):
                    yield Trait("role", printed(role), seat)
                case e.ObjectiveDrawn(objective):
                    yield Trait("objective", printed(objective), None)
                case e.CardPlayed(seat, card):
                    yield Trait("event played", printed(card), seat)

    def defeat(self, state: State) -> str | None:
        return DEFEATS.get(state.view().ending)
