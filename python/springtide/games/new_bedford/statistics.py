"""What a seat had in a game of New Bedford, for the arena to set against winning."""

from collections.abc import Iterable, Iterator

from springtide.engine.game import Game
from springtide.engine.presentation import Statistics, Trait, Use
from springtide.engine.structs import Event
from springtide.games.new_bedford import events as e
from springtide.games.new_bedford.nouns import SITE_NAMES


class NewBedfordStatistics(Statistics):
    def traits(self, game: Game, events: Iterable[Event]) -> Iterator[Trait]:
        for event in events:
            if isinstance(event, e.BuildingBuilt):
                yield Trait("building", SITE_NAMES[event.building], event.seat)

    def uses(self, game: Game, events: Iterable[Event]) -> Iterator[Use]:
        for event in events:
            match event:
                case e.BuildingBuilt(seat, building):
                    yield Use(f"buildings.{building}", "built", seat)
                case e.WorkerPlaced(seat, site):
                    table = "spaces" if hasattr(game.components.spaces, site) else "buildings"
                    yield Use(f"{table}.{site}", "visited", seat)
                case e.GoodsPurchased(seat):
                    yield Use("purchase", "made", seat)
                case e.WhaleTaken(seat, _, whale):
                    yield Use(f"tokens.{whale}", "caught", seat)
                case e.ShipLaunched(seat):
                    yield Use("game.launch_food", "paid", seat)
                case e.FeePaid(seat):
                    yield Use("game.building_fee", "paid", seat)
