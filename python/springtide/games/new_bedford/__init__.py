"""New Bedford: whaling and town building for 2 to 4 players."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from springtide.engine.structs import Event
from springtide.engine.title import Title, Trait
from springtide.games.new_bedford import narration, traits
from springtide.games.new_bedford.components import Components, Options
from springtide.games.new_bedford.events import AnyEvent, RoundEnded
from springtide.games.new_bedford.view import View

if TYPE_CHECKING:
    from rich.console import RenderableType

    from springtide.engine.game import Game
    from springtide.games.svg import Panel


class NewBedford(Title):
    id = "new-bedford"
    name = "New Bedford"
    summary = "Place workers, build a town and send ships whaling. No secrets."
    credit = "Nathaniel Levan; Dice Hate Me Games"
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
        return traits.traits(events)

    def picture(self, game: Game, view: View, scores: list[int]) -> RenderableType:
        from springtide.games.new_bedford.picture import picture

        return picture(game, view, scores)

    def board(self, game: Game, view: View, scores: list[int], seat: int | None) -> list[Panel]:
        from springtide.games.new_bedford.board import board

        return board(game, view, scores, seat)

    def clicks(self, game: Game, view: View, move: str) -> tuple[str, ...]:
        from springtide.games.new_bedford.board import clicks

        return clicks(view, move)

    def question(self, game: Game, view: View) -> str:
        return narration.question(view)


TITLE = NewBedford()
