"""What a seat had in a game of Tricky Tides, for the arena to set against winning."""

from collections import Counter
from collections.abc import Iterable, Iterator

from springtide.engine.game import Game
from springtide.engine.presentation import Statistics, Trait
from springtide.engine.structs import Event
from springtide.games.tricky_tides import events as e


class TrickyTidesStatistics(Statistics):
    def traits(self, game: Game, events: Iterable[Event]) -> Iterator[Trait]:
        """An event falls on every ship, so it counts for whoever delivered most points under it."""
        in_force: str | None = None
        delivered: Counter[int] = Counter()
        for event in events:
            match event:
                case e.SightingDealt(seat, sighting):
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
