"""A position that is being set up by clicking. The page keeps its sheet, and the server nothing."""

from typing import Any

from msgspec import Struct

from springtide.engine.form import Chip, Editor, Form, Row
from springtide.engine.game import Game
from springtide.engine.state import State
from springtide.errors import SpringtideError
from springtide.log import Log
from springtide.web.messages import Sheet, SideLine
from springtide.web.refusals import MissingError, RequestError
from springtide.web.side_lines import Exploration


class Filled(Struct, frozen=True):
    title: str
    seats: tuple[str, ...]
    house: list[str]
    known_to: int | None
    changes: dict[str, Any]
    pages: list[Chip]
    rows: list[Row]
    targets: list[str]
    chosen: list[str]
    panels: list[str] | None
    """None if it is too far from a position to be drawn."""
    problem: str | None


def editor_of(game: Game) -> Editor:
    if game.title.editor is None:
        raise RequestError(f"A position of {game.title.name} is set up by playing its moves.")
    return game.title.editor


def settled_view(log: Log, sheet: Sheet, viewer: int | None) -> Any:
    """The last position up to the sheet's in which no action is half done, or else the first."""
    editor, moves = editor_of(log.game), sheet.moves
    if moves > len(log):
        raise MissingError(f"This game has {len(log)} moves, not {moves}.")
    places = [(log, n) for n in (*range(moves, -1, -1), *range(moves + 1, len(log) + 1))]
    if sheet.line:
        aside = Exploration(log, SideLine(moves, sheet.line), viewer).log
        places[:0] = [(aside, n) for n in range(len(aside), 0, -1)]
    for line, n in places:
        if editor.is_settled(view := line.state_at(n).view(viewer)):
            return view
    return editor.set_up(log.game)


class Setting:
    """With a `viewer`, the base view is that seat's, and so is the position that is made."""

    def __init__(self, game: Game, base: Any, viewer: int | None, sheet: Sheet) -> None:
        self.game, self._base, self._viewer = game, base, viewer
        self.known_to: int | None = None
        clicked = Form(sheet.changes, sheet.click)
        self._edit(clicked)
        # A click may change what comes before it in the form.
        self._form = Form(clicked.sheet)
        self._view = self._edit(self._form)

    def _edit(self, form: Form) -> Any:
        game = self.game
        if game.has_secrets and self._viewer is None:
            form.page("You")
            self.known_to = form.one("Your seat", dict(enumerate(game.seat_names)), 0)
        elif game.has_secrets:
            self.known_to = self._viewer
        return editor_of(game).edit(form, game, self._base, self.known_to)

    def position(self, seed: int) -> State:
        """All that the known seat cannot see is drawn."""
        if self._form.problems:
            raise RequestError(f"{self._form.problems[0]}.")
        try:
            return self.game.state_from(self._view, seed)
        except SpringtideError as refusal:
            cause = str(refusal).partition(f"{self.game.title.name}: ")[2]
            raise RequestError(f"{cause[:1].upper()}{cause[1:]}.") from None

    def filled(self, house: list[str]) -> Filled:
        game, form, problem = self.game, self._form, None
        try:
            scores = self.position(0).scores()
        except RequestError as refusal:
            scores, problem = [0] * game.players, str(refusal)
        try:
            panels = [
                one.svg() for one in game.title.board(game, self._view, scores, self.known_to)
            ]
        except SpringtideError:
            panels = None
        about = game.title.name, game.seat_names, house, self.known_to
        return Filled(
            *about, form.sheet, form.pages, form.rows, form.targets, form.chosen, panels, problem
        )
