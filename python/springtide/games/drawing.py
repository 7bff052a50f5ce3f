"""A state's picture: for a terminal, as plain text, or as SVG for a page or a notebook."""

import io

from rich.cells import cell_len
from rich.console import Console, RenderableType

from springtide.engine.state import State
from springtide.games.svg.panels import Panel, compose, typed_panel

_COLUMNS = 100


def picture(state: State, seat: int | None = None) -> RenderableType:
    """The table as one seat sees it, or with every secret shown."""
    return state.game.title.picture(state.game, state.view(seat), state.scores())


def plain_picture(state: State, seat: int | None = None) -> str:
    return "\n".join(_lines(picture(state, seat)))


def board(state: State, seat: int | None = None) -> list[Panel]:
    """The table in SVG as one seat sees it, or with every secret shown."""
    return state.game.title.board(state.game, state.view(seat), state.scores(), seat)


def svg_picture(state: State) -> str:
    return compose(board(state))


def picture_as_panel(title: str, drawn: RenderableType) -> Panel:
    return typed_panel(title, [(line, cell_len(line)) for line in _lines(drawn)])


def _lines(drawn: RenderableType) -> list[str]:
    text = io.StringIO()
    Console(file=text, width=_COLUMNS, color_system=None, force_jupyter=False).print(drawn)
    return [line.rstrip() for line in text.getvalue().splitlines()]
