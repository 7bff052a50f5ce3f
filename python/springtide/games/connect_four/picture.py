"""Connect Four in a terminal."""

from rich.text import Text

from springtide.engine.game import Game
from springtide.games.connect_four.nouns import COLUMNS
from springtide.games.connect_four.view import View
from springtide.games.drawing import TerminalPicture

_DISCS = (("R", "bold red"), ("Y", "bold yellow"))
_EMPTY = (".", "dim")


class ConnectFourPicture(TerminalPicture):
    def draw(self, game: Game, view: View, scores: list[int]) -> Text:
        text = Text()
        for row in reversed(range(game.components.board.rows)):
            text.append(str(row + 1))
            for owners in view.columns:
                text.append("  ").append(*_DISCS[owners[row]] if row < len(owners) else _EMPTY)
            text.append("\n")
        return text.append("   " + "  ".join(COLUMNS[: len(view.columns)]))
