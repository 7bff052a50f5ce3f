"""How far to trust a network's winning chances.

TD learning leaves a network a little too sure, or not sure enough. One exponent, fitted to quick
games, corrects what is shown to people. It changes no move.
"""

import math
from collections.abc import Sequence
from pathlib import Path

from springtide._util.seeds import derive
from springtide.ai.expert import Expert, sharpened
from springtide.ai.match import play
from springtide.engine.game import Game
from springtide.engine.state import CHANCE

_EXPONENTS = [twentieths / 20 for twentieths in range(8, 61)]
# A team wins more often the better it plays, so its games must be nearer to real ones.
_SIMULATIONS, _TEAM_SIMULATIONS = 50, 600
_SPACING = 25


def fit_confidence(weights: Path, line_ups: Sequence[Game], games: int, seed: int) -> float:
    """The exponent under which the results of these games were least surprising."""
    is_cooperative = line_ups[0].sides == 1
    bot = Expert(weights=weights, sims=_TEAM_SIMULATIONS if is_cooperative else _SIMULATIONS)
    seen = []
    for number in range(games):
        game = line_ups[number % len(line_ups)]
        log = play(game, [bot] * game.players, derive(seed, "calibration", number))
        returns = log.state.returns()
        decisions = [record for record in log.records if record.actor != CHANCE]
        for record in decisions[number % _SPACING :: _SPACING]:
            seen.append((bot.raw_chances(log.state_at(record.n - 1), record.actor, 0), returns))

    def surprise(exponent: float) -> float:
        total = 0.0
        for raw, returns in seen:
            pairs = list(zip(sharpened(raw, exponent, is_cooperative), returns, strict=True))
            if is_cooperative:
                pairs = [pairs[0], (1 - pairs[0][0], 1 - pairs[0][1])]
            total -= sum(result * math.log(max(chance, 1e-6)) for chance, result in pairs)
        return total

    return min(_EXPONENTS, key=surprise)
