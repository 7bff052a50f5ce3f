"""A review in words, for the terminal and the page alike."""

from itertools import groupby

from springtide.ai.review.results import Judgement, Review
from springtide.games.wording import counted
from springtide.log import Log
from springtide.log.projections import narrate

SUMMARY_HEADINGS = ("Seat", "Decisions", "Inaccuracies", "Mistakes", "Blunders", "Given up", "Luck")
UNITS = "Given up and luck are in percentage points of winning chance."

_DRAWS_TOLD = 5
_NOTABLE_LUCK = 0.02


def points(share: float, sign: str = "") -> str:
    return f"{round(100 * share):{sign}d}"


def headline(log: Log, judgement: Judgement) -> str:
    name, best = log.game.seat_names[judgement.seat], judgement.chance
    return (
        f"Move {judgement.n}, {name}: {judgement.verdict} {judgement.symbol}"
        f" from {best:.0%} to {best - judgement.loss:.0%}"
    )


def explanation(log: Log, judgement: Judgement) -> list[tuple[str, str]]:
    """What was played, what was better and what would follow, each with its label."""
    state = log.state_at(judgement.n - 1)
    known = state.resample(judgement.seat, 0)
    rows = [
        (label, f"{move}. {known.describe(move)}")
        for label, move in (("Played", judgement.move), ("Better", judgement.better))
    ]
    steps = []
    for move in judgement.line:
        assert state.actor is not None
        steps.append((log.game.seat_names[state.actor], move))
        state.step(move)
    turns = [
        f"{name}: {', '.join(move for _, move in run)}"
        for name, run in groupby(steps[1:], key=lambda step: step[0])
    ]
    return [*rows, ("Then", "; ".join(turns))] if turns else rows


def summary_rows(log: Log, review: Review) -> list[tuple[str, ...]]:
    return [
        (
            log.game.seat_names[one.seat],
            *map(str, (one.decisions, one.inaccuracies, one.mistakes, one.blunders)),
            points(one.loss),
            points(one.luck, "+"),
        )
        for one in review.summaries
    ]


def biggest_draws(log: Log, review: Review) -> list[str]:
    """The few draws and rolls that mattered most, in order of play."""
    notable = [luck for luck in review.luck if max(map(abs, luck.gains)) >= _NOTABLE_LUCK]
    notable.sort(key=lambda luck: max(map(abs, luck.gains)), reverse=True)
    lines = []
    for luck in sorted(notable[:_DRAWS_TOLD], key=lambda luck: luck.n):
        events = list(log.records[luck.n - 1].events)
        seen = events if review.seat is None else log.game.redact(events, review.seat)
        story = next(narrate(log.game, seen), f"{luck.move}.").strip()
        gains = zip(review.sides, luck.gains, strict=True)
        effect = ", ".join(f"{side.name} {points(gain, '+')}" for side, gain in gains)
        lines.append(f"Move {luck.n}: {story} ({effect})")
    return lines


def nothing_found(review: Review) -> str:
    decisions = counted(sum(summary.decisions for summary in review.summaries), "decision")
    return f"Of {decisions}, none clearly gave up {review.thresholds['inaccuracy']:.1%} or more."


def ending(log: Log) -> str:
    state = log.state
    if state.is_over:
        return log.game.title.narrator.outcome(state)
    moves = counted(len(log), "move")
    if log.header.arena is not None and (forfeit := log.header.arena.forfeit) is not None:
        return f"Seat {forfeit.seat} forfeited after {moves}: {forfeit.cause}"
    return f"Unfinished after {moves}."
