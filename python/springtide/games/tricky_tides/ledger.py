"""What there is to have in Tricky Tides, counted at the end of a trick."""

from collections.abc import Iterator, Sequence

from msgspec.structs import asdict

from springtide.engine.game import Game
from springtide.engine.ledger import Holding, Ledger, Points
from springtide.engine.state import State
from springtide.engine.structs import Event
from springtide.games.tricky_tides import events as e
from springtide.games.tricky_tides.narration import card_name
from springtide.games.tricky_tides.view import View


class TrickyTidesLedger(Ledger):
    def moment(self, view: View) -> tuple[int, int]:
        return view.round, view.trick

    def until(self, game: Game, view: View) -> str:
        return f"the end of trick {view.trick}" if view.trick else "the next deal"

    def holdings(self, state: State, seat: int) -> Iterator[tuple[Holding, int]]:
        view: View = state.view(seat)
        bundles = state.game.components.bundles
        for owner, player in enumerate(view.players):
            yield Holding(owner, "counted", "point"), state.scores()[owner]
            yield Holding(owner, "counted", "delivered order", 2), len(player.orders)
            yield Holding(owner, "counted", "anchor", 0.8), player.anchors
            for good, cubes in asdict(player.hold).items():
                yield Holding(owner, "measured", good, 3 / getattr(bundles, good)), cubes
            if player.ship is not None:
                yield Holding(owner, "fact", player.ship, 0.5, "lie at"), 1
        for card in view.players[seat].hand or ():
            yield Holding(seat, "fact", card_name(card), 0.4, "keep"), 1
        if view.trick:
            yield Holding(view.leader, "fact", "the next trick", 0.7, "lead"), 1

    def score_sheet(self, start: State, events: Sequence[Event], end: State) -> Iterator[Points]:
        """TT-10.1"""
        parts, first = end.game.components, start.view()
        for seat, player in enumerate(first.players):
            before = sum(parts.order(order).value for order in player.orders)
            yield Points("Orders before this log", seat, before)
        number = first.round
        for event in events:
            match event:
                case e.RoundBegan(began):
                    number = began
                case e.OrderDelivered(seat, points=points):
                    yield Points(f"Orders in round {number}", seat, points)
                case e.PlayerScored(seat, bonus=bonus, bundles=bundles):
                    yield Points("Sighting card", seat, bonus)
                    yield Points("Bundles in the hold", seat, bundles)
