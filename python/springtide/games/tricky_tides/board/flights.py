"""What is seen to move in Tricky Tides."""

from collections.abc import Iterator, Sequence

from springtide.engine.game import Game
from springtide.engine.presentation import Flight
from springtide.engine.structs import Event
from springtide.games import svg
from springtide.games.tricky_tides import events as e
from springtide.games.tricky_tides.board import art
from springtide.games.tricky_tides.view import View


def flights(game: Game, before: View, events: Sequence[Event]) -> Iterator[Flight]:
    for event in events:
        match event:
            case e.CardPlayed(seat, card):
                is_shown = before.players[seat].hand is not None
                yield Flight(f"card-{card}" if is_shown else f"score-{seat}", f"trick-{card}")
            case e.ShipSailed(seat):
                yield Flight(f"ship-{seat}", f"ship-{seat}")
            case e.MonsterMoved(monster):
                yield Flight(f"monster-{monster}", f"monster-{monster}")
            case e.GoodsLoaded(seat, space, good) | e.SharkStole(seat, space, good):
                yield Flight(f"goods-{space}-{good}", f"hold-{seat}-{good}", art.GOODS[good])
            case e.OctopusCarried(source, target, good):
                yield Flight(f"space-{source}", f"goods-{target}-{good}", art.GOODS[good])
            case e.WhaleSpouted(good, island) if island:
                yield Flight("monster-whale", f"goods-{island}-{good}", art.GOODS[good])
            case e.CubeDumped(seat, good, island) if island:
                yield Flight(f"hold-{seat}-{good}", f"goods-{island}-{good}", art.GOODS[good])
            case e.ShipRobbed(seat, victim, good):
                yield Flight(f"hold-{victim}-{good}", f"hold-{seat}-{good}", art.GOODS[good])
            case e.OrderDelivered(seat, space, points=points):
                yield Flight(f"order-{space}", f"score-{seat}", svg.star(0, 0, points, 18))
