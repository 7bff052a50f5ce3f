"""What two runs differ in, deal by deal."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import NormalDist, fmean
from typing import Literal, NamedTuple

from msgspec import Struct

from springtide.ai.arena.intervals import Z_95, Interval, Mean, student_95
from springtide.ai.arena.outcomes import Outcome
from springtide.ai.arena.schedule import Schedule
from springtide.engine.game import Game

Kind = Literal["wins", "score", "length", "uses"]

# Two networks that were trained alike still differ a little in their habits. So a difference is
# flagged only beyond this much: a share of the games for wins, and else a share of the baseline.
_INDIFFERENCE: dict[Kind, float] = {"wins": 0.02, "score": 0.03, "length": 0.03, "uses": 0.15}


class Measure(NamedTuple):
    kind: Kind
    name: str


class Figure(Struct, frozen=True):
    measure: str
    kind: Kind
    value: float
    interval: Interval | None


class Difference(Struct, frozen=True):
    measure: str
    kind: Kind
    """`wins` are shares; the others are for each game."""
    baseline: float
    value: float
    difference: float
    interval: Interval
    """At 95%, over paired deals."""
    is_flagged: bool
    """Whether it is clear and large enough to matter, allowing for the number of measures."""


class Deal(NamedTuple):
    key: int
    """Equal for two deals with the same games."""
    values: dict[Measure, list[float]]


def trimmed(game: Game, outcome: Outcome, changed: Sequence[str]) -> Outcome:
    """With only what is measured, so that a long study stays small."""
    return outcome._replace(
        traits=tuple(one for one in outcome.traits if one.kind == game.title.statistics.faction),
        uses=tuple(use for use in outcome.uses if any(_overlap(use.key, key) for key in changed)),
    )


def deals_of(
    game: Game,
    schedule: Schedule,
    names: Sequence[str],
    outcomes: Sequence[Outcome],
    changed: Iterable[str],
) -> list[Deal]:
    """The whole deals of a run, with the uses of the pieces whose `changed` keys are given."""
    size, changed, deals = schedule.deal_games, list(changed), []
    for first in range(0, len(outcomes) - size + 1, size):
        values = defaultdict(list)
        for number, outcome in enumerate(outcomes[first : first + size], first):
            seated = [names[player] for player in schedule.fixture(number).seats]
            for measure, value in _values(game, seated if len(names) > 1 else [], outcome, changed):
                values[measure].append(value)
        deals.append(Deal(hash(tuple(one.key for one in outcomes[first : first + size])), values))
    return deals


def _values(
    game: Game, seated: list[str], outcome: Outcome, changed: list[str]
) -> Iterator[tuple[Measure, float]]:
    returns, outcome = outcome.returns, trimmed(game, outcome, changed)
    for seat, name in enumerate(seated):
        yield Measure("wins", f"{name} wins"), returns[seat]
    if outcome.scores is None:  # it was forfeited
        return
    if game.sides == 1:
        yield Measure("wins", "The team wins"), returns[0]
    else:
        yield from ((Measure("wins", f"Seat {seat} wins"), won) for seat, won in enumerate(returns))
    for _, name, holder in outcome.traits:
        yield Measure("wins", f"{name} wins"), returns[holder or 0]
    yield Measure("score", "Mean score"), fmean(outcome.scores)
    yield Measure("length", "Decisions"), outcome.decisions
    uses = outcome.uses
    for (key, verb), count in Counter((use.key, use.verb) for use in uses).items():
        yield Measure("uses", f"{key} {verb}"), count
    if game.sides > 1:
        for key, verb, user in dict.fromkeys(use for use in uses if use.seat is not None):
            yield Measure("wins", f"{key} {verb}: its user wins"), returns[user or 0]
    yield _GAMES, 1


_GAMES = Measure("length", "Games")


def _overlap(one: str, other: str) -> bool:
    return f"{one}.".startswith(f"{other}.") or f"{other}.".startswith(f"{one}.")


def _sums(deals: Sequence[Deal], measure: Measure) -> list[tuple[float, int]]:
    """For each deal, a total and what it is a total over. A piece that is not used counts as 0."""
    over = _GAMES if measure.kind == "uses" else measure
    return [(sum(one.values.get(measure, ())), len(one.values.get(over, ()))) for one in deals]


def _measures(*runs: Sequence[Deal]) -> list[Measure]:
    found = {measure for deals in runs for deal in deals for measure in deal.values} - {_GAMES}
    order = list(_INDIFFERENCE)

    def place(measure: Measure) -> tuple[int, bool, str]:
        is_of_a_piece = "its user" in measure.name
        kind = len(order) if is_of_a_piece else order.index(measure.kind)
        return kind, not measure.name.startswith(("Seat ", "The team")), measure.name

    return sorted(found, key=place)


def figures(deals: Sequence[Deal]) -> list[Figure]:
    found, novelties = [], _novelties(deal.key for deal in deals)
    for measure in _measures(deals):
        mean = Mean()
        for (total, count), novelty in zip(_sums(deals, measure), novelties, strict=True):
            if count:
                mean.add(total, count, novelty)
        interval = mean.share_interval() if measure.kind == "wins" else mean.points_interval()
        found.append(Figure(measure.name, measure.kind, mean.value, interval))
    return found


def differences(baseline: Sequence[Deal], changed: Sequence[Deal]) -> list[Difference]:
    """Over the deals that both have played, for each measure that both have a value of."""
    count = min(len(baseline), len(changed))
    baseline, changed = baseline[:count], changed[:count]
    pairs = zip(baseline, changed, strict=True)
    distinct = sum(_novelties(hash((one.key, other.key)) for one, other in pairs))
    paired = {
        measure: found
        for measure in _measures(baseline, changed)
        if (found := paired_means(_sums(baseline, measure), _sums(changed, measure), distinct))
    }
    # Bonferroni's correction: one false flag in twenty comparisons, however many the measures.
    widening = NormalDist().inv_cdf(1 - 0.025 / max(len(paired), 1)) / Z_95
    found_differences = []
    for (kind, name), (before, after, half) in paired.items():
        gap = after - before
        least = _INDIFFERENCE[kind] * (1 if kind == "wins" else abs(before))
        is_flagged = abs(gap) - widening * half > least
        interval = gap - half, gap + half
        if kind == "wins":
            interval = max(interval[0], -1), min(interval[1], 1)
        found_differences.append(Difference(name, kind, before, after, gap, interval, is_flagged))
    return found_differences


def paired_means(
    baseline: Sequence[tuple[float, int]], changed: Sequence[tuple[float, int]], distinct: float
) -> tuple[float, float, float] | None:
    """Two means over the same deals, and half the 95% interval of their difference.

    Each mean is a ratio of sums, which is linearized. One deal is imagined that differs by 1 each
    way, so that a few deals that went alike do not pass for certainty.
    """
    means, residuals, fewest = [], [], distinct
    for sums in (baseline, changed):
        if not (count := sum(count for _, count in sums)):
            return None
        mean = sum(total for total, _ in sums) / count
        means.append(mean)
        residuals.append([(total - mean * size) / count for total, size in sums])
        fewest = min(fewest, distinct * sum(size > 0 for _, size in sums) / len(sums))
    scatter = sum((one - other) ** 2 for one, other in zip(*residuals, strict=True))
    variance = scatter * len(baseline) / max(distinct - 1, 1) + 2 / fewest**2
    return means[0], means[1], student_95(max(int(fewest) - 1, 1)) * math.sqrt(variance)


def _novelties(keys: Iterable[int]) -> list[float]:
    """A deal that repeats an earlier one is no new evidence."""
    first_places: dict[int, int] = {}
    return [float(first_places.setdefault(key, place) == place) for place, key in enumerate(keys)]
