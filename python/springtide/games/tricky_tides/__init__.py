"""Tricky Tides: trick-taking and trading for 2 to 4 players."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from springtide.engine.structs import Event
from springtide.engine.title import Title, Trait
from springtide.games.tricky_tides import narration, traits
from springtide.games.tricky_tides.components import Components, Options
from springtide.games.tricky_tides.events import AnyEvent, RoundEnded
from springtide.games.tricky_tides.view import View

if TYPE_CHECKING:
    from rich.console import RenderableType

    from springtide.engine.game import Game
    from springtide.engine.state import State
    from springtide.games.svg import Panel


class TrickyTides(Title):
    id = "tricky-tides"
    name = "Tricky Tides"
    summary = "Play tricks to steer a ship, and trade between islands. Hands are secret."
    credit = "Steven Aramini; Gold Seal Games and Zafty Games"
    caveat = (
        "The card faces, the orders, the mix of cubes and ten of the twelve events are"
        " Springtide's own stand-ins, since the printed ones could not be found."
        " To put in those of your box, edit the output of `springtide components tricky-tides`."
    )
    folder = Path(__file__).parent

    options = Options
    components = Components
    view = View
    events = AnyEvent

    def narrate(self, game: Game, event: AnyEvent) -> str | None:
        return narration.narrate(game.seat_names, game.components, event)

    def stage_ended(self, event: Event) -> str | None:
        return f"Round {event.round}" if isinstance(event, RoundEnded) else None

    def traits(self, game: Game, events: Iterable[Event]) -> Iterable[Trait]:
        return traits.traits(events)

    def picture(self, game: Game, view: View, scores: list[int]) -> RenderableType:
        from springtide.games.tricky_tides.picture import picture

        return picture(game, view, scores)

    def board(self, game: Game, view: View, scores: list[int], seat: int | None) -> list[Panel]:
        from springtide.games.tricky_tides.board import board

        return board(game, view, scores, seat)

    def clicks(self, game: Game, view: View, move: str) -> tuple[str, ...]:
        from springtide.games.tricky_tides.board import clicks

        return clicks(game, view, move)

    def question(self, game: Game, view: View) -> str:
        return narration.question(game.components, view)

    def outcome(self, state: State) -> str:
        scores = state.scores()
        is_tie_broken = scores.count(max(scores)) > sum(share > 0 for share in state.returns())
        tie = " The tie on points goes to most orders, then most cubes." if is_tie_broken else ""
        return super().outcome(state) + tie


TITLE = TrickyTides()
