"""What a seat had in a game of Ahoy, for the arena to set against winning."""

from collections.abc import Iterable, Iterator

from springtide.engine.presentation import Statistics, Trait, Use
from springtide.engine.state import State
from springtide.engine.structs import Event
from springtide.games.ahoy import events as e
from springtide.games.ahoy.words import action_of, title


class AhoyStatistics(Statistics):
    faction = "faction"

    def traits(self, end: State, events: Iterable[Event]) -> Iterator[Trait]:
        for seat, faction in enumerate(end.game.options.factions):
            yield Trait("faction", title(faction), seat)
        for event in events:
            match event:
                case (
                    e.CrewRecruited(seat=seat, card=card)
                    | e.CardStolen(seat=seat, card=card, as_cargo=False)
                    | e.CrewPassed(to=seat, card=card)
                ):
                    yield Trait("Crew card", title(card), seat)

    def uses(self, end: State, events: Iterable[Event]) -> Iterator[Use]:
        factions = end.game.options.factions
        for event in events:
            match event:
                case e.CrewRecruited(seat=seat, card=card):
                    yield Use(f"cards.{card}", "recruited", seat)
                case e.PlanPlayed(seat, plan):
                    yield Use(f"plans.{factions[seat]}.{plan}", "played", seat)
                case e.DiePlaced(seat, slot) | e.CannonsLoaded(seat, slot):
                    action = action_of(slot)
                    yield Use(f"factions.{factions[seat]}.slots.{action}", "used", seat)
                case e.FigurePlaced(seat, figure):
                    piece = figure.rstrip("_0123456789").rpartition("_")[2]
                    yield Use(f"factions.{factions[seat]}.pieces.{piece}", "placed", seat)
                case e.TileLaid(tile):
                    yield Use(f"tiles.{tile}", "laid", None)
                case e.CargoDelivered(seat):
                    yield Use("game.delivery_fame", "earned", seat)
