"""The native tree, guided by someone's own network through batches of NumPy arrays."""

import builtins
import time
from collections.abc import Callable

from springtide import _core
from springtide._util.arguments import shown
from springtide._util.extras import needs_extra
from springtide.engine.state import State
from springtide.errors import SpringtideError

with needs_extra("vector", "an evaluator"):
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

BatchEvaluator = Callable[[NDArray[np.int8], NDArray[np.int8]], tuple[ArrayLike, ArrayLike]]
"""From observations and masks to values and priors, each with a row for each position."""

# The walks of a batch learn nothing from each other, so a batch stays small beside the tree.
_TREE_FOR_A_WALK = 4
# Rounding in a network's last layer may overstep the range a little.
_SLACK = 1e-3


class EvaluatedTree:
    def __init__(
        self, tree: _core.Puct, state: State, evaluator: BatchEvaluator, batch: int
    ) -> None:
        self._tree, self._evaluator, self._batch = tree, evaluator, batch
        game = state.game
        side = np.arange(game.players) % game.sides
        self._is_ally = side[:, None] == side
        self._rival_sides = max(game.sides - 1, 1)
        self.descents = 0

    def root(self) -> list[tuple[int, int, float, float, float | None, int | None]]:
        return self._tree.root()

    def line(self, first: int) -> list[int]:
        return self._tree.line(first)

    @property
    def moves(self) -> int:
        return self._tree.moves

    @property
    def bytes(self) -> int:
        return self._tree.bytes

    def grow(self, simulations: int, seconds: float) -> int:
        deadline, done = time.perf_counter() + seconds, 0
        while True:
            walks = min(self._batch, 1 + self.descents // _TREE_FOR_A_WALK, simulations - done)
            made, blocks = self._tree.gather(walks)
            self._tree.absorb(*self._answers(*map(np.asarray, blocks)))
            done += made
            self.descents += made
            if made == 0 or done >= simulations or time.perf_counter() >= deadline:
                return done

    def _answers(
        self,
        observations: NDArray[np.int8],
        masks: NDArray[np.int8],
        actors: NDArray[np.int8],
        legal: NDArray[np.int8],
    ) -> tuple[builtins.bytes, builtins.bytes]:
        if not (rows := len(actors)):
            return b"", b""
        masks = masks.reshape(rows, -1)
        given = self._evaluator(observations.reshape(rows, -1), masks)
        try:
            values, priors = map(np.asarray, given)
            values = values.astype(np.float32)
            if priors.shape != masks.shape:
                raise ValueError(f"the priors have shape {priors.shape}, not {masks.shape}")
            priors = priors.take(legal.view(np.int64)).astype(np.float32)
        except (TypeError, ValueError) as problem:
            raise SpringtideError(
                f"an evaluator must give two arrays, (values, priors): {problem}"
            ) from None
        if not (priors.min() >= 0 and priors.max() < np.inf):
            raise SpringtideError(
                "an evaluator's priors for legal moves must be finite and at least 0; if they are"
                " logits, take their softmax"
            )
        return self._by_seat(values, actors).tobytes(), priors.tobytes()

    def _by_seat(
        self, values: NDArray[np.float32], actors: NDArray[np.int8]
    ) -> NDArray[np.float32]:
        rows, seats = len(actors), len(self._is_ally)
        if values.shape not in ((rows,), (rows, 1), (rows, seats)):
            raise SpringtideError(
                f"an evaluator's values have shape {values.shape}, not ({rows},) for the seat that"
                f" is to act or ({rows}, {seats}) for every seat"
            )
        for extreme in (values.min(), values.max()):
            if not -_SLACK <= extreme <= 1 + _SLACK:
                raise SpringtideError(
                    f"an evaluator's values must be from 0 to 1, not {shown(float(extreme))};"
                    " for values from -1 to 1, give (value + 1) / 2"
                )
        values = values.clip(0, 1).reshape(rows, -1)
        if values.shape[1] == seats:
            return values
        return np.where(self._is_ally[actors], values, (1 - values) / self._rival_sides)
