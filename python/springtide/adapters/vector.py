"""Thousands of games stepped in one native call."""

import threading
from typing import NamedTuple

from springtide import _core
from springtide._util.arguments import checked_seed, whole_number
from springtide._util.extras import needs_extra
from springtide._util.files import FilePath
from springtide._util.seeds import derive, seed_or_random
from springtide.engine.state import State
from springtide.errors import IllegalMoveError, UsageError
from springtide.games.registry import configure

with needs_extra("vector", "the vector environment"):
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

__all__ = ["Step", "VectorEnv"]

_MOST_GAMES = 1_000_000
_MOST_THREADS = 256


class Step(NamedTuple):
    """New arrays with a row for each game. The caller may keep them and change them."""

    observations: NDArray[np.int8]
    """By the seat that is to act."""
    masks: NDArray[np.int8]
    """1 for each legal move."""
    actors: NDArray[np.int8]
    """The seat that is to act."""
    returns: NDArray[np.float32]
    """Each seat's, where `done`; elsewhere 0."""
    done: NDArray[np.bool_]
    """Whether the move ended the game. The first three rows then show a new one."""


class VectorEnv:
    """`num_envs` games, each waiting for a decision. Draws and rolls are made on the way.

    A large batch is shared among `threads`, by default one for each core. They change no result.
    """

    def __init__(
        self,
        game: str,
        /,
        num_envs: int,
        *,
        components: FilePath | None = None,
        threads: int | None = None,
        **options: object,
    ) -> None:
        self.game = configure(game, options, components)
        self.num_envs = whole_number("num_envs", num_envs, 1, _MOST_GAMES)
        if threads is not None:
            threads = whole_number("threads", threads, 1, _MOST_THREADS)
        self._threads = threads
        self._batch: _core.Batch | None = None
        # The GIL is released during a step, so it cannot keep other threads out.
        self._lock = threading.Lock()

    def reset(self, seed: int | None = None) -> Step:
        """Start every game afresh. A game's draws depend on the seed, its row and its moves."""
        seed = derive(seed_or_random(seed), "vector")
        with self._lock:
            self._batch, rows = _core.Batch.begin(
                self.game.native, self.num_envs, seed, self._threads
            )
        return self._arrays(rows)

    def step(self, actions: ArrayLike) -> Step:
        """Make a move in each game. If any is illegal, none is made."""
        ids = self._checked(actions)
        with self._lock:
            batch = self._running()
            rows = batch.step(ids.astype(np.int64, copy=False).tobytes())
            if isinstance(rows, int):
                state = State(self.game, batch.state(rows))
                raise IllegalMoveError(f"game {rows}: {_why_illegal(state, int(ids[rows]))}")
        return self._arrays(rows)

    def random_actions(self, seed: int) -> NDArray[np.int64]:
        """A uniform choice of the legal moves of each game."""
        with self._lock:
            return np.frombuffer(self._running().random_moves(checked_seed(seed)), np.int64)

    def position(self, number: int) -> State:
        """A copy of one game's state, secrets included."""
        number = whole_number("the game's number", number, 0, self.num_envs - 1)
        with self._lock:
            return State(self.game, self._running().state(number))

    def _running(self) -> _core.Batch:
        if self._batch is None:
            raise UsageError("no game has begun: call reset() first")
        return self._batch

    def _checked(self, actions: ArrayLike) -> NDArray[np.integer]:
        wanted = f"the actions must be {self.num_envs} whole numbers, one for each game"
        try:
            ids = np.asarray(actions)
        except (TypeError, ValueError) as problem:
            raise UsageError(f"{wanted}: {problem}") from None
        if ids.shape != (self.num_envs,) or ids.dtype.kind not in "iu":
            raise UsageError(f"{wanted}, not an array of {ids.dtype} with shape {ids.shape}")
        return ids

    def _arrays(self, rows: tuple[_core.Block, ...]) -> Step:
        observations, masks, actors, returns, done = map(np.asarray, rows)
        return Step(
            observations.reshape(self.num_envs, -1),
            masks.reshape(self.num_envs, -1),
            actors,
            returns.view(np.float32).reshape(self.num_envs, -1),
            done.view(np.bool_),
        )


def _why_illegal(state: State, move: int) -> str:
    try:
        state.step(move)
    except IllegalMoveError as refusal:
        return str(refusal)
    raise AssertionError("a batch and a state disagree on a move")
