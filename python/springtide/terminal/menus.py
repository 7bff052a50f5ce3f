"""Moves, draws and advice as a terminal shows them."""

import textwrap
from collections.abc import Iterable, Sequence
from itertools import groupby

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from springtide._util.arguments import printable
from springtide.ai.hints import Advice, figures, line_in_words
from springtide.engine.move import Move
from springtide.engine.state import State

_LONG_MENU = 16
# Of more moves than this with one verb, such as a charter to anywhere, only the first is described.
_LONG_KIND = 20


def moves(state: State, known_to: int | None, width: int) -> RenderableType:
    options = [
        (move, state.supposing(move, known_to).describe(move))
        for move in state.possible_moves(known_to)
    ]
    widest = max(len(words) for _, words in options)
    if len(options) > _LONG_MENU and 2 * (widest + 6) <= width + 2:
        entries = [Text(f"{n:>3} {words}") for n, (_, words) in enumerate(options, 1)]
        return Columns(entries, column_first=True)
    rows = [(number, move, words) for number, (move, words) in enumerate(options, 1)]
    kinds = [list(kind) for _, kind in groupby(rows, lambda row: str(row[1]).split()[0])]
    described = [row for kind in kinds for row in (kind[:1] if len(kind) > _LONG_KIND else kind)]
    alike = [row for kind in kinds if len(kind) > _LONG_KIND for row in kind[1:]]
    if not alike:
        return _numbered(described)
    # No-break spaces keep each move on one line.
    run_on = "  ".join(f"{n} {move}".replace(" ", "\N{NO-BREAK SPACE}") for n, move, _ in alike)
    return Group(_numbered(described), Text(textwrap.fill(f"Likewise: {run_on}", width)))


def outcomes(state: State, known_to: int | None) -> RenderableType:
    """With secrets the odds are left out, since they would be those of a guess."""
    if known_to is None:
        options = [f"{move} ({chance:.0%})" for move, chance in state.chance_outcomes()]
    else:
        options = list(map(str, state.possible_moves(known_to)))
    entries = [Text(f"{n:>3} {words}") for n, words in enumerate(options, 1)]
    return Columns(entries, column_first=True)


def advice(state: State, hints: Sequence[Advice]) -> RenderableType:
    game, legal, rows = state.game, state.legal_moves(), []
    for hint in hints:
        move, equal = game.move(hint.move), " (equal)" * hint.is_equal
        told = [f"{figures(game, hint.chance, hint.lead)}{equal}. {state.describe(move)}"]
        if len(hint.line) > 1:
            told.append(f"Then {line_in_words(game, hint.line[1:])}")
        told += filter(None, [hint.plan and f"The plan: {hint.plan}", hint.contrast])
        rows.append((legal.index(move) + 1, move, "\n".join(told)))
    return _numbered(rows)


def labelled(rows: Iterable[tuple[str, str]]) -> Table:
    table = Table.grid(padding=(0, 2))
    for label, text in rows:
        table.add_row(f"  {label}", Text(printable(text)))
    return table


def _numbered(rows: Iterable[tuple[int, Move, str]]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(justify="right", style="bold")
    table.add_column(style="cyan", no_wrap=True)
    table.add_column()
    for number, move, words in rows:
        table.add_row(f"{number:>3}", Text(str(move)), Text(words))
    return table
