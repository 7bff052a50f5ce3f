"""The differences between two runs of the arena."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from springtide.ai.arena.outcomes import Outcome
from springtide.ai.arena.results import ArenaResult
from springtide.ai.arena.schedule import Schedule
from springtide.ai.networks import ADAPTED
from springtide.ai.study.differences import Deal, Difference, deals_of, differences
from springtide.engine import overrides
from springtide.engine.game import Game


class Run(NamedTuple):
    game: Game
    teams: bool
    start: str | None
    """A digest."""
    result: ArenaResult
    outcomes: Sequence[Outcome]

    def names(self) -> list[str]:
        return [one.player for one in self.result.results]

    def plain_names(self) -> list[str]:
        """Each arm of a study has a network of its own, but the players are the same."""
        return [re.sub(f"[:,]weights={ADAPTED.pattern}", "", name) for name in self.names()]

    def deals(self, changed: list[str]) -> list[Deal]:
        schedule = Schedule(self.game, self.names(), self.teams)
        return deals_of(self.game, schedule, self.plain_names(), self.outcomes, changed)


class Comparison(Struct, frozen=True):
    deals: int
    differences: list[Difference]
    warnings: list[str]


def compare(baseline: Run, run: Run) -> Comparison:
    changed = list(overrides.differences(baseline.game.components, run.game.components))
    before, after = baseline.deals(changed), run.deals(changed)
    doubts = {
        "The runs have different seeds, so their deals are not paired.": (
            baseline.result.seed != run.result.seed
        ),
        "The runs have different players, which may be the cause of a difference.": (
            baseline.plain_names() != run.plain_names()
        ),
        "The runs have different openings, which may be the cause of a difference.": (
            baseline.result.opening != run.result.opening
        ),
        "The runs start from different positions.": baseline.start != run.start,
        "Only one run's network was adapted. `springtide sweep` trains both alike.": (
            (baseline.names() == baseline.plain_names()) != (run.names() == run.plain_names())
        ),
    }
    warnings = [doubt for doubt, applies in doubts.items() if applies]
    return Comparison(min(len(before), len(after)), differences(before, after), warnings)
