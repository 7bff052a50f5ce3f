"""What is seen to move in New Bedford."""

from collections.abc import Iterator, Sequence

from msgspec.structs import asdict

from springtide.engine.game import Game
from springtide.engine.presentation import Flight
from springtide.engine.structs import Event
from springtide.games import svg
from springtide.games.new_bedford import events as e
from springtide.games.new_bedford.board import art
from springtide.games.new_bedford.view import View


def flights(game: Game, before: View, events: Sequence[Event]) -> Iterator[Flight]:
    names, site = game.seat_names, "site-town_hall"
    for event in events:
        match event:
            case e.WorkerPlaced(seat, placed):
                site = f"site-{placed}"
                yield Flight(f"workers-{seat}", site, svg.worker(0, 0, names, seat))
            case e.StockGained(seat, gain):
                goods = (good for good, count in asdict(gain).items() if count)
                yield from (Flight(site, f"stock-{seat}-{one}", art.GOODS[one]) for one in goods)
            case e.GoodsSold(seat):
                yield Flight(
                    f"stock-{seat}-{event.good}", f"stock-{seat}-money", art.GOODS["money"]
                )
            case e.FeePaid(seat, owner):
                yield Flight(f"stock-{seat}-money", f"stock-{owner}-money", art.GOODS["money"])
            case e.BuildingBuilt(seat, building):
                yield Flight(f"score-{seat}", f"site-{building}", svg.badge(0, 0, names, seat))
            case e.ShipPrepared(seat, ship):
                yield Flight(f"berth-{seat}-{ship}", "dock", art.ship(names, seat, ship))
            case e.ShipLaunched(seat, ship):
                yield Flight("dock", f"ship-{seat}-{ship}")
            case e.ShipGuided(seat, ship):
                yield Flight(f"ship-{seat}-{ship}", f"ship-{seat}-{ship}")
            case e.ShipsMoved():
                at_sea = (f"ship-{one.seat}-{one.ship}" for space in before.track for one in space)
                yield from (Flight(ship, ship) for ship in at_sea)
            case e.TokenDrawn(token):
                yield Flight(f"bag-{token}", f"display-{token}", art.token(token))
            case e.WhaleTaken(seat, ship, whale):
                yield Flight(f"display-{whale}", f"ship-{seat}-{ship}", art.token(whale))
            case e.WhalesLanded(seat, ship, kept):
                kinds = (kind for kind, count in asdict(kept).items() if count)
                yield from (Flight("return", f"pile-{seat}", art.token(kind)) for kind in kinds)
