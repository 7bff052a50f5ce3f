"""What there is to have in Ahoy, counted at the end of a turn."""

from collections.abc import Iterator, Sequence

from springtide.engine.game import Game
from springtide.engine.ledger import Holding, Ledger, Points
from springtide.engine.state import State
from springtide.engine.structs import Event
from springtide.games.ahoy import events as e
from springtide.games.ahoy.nouns import FIGURE_KINDS, FIGURE_OWNERS
from springtide.games.ahoy.options import SIDES
from springtide.games.ahoy.reading import REGIONS, owner_of
from springtide.games.ahoy.view import Player, View
from springtide.games.ahoy.words import title


class AhoyLedger(Ledger):
    def moment(self, view: View) -> tuple[int, int]:
        return view.round, view.turn.seat

    def until(self, game: Game, view: View) -> str:
        if not view.round:
            return "the start of round 1"
        return f"the end of {game.seat_names[view.turn.seat]}'s turn"

    def holdings(self, state: State, seat: int) -> Iterator[tuple[Holding, int]]:
        game = state.game
        view: View = state.view(seat)
        control = game.facts(view).control
        yield Holding(None, "counted", "tile"), len(view.regions)
        yield Holding(None, "measured", "wealth", 0.8), sum(laid.wealth for laid in view.regions)
        for owner, player in enumerate(view.players):
            yield from _on_the_board(owner, player)
            side = SIDES[player.faction]
            for region, laid, (blue, yellow) in zip(REGIONS, view.regions, control, strict=False):
                if side is not None and blue != yellow and (blue > yellow) == (side == "blue"):
                    yield Holding(owner, "fact", f"region {region}", laid.wealth, "control"), 1
            for figure, space in view.figures.items():
                if FIGURE_OWNERS[figure] != owner_of(game.seat_names, owner):
                    continue
                if FIGURE_KINDS[figure] == "flagship":
                    yield Holding(owner, "fact", space, 0.4, "lie at"), 1
                else:
                    yield Holding(owner, "counted", title(FIGURE_KINDS[figure])), 1

    def score_sheet(self, start: State, events: Sequence[Event], end: State) -> Iterator[Points]:
        """AH-12.2, AH-15.5, AH-15.8"""
        first, factions = start.view(), end.game.options.factions
        yield from (Points("Before this log", n, one.fame) for n, one in enumerate(first.players))
        number, smuggled = first.round, list[Points]()
        for event in events:
            match event:
                case e.RoundBegan(began):
                    number = began
                case e.RegionScored(side=side, fame=fame):
                    seats = (
                        seat for seat, faction in enumerate(factions) if SIDES[faction] == side
                    )
                    yield from (Points(f"Regions, round {number}", seat, fame) for seat in seats)
                case e.CargoDelivered(seat, fame=fame):
                    smuggled.append(Points("Deliveries", seat, fame))
                case e.RewardTaken(seat, fame=fame):
                    smuggled.append(Points("Rewards", seat, fame))
                case e.PledgesScored(seat, fame=fame):
                    smuggled.append(Points("Pledges", seat, fame))
        yield from smuggled


def _on_the_board(owner: int, player: Player) -> Iterator[tuple[Holding, int]]:
    yield Holding(owner, "measured", "Fame", 1.2), player.fame
    yield Holding(owner, "measured", "gold", 0.5), player.gold
    yield Holding(owner, "measured", "damage", 0.7), len(player.damaged)
    for value in player.dice:
        yield Holding(owner, "fact", f"a {value}", 0.2, "keep"), 1
    for card in player.crew:
        yield Holding(owner, "fact", title(card), 1.5, "hold"), 1
    if rebels := player.rebels:
        yield Holding(owner, "counted", "Comrade at the ready", 0.3), rebels.ready
        yield Holding(owner, "counted", "landed Comrade", 0.6), sum(rebels.on_islands.values())
        yield Holding(owner, "counted", "plan", 0.8), rebels.hand_size
    if smuggling := player.smuggling:
        yield Holding(owner, "measured", "Cargo"), len(smuggling.cargo)
        yield Holding(owner, "counted", "pledge"), len(smuggling.pledged)
