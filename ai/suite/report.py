"""A suite's result in words, tables and plots."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from springtide.ai.specs import without_budget
from springtide.ai.suite.files import STAGES
from springtide.ai.suite.scoring import Part, PlayerScore, SuiteResult
from springtide.games.registry import title_of
from springtide.reports import plots
from springtide.reports.tables import Table

_BANDS = "the bands are 95% intervals"


def headline(result: SuiteResult) -> str:
    return (
        f"{title_of(result.game).name}, suite version {result.version} ({result.digest}):"
        f" {result.positions} positions, {_kinds(result)}"
    )


def _kinds(result: SuiteResult) -> str:
    estimated = result.positions - result.exact_positions
    if estimated and result.exact_positions:
        return f"{result.exact_positions} exact and {estimated} estimated"
    return "all estimated" if estimated else "all exact"


def tables(result: SuiteResult) -> list[Table]:
    regret = "Regret" if result.estimates_rest_on is None else "Estimated regret"
    rows: list[tuple[str, ...]] = [
        (one.player, _regret(one), _accuracy(one), _excess(one), f"{1000 * one.seconds:,.2f}")
        for one in result.results
    ]
    found = [Table(("Player", regret, "Accuracy", "Beside the first", "ms"), rows)]
    rows = [
        (one.player, *(_regret(one.stages.get(stage)) for stage in STAGES))
        for one in result.results
    ]
    found.append(Table((regret, *(stage.capitalize() for stage in STAGES)), rows))
    if 0 < result.exact_positions < result.positions:
        rows = [
            (one.player, _regret(one.exact), _accuracy(one.exact), _regret(one.estimated))
            for one in result.results
        ]
        found.append(
            Table(("Player", "Exact regret", "Exact accuracy", "Regret in the rest"), rows)
        )
    return found


def notes(result: SuiteResult) -> Iterator[str]:
    yield "Regret is in percentage points of a win for each decision. Intervals are at 95%."
    if result.estimates_rest_on is not None:
        yield (
            f"Estimates are not the truth. They rest on {result.estimates_rest_on}. The gap between"
            f" two moves has a mean standard error of {100 * (result.estimate_error or 0):.1f}"
            " points, so even perfect play would show some regret. A move counts as accurate"
            " there if it is within two errors of the best."
        )


def plot(result: SuiteResult) -> str:
    """Regret against simulations and against time, as SVG. A player's budgets make one curve."""
    title = f"{title_of(result.game).name}: regret in points, {_kinds(result)}"
    axes: dict[str, Callable[[PlayerScore], float | None]] = {
        "simulations": lambda one: one.simulations,
        "milliseconds": lambda one: 1000 * one.seconds,
    }
    charts = []
    for unit, across in axes.items():
        curves: dict[str, list[plots.Measured]] = defaultdict(list)
        for one in result.results:
            low, high = one.regret_interval or (one.regret, one.regret)
            found = curves[without_budget(one.player)]
            if (x := across(one)) is not None:
                note = f"{one.player}: {_regret(one)}"
                found.append(plots.Measured(x, 100 * one.regret, 100 * low, 100 * high, note))
        if any(curves.values()):
            label = f"{unit} a decision; {_BANDS}"
            charts.append(plots.budget_chart(title, curves, x_label=label, include=[0]))
    return plots.stacked(title, charts)


def _regret(part: Part | None) -> str:
    if part is None:
        return ""
    doubt = part.regret_interval and f" ± {100 * (part.regret_interval[1] - part.regret):.1f}"
    return f"{100 * part.regret:.1f}{doubt or ''}"


def _accuracy(part: Part | None) -> str:
    if part is None:
        return ""
    low, high = part.accuracy_interval
    return f"{part.accuracy:.0%} ({100 * low:.0f} to {100 * high:.0f})"


def _excess(one: PlayerScore) -> str:
    return "" if one.excess is None else f"{100 * one.excess[0]:+.1f} to {100 * one.excess[1]:+.1f}"
