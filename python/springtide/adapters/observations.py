"""What a seat knows, as a row of small numbers. `docs/observations.md` lists the entries."""

from springtide._util.extras import needs_extra
from springtide.engine.game import Game
from springtide.engine.state import State

with needs_extra("vector", "observing a game"):
    import numpy as np
    from numpy.typing import NDArray

__all__ = ["entry_limits", "entry_names", "observe"]


def observe(state: State, seat: int) -> NDArray[np.int8]:
    """A new array that depends on `state.view(seat)` alone."""
    return np.frombuffer(state.native.observe(state.game.seat(seat)), np.int8)


def entry_names(game: Game) -> list[str]:
    """What each entry of the game's observations stands for, such as `own.stock.food`."""
    return [name for name, _ in game.native.observation_layout()]


def entry_limits(game: Game) -> NDArray[np.int8]:
    """The most that each entry can be: 1 for a flag and 127 for a count. The least is 0."""
    return np.array([most for _, most in game.native.observation_layout()], np.int8)
