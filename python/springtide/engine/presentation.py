"""The interfaces through which a game is told, drawn and counted. Its `Title` names one of each."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from msgspec import Struct

from springtide.engine.structs import Event

if TYPE_CHECKING:
    from rich.console import RenderableType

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

    @property
    def has_points(self) -> bool:
        return self.in_hand(0) is not None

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


class Flight(Struct, frozen=True):
    """Something that a page shows moving from one spot or piece of the board to another."""

    source: str
    target: str
    art: str = ""
    """Drawn about the origin. Without it, the target itself moves into its place."""


class Shortcut(NamedTuple):
    """One or more moves of one seat that a person makes with one gesture."""

    moves: tuple[str, ...]
    clicks: tuple[str, ...]
    words: str
    asks: bool = False
    """Whether it has a price that the clicks do not show, and so must be confirmed."""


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

    def shortcuts(self, state: State) -> Iterable[Shortcut]:
        """The state is only one that fits what the actor knows. A shortcut takes its clicks over
        from any move that has the same."""
        return ()

    def flights(self, game: Game, before: Any, events: Sequence[Event]) -> Iterable[Flight]:
        """What moves as these events, which may be redacted, happen after this view."""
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
