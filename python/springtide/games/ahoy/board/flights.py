"""What is seen to move in Ahoy."""

from collections.abc import Iterator, Sequence

from springtide.engine.game import Game
from springtide.engine.presentation import Flight
from springtide.engine.structs import Event
from springtide.games import svg
from springtide.games.ahoy import events as e
from springtide.games.ahoy.board import art
from springtide.games.ahoy.nouns import FIGURE_KINDS, FIGURE_OWNERS, Figure
from springtide.games.ahoy.reading import owner_of
from springtide.games.ahoy.view import View
from springtide.games.ahoy.words import action_of


def flights(game: Game, before: View, events: Sequence[Event]) -> Iterator[Flight]:
    names, spaces = game.seat_names, dict(before.figures)

    def drawn(figure: Figure) -> str:
        return art.figure(names, FIGURE_OWNERS[figure], FIGURE_KINDS[figure])

    def comrade(seat: int) -> str:
        return art.figure(names, owner_of(names, seat), "comrade")

    for event in events:
        match event:
            case e.FigureMoved(_, figure, space):
                if FIGURE_KINDS[figure] == "flagship":
                    yield Flight(figure, figure)
                else:
                    yield Flight(f"space-{spaces.get(figure)}", f"space-{space}", drawn(figure))
                spaces[figure] = space
            case e.FigurePlaced(seat, figure, space):
                yield Flight(f"score-{seat}", f"space-{space}", drawn(figure))
                spaces[figure] = space
            case e.PatrolLeftPod(_, figure, space):
                yield Flight("whale-pod", f"space-{space}", drawn(figure))
            case e.PodMoved():
                yield Flight("whale-pod", "whale-pod")
            case e.DiePlaced(seat, slot, rolled, value):
                die = svg.die(0, 0, value, art.colour_of(names, seat), 30)
                yield Flight(f"die-{seat}-{rolled}", f"action-{seat}-{action_of(slot)}", die)
            case e.ComradesPlaced(seat, region):
                yield Flight(f"ready-{seat}", f"wealth-{region}", comrade(seat))
            case e.ComradesLaunched(seat, figure, region):
                yield Flight(f"space-{spaces.get(figure)}", f"wealth-{region}", comrade(seat))
            case e.CrewRecruited(_, card) | e.CargoSmuggled(_, card) | e.CardStolen(card=card):
                yield Flight(f"card-{card}", f"card-{card}")
            case e.CardDealt(card):
                yield Flight("deck", f"card-{card}")
            case e.PlanPlayed(seat):
                yield Flight(f"score-{seat}", "fame", svg.card(-15, -20, 30, 40, "gold"))
            case e.RegionScored(region, side, fame=fame):
                yield Flight(f"wealth-{region}", "fame", svg.star(0, 0, fame, 16, side))
