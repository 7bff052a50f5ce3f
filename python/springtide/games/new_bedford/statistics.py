"""What a seat had in a game of New Bedford, for the arena to set against winning."""

from collections.abc import Iterable, Iterator

from springtide.engine.presentation import Statistics, Trait, Use
from springtide.engine.state import State
from springtide.engine.structs import Event
from springtide.games.new_bedford import events as e
from springtide.games.new_bedford.nouns import SITE_NAMES


class NewBedfordStatistics(Statistics):
    def traits(self, end: State, events: Iterable[Event]) -> Iterator[Trait]:
        for seat, player in enumerate(end.view().players):
            yield from (Trait("building", SITE_NAMES[one], seat) for one in player.buildings)

    def uses(self, end: State, events: Iterable[Event]) -> Iterator[Use]:
        for event in events:
            match event:
                case e.BuildingBuilt(seat, building):
                    yield Use(f"buildings.{building}", "built", seat)
                case e.WorkerPlaced(seat, site):
                    table = "spaces" if hasattr(end.game.components.spaces, site) else "buildings"
                    yield Use(f"{table}.{site}", "visited", seat)
                case e.GoodsPurchased(seat):
                    yield Use("purchase", "made", seat)
                case e.WhaleTaken(seat, _, whale):
                    yield Use(f"tokens.{whale}", "caught", seat)
                case e.ShipLaunched(seat):
                    yield Use("game.launch_food", "paid", seat)
                case e.FeePaid(seat):
                    yield Use("game.building_fee", "paid", seat)
