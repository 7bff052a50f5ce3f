"""What a hint says, at the terminal and in the browser alike."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from msgspec import Struct

from springtide.ai.continuations import Step
from springtide.ai.contrast import Candidate
from springtide.ai.expert import Expert
from springtide.ai.players import deciding_seat
from springtide.ai.search_results import MoveReport
from springtide.engine.game import Game
from springtide.engine.state import State
from springtide.log.plans import intended

HINT_SECONDS = 0.5

_MOVES = 3
# Two searches of one position commonly differ by this much.
_SAME_CHANCE, _SAME_LEAD = 0.01, 0.25
_WEIGHT_OF_A_PROOF = 1e15


class Advice(Struct, frozen=True):
    move: str
    chance: float | None
    """None if it is the only move."""
    lead: float | None = None
    """The expected final lead in points, or what a team has to spare."""
    is_equal: bool = False
    """Whether the search cannot tell it from the best. The best has this if another does."""
    line: tuple[Step, ...] = ()
    """The move, and those that are expected after it."""
    contrast: str | None = None
    """What the best move leads to that this one does not, unless they are equal."""
    plan: str | None = None
    """For the best move, what the line that it begins is after."""


def hint(state: State, seed: int = 0, adviser: Expert | None = None) -> list[Advice]:
    """The best few moves, best first, from what the seat that is to act knows."""
    adviser = adviser or Expert(time=HINT_SECONDS)
    world = state.resample(deciding_seat(state), seed)
    result = adviser.search(world, seed, lines=_MOVES)
    reports = [one for one in result.moves[:_MOVES] if one.value is not None]
    if not reports:
        return [Advice(str(result.move), None)]
    chances, leads = in_order(reports)
    if not state.game.title.narrator.has_points:
        leads = [None] * len(reports)
    equals = [_are_alike(chances, leads, place) for place in range(1, len(reports))]
    best, *others = (Candidate(world, one.line or (one.move,), adviser, seed) for one in reports)
    plan = None if state.game.has_secrets else intended(world, result.line)
    first = str(reports[0].move), chances[0], leads[0], any(equals), best.steps
    rest = zip(reports[1:], chances[1:], leads[1:], equals, others, strict=True)
    return [
        Advice(*first, plan=plan.sentence if plan else None),
        *(
            Advice(
                str(report.move),
                chance,
                lead,
                is_equal,
                other.steps,
                None if is_equal else best.against(other),
            )
            for report, chance, lead, is_equal, other in rest
        ),
    ]


def in_order(reports: Sequence[MoveReport]) -> tuple[list[float], list[float | None]]:
    """The chances and leads of moves that a search has ranked, which never contradict that order.

    A move that ranks below another with a higher figure has too little behind that figure to be
    believed, so both get the mean over all of their visits. Leads decide between like chances.
    """
    weights = [one.visits if one.proven is None else _WEIGHT_OF_A_PROOF for one in reports]
    chances = _falling([one.value or 0.0 for one in reports], weights)
    margins = [one.margin for one in reports if one.margin is not None]
    if len(margins) < len(reports):
        return chances, [None] * len(reports)
    drops = (n for n in range(1, len(chances)) if chances[n - 1] - chances[n] >= _SAME_CHANCE)
    runs = [slice(*ends) for ends in pairwise([0, *drops, len(chances)])]
    return chances, [lead for run in runs for lead in _falling(margins[run], weights[run])]


def _falling(figures: Sequence[float], weights: Sequence[float]) -> list[float]:
    """Isotonic regression, by pooling adjacent violators."""
    pools: list[tuple[float, float, int]] = []
    for figure, weight in zip(figures, weights, strict=True):
        pools.append((figure, weight, 1))
        while len(pools) > 1 and pools[-2][0] < pools[-1][0]:
            (high, high_weight, many), (low, low_weight, more) = pools.pop(), pools.pop()
            total = high_weight + low_weight
            pools.append(((high * high_weight + low * low_weight) / total, total, many + more))
    return [figure for figure, _, count in pools for _ in range(count)]


def _are_alike(chances: Sequence[float], leads: Sequence[float | None], place: int) -> bool:
    lead_gap = (leads[0] or 0) - (leads[place] or 0)
    return chances[0] - chances[place] < _SAME_CHANCE and lead_gap < _SAME_LEAD


def figures(game: Game, chance: float | None, lead: float | None) -> str:
    """Such as "Wins 54%, 2.1 points ahead"."""
    if chance is None:
        return "The only move"
    in_hand = None if lead is None else game.title.narrator.in_hand(lead)
    return f"Wins {chance:.0%}, {in_hand}" if in_hand else f"Wins {chance:.0%}"


def line_in_words(game: Game, line: Sequence[Step]) -> str:
    """Such as "Red: launch 6, buy wood. Blue, perhaps: play W3."."""
    turns = []
    for seat, run in groupby(line, key=lambda step: step.seat):
        steps = list(run)
        doubt = ", perhaps" if any(step.is_guess for step in steps) else ""
        turns.append(f"{game.seat_names[seat]}{doubt}: {', '.join(one.move for one in steps)}.")
    return " ".join(turns)
