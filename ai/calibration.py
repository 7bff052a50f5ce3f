"""Correcting the winning chances that are shown. It changes no move."""

import math
from collections.abc import Sequence
from typing import Annotated, Any, Self

import msgspec
from msgspec.structs import replace

from springtide.engine.game import Game

_SUREST = 1 - 1e-9
_TELLING_SIMULATIONS = (250, 32_000)
"""`growth` is not carried beyond these, which lie a little outside the budgets that were tried."""


class Calibration(msgspec.Struct, frozen=True, omit_defaults=True):
    """Platt scaling, for the games with so many players and sides, and these options."""

    players: int | None
    """None for any number."""
    sides: int
    confidence: Annotated[float, msgspec.Meta(ge=0.1, le=10)]
    """The logits are multiplied by this."""
    optimism: Annotated[float, msgspec.Meta(ge=-10, le=10)] = 0.0
    """In a co-operative game, this is then added to the team's logit."""
    options: dict[str, Any] = {}
    simulations: Annotated[int, msgspec.Meta(ge=1)] | None = None
    """For each decision of the games that a team's `optimism` was fitted to."""
    growth: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.0
    """The optimism that a team gains each time that its searches double."""

    def fits(self, game: Game) -> bool:
        return (
            self.players in (None, game.players)
            and self.sides == game.sides
            and all(
                getattr(game.options, name, None) == value for name, value in self.options.items()
            )
        )

    def for_searches_of(self, simulations: float) -> Self:
        if self.simulations is None:
            return self
        least, most = _TELLING_SIMULATIONS
        doublings = math.log2(min(max(simulations, least), most) / self.simulations)
        return replace(self, optimism=self.optimism + self.growth * doublings, simulations=None)

    def corrected(self, chances: Sequence[float]) -> list[float]:
        if self.sides > 1:
            return sharpened(chances, self.confidence, is_cooperative=False)
        if not 0 < (chance := chances[0]) < 1:
            return list(chances)
        odds = math.pow(chance / (1 - chance), self.confidence) * math.exp(self.optimism)
        return [min(odds / (1 + odds), _SUREST)] * len(chances)


def by_side(chance: float, sides: int) -> list[float]:
    """One side's chance, and then an equal share of the rest for each of its rivals."""
    return [chance, *((1 - chance) / (sides - 1) for _ in range(sides - 1))]


def sharpened(chances: Sequence[float], exponent: float, is_cooperative: bool) -> list[float]:
    """Each chance to this power, scaled to the same total; for a team, its chance of losing."""
    if is_cooperative:
        return [1 - math.pow(max(1 - chance, 0.0), exponent) for chance in chances]
    powers = [math.pow(max(chance, 0.0), exponent) for chance in chances]
    scale = sum(chances) / sum(powers) if any(powers) else 0.0
    return [min(power * scale, 1.0) for power in powers]
