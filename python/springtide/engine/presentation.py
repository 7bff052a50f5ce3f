"""The interfaces through which a game is told, drawn and counted. Its `Title` names one of each."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

from springtide.engine.structs import Event

if TYPE_CHECKING:
    from rich.console import RenderableType

    from springtide.engine.form import Form
    from springtide.engine.game import Game
    from springtide.engine.state import State


class Heading(str):
    """A line of narration that opens a new part of the game."""


class Plan(NamedTuple):
    sentence: str
    course: Hashable
    """Its outline. A player who keeps to that need not say that the details have changed."""


class Narrator(ABC):
    """A game's events and its result in words."""

    @abstractmethod
    def narrate(self, game: Game, event: Any) -> str | None:
        """One event, which may be redacted, as a sentence or a `Heading`; None to pass over it."""

    def stage_ended(self, event: Event) -> str | None:
        """The label of a row of the score table, if the event ends a round or the like."""
        return None

    def planner(self, event: Event) -> int | None:
        """The seat whose plan begins after this event, and lasts until the next draw.

        Only a game without secrets may have plans, since all are told of them.
        """
        return None

    def plan(self, before: State, events: Sequence[Event], after: State) -> Plan | None:
        """What a run of choices does, and is after."""
        return None

    def in_hand(self, margin: float) -> str | None:
        """An expected lead in words, or what a team has to spare. None if there are no points."""
        if round(margin, 1) == 0:
            return "level on points"
        return f"{abs(margin):.1f} points {'behind' if margin < 0 else 'ahead'}"

    def outcome(self, state: State) -> str:
        """How a finished game ended, in a sentence."""
        names = state.game.seat_names
        winners = [name for name, share in zip(names, state.returns(), strict=True) if share]
        return f"{winners[0]} wins." if len(winners) == 1 else f"{' and '.join(winners)} win."


class Picture(ABC):
    """The table in a terminal. A game extends `TerminalPicture`, which leaves it only `draw`."""

    @abstractmethod
    def draw(self, game: Game, view: Any, scores: list[int]) -> RenderableType:
        """A view, with or without its secrets, for a terminal of 80 columns or more."""

    @abstractmethod
    def text(self, state: State) -> str:
        """The whole table as plain text."""

    @abstractmethod
    def as_board(self) -> Board:
        """A board that shows this picture, for a game that has no other."""


class Board(ABC):
    """The table in SVG. A game extends `SvgBoard`, which leaves it only `panels`."""

    @abstractmethod
    def panels(self, game: Game, view: Any, scores: list[int], seat: int | None) -> list[Any]:
        """A view as `Panel`s. `seat` is the viewer, or None for a view of everything."""

    @abstractmethod
    def seat_colour(self, game: Game, seat: int) -> str:
        """The colour of the palette in which the board draws a seat's pieces."""

    def clicks(self, game: Game, view: Any, move: str) -> tuple[str, ...]:
        """The spots of the actor's board that a person clicks, in order, to make a legal move.

        Moves may share their clicks, and are then offered in a menu. A move that has none, such as
        passing, is a button.
        """
        return ()

    @abstractmethod
    def svg(self, state: State) -> str:
        """The whole table as one SVG document."""


class Trait(NamedTuple):
    """Something that a seat had in one game, which the arena sets against winning."""

    kind: str
    """As in "wins by building"."""
    name: str
    seat: int | None
    """None if the whole table had it."""


class Use(NamedTuple):
    """One use of a piece, which a study counts if it has changed that piece."""

    key: str
    """Of the piece in the components, such as `buildings.bank`."""
    verb: str
    """Such as `built`."""
    seat: int | None


class Statistics:
    """What an arena counts in a game, beyond its result. By default that is nothing."""

    faction: ClassVar[str] = ""
    """The kind of trait that a seat is given for the whole game, if there is one."""

    def uses(self, end: State, events: Iterable[Event]) -> Iterable[Use]:
        return ()

    def traits(self, end: State, events: Iterable[Event]) -> Iterable[Trait]:
        """The factions, roles, buildings and the like of a whole game. Repeats do no harm.

        A game from a set position has no events for what it began with, but `end` shows that.
        """
        return ()

    def defeat(self, state: State) -> str | None:
        """How a finished co-operative game was lost, in a few words; None if it was not."""
        return None


class Secret(NamedTuple):
    """Something hidden that is shown when the game ends, since it counts for the score."""

    question: str
    answers: tuple[str, ...]
    answer: str


class Showdown:
    """What other seats show at the end, which one seat's log must be told. By default, nothing."""

    def secrets(self, game: Game, view: Any, seat: int) -> list[Secret]:
        """Those that a view of everything has, and that the seat does not know."""
        return []

    def told(self, game: Game, view: Any, answers: Mapping[str, str]) -> Any:
        """A view of everything, changed to fit these answers, each under its question."""
        return view


class Holding(NamedTuple):
    """A kind of thing to have, by which the outcomes of two moves are told apart."""

    owner: int | None
    """None for something on the table."""
    form: Literal["counted", "measured", "money", "fact"]
    name: str
    """As each form needs it: "whale", "food", "$", or "the Bank"."""
    weight: float = 1
    """About what one is worth, in points. The weightiest differences are told."""
    verb: str = ""
    """For a fact, as it follows "does not": "own", or "stand in"."""


class Ledger:
    """What there is to have in a game, and when to take stock. By default, only the result."""

    def moment(self, view: Any) -> Hashable:
        """Stock is taken when this changes, as from one round to the next."""
        return None

    def until(self, game: Game, view: Any) -> str:
        """The end of the view's moment, as in "by the end of round 5"."""
        return "the end of the game"

    def holdings(self, state: State, seat: int) -> Iterable[tuple[Holding, int]]:
        """How many there are of each. Only what the seat could see there may be counted."""
        return ()


class Editor(ABC):
    """How a person sets up a position by clicking."""

    @abstractmethod
    def is_settled(self, view: Any) -> bool:
        """Whether no action is half done, so that the table alone tells the position."""

    @abstractmethod
    def edit(self, form: Form, game: Game, base: Any, seat: int | None) -> Any:
        """A settled view with the form's changes. With secrets, it is as `seat` knows it."""

    def set_up(self, game: Game) -> Any:
        """The view to start from, if no game is given. By default, of a seeded deal."""
        state, moves = game.new_state(), 0
        while not self.is_settled(state.view()):
            state.step(state.random_move(moves := moves + 1))
        return state.view()
