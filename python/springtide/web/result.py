"""How a finished game came out: who won, every point, and where it turned."""

from collections import defaultdict

from msgspec import Struct

from springtide.ai.seating import people
from springtide.ai.turning_point import TurningPoint, turning_point
from springtide.games.wording import listed
from springtide.log import Log
from springtide.web.refusals import RequestError
from springtide.web.story import Story

_MOST_TOLD = 4


class Turning(Struct, frozen=True):
    n: int
    swing: str
    lines: list[str]


class Result(Struct, frozen=True):
    headline: str
    columns: list[str]
    rows: list[tuple[str, list[int]]]
    totals: list[int]
    turning: Turning | None


def result(log: Log) -> Result:
    if not log.is_finished:
        raise RequestError("The score sheet is for a game that is over.")
    game, end = log.game, log.state
    columns = ["The team"] if game.sides == 1 else _names(log)
    point = turning_point(log)
    rows = [(source, row[: len(columns)]) for source, row in score_sheet(log)]
    turning = None if point is None else _turning(log, point)
    return Result(_headline(log), columns, rows, end.scores()[: len(columns)], turning)


def score_sheet(log: Log) -> list[tuple[str, list[int]]]:
    """Teammates who share a score are each shown all of it."""
    game, end = log.game, log.state
    rows: dict[str, list[int]] = defaultdict(lambda: [0] * game.players)
    for source, seat, points in game.title.ledger.score_sheet(log.state_at(0), log.events(), end):
        rows[source][seat] += points
    return [(source, row) for source, row in rows.items() if any(row)]


def _names(log: Log) -> list[str]:
    """Such as "Ann (Red)"."""
    persons, seating = people(log.header), zip(log.game.seat_names, log.header.players, strict=True)
    return [
        f"{player[:30]} ({name})" if seat in persons and player != "human" else name
        for seat, (name, player) in enumerate(seating)
    ]


def _headline(log: Log) -> str:
    end, game = log.state, log.game
    outcome, scores = game.title.narrator.outcome(end), end.scores()
    winners = [seat for seat, share in enumerate(end.returns()) if share == 1]
    if game.sides == 1 or not winners:
        return outcome
    lead = scores[winners[0]] - max(n for seat, n in enumerate(scores) if seat not in winners)
    has_points = game.title.narrator.has_points
    won = f"{listed(_names(log)[seat] for seat in winners)} win{'s' * (len(winners) == 1)}"
    tie_break = outcome.partition(". ")[2]
    return f"{won} by {lead}." if lead and has_points else f"{won}. {tie_break}".strip()


def _turning(log: Log, point: TurningPoint) -> Turning:
    steps = Story(log, log.header.seat).steps()
    told = [
        line
        for step in steps
        if point.first < step.n <= point.last
        for line in step.lines
        if not line.is_heading
    ]
    chief = [line for line in told if line.gist or line.turn is None] or told
    # A team loses to what happens after its actions.
    shown = chief[-_MOST_TOLD:] if point.after < point.before else chief[:_MOST_TOLD]
    whose = "The team" if log.game.sides == 1 else log.game.seat_names[point.seat]
    swing = f"{whose}'s chance went from {point.before:.0%} to {point.after:.0%}."
    return Turning(point.first, swing, [line.text.strip() for line in shown])
