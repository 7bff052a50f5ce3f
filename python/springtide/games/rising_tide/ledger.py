"""What there is to have in Rising Tide, counted at the end of a turn."""

from collections.abc import Iterator, Sequence

from springtide.engine.game import Game
from springtide.engine.ledger import Holding, Ledger, Points
from springtide.engine.state import State
from springtide.engine.structs import Event
from springtide.games.rising_tide import events as e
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

    def score_sheet(self, start: State, events: Sequence[Event], end: State) -> Iterator[Points]:
        """The team has a point for each of its four goals that it has met."""
        view: View = end.view()
        progress = end.game.facts(view).objectives
        turn, built = start.view().turn, {}
        for event in events:
            if isinstance(event, e.TurnBegan):
                turn = event.turn
            elif isinstance(event, e.StructureBuilt):
                built[event.structure] = f", by {end.game.seat_names[event.seat]} in turn {turn}"
        met = [
            printed(structure) + built.get(structure, "")
            for structure in view.structures
            if not view.objectives or f"build_{structure}" in view.objectives
        ]
        met += [printed(objective) for objective, how in progress.items() if how.is_met]
        yield from (Points(goal, seat, 1) for goal in met for seat in range(end.game.players))
