"""A sweep's result in words, tables and a page of plots."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence

from springtide._util.files import FilePath, as_path, new_file
from springtide.ai.study.adapting import Adapted
from springtide.ai.study.differences import Difference, Kind
from springtide.ai.study.sweep import Arm, SweepResult
from springtide.errors import SpringtideError
from springtide.games.registry import title_of
from springtide.games.wording import listed
from springtide.reports.page import document, table, tag
from springtide.reports.plots import Bar, bar_chart
from springtide.reports.tables import Table

HOW_TO_READ = (
    "Intervals are at 95%, over paired deals. A ! flags a difference that is clear and large enough"
    " to matter, allowing for the number of measures."
)

_STYLE = """
body { max-width: 84rem } p { max-width: 52rem } h2 { margin: 2rem 0 .25rem }
.arms, .plots { display: grid; gap: 1rem; align-items: start;
  grid-template-columns: repeat(auto-fill, minmax(min(100%, 34rem), 1fr)) }
article, figure { margin: 0; background: var(--paper); border: 1px solid var(--line);
  border-radius: 6px; overflow-x: auto }
article { padding: 1rem } article.flagged { border-top: 4px solid #e07b1f }
figure svg { min-width: 28rem }
"""


def headline(result: SweepResult) -> str:
    return (
        f"{title_of(result.game).name}: {result.baseline.games:,} games an arm, by"
        f" {listed(result.players, '')}, seed {result.seed}"
    )


def label(arm: Arm) -> str:
    if arm.key is None:
        return "The baseline"
    value = arm.value if isinstance(arm.value, str) else json.dumps(arm.value, default=str)
    return f"{arm.key}={value}"


def arm_table(arm: Arm) -> Table:
    compared = {one.measure for one in arm.differences}
    rows: list[tuple[str, ...]] = [
        (one.measure, _number(one.value, one.kind), _span(one.interval, one.kind))
        for one in arm.figures
        if one.measure not in compared
    ]
    if arm.key is None:
        return Table((label(arm), "Value", "95% interval"), rows)
    # The baseline has no figure for a faction that it lacks, or for a piece that it never uses.
    headings, changes = differences_table(label(arm), arm.differences)
    return Table(headings, changes + [(name, "", value, "", span) for name, value, span in rows])


def differences_table(title: str, found: Sequence[Difference]) -> Table:
    rows: list[tuple[str, ...]] = [
        (
            one.measure,
            _number(one.baseline, one.kind),
            _number(one.value, one.kind),
            f"{'! ' * one.is_flagged}{_number(one.difference, one.kind, '+')}",
            _span(one.interval, one.kind, "+"),
        )
        for one in found
    ]
    return Table((title, "Before", "After", "Change", "95% interval"), rows)


def arm_notes(arm: Arm) -> Iterator[str]:
    if arm.network is not None:
        yield network_note(arm.network)
    is_of_a_component = arm.key is not None and (arm.key == "components" or "." in arm.key)
    if is_of_a_component and arm.changes and all(one.kind != "uses" for one in arm.differences):
        yield "No use of the changed piece was counted, in this arm or in the baseline."
    for disagreement in arm.disagreements:
        yield f"The players disagree, so trust this less than its interval. {disagreement}"


def network_note(network: Adapted) -> str:
    gap = f"{100 * abs(network.lead):.0f} ± {200 * network.error:.0f} points of win rate"
    side = "behind" if network.lead < 0 else "ahead of"
    verdict = "so it plays" if network.is_new else "so the shipped one plays on"
    return (
        f"After {network.games:,} games of training, the network is {gap} {side} the shipped one,"
        f" {verdict}."
    )


def notes(result: SweepResult) -> Iterator[str]:
    if result.results:
        flagged = [label(arm) for arm in result.results if arm.is_flagged]
        yield f"Flagged: {listed(flagged, 'nothing')}."
        yield HOW_TO_READ
    if result.opening:
        yield f"Each deal opens with {result.opening} varied decisions a seat."
    yield from (f"Warning: {warning}" for warning in result.warnings)


def write_sweep_report(path: FilePath, result: SweepResult) -> None:
    """One page that needs no other file. An existing file is never overwritten."""
    arms = "".join(map(_card, [result.baseline, *result.results]))
    figures = "".join(f"<figure>{plot}</figure>" for plot in _plots(result))
    parts = [
        *(tag("p", line) for line in [headline(result), *notes(result)]),
        f'<div class="arms">{arms}</div>',
        f'<h2>Plots</h2><p>Whiskers are 95% intervals.</p><div class="plots">{figures}</div>',
    ]
    page = document(f"{title_of(result.game).name}: sweep", parts, _STYLE)
    with new_file(as_path(path, SpringtideError)) as file:
        file.write(page.encode())


def _card(arm: Arm) -> str:
    headings, rows = arm_table(arm)
    return "".join(
        [
            f'<article class="{"flagged" * arm.is_flagged}">{tag("h3", label(arm))}',
            table(("Measure", *headings[1:]), rows),
            *(tag("p", note) for note in arm_notes(arm)),
            "</article>",
        ]
    )


def _plots(result: SweepResult) -> Iterator[str]:
    """A plot for each measure, with a bar for each value."""
    bars: dict[tuple[str, Kind], list[Bar]] = defaultdict(list)
    for arm in result.results:
        for one in arm.differences:
            note = "flagged" * one.is_flagged
            bars[one.measure, one.kind].append(Bar(label(arm), one.difference, one.interval, note))
    for (measure, kind), found in bars.items():
        style = "+.0%" if kind == "wins" else "+.3g"
        yield bar_chart(
            f"{measure}: change from the baseline", {"": found}, style=style, reference=0
        )
    if not result.results:
        wins = [one for one in result.baseline.figures if one.kind == "wins"]
        found = [Bar(one.measure, one.value, one.interval) for one in wins]
        yield bar_chart("Win rates", {"": found}, style=".0%")


def _number(value: float, kind: Kind, sign: str = "") -> str:
    return f"{value:{sign}{'.1%' if kind == 'wins' else '.2f' if kind == 'uses' else '.1f'}}"


def _span(interval: tuple[float, float] | None, kind: Kind, sign: str = "") -> str:
    return " to ".join(_number(end, kind, sign) for end in interval or ())
