"""What Python needs to know about one game, whatever its options."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from springtide.engine.structs import Checked, Event, Part

if TYPE_CHECKING:
    from rich.console import RenderableType

    from springtide.engine.game import Game
    from springtide.engine.move import Move
    from springtide.engine.state import State
    from springtide.games.svg import Panel


class Heading(str):
    """A line of narration that opens a new part of the game."""


class Trait(NamedTuple):
    """Something that a seat had in one game, which the arena sets against winning."""

    kind: str
    """As in "wins by building"."""
    name: str
    seat: int | None
    """None if the whole table had it."""


class Title(ABC):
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
    openspiel_twin: ClassVar[str] = ""
    """OpenSpiel's name for the same game, if it has it, which `springtide bench` then times."""
    folder: ClassVar[Path]
    """Where `components.toml` lies."""

    options: ClassVar[type[Checked]]
    """Every field has a default, and `players` is one of them."""
    components: ClassVar[type[Checked]]
    view: ClassVar[type[Part]]
    events: ClassVar[Any]
    """The union of all event classes, with `Awaiting`, a subclass of `AwaitingEvent`."""

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other)

    def __hash__(self) -> int:
        return hash(type(self))

    @abstractmethod
    def narrate(self, game: Game, event: Any) -> str | None:
        """One event, which may be redacted, as a sentence or a `Heading`; None to pass over it."""

    @abstractmethod
    def stage_ended(self, event: Event) -> str | None:
        """The label of a row of the score table, if the event ends a round or the like."""

    @abstractmethod
    def picture(self, game: Game, view: Any, scores: list[int]) -> RenderableType:
        """A view, with or without its secrets, for a terminal of 80 columns or more.

        Rich is slow to import, so this imports the module that draws only when called.
        """

    def board(self, game: Game, view: Any, scores: list[int], seat: int | None) -> list[Panel]:
        """A view in SVG. `seat` is the viewer, or None for a view of everything.

        This too imports the module that draws only when called.
        """
        from springtide.games.drawing import picture_as_panel

        return [picture_as_panel(self.name, self.picture(game, view, scores))]

    def seat_colour(self, game: Game, seat: int) -> str:
        """The colour of the palette in which the board draws a seat's pieces."""
        from springtide.games.svg import seat_colour

        return seat_colour(game.seat_names, seat)

    def clicks(self, game: Game, view: Any, move: str) -> tuple[str, ...]:
        """The spots of the actor's board that a person clicks, in order, to make a legal move.

        Moves may share their clicks, and are then offered in a menu. A move that has none, such as
        passing, is a button.
        """
        return ()

    @abstractmethod
    def question(self, game: Game, view: Any) -> str:
        """What the actor is being asked, such as "place a worker"."""

    def traits(self, game: Game, events: Iterable[Event]) -> Iterable[Trait]:
        """The factions, roles, buildings and the like of a whole game. Repeats do no harm."""
        return ()

    def defeat(self, state: State) -> str | None:
        """How a finished co-operative game was lost, in a few words; None if it was not."""
        return None

    def outcome(self, state: State) -> str:
        """How a finished game ended, in a sentence."""
        names = state.game.seat_names
        winners = [name for name, share in zip(names, state.returns(), strict=True) if share]
        return f"{winners[0]} wins." if len(winners) == 1 else f"{' and '.join(winners)} win."

    def restraint(self, state: State, move: Move) -> float:
        """The utility by which this legal move must beat the others before `expert` makes it."""
        return 0.0

    def idle_move(self, state: State) -> Move | None:
        """The move made for a person who has not asked to be stopped at this optional decision.

        It may depend on public facts alone.
        """
        return None
