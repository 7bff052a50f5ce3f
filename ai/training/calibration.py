"""Fitting the correction of a network's winning chances to games that it plays.

A network learns from quick games, so it is a little too sure, or not sure enough, of the games that
`expert` plays. The results that it is held to here have the luck of their draws taken out.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from springtide.ai.calibration import Calibration
from springtide.engine.game import Game

Outcome = tuple[list[float], list[float]]
"""Each seat's predicted chance in one position, and its return."""

LEAST_GAMES = 50
"""Line-ups with fewer are left as the network judges them."""

_STEPS = (0.4, 0.2, 0.1, 0.05, 0.02, 0.01)


def fit_calibrations(
    games: Iterable[tuple[Game, Sequence[Outcome]]], calibrated_by: Sequence[str]
) -> list[Calibration]:
    """One for each number of players and of sides, and each value of these options."""
    groups = defaultdict(list)
    for game, outcomes in games:
        values = tuple(getattr(game.options, name) for name in calibrated_by)
        groups[game.players, game.sides, values].append(outcomes)
    return [
        _fitted(
            Calibration(players, sides, 1.0, 0.0, dict(zip(calibrated_by, values, strict=True))),
            [outcome for outcomes in played for outcome in outcomes],
        )
        for (players, sides, values), played in groups.items()
        if len(played) >= LEAST_GAMES
    ]


def _fitted(best: Calibration, outcomes: Sequence[Outcome]) -> Calibration:
    """By coordinate descent on the cross-entropy, which is convex."""
    least = _surprise(best, outcomes)
    for step in _STEPS:
        while nearby := [(_surprise(one, outcomes), one) for one in _neighbours(best, step)]:
            surprise, nearest = min(nearby, key=lambda pair: pair[0])
            if surprise >= least:
                break
            least, best = surprise, nearest
    return best


def _neighbours(centre: Calibration, step: float) -> Iterable[Calibration]:
    for change in (-step, step):
        if 0.3 <= (confidence := round(centre.confidence + change, 2)) <= 3:
            yield replace(centre, confidence=confidence)
        if centre.sides == 1 and abs(optimism := round(centre.optimism + change, 2)) <= 4:
            yield replace(centre, optimism=optimism)


def _surprise(calibration: Calibration, outcomes: Sequence[Outcome]) -> float:
    total = 0.0
    for predicted, returns in outcomes:
        pairs = list(zip(calibration.corrected(predicted), returns, strict=True))
        if calibration.sides == 1:
            pairs = [pairs[0], (1 - pairs[0][0], 1 - pairs[0][1])]
        total -= sum(result * math.log(max(chance, 1e-6)) for chance, result in pairs)
    return total
