"""What Python needs to know about one game, whatever its options."""

from __future__ import annotations

from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from springtide.engine.commentary import Commentator
from springtide.engine.form import Editor
from springtide.engine.guide import Guide
from springtide.engine.ledger import Ledger
from springtide.engine.presentation import Board, Narrator, Picture, Statistics
from springtide.engine.showdown import Showdown
from springtide.engine.structs import Checked, Part

if TYPE_CHECKING:
    from springtide.engine.game import Game
    from springtide.engine.move import Move
    from springtide.engine.state import State


def lazy(module: str, name: str) -> Any:
    """A title's attribute: an instance of a class whose module is imported at its first use.

    Drawing needs modules that are slow to import, and most programs never draw. A `module` that
    starts with a dot lies in the package that defines the title.
    """
    return _Lazy(module, name)


class _Lazy:
    def __init__(self, module: str, name: str) -> None:
        self._module, self._name = module, name

    def __set_name__(self, owner: type, attribute: str) -> None:
        self._package = owner.__module__

    def __get__(self, title: object, owner: type) -> object:
        return self._instance

    @cached_property
    def _instance(self) -> object:
        return getattr(import_module(self._module, self._package), self._name)()


class Handicap(NamedTuple):
    """What makes a level weaker than `expert`."""

    sims: int
    """With 1, it looks one move ahead."""
    noise: float
    """Each move's utility is misjudged by up to this, so a move worse by more is never chosen."""


class Title:
    """A game's package defines one subclass, and an instance of it called `TITLE`."""

    id: ClassVar[str]
    name: ClassVar[str]
    summary: ClassVar[str]
    credit: ClassVar[str]
    """Designers and publisher."""
    caveat: ClassVar[str] = ""
    """What a player of the printed game should know, such as which values are stand-ins."""
    has_chance: ClassVar[bool] = True
    """Whether anything is ever drawn or rolled."""
    has_auto_pass: ClassVar[bool] = False
    """Whether `auto_pass` ever gives a move."""
    openspiel_twin: ClassVar[str] = ""
    """OpenSpiel's name for the same game, if it has it, which `springtide bench` then times."""
    handicaps: ClassVar[tuple[Handicap, ...]] = (
        Handicap(1, 0.25),
        Handicap(1, 0.10),
        Handicap(1, 0.02),
        Handicap(60, 0.01),
        Handicap(300, 0.005),
    )
    """Those of the levels, from `beginner` up."""
    opening: ClassVar[int] = 0
    """If the set-up has little luck: the decisions of each seat that vary an arena's deals."""
    opening_noise: ClassVar[float] = 0.1
    """A move of such an opening is worse than the best by less than this much utility."""
    study_sims: ClassVar[tuple[int, ...]] = (120, 400)
    """The budgets of the experts that play in a study of balance."""
    folder: ClassVar[Path]
    """Where `components.toml` lies."""

    options: ClassVar[type[Checked]]
    """Every field has a default, and `players` is one of them."""
    components: ClassVar[type[Checked]]
    view: ClassVar[type[Part]]
    events: ClassVar[Any]
    """The union of all event classes, with `Awaiting`, a subclass of `AwaitingEvent`."""
    facts: ClassVar[type[Part] | None] = None
    """The class of `Game.facts`, if the pictures need more than a view."""

    narrator: ClassVar[Narrator]
    picture: ClassVar[Picture]
    svg_board: ClassVar[Board | None] = None
    statistics: ClassVar[Statistics] = Statistics()
    editor: ClassVar[Editor | None] = None
    guide: ClassVar[Guide] = Guide()
    commentator: ClassVar[Commentator] = Commentator()
    ledger: ClassVar[Ledger] = Ledger()
    showdown: ClassVar[Showdown] = Showdown()

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other)

    def __hash__(self) -> int:
        return hash(type(self))

    @property
    def shown_board(self) -> Board:
        """The game's SVG board, or else one that shows its terminal picture."""
        return self.svg_board or self.picture.as_board()

    # Pages and notebooks draw through these three hooks, which a title may also override itself.

    def board(self, game: Game, view: Any, scores: list[int], seat: int | None) -> list[Any]:
        return self.shown_board.panels(game, view, scores, seat)

    def clicks(self, game: Game, view: Any, move: str) -> tuple[str, ...]:
        return self.shown_board.clicks(game, view, move)

    def seat_colour(self, game: Game, seat: int) -> str:
        return self.shown_board.seat_colour(game, seat)

    def auto_pass(self, state: State) -> Move | None:
        """The move made for a person who has not asked to be stopped at this optional decision.

        It may depend on public facts alone.
        """
        return None
