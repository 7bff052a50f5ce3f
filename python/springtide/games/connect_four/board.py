"""Connect Four in SVG."""

from functools import cache
from itertools import product

from springtide.engine.game import Game
from springtide.games import svg
from springtide.games.connect_four.nouns import COLUMNS
from springtide.games.connect_four.view import View
from springtide.games.svg import SvgBoard, at, circle, path, rect, spot, text
from springtide.games.wording import counted

_CELL, _RADIUS, _MARGIN, _HEADING = 64, 25, 30, 48
_DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


class ConnectFourBoard(SvgBoard):
    def panels(
        self, game: Game, view: View, scores: list[int], seat: int | None
    ) -> list[svg.Panel]:
        rows = game.components.board.rows
        across, down = len(view.columns) * _CELL, rows * _CELL
        width, height = across + 2 * _MARGIN, _HEADING + down + 50
        feet = f"M-8 {down}l-12 42H4V{down}ZM{across + 8} {down}l12 42h-24V{down}Z"
        frame = [
            path(feet, fill="navy", stroke="edge"),
            rect(-8, -6, across + 16, down + 12, rx=14, fill="blue", stroke="edge"),
            *(
                text(-19, _middle(rows - 1 - row), row + 1, 14, fill="faint", anchor="middle")
                for row in range(rows)
            ),
            *(
                at(_middle(n), 0, _column(game, COLUMNS[n], owners))
                for n, owners in enumerate(view.columns)
            ),
            _winning_lines(view, rows),
        ]
        ground = rect(0.5, 0.5, width - 1, height - 1, rx=10, fill="paper", stroke="rule")
        body = ground + _heading(game, view, seat, width) + at(_MARGIN, _HEADING, *frame)
        return [svg.Panel("frame", "The frame", width, height, body, "main")]

    def clicks(self, game: Game, view: View, move: str) -> tuple[str, ...]:
        return (move.replace("drop ", "column-"),)


def _middle(cell: int) -> float:
    return (cell + 0.5) * _CELL


def _heading(game: Game, view: View, viewer: int | None, width: float) -> str:
    names = game.seat_names
    seat = view.agenda.actor if view.winner is None else view.winner
    if seat is None:
        return text(width / 2, 22, "A draw", 17, anchor="middle", bold=True, serif=True)
    who = names[seat] + (" (you)" if seat == viewer else "")
    words = f"{who} to move" if view.winner is None else f"{who} has four in a line"
    return svg.badge(_MARGIN + 4, 22, names, seat) + text(
        _MARGIN + 22, 22, words, 17, bold=True, serif=True
    )


@cache
def _disc(names: tuple[str, ...], seat: int) -> str:
    return circle(0, 0, _RADIUS, fill=svg.seat_colour(names, seat), stroke="edge") + svg.badge(
        0, 0, names, seat, 30
    )


def _column(game: Game, column: str, owners: tuple[int, ...]) -> str:
    names, rows = game.seat_names, game.components.board.rows
    cells = []
    for row in range(rows):
        cell = circle(0, 0, _RADIUS, fill="paper", stroke="navy", stroke_width=2)
        if row < len(owners):
            tip = f"{column}{row + 1}: {names[owners[row]]}."
            halo = svg.round_halo(0, 0, _RADIUS + 4)
            cell = spot(f"disc-{column}{row + 1}", tip, halo, _disc(names, owners[row]))
        cells.append(at(0, _middle(rows - 1 - row), cell))
    down = rows * _CELL
    return spot(
        f"column-{column}",
        f"Column {column} has room for {counted(rows - len(owners), 'disc')}.",
        svg.halo(-22, down + 13, 44, 28, 0),
        # The whole column takes a click, though only its letter is marked.
        rect(-_CELL / 2, 0, _CELL, down, fill="blue"),
        *cells,
        text(0, down + 27, column, 16, anchor="middle", bold=True),
    )


def _winning_lines(view: View, rows: int) -> str:
    won = {
        (column, row)
        for column, owners in enumerate(view.columns)
        for row, owner in enumerate(owners)
        if owner == view.winner
    }
    in_line: set[tuple[int, int]] = set()
    for (column, row), (right, up) in product(won, _DIRECTIONS):
        four = {(column + n * right, row + n * up) for n in range(4)}
        if four <= won:
            in_line |= four
    return "".join(
        circle(
            _middle(column), _middle(rows - 1 - row), _RADIUS + 2, stroke="white", stroke_width=5
        )
        for column, row in sorted(in_line)
    )
