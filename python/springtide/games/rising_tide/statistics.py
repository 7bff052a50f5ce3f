"""What the players had in a game of Rising Tide, for the arena to set against winning."""

from collections.abc import Iterable, Iterator

from springtide.engine.presentation import Statistics, Trait, Use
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
    faction = "role"

    def traits(self, end: State, events: Iterable[Event]) -> Iterator[Trait]:
        view = end.view()
        for seat, player in enumerate(view.players):
            if player.role is not None:
                yield Trait("role", printed(player.role), seat)
        yield from (Trait("objective", printed(one), None) for one in view.objectives)
        for event in events:
            if isinstance(event, e.CardPlayed):
                yield Trait("event played", printed(event.card), event.seat)

    def defeat(self, state: State) -> str | None:
        return DEFEATS.get(state.view().ending)

    def uses(self, end: State, events: Iterable[Event]) -> Iterator[Use]:
        for event in events:
            match event:
                case e.PieceBuilt(seat, piece):
                    yield Use(f"pieces.{piece}s", "built", seat)
                case e.DikeBuilt(seat):
                    yield Use("pieces.dikes", "built", seat)
                case e.StructureBuilt(seat):
                    yield Use("game.cards_per_structure", "paid", seat)
                case e.CardPlayed(seat):
                    yield Use("game.events_in_deck", "played", seat)
                case e.ObjectiveDrawn(objective):
                    yield Use(f"objectives.{objective}", "drawn", None)
                case e.WaterPumped(seat, region):
                    yield Use(f"regions.{region}", "pumped", seat)
