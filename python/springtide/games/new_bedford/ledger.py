"""What there is to have in New Bedford, counted at the end of a round."""

from collections.abc import Iterator, Sequence

from msgspec.structs import asdict

from springtide.engine.game import Game
from springtide.engine.ledger import Holding, Ledger, Points
from springtide.engine.state import State
from springtide.engine.structs import Event
from springtide.games.new_bedford.components import CountingBuilding, PointsBuilding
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

    def score_sheet(self, start: State, events: Sequence[Event], end: State) -> Iterator[Points]:
        """NB-11.2"""
        parts = end.game.components
        for seat, player in enumerate(end.view().players):
            for kind, kept in asdict(player.pile).items():
                each = getattr(parts.tokens, kind).points
                yield Points(f"{TOKEN_NAMES[kind]}s, {each} each", seat, kept * each)
            each, owned = parts.scoring.points_per_building, len(player.buildings)
            yield Points(f"Buildings, {each} each", seat, owned * each)
            for site in player.buildings:
                tile = getattr(parts.buildings, site)
                if isinstance(tile, PointsBuilding):
                    yield Points(SITE_NAMES[site], seat, tile.points)
                elif isinstance(tile, CountingBuilding):
                    counted = player.pile.right if site == "counting_house" else owned
                    yield Points(SITE_NAMES[site], seat, counted // tile.per)
            per = parts.scoring.money_per_point
            yield Points(f"Money, 1 for ${per}", seat, player.stock.money // per)
