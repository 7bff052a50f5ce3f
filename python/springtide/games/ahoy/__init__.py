"""Ahoy: an asymmetric game of exploring, battles and smuggling for 2 to 4 players."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from springtide.engine.structs import Event
from springtide.engine.title import Title, Trait
from springtide.games.ahoy import narration, traits
from springtide.games.ahoy.components import Components
from springtide.games.ahoy.events import AnyEvent, RoundEnded
from springtide.games.ahoy.options import Options
from springtide.games.ahoy.view import View

if TYPE_CHECKING:
    from rich.console import RenderableType

    from springtide.engine.game import Game
    from springtide.engine.move import Move
    from springtide.engine.state import State
    from springtide.games.svg import Panel


class Ahoy(Title):
    id = "ahoy"
    name = "Ahoy"
    summary = "Place dice to explore, battle and smuggle. Plans and pledges are secret."
    credit = "Greg Loring-Albright; Leder Games"
    caveat = (
        "Tiles, slots, card costs and the rewards grid were read from pictures of the components."
        " The team game's starting map is Springtide's own reading of the rulebook's words."
    )
    folder = Path(__file__).parent

    options = Options
    components = Components
    view = View
    events = AnyEvent

    def narrate(self, game: Game, event: AnyEvent) -> str | None:
        return narration.narrate(game.seat_names, event)

    def stage_ended(self, event: Event) -> str | None:
        return f"Round {event.round}" if isinstance(event, RoundEnded) else None

    def traits(self, game: Game, events: Iterable[Event]) -> Iterable[Trait]:
        return traits.traits(game.options.factions, events)

    def picture(self, game: Game, view: View, scores: list[int]) -> RenderableType:
        from springtide.games.ahoy.picture import picture

        return picture(game, view, scores)

    def board(self, game: Game, view: View, scores: list[int], seat: int | None) -> list[Panel]:
        from springtide.games.ahoy.board import board

        return board(game, view, scores, seat)

    def seat_colour(self, game: Game, seat: int) -> str:
        from springtide.games.ahoy.board.art import colour_of

        return colour_of(game.seat_names, seat)

    def clicks(self, game: Game, view: View, move: str) -> tuple[str, ...]:
        from springtide.games.ahoy.board.clicks import clicks

        return clicks(view, move)

    def question(self, game: Game, view: View) -> str:
        return narration.question(view)

    def restraint(self, state: State, move: Move) -> float:
        """An exchange asks for a teammate's time, and nobody fires on their own Flagship."""
        assert state.actor is not None
        own = state.game.seat_names[state.actor].split()[0].lower()
        return 0.04 if str(move) in ("exchange", f"hit {own} flagship") else 0.0

    def outcome(self, state: State) -> str:
        scores, returns = state.scores(), state.returns()
        if state.game.options.is_teams and all(returns):
            return "The teams are level on Fame and on gold, and share the win."
        is_tie_broken = scores.count(max(scores)) > sum(share > 0 for share in returns)
        return super().outcome(state) + " The tie on Fame goes to most gold." * is_tie_broken


TITLE = Ahoy()
