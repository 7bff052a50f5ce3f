"""What each move is worth, by paired play-outs, where no solver reaches."""

from math import hypot, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from springtide import _core
from springtide._util.seeds import derive
from springtide.engine.move import Move
from springtide.engine.state import State

FIRST_PLAY_OUTS = 8

# A move gets no more play-outs once it is behind by this much, and so many errors more.
_CLEAR_GAP, _CLEAR_ERRORS = 0.02, 3
# One more play-out is imagined that differs by this much, so that a few alike are no certainty.
_UNSEEN_GAP = 0.25


class PlayOuts(NamedTuple):
    network: _core.Network
    most: int
    """For each move."""
    sims: int
    decisions: int


class Estimate(NamedTuple):
    value: float
    error: float
    """The standard error of its gap to the best move."""


def estimate(state: State, settings: PlayOuts, seed: int) -> dict[Move, Estimate]:
    """The nth play-out of every move has the same imagined world and the same draws."""
    network, most, sims, decisions = settings
    seeds = [derive(seed, "play-out", number) % 2**64 for number in range(most)]
    results: dict[Move, list[float]] = {move: [] for move in state.legal_moves()}
    contenders, count = list(results), min(FIRST_PLAY_OUTS, most)
    while True:
        for move in contenders:
            due = seeds[len(results[move]) : count]
            results[move] += state.native.play_outs(move, due, network, sims, decisions)
        best = max(contenders, key=lambda move: fmean(results[move]))
        found = {move: _beside(results[move], results[best]) for move in results}
        found[best] = found[best]._replace(error=0.0)
        if count == most:
            return found
        least = found[best].value - _CLEAR_GAP
        contenders = [
            move for move, (value, error) in found.items() if value + _CLEAR_ERRORS * error >= least
        ]
        count = min(2 * count, most)


def _beside(own: list[float], best: list[float]) -> Estimate:
    """A move is measured against the best on the play-outs that they share."""
    gaps = [theirs - ours for ours, theirs in zip(own, best, strict=False)]
    value = min(max(fmean(best) - fmean(gaps), 0.0), 1.0)
    return Estimate(value, hypot(stdev(gaps) / sqrt(len(gaps)), _UNSEEN_GAP / len(gaps)))
