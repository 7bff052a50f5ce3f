"""What a hint says, at the terminal and in the browser alike."""

from msgspec import Struct

from springtide.ai.search_results import MoveReport, SearchResult
from springtide.engine.state import State
from springtide.log.plans import intended

_MOVES = 3
_NEARLY_SETTLED = 0.9


class Advice(Struct, frozen=True):
    move: str
    chance: float | None
    in_hand: str | None = None
    """What sets the move apart, in a team's game that is nearly won or lost."""
    plan: str | None = None
    """For the best move, what the line that it begins is after."""


def advice(state: State, result: SearchResult) -> list[Advice]:
    """The best few moves, best first."""
    narrator, best = state.game.title.narrator, result.moves[0]
    is_settled = best.value is not None and max(best.value, 1 - best.value) >= _NEARLY_SETTLED
    plan = None if state.game.has_secrets else intended(state, result.line)

    def on(report: MoveReport) -> Advice:
        margin = report.margin if is_settled else None
        return Advice(
            str(report.move),
            report.value,
            None if margin is None else narrator.in_hand(margin),
            plan.sentence if plan and report is best else None,
        )

    return [on(report) for report in result.moves[:_MOVES]]
