"""What changed between a saved report and a new one."""

from collections.abc import Iterator
from typing import Literal

import msgspec

from springtide.bench.report import Figure, GameReport, Report


class Change(msgspec.Struct, frozen=True):
    game: str
    measure: str
    before: float
    now: float
    change: float
    """0.1 is a tenth faster."""
    noise: float
    """The two spreads, added."""
    verdict: Literal["faster", "slower", "within noise"]


class Comparison(msgspec.Struct, frozen=True):
    changes: list[Change]
    notes: list[str]
    """Whatever else differs, or could not be compared."""


def compare(saved: Report, new: Report) -> Comparison:
    changes: list[Change] = []
    notes = []
    if saved.hardware != new.hardware:
        notes.append(f"The saved figures are from another machine or Python: {saved.hardware}.")
    for game, now in new.games.items():
        before = saved.games.get(game)
        if before is None:
            notes.append(f"{now.name}: the saved report does not have it.")
        elif (before.options, before.components) != (now.options, now.components):
            notes.append(f"{now.name}: not compared, since it had other options or components.")
        else:
            changes += _changes(game, before, now)
            notes += _differences(before, now)
    return Comparison(changes, notes)


def _changes(game: str, before: GameReport, now: GameReport) -> list[Change]:
    old = {figure.measure: figure for figure in before.figures}
    return [_change(game, old[new.measure], new) for new in now.figures if new.measure in old]


def _change(game: str, old: Figure, new: Figure) -> Change:
    change, noise = new.rate / old.rate - 1, old.spread + new.spread
    verdict: Literal["faster", "slower", "within noise"] = (
        "within noise" if abs(change) <= noise else "faster" if change > 0 else "slower"
    )
    return Change(game, new.measure, old.rate, new.rate, change, noise, verdict)


def _differences(before: GameReport, now: GameReport) -> Iterator[str]:
    taken = {figure.measure for figure in now.figures}
    if gone := [figure.measure for figure in before.figures if figure.measure not in taken]:
        yield f"{now.name}: this run has no like figure for the saved {', '.join(gone)}."
    if before.signature != now.signature:
        yield (
            f"{now.name}: the search signature went from {before.signature} to {now.signature},"
            " so behaviour has changed and the work may not be the same."
        )
    if before.state_bytes != now.state_bytes:
        yield f"{now.name}: a state went from {before.state_bytes} to {now.state_bytes} bytes."
    if before.node_bytes != now.node_bytes:
        yield f"{now.name}: a tree node went from {before.node_bytes} to {now.node_bytes} bytes."
