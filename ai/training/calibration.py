"""Fitting the correction of a network's winning chances to games that `expert` plays with it.

A network learns from quick games, so it is a little too sure, or not sure enough, of searched ones.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from msgspec.structs import replace

from springtide._util.seeds import derive
from springtide.ai.calibration import Calibration, by_side
from springtide.ai.expert import Expert
from springtide.ai.training.forecasts import Forecast, ForecastGame, forecast_game
from springtide.ai.training.recipe import Recipe
from springtide.engine.game import Game

_GAMES_FOR_A_CALIBRATION_GAME = 200
# For each kind of line-up. With fewer, the chances are left as they were.
_LEAST_GAMES, _MOST_GAMES = 200, 600
_RANDOM_OPENING = 6
"""The moves that set one game apart from another, where there is no chance to do so."""
_SPACING = 5
"""The forecasts of a game are so alike that one in so many is enough."""
_SLIGHTEST = 0.01
"""A result without its luck can lie beyond 0 or 1, so a sure forecast must not weigh too much."""
_STEPS = (0.4, 0.2, 0.1, 0.05, 0.02, 0.01)


def calibrate(
    weights: Path, line_ups: Sequence[Game], recipe: Recipe, trained: int, seed: int, threads: int
) -> list[Calibration]:
    """One for each number of sides and each value of `calibrated_by`.

    The games that it plays are a small share of those that the network was `trained` on.
    """
    kinds = defaultdict(list)
    for game in line_ups:
        values = tuple(getattr(game.options, name) for name in recipe.calibrated_by)
        kinds[game.sides, values].append(game)
    count = min(trained // (_GAMES_FOR_A_CALIBRATION_GAME * len(kinds)), _MOST_GAMES)
    if count < _LEAST_GAMES:
        return []
    expert = Expert(sims=recipe.calibration_simulations, weights=weights)

    def play(games: Sequence[Game], number: int) -> ForecastGame:
        game = games[number % len(games)]
        opening = 0 if game.title.has_chance else _RANDOM_OPENING
        return forecast_game(game, expert, derive(seed, number), opening)

    fitted = []
    with ThreadPoolExecutor(threads) as pool:
        for (sides, values), games in kinds.items():
            played = list(pool.map(play, [games] * count, range(count)))
            forecasts = [one for game in played for one in game.forecasts if not one.is_proven]
            options = dict(zip(recipe.calibrated_by, values, strict=True))
            players = options.pop("players", None)
            uncorrected = Calibration(players, sides, 1.0, 0.0, options)
            if growth := recipe.optimism_growth:
                simulations = recipe.calibration_simulations
                uncorrected = replace(uncorrected, simulations=simulations, growth=growth)
            fitted.append(fit(uncorrected, forecasts[::_SPACING]))
    return fitted


def fit(best: Calibration, forecasts: Sequence[Forecast]) -> Calibration:
    """By coordinate descent on the cross-entropy."""
    least = _surprise(best, forecasts)
    for step in _STEPS:
        while nearby := [(_surprise(one, forecasts), one) for one in _neighbours(best, step)]:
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


def _surprise(calibration: Calibration, forecasts: Sequence[Forecast]) -> float:
    total = 0.0
    for forecast in forecasts:
        chance = calibration.corrected(by_side(forecast.chance, calibration.sides))[0]
        chance = min(max(chance, _SLIGHTEST), 1 - _SLIGHTEST)
        total -= forecast.result * math.log(chance) + (1 - forecast.result) * math.log(1 - chance)
    return total
