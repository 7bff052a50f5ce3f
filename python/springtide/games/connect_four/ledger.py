"""What tells two Connect Four positions apart: the threats of each seat."""

from collections.abc import Iterator
from itertools import product

from springtide.engine.game import Game
from springtide.engine.ledger import Holding, Ledger
from springtide.engine.state import State
from springtide.games.connect_four.view import View

_LINE = 4
_DISCS = 6
"""Stock is taken each time that this many more have been dropped."""
_DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


class ConnectFourLedger(Ledger):
    def moment(self, view: View) -> int:
        return sum(map(len, view.columns)) // _DISCS

    def until(self, game: Game, view: View) -> str:
        return f"disc {(self.moment(view) + 1) * _DISCS}"

    def holdings(self, state: State, seat: int) -> Iterator[tuple[Holding, int]]:
        """A threat is an empty cell that would complete a line."""
        if state.is_over:
            return
        board, columns = state.game.components.board, state.view().columns
        owners = {(x, y): owner for x, discs in enumerate(columns) for y, owner in enumerate(discs)}
        cells = set(product(range(len(columns)), range(board.rows)))
        threats = set[tuple[int, tuple[int, int]]]()
        for (x, y), (right, up) in product(cells, _DIRECTIONS):
            line = {(x + step * right, y + step * up) for step in range(_LINE)}
            empty, holders = line - owners.keys(), {owners[cell] for cell in line & owners.keys()}
            if line <= cells and len(empty) == len(holders) == 1:
                threats.add((holders.pop(), empty.pop()))
        for owner, _ in sorted(threats):
            yield Holding(owner, "counted", "threat"), 1
