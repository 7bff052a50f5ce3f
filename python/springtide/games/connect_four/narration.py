"""Connect Four's events in words."""

from typing import assert_never

from springtide.engine.game import Game
from springtide.engine.presentation import Narrator
from springtide.engine.state import State
from springtide.games.connect_four import events as e
from springtide.games.connect_four.agenda import Awaiting


class ConnectFourNarrator(Narrator):
    def in_hand(self, margin: float) -> None:
        return None

    def narrate(self, game: Game, event: e.AnyEvent) -> str | None:
        match event:
            case e.DiscDropped(seat, column, row):
                return f"{game.seat_names[seat]} drops a disc to {column}{row + 1}."
            case e.FourConnected(seat):
                return f"{game.seat_names[seat]} has four in a line."
            case e.BoardFilled():
                return "The board is full."
            case Awaiting():
                return None
            case _:
                assert_never(event)

    def outcome(self, state: State) -> str:
        return "It is a draw." if state.view().winner is None else super().outcome(state)
