"""What is seen to move in Rising Tide."""

from collections.abc import Iterator, Sequence

from springtide.engine.game import Game
from springtide.engine.presentation import Flight
from springtide.engine.structs import Event
from springtide.games import svg
from springtide.games.rising_tide import events as e
from springtide.games.rising_tide.board import art
from springtide.games.rising_tide.view import View

_CARD = svg.card(-22, -15, 44, 30)


def flights(game: Game, before: View, events: Sequence[Event]) -> Iterator[Flight]:
    for event in events:
        match event:
            case e.PawnMoved(seat):
                yield Flight(f"pawn-{seat}", f"pawn-{seat}")
            case (
                e.WaterFlowed(source, region)
                | e.FloodSpilled(source, region)
                | e.WaterShifted(source, region)
            ):
                yield Flight(f"region-{source}", f"region-{region}", art.WATER)
            case e.WaterSeeped(region):
                yield Flight("supply-water", f"region-{region}", art.WATER)
            case e.WaterPumped(_, region) | e.StationPumped(_, region) | e.WaterDrained(region):
                yield Flight(f"region-{region}", "supply-water", art.WATER)
            case e.DikeBuilt(_, border):
                yield Flight("supply-dike", f"dike-{border}", art.dikes(1))
            case e.DikeBroke(border):
                yield Flight(f"dike-{border}", "supply-dike", art.dikes(1))
            case e.PieceBuilt(_, piece, region):
                built = art.PORT if piece == "port" else art.STATION
                yield Flight(f"supply-{piece}", f"region-{region}", built)
            case e.FailureDrawn(region) | e.BreachDrawn(region):
                yield Flight("failure-deck", f"region-{region}", art.threat(1))
            case e.CardDrawn(_, "storm"):
                yield Flight("player-deck", "sea-level", art.STORM)
            case e.CardDrawn(seat, card):
                yield Flight("player-deck", f"card-{seat}-{card}")
            case e.CardGiven(seat, receiver, given):
                yield Flight(f"card-{seat}-{given}", f"card-{receiver}-{given}")
            case e.CardDiscarded(seat, spent) | e.CardPlayed(seat, spent):
                yield Flight(f"card-{seat}-{spent}", f"pawn-{seat}", _CARD)
