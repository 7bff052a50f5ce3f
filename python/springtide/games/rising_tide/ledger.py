"""What there is to have in Rising Tide, counted at the end of a turn."""

from collections.abc import Iterator

from springtide.engine.game import Game
from springtide.engine.presentation import Holding, Ledger
from springtide.engine.state import State
from springtide.games.rising_tide.names import between, printed
from springtide.games.rising_tide.nouns import SEAS
from springtide.games.rising_tide.view import View


class RisingTideLedger(Ledger):
    def moment(self, view: View) -> int:
        return view.turn

    def until(self, game: Game, view: View) -> str:
        return f"the end of turn {view.turn}" if view.turn else "the first turn"

    def holdings(self, state: State, seat: int) -> Iterator[tuple[Holding, int]]:
        view: View = state.view()
        water = sum(cubes for region, cubes in view.water.items() if region not in SEAS)
        yield Holding(None, "counted", "water cube"), water
        yield Holding(None, "counted", "dike", 0.8), sum(view.dikes.values())
        yield Holding(None, "counted", "population cube", 1.5), sum(view.population.values())
        for border, dikes in view.dikes.items():
            yield Holding(None, "counted", f"dike {between(border)}", 0.04), dikes
        for structure in view.structures:
            yield Holding(None, "fact", f"the {printed(structure)}", 10, "build"), 1
        for kind, regions in (("port", view.ports), ("pumping station", view.stations)):
            for region in regions:
                yield Holding(None, "fact", f"a {kind} in {printed(region)}", 2.5, "build"), 1
        for owner, player in enumerate(view.players):
            yield Holding(owner, "fact", printed(player.region), 0.6, "stand in"), 1
            for event in player.hand.events:
                yield Holding(owner, "fact", printed(event), 2, "hold"), 1
            for card in player.hand.regions:
                colour = state.game.components.card(card).colour
                yield Holding(owner, "counted", f"{colour} card", 1.5), 1
