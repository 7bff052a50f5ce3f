"""A run's result in words and tables, for the terminal and the report alike."""

from collections.abc import Iterator, Mapping

from springtide.ai.arena.intervals import Interval
from springtide.ai.arena.results import ArenaResult, Rate
from springtide.games.registry import title_of
from springtide.games.wording import listed
from springtide.reports.tables import Table

_SHOWN_CAUSES = 5
_VERDICTS = {
    "stronger": "is stronger than its rivals",
    "weaker": "is weaker than its rivals",
    "level": "is level with its rivals, to within a lead of {:.1%}",
    "undecided": "is not yet shown to be stronger, weaker or level; that takes more distinct games",
}


def headline(result: ArenaResult) -> str:
    games, deals = _counted(result.games, "game"), _counted(result.deals, "deal")
    if result.distinct_games < result.games:
        games += f" ({result.distinct_games:,} distinct)"
    return f"{title_of(result.game).name}: {games} in {deals}, seed {result.seed}"


def labels(result: ArenaResult) -> list[str]:
    """The players' names, numbered where two are the same."""
    names = [one.player for one in result.results]
    return [
        name if names.count(name) == 1 else f"{name} #{names[: place + 1].count(name)}"
        for place, name in enumerate(names)
    ]


def seat_label(seat: int, rate: Rate) -> str:
    return f"Seat {seat}, {rate.name}"


def tables(result: ArenaResult) -> list[Table]:
    is_self_play = len(result.results) == 1 and result.sides > 1
    found = [_seats(result) if is_self_play else _players(result), _pairs(result)]
    return [table for table in [*found, _ratings(result)] if table.rows]


def notes(result: ArenaResult) -> Iterator[str]:
    names = labels(result)
    if result.from_position:
        yield "Every game starts from the given position, with other draws for each deal."
    if result.opening:
        decisions = _counted(result.opening, "varied decision")
        yield f"Each deal opens with {decisions} a seat, made for the players."
    if result.sprt is not None:
        verdict = _VERDICTS[result.sprt.verdict].format(result.sprt.lead)
        yield f"Sequential test: {names[0]} {verdict}."
    if result.defeats and result.head_to_head:
        for name, one in zip(names, result.results, strict=True):
            yield f"Lost by {name}: {_by_kind(one.defeats)}."
    elif result.defeats:
        yield f"Lost: {_by_kind(result.defeats)}."
    for player, (name, one) in enumerate(zip(names, result.results, strict=True)):
        if one.forfeits:
            yield f"Forfeited by {name}: {_by_kind(one.forfeits)}."
            firsts = {f.cause: f.game for f in reversed(result.forfeits) if f.player == player}
            for cause in sorted(firsts, key=firsts.__getitem__)[:_SHOWN_CAUSES]:
                yield f"  First in game {firsts[cause]}: {cause}"


def warnings(result: ArenaResult) -> list[str]:
    return [f"Warning: {warning}" for warning in result.warnings]


def _players(result: ArenaResult) -> Table:
    rows: list[tuple[str, ...]] = [
        (
            name,
            f"{round(one.wins, 2):.10g} of {one.games}",
            f"{one.win_rate:.1%}" if one.games else "",
            _span(one.interval, ".1%"),
            _points(one.mean_score, one.score_interval, ".1f"),
        )
        for name, one in zip(labels(result), result.results, strict=True)
    ]
    return Table(("Player", "Wins", "Win rate", "95% interval", "Mean score"), rows)


def _seats(result: ArenaResult) -> Table:
    rows: list[tuple[str, ...]] = [
        (seat_label(seat, rate), f"{rate.win_rate:.1%}", _span(rate.interval, ".1%"))
        for seat, rate in enumerate(result.seats)
        if rate.count
    ]
    return Table((result.results[0].player, "Win rate", "95% interval"), rows)


def _pairs(result: ArenaResult) -> Table:
    names = labels(result)
    rows: list[tuple[str, ...]] = [
        (
            f"{names[pair.first]} over {names[pair.second]}",
            f"{pair.lead:+.1%}",
            _span(pair.interval, "+.1%"),
            _points(pair.margin, pair.margin_interval, "+.1f"),
        )
        for pair in result.head_to_head
    ]
    return Table(("On the same deals", "Lead", "95% interval", "Points"), rows)


def _ratings(result: ArenaResult) -> Table:
    first, *_ = names = labels(result)
    rated = [
        (one.rating, name, one.rating_interval)
        for name, one in zip(names, result.results, strict=True)
        if one.rating is not None and one.rating_interval is not None
    ]
    rows: list[tuple[str, ...]] = [
        (name, "0", "") if name == first else (name, f"{elo:+.0f}", elo_bounds(*interval))
        for elo, name, interval in sorted(rated, key=lambda row: -row[0])
    ]
    return Table(("Ratings", "Elo", "95% interval"), rows)


def elo_bounds(low: float | None, high: float | None) -> str:
    if low is None:
        return "unbounded" if high is None else f"below {high:+.0f}"
    return f"above {low:+.0f}" if high is None else _span((low, high), "+.0f")


def _span(interval: Interval, style: str) -> str:
    return f"{interval[0]:{style}} to {interval[1]:{style}}"


def _points(mean: float | None, interval: Interval | None, style: str) -> str:
    if mean is None:
        return ""
    return f"{mean:{style}}" + ("" if interval is None else f" ± {interval[1] - mean:.1f}")


def _by_kind(counts: Mapping[str, int]) -> str:
    return listed((f"{n:,} ({kind.replace('_', ' ')})" for kind, n in counts.items()), "none")


def _counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"
