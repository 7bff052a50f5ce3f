"""Returns as OpenSpiel's utilities.

Its AlphaZero and its alpha-beta take one side's utility to be the negative of the other's, so a
competitive game is zero-sum: a winner gets 1, and the losing sides share -1.
"""

from springtide.engine.game import Game


def lowest_utility(rules: Game) -> float:
    """The highest is always 1."""
    return 0.0 if rules.sides == 1 else -1 / (rules.sides - 1)


def utilities(rules: Game, returns: list[float]) -> list[float]:
    lowest = lowest_utility(rules)
    return [share + (1 - share) * lowest for share in returns]
