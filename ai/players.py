"""What a player is, and the simplest one."""

from abc import ABC, abstractmethod
from typing import Protocol

from springtide._util.arguments import shown
from springtide.engine.move import Move
from springtide.engine.state import CHANCE, State
from springtide.errors import SpringtideError, UsageError

SANDBOX_MARK = "SPRINGTIDE_ARENA_SANDBOX"
"""It is in the environment of a process in which the arena plays games."""


class Player(Protocol):
    def choose(self, state: State, seed: int) -> Move | int | str:
        """A legal move for the seat that is to act.

        In a match, `state` is the player's own copy, with all that its seat cannot know drawn
        afresh, and `seed` is new for each decision.
        """


class Program(ABC):
    """A player with a process of its own."""

    seconds: float
    """The most that it may take over a decision."""

    @abstractmethod
    def close(self) -> None:
        """End the process. If it is asked again, it starts another."""


class RandomPlayer:
    """Chooses uniformly among the legal moves."""

    name = "random"

    def choose(self, state: State, seed: int) -> Move:
        deciding_seat(state)
        return state.random_move(seed)


def name_of(player: Player) -> str:
    """What a log calls the player: its `name` if it has one, else `module:Class`."""
    name = getattr(player, "name", None)
    return name if isinstance(name, str) else f"{type(player).__module__}:{type(player).__name__}"


def deciding_seat(state: State) -> int:
    if not isinstance(state, State):
        raise UsageError(f"a player chooses in a State, not in {shown(state)}")
    actor = state.actor
    if actor is None:
        raise SpringtideError("the game is over, so there is no move to choose")
    if actor == CHANCE:
        raise SpringtideError("chance is to act, not a player: draw with state.random_move(seed)")
    return actor
