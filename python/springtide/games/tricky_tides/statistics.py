"""What a seat had in a game of Tricky Tides, for the arena to set against winning."""

from collections import Counter
from collections.abc import Iterable, Iterator

from springtide.engine.presentation import Statistics, Trait, Use
from springtide.engine.state import State
from springtide.engine.structs import Event
from springtide.games.tricky_tides import events as e


class TrickyTidesStatistics(Statistics):
    def traits(self, end: State, events: Iterable[Event]) -> Iterator[Trait]:
        """An event falls on every ship, so it counts for whoever delivered most points under it."""
        in_force: str | None = None
        delivered: Counter[int] = Counter()
        for event in events:
            match event:
                case e.PlayerScored(seat, sighting):
                    yield Trait("sighting card", f"Sighting {sighting}", seat)
                case e.EventRevealed(card):
                    in_force = card.replace("_", " ").capitalize()
                case e.OrderDelivered(seat=seat, points=points):
                    delivered[seat] += points
                case e.RoundEnded():
                    for seat, points in delivered.items():
                        if in_force is not None and points == max(delivered.values()):
                            yield Trait("event, for its round's top scorer", in_force, seat)
                    in_force, delivered = None, Counter()

    def uses(self, end: State, events: Iterable[Event]) -> Iterator[Use]:
        parts = end.game.components
        orders = {card.id: place for place, card in enumerate(parts.orders.cards)}
        islands = {card.id: place for place, card in enumerate(parts.islands.cards)}
        laid = {one.space: one.island for one in end.view().map if not one.open_sea}
        for event in events:
            match event:
                case e.OrderDelivered(seat=seat, order=order):
                    yield Use(f"orders.cards.{orders[order]}", "delivered", seat)
                case e.ShipSailed(seat, space) if space in laid:
                    yield Use(f"islands.cards.{islands[laid[space]]}", "visited", seat)
                case e.GoodsLoaded(seat=seat, good=good):
                    yield Use(f"cubes.{good}", "loaded", seat)
                    yield Use(f"bundles.{good}", "loaded", seat)
                case e.CardPlayed(seat, card):
                    yield Use(f"navigation.{card}", "played", seat)
                case e.SightingDealt(seat, sighting):
                    yield Use(f"sightings.{sighting}", "dealt", seat)
                case e.EventRevealed(name):
                    yield Use(f"events.cards.{name}", "revealed", None)
                case e.AnchorSpent(seat):
                    yield Use("game.anchors", "spent", seat)
