"""What every game's board has in common."""

from springtide.engine.game import Game
from springtide.engine.presentation import Board
from springtide.engine.state import State
from springtide.games.svg.panels import compose
from springtide.games.svg.pieces import seat_colour


class SvgBoard(Board):
    """A game's subclass defines `panels`, and may define `clicks` and `seat_colour`."""

    def seat_colour(self, game: Game, seat: int) -> str:
        return seat_colour(game.seat_names, seat)

    def svg(self, state: State) -> str:
        return compose(state.game.title.board(state.game, state.view(), state.scores(), None))
