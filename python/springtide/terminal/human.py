"""The `human` player: a person at the terminal."""

import textwrap
from collections.abc import Iterable
from itertools import groupby

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from springtide._util.arguments import printable
from springtide.ai.expert import Expert
from springtide.ai.hints import advice
from springtide.ai.players import deciding_seat
from springtide.engine.move import Move
from springtide.engine.state import State
from springtide.errors import IllegalMoveError
from springtide.games.drawing import picture
from springtide.terminal.keyboard import TakeBack, read_line, understand
from springtide.terminal.output import console

_HELP = """\
Type a move's number, or its words; the start of each word is enough if only one move fits.
  hint    ask the computer        undo   take back your last decision
  board   show the table again    quit   leave; the game can be resumed
  stops   where you may interrupt other turns: be stopped at every such chance, or not"""

_LONG_MENU = 16
# Of more moves than this with one verb, such as a charter to anywhere, only the first is described.
_LONG_KIND = 20
_HINT_SECONDS = 0.5


class Human:
    name = "human"

    def __init__(self) -> None:
        self._console = console()
        self._stops_everywhere = False
        self.hint_weights: str | None = None

    def is_asked(self, state: State) -> bool:
        """Whether `choose` would show this decision, which depends on public facts alone."""
        return self._stops_everywhere or state.game.title.auto_pass(state) is None

    def choose(self, state: State, seed: int) -> Move:
        seat = deciding_seat(state)
        if (
            not self._stops_everywhere
            and (passing := state.game.title.auto_pass(state)) is not None
        ):
            return passing
        # Even a forced move is asked: skipping it would tell the others that it was forced.
        self._show(state, seat)
        return self._ask(state, seat, seed)

    def draw(self, state: State) -> Move:
        """Ask what came out of a real bag, deck or die."""
        outcomes = state.legal_moves()
        if len(outcomes) == 1:
            return outcomes[0]
        self._show_outcomes(state)
        return self._ask(state, None, 0)

    def _ask(self, state: State, seat: int | None, seed: int) -> Move:
        """Without a seat, it is a draw that is asked for."""
        name = "Draw" if seat is None else state.game.seat_names[seat]
        while True:
            match (typed := read_line(f"{name}> ")).lower():
                case "undo":
                    raise TakeBack
                case "hint" | "board" | "stops" if seat is None:
                    self._console.print(picture(state))
                    self._show_outcomes(state)
                case "hint":
                    self._hint(state, seed)
                case "board" if seat is not None:
                    self._show(state, seat)
                case "stops":
                    self._stops_everywhere = not self._stops_everywhere
                    where = "at every chance" if self._stops_everywhere else "only when needed"
                    self._console.print(f"You will be stopped {where}.")
                case "help" | "?" | "":
                    self._console.print(_HELP)
                case _:
                    try:
                        return understand(state, typed)
                    except IllegalMoveError as refusal:
                        self._console.print(printable(str(refusal)), style="yellow")

    def _show(self, state: State, seat: int) -> None:
        game = state.game
        self._console.rule(style="dim")
        self._console.print(picture(state, seat))
        question = state.question()
        self._console.print(f"\n{game.seat_names[seat]}, {question}:", style="bold")
        self._console.print(self._menu(state))
        self._console.print("A number or a move; or hint, undo, quit, help.", style="dim")

    def _show_outcomes(self, state: State) -> None:
        odds = [f"{move} ({chance:.0%})" for move, chance in state.chance_outcomes()]
        self._console.print("\nWhat came up at the table?", style="bold")
        entries = [Text(f"{n:>3} {words}") for n, words in enumerate(odds, 1)]
        self._console.print(Columns(entries, column_first=True))
        self._console.print("A number or its words; or board, undo, quit, help.", style="dim")

    def _menu(self, state: State) -> RenderableType:
        options = [(move, state.describe(move)) for move in state.legal_moves()]
        widest = max(len(words) for _, words in options)
        if len(options) > _LONG_MENU and 2 * (widest + 6) <= self._console.width + 2:
            entries = [Text(f"{n:>3} {words}") for n, (_, words) in enumerate(options, 1)]
            return Columns(entries, column_first=True)
        rows = [(number, move, words) for number, (move, words) in enumerate(options, 1)]
        kinds = [list(kind) for _, kind in groupby(rows, lambda row: str(row[1]).split()[0])]
        described = [
            row for kind in kinds for row in (kind[:1] if len(kind) > _LONG_KIND else kind)
        ]
        alike = [row for kind in kinds if len(kind) > _LONG_KIND for row in kind[1:]]
        if not alike:
            return _numbered(described)
        # No-break spaces keep each move on one line.
        run_on = "  ".join(f"{n} {move}".replace(" ", "\N{NO-BREAK SPACE}") for n, move, _ in alike)
        return Group(
            _numbered(described), Text(textwrap.fill(f"Likewise: {run_on}", self._console.width))
        )

    def _hint(self, state: State, seed: int) -> None:
        legal, rows = state.legal_moves(), []
        adviser = Expert(time=_HINT_SECONDS, weights=self.hint_weights)
        hints = advice(state, adviser.search(state, seed))
        for hint in hints:
            move = state.game.move(hint.move)
            chance = "The only move" if hint.chance is None else f"Wins {hint.chance:.0%}"
            in_hand = f", {hint.in_hand}" if hint.in_hand else ""
            rows.append((legal.index(move) + 1, move, f"{chance}{in_hand}. {state.describe(move)}"))
        self._console.print(_numbered(rows))
        if hints[0].plan:
            self._console.print(Text(f"The plan: {hints[0].plan}"))


def _numbered(rows: Iterable[tuple[int, Move, str]]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(justify="right", style="bold")
    table.add_column(style="cyan", no_wrap=True)
    table.add_column()
    for number, move, words in rows:
        table.add_row(f"{number:>3}", Text(str(move)), Text(words))
    return table
