"""Self-play on a cluster. The learning stays here, so the network is the same as without one."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from springtide import _core
from springtide.ai.cluster import Cluster
from springtide.ai.training.recipe import Hyperparameters
from springtide.engine.game import Game

if TYPE_CHECKING:
    from springtide.ai.training.run import Batch


def train_on(
    cluster: Cluster,
    trainer: _core.Trainer,
    line_ups: Sequence[Game],
    batch: Batch,
    hyperparameters: Hyperparameters,
) -> list[float]:
    """As `trainer.train`, with the batch's games shared out among the workers.

    Gives the errors of the batches that were learned meanwhile.
    """
    weights, end = trainer.checkpoint(""), batch.first + batch.games
    size = math.ceil(batch.games / cluster.slots())
    parts = [
        batch._replace(first=first, games=min(size, end - first), threads=1)
        for first in range(batch.first, end, size)
    ]
    pending = [
        cluster.submit(_self_play, line_ups, weights, part, hyperparameters) for part in parts
    ]
    losses = trainer.catch_up()
    trainer.receive(batch, hyperparameters, [samples() for samples in pending])
    return losses


def _self_play(
    line_ups: Sequence[Game], weights: bytes, part: Batch, hyperparameters: Hyperparameters
) -> bytes:
    return _core.Trainer([game.native for game in line_ups], 0, weights).self_play(
        part, hyperparameters
    )
