"""What there is to have in New Bedford, counted at the end of a round."""

from collections.abc import Iterator

from msgspec.structs import asdict

from springtide.engine.game import Game
from springtide.engine.presentation import Holding, Ledger
from springtide.engine.state import State
from springtide.games.new_bedford.nouns import SITE_NAMES, TOKEN_NAMES
from springtide.games.new_bedford.view import View


class NewBedfordLedger(Ledger):
    def moment(self, view: View) -> int:
        return view.round

    def until(self, game: Game, view: View) -> str:
        if view.round == game.components.game.rounds:
            return "the end of the game"
        return f"the end of round {view.round}" if view.round else "the start of round 1"

    def holdings(self, state: State, seat: int) -> Iterator[tuple[Holding, int]]:
        view: View = state.view()
        tokens = state.game.components.tokens
        for owner, player in enumerate(view.players):
            if state.is_over:
                yield Holding(owner, "counted", "point", 2), state.scores()[owner]
            yield Holding(owner, "money", "$", 0.25), player.stock.money
            for good in ("food", "wood", "brick"):
                yield Holding(owner, "measured", good, 0.3), getattr(player.stock, good)
            for building in player.buildings:
                yield Holding(owner, "fact", f"the {SITE_NAMES[building]}", 2, "own"), 1
            for kind, landed in asdict(player.pile).items():
                aboard = sum(getattr(ship.hold, kind) for ship in player.ships)
                points = getattr(tokens, kind).points
                yield Holding(owner, "counted", TOKEN_NAMES[kind], points), landed + aboard
            berths = [ship.berth for ship in player.ships]
            yield Holding(owner, "counted", "ship at sea", 1.5), berths.count("at_sea")
            yield Holding(owner, "counted", "ship at the dock", 0.7), berths.count("docked")
        for space, vessels in enumerate(view.track):
            for vessel in vessels:
                yield Holding(vessel.seat, "counted", "round at sea to come", 0.4), space + 1
