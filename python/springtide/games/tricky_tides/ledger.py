"""What there is to have in Tricky Tides, counted at the end of a trick."""

from collections.abc import Iterator

from msgspec.structs import asdict

from springtide.engine.game import Game
from springtide.engine.presentation import Holding, Ledger
from springtide.engine.state import State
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
            yield Holding(seat, "fact", card, 0.4, "keep"), 1
        if view.trick:
            yield Holding(view.leader, "fact", "the next trick", 0.7, "lead"), 1
