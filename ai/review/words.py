"""A review in words, for the terminal and the page alike."""

from springtide.ai.hints import figures, line_in_words
from springtide.ai.review.results import Judgement, Review
from springtide.engine.game import Game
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
    return f"Move {judgement.n}, {log.game.seat_names[judgement.seat]}: {verdict(judgement)}"


def verdict(judgement: Judgement) -> str:
    best = judgement.chance
    if judgement.verdict == "slip":
        decided = "won" if best > 0.5 else "lost"
        return f"slip of {judgement.lead_loss:.1f} points, in a game as good as {decided}"
    exactly = ", with best play" if judgement.is_exact else ""
    fall = f"from {best:.0%} to {best - judgement.loss:.0%}"
    return f"{judgement.verdict} {judgement.symbol} {fall}{exactly}"


def prospects(game: Game, judgement: Judgement) -> tuple[str, str]:
    """The figures of the move played, and of the better one."""
    lead, loss = judgement.lead, judgement.lead_loss
    worse = None if lead is None or loss is None else lead - loss
    chance = judgement.chance
    return figures(game, chance - judgement.loss, worse), figures(game, chance, lead)


def explanation(game: Game, judgement: Judgement) -> list[tuple[str, str]]:
    """What was played, what was better, what would follow each, and why, each with its label."""
    rows = []
    lines = judgement.played_line, judgement.better_line
    for label, line, told in zip(
        ("Played", "Better"), lines, prospects(game, judgement), strict=True
    ):
        rows.append((label, f"{line[0].move}. {line[0].words.rstrip('.')}. {told}."))
        if len(line) > 1:
            rows.append(("Then", line_in_words(game, line[1:])))
    return [*rows, ("Why", judgement.contrast)]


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
