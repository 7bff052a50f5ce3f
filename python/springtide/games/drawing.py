"""A state's picture: for a terminal, as plain text, or as SVG for a page or a notebook."""

import io
from typing import Any

from rich.cells import cell_len
from rich.console import Console, RenderableType

from springtide.engine.game import Game
from springtide.engine.presentation import Board, Picture
from springtide.engine.state import State
from springtide.games.svg.board import SvgBoard
from springtide.games.svg.panels import Panel, typed_panel

_COLUMNS = 100


def picture(state: State, seat: int | None = None) -> RenderableType:
    """The table as one seat sees it, or with every secret shown."""
    return state.game.title.picture.draw(state.game, state.view(seat), state.scores())


def plain_picture(state: State, seat: int | None = None) -> str:
    return "\n".join(_lines(picture(state, seat)))


def board(state: State, seat: int | None = None) -> list[Panel]:
    """The table in SVG as one seat sees it, or with every secret shown."""
    return state.game.title.board(state.game, state.view(seat), state.scores(), seat)


class TerminalPicture(Picture):
    """A game's subclass defines `draw`."""

    def text(self, state: State) -> str:
        return plain_picture(state)

    def as_board(self) -> Board:
        return _TypedBoard()


class _TypedBoard(SvgBoard):
    def panels(self, game: Game, view: Any, scores: list[int], seat: int | None) -> list[Panel]:
        lines = _lines(game.title.picture.draw(game, view, scores))
        return [typed_panel(game.title.name, [(line, cell_len(line)) for line in lines])]


def _lines(drawn: RenderableType) -> list[str]:
    text = io.StringIO()
    Console(file=text, width=_COLUMNS, color_system=None, force_jupyter=False).print(drawn)
    return [line.rstrip() for line in text.getvalue().splitlines()]
