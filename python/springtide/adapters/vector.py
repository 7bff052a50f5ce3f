"""Thousands of games stepped in one native call."""

import threading
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from springtide import _core
from springtide._util.arguments import checked_seed, shown, whole_number
from springtide._util.extras import needs_extra
from springtide._util.seeds import derive, seed_or_random
from springtide.engine.game import Game
from springtide.engine.state import State
from springtide.errors import IllegalMoveError, UsageError
from springtide.games.registry import Components, configure

with needs_extra("vector", "the vector environment"):
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

__all__ = ["Step", "VectorEnv"]

_MOST_GAMES = 1_000_000
_MOST_THREADS = 256

States = Sequence[State] | Mapping[int, State]
_Saved = tuple[Game, int, int | None, list[State], bytes | None]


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
        game: str | Game,
        /,
        num_envs: int,
        *,
        components: Components = None,
        threads: int | None = None,
        **options: object,
    ) -> None:
        if isinstance(game, Game) and (options or components is not None):
            raise UsageError("a Game has its options and components already; leave them out")
        self.game = game if isinstance(game, Game) else configure(game, options, components)
        self.num_envs = whole_number("num_envs", num_envs, 1, _MOST_GAMES)
        if threads is not None:
            threads = whole_number("threads", threads, 1, _MOST_THREADS)
        self._threads = threads
        self._batch: _core.Batch | None = None
        # The GIL is released during a step, so it cannot keep other threads out.
        self._lock = threading.Lock()

    def reset(self, seed: int | None = None, states: States | None = None) -> Step:
        """Start every game afresh, or from `states`, as in `set_states`.

        A game's draws depend on the seed, its row and its moves.
        """
        seed = derive(seed_or_random(seed), "vector")
        placed = None if states is None else self._placed(states)
        with self._lock:
            self._batch, rows = _core.Batch.begin(
                self.game.native, self.num_envs, seed, self._threads
            )
            return self._arrays(rows if placed is None else self._batch.set(placed))

    def set_states(self, states: States) -> Step:
        """Put a copy of a state in each row, or by a mapping in some. Pending draws are made."""
        placed = self._placed(states)
        if self._batch is None:
            return self.reset(states=states)
        with self._lock:
            return self._arrays(self._batch.set(placed))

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

    def __getstate__(self) -> _Saved:
        """A copy goes on with the same draws as the original."""
        with self._lock:
            batch = self._batch
            rows = range(0 if batch is None else self.num_envs)
            states = [State(self.game, self._running().state(row)) for row in rows]
            return self.game, self.num_envs, self._threads, states, batch and batch.luck()

    def __setstate__(self, saved: _Saved) -> None:
        self.game, self.num_envs, self._threads, states, luck = saved
        self._batch, self._lock = None, threading.Lock()
        if luck is not None:
            self.reset(0, states)
            self._running().set_luck(luck)

    def _placed(self, states: States) -> list[tuple[int, _core.State]]:
        if isinstance(states, Sequence) and len(states) == self.num_envs:
            states = dict(enumerate(states))
        if not isinstance(states, Mapping):
            raise UsageError(
                f"the states are a list of {self.num_envs}, one for each game, or a mapping by row"
            )
        for row, state in states.items():
            if self.game.own_state(state).is_over:
                raise UsageError(f"row {shown(row)}: that game is over")
        last = self.num_envs - 1
        return [(whole_number("a row", row, 0, last), one.native) for row, one in states.items()]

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
