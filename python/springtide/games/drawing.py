"""A state's picture: for a terminal, as plain text, or as SVG for a notebook."""

import io
from html import escape

from rich.cells import cell_len
from rich.console import Console, RenderableType

from springtide.games.state import State

_COLUMNS = 100
_CELL_WIDTH, _LINE_HEIGHT, _MARGIN = 8, 17, 10


def picture(state: State, seat: int | None = None) -> RenderableType:
    """The table as one seat sees it, or with every secret shown."""
    return state.game._title.picture(state.game, state.view(seat), state.scores())


def plain_picture(state: State, seat: int | None = None) -> str:
    text = io.StringIO()
    Console(file=text, width=_COLUMNS, color_system=None, force_jupyter=False).print(
        picture(state, seat)
    )
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())


def svg_picture(state: State) -> str:
    lines = plain_picture(state).splitlines()
    width = max(map(cell_len, lines)) * _CELL_WIDTH + 2 * _MARGIN
    height = len(lines) * _LINE_HEIGHT + 2 * _MARGIN
    rows = "".join(
        f'<text x="{_MARGIN}" y="{_MARGIN + (row + 1) * _LINE_HEIGHT - 4}" xml:space="preserve"'
        f' textLength="{cell_len(line) * _CELL_WIDTH}">{escape(line)}</text>'
        for row, line in enumerate(lines)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" font-family="monospace" font-size="13" fill="#1c2b36">'
        f'<rect width="100%" height="100%" fill="#f7f4ec"/>{rows}</svg>'
    )
