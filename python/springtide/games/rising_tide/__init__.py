"""Pandemic: Rising Tide: 2 to 5 players keep the Netherlands dry together."""

from __future__ import annotations

import math
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from springtide.engine.structs import Event
from springtide.engine.title import Title, Trait
from springtide.games.rising_tide import agenda, narration, traits
from springtide.games.rising_tide.agenda import DikesFail, HandLimit
from springtide.games.rising_tide.components import Components, Options
from springtide.games.rising_tide.events import AnyEvent, StructureBuilt
from springtide.games.rising_tide.names import printed
from springtide.games.rising_tide.view import View

if TYPE_CHECKING:
    from rich.console import RenderableType

    from springtide.engine.game import Game
    from springtide.engine.move import Move
    from springtide.engine.state import State
    from springtide.games.svg import Panel


class RisingTide(Title):
    id = "rising-tide"
    name = "Pandemic: Rising Tide"
    summary = "Hold back the sea together, and build four great works. All win or all lose."
    credit = "Jeroen Doumen and Matt Leacock; Z-Man Games"
    folder = Path(__file__).parent

    options = Options
    components = Components
    view = View
    events = AnyEvent

    def narrate(self, game: Game, event: AnyEvent) -> str | None:
        return narration.narrate(game.seat_names, event)

    def stage_ended(self, event: Event) -> str | None:
        return printed(event.structure) if isinstance(event, StructureBuilt) else None

    def traits(self, game: Game, events: Iterable[Event]) -> Iterable[Trait]:
        return traits.traits(events)

    def defeat(self, state: State) -> str | None:
        return traits.DEFEATS.get(state.view().ending)

    def picture(self, game: Game, view: View, scores: list[int]) -> RenderableType:
        from springtide.games.rising_tide.picture import picture

        return picture(game, view)

    def board(self, game: Game, view: View, scores: list[int], seat: int | None) -> list[Panel]:
        from springtide.games.rising_tide.board import board

        return board(game, view, seat)

    def seat_colour(self, game: Game, seat: int) -> str:
        from springtide.games.rising_tide.board.art import seat_colour

        return seat_colour(seat)

    def clicks(self, game: Game, view: View, move: str) -> tuple[str, ...]:
        from springtide.games.rising_tide.board.clicks import clicks

        return clicks(game.seat_names, view, move)

    def question(self, game: Game, view: View) -> str:
        return narration.question(game.seat_names, view)

    def outcome(self, state: State) -> str:
        return narration.ENDINGS[state.view().ending]

    def restraint(self, state: State, move: Move) -> float:
        """The best of an event's many uses looks better than it is, and the card will keep."""
        if not str(move).startswith("play "):
            return 0.0
        agenda = state.view().agenda
        if isinstance(agenda.step, HandLimit):
            return 0.0
        # RT-13.3: Sandbags can always wait until the cards are drawn.
        is_early = str(move) == "play emergency sandbags" and not isinstance(
            agenda.phase, DikesFail
        )
        return math.inf if is_early else 0.04

    def idle_move(self, state: State) -> Move | None:
        """A person passes in every window. Their events are on their own action menu anyway."""
        is_window = isinstance(state.view().agenda.step, agenda.Window)
        return state.game.move("pass") if is_window else None


TITLE = RisingTide()
