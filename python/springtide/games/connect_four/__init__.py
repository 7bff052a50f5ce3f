"""Connect Four: the small reference game, for 2 players."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, assert_never

from springtide.engine.structs import Event
from springtide.engine.title import Title
from springtide.games.connect_four import events as e
from springtide.games.connect_four.components import Components, Options
from springtide.games.connect_four.view import View

if TYPE_CHECKING:
    from rich.console import RenderableType

    from springtide.engine.game import Game
    from springtide.engine.state import State
    from springtide.games.svg import Panel


class ConnectFour(Title):
    id = "connect-four"
    name = "Connect Four"
    summary = "Drop discs to make four in a line. No secrets and no chance."
    credit = "Howard Wexler and Ned Strongin; Hasbro"
    has_chance = False
    openspiel_twin = "connect_four"
    folder = Path(__file__).parent

    options = Options
    components = Components
    view = View
    events = e.AnyEvent

    def narrate(self, game: Game, event: e.AnyEvent) -> str | None:
        match event:
            case e.DiscDropped(seat, column, row):
                return f"{game.seat_names[seat]} drops a disc to {column}{row + 1}."
            case e.FourConnected(seat):
                return f"{game.seat_names[seat]} has four in a line."
            case e.BoardFilled():
                return "The board is full."
            case e.Awaiting():
                return None
            case _:
                assert_never(event)

    def stage_ended(self, event: Event) -> str | None:
        return None

    def picture(self, game: Game, view: View, scores: list[int]) -> RenderableType:
        from springtide.games.connect_four.picture import picture

        return picture(game, view)

    def board(self, game: Game, view: View, scores: list[int], seat: int | None) -> list[Panel]:
        from springtide.games.connect_four.board import board

        return board(game, view, seat)

    def clicks(self, game: Game, view: View, move: str) -> tuple[str, ...]:
        return (move.replace("drop ", "column-"),)

    def question(self, game: Game, view: View) -> str:
        return "drop a disc"

    def outcome(self, state: State) -> str:
        return "It is a draw." if state.view().winner is None else super().outcome(state)


TITLE = ConnectFour()
