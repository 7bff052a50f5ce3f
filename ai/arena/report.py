"""One self-contained page of tables and plots, for a run or for several side by side."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from springtide._util.arguments import shown
from springtide._util.files import FilePath, as_path, new_file
from springtide.ai.arena import summary
from springtide.ai.arena.results import ArenaResult, Rate
from springtide.errors import SpringtideError, UsageError
from springtide.games.registry import title_of
from springtide.reports.page import document, table, tag
from springtide.reports.plots import COLOURS, Bar, bar_chart, histogram
from springtide.reports.tables import Table

Runs = Mapping[str, ArenaResult]

_STYLE = """
body { max-width: 84rem }
h2 { margin: 2rem 0 .25rem } h2 + p { margin-top: 0; max-width: 48rem }
.cards { display: grid; gap: 1rem; align-items: start;
  grid-template-columns: repeat(auto-fill, minmax(min(100%, 32rem), 1fr)) }
article, figure { margin: 0; background: var(--paper); border: 1px solid var(--line);
  border-radius: 6px; overflow-x: auto }
article { padding: 1rem; border-top-width: 4px }
.plots { columns: 32rem 2; gap: 1rem } figure { margin-bottom: 1rem; break-inside: avoid }
figure svg { min-width: 28rem }
article p { margin: .4rem 0 } .warnings { border-left: 4px solid #e07b1f; padding-left: .6rem }
"""
_HOW_TO_READ = "Whiskers are 95% intervals. Forfeited games are left out."
_NOT_A_CAUSE = (
    "How often those who had each one won; the dashed line is the rate of all. What is chosen may"
    " be a sign of a strong player or a good position rather than a cause of winning: to know,"
    " change it and compare two runs."
)


def write_report(
    path: FilePath,
    runs: ArenaResult | Runs,
    changes: Table | None = None,
    notes: Sequence[str] = (),
) -> None:
    """To a new file. Several runs of one game, by name, are set side by side.

    `changes` is a table of their differences, and `notes` say how to read it.
    """
    named = {"": runs} if isinstance(runs, ArenaResult) else runs
    is_sound = isinstance(named, Mapping) and all(
        isinstance(r, ArenaResult) for r in named.values()
    )
    if not is_sound or len({run.game for run in named.values()}) != 1:
        raise UsageError(
            f"a report is of a result, or of named results of one game, not of {shown(runs)}"
        )
    page = _page({str(name): run for name, run in named.items()}, changes, notes)
    with new_file(as_path(path, SpringtideError)) as file:
        file.write(page.encode())


def _page(runs: Runs, changes: Table | None, notes: Sequence[str]) -> str:
    cards = [_card(name, run, number) for number, (name, run) in enumerate(runs.items())]
    if changes is not None:
        told = "".join(tag("p", note) for note in notes)
        cards.append(f"<article>{tag('h3', 'Differences')}{table(*changes)}{told}</article>")
    parts = [
        f'<div class="cards">{"".join(cards)}</div>',
        _section("The players", "Whiskers are 95% intervals.", _player_plots(runs)),
        _section("The game", _HOW_TO_READ, _game_plots(runs)),
        _section("What goes with winning", _NOT_A_CAUSE, _trait_plots(runs)),
    ]
    return document(f"{title_of(_first(runs).game).name}: arena report", parts, _STYLE)


def _card(name: str, run: ArenaResult, number: int) -> str:
    lines = [
        f"Options: {_settings(run.options)}",
        f"Changed components: {_settings(run.changes)}" if run.changes else "Standard components",
    ]
    warnings = "".join(tag("p", warning) for warning in summary.warnings(run))
    return "".join(
        [
            f'<article style="border-top-color: {COLOURS[number % len(COLOURS)]}">',
            tag("h3", name) if name else "",
            *(tag("p", line) for line in [summary.headline(run), *lines]),
            warnings and f'<div class="warnings">{warnings}</div>',
            *(table(headings, rows) for headings, rows in summary.tables(run)),
            *(tag("p", note) for note in summary.notes(run)),
            "</article>",
        ]
    )


def _section(heading: str, advice: str, plots: Iterable[str]) -> str:
    figures = "\n".join(f"<figure>{plot}</figure>" for plot in plots)
    return figures and f'<h2>{heading}</h2><p>{advice}</p><div class="plots">{figures}</div>\n'


def _player_plots(runs: Runs) -> Iterator[str]:
    if any(len(run.results) > 1 or run.sides == 1 for run in runs.values()):
        yield _win_chart("Wins by player", _each(runs, _player_rates))
    contests = {
        f": {name}" if len(runs) > 1 else "": dict(
            zip(summary.labels(run), run.results, strict=True)
        )
        for name, run in runs.items()
        if run.head_to_head
    }
    for suffix, players in contests.items():
        seats = {label: _seat_bars(one.seats) for label, one in players.items()}
        if _first(runs).sides > 1:
            yield _win_chart(f"Each player's wins by seat{suffix}", seats)
    for suffix, players in contests.items():
        scores = {label: one.scores for label, one in players.items()}
        yield histogram(f"Scores by player{suffix}", scores, x_label="points")


def _game_plots(runs: Runs) -> Iterator[str]:
    if any(run.sides > 1 for run in runs.values()):
        seats = _each(runs, lambda run: _seat_bars(run.seats))
        yield _win_chart("Wins by seat", seats, _usual_rate(runs))
    if any(run.defeats for run in runs.values()):
        yield bar_chart("How games were lost", _each(runs, _defeat_bars), style=".0%")
    scores = {name: _all_scores(run) for name, run in runs.items()}
    yield histogram("Score spread", scores, x_label="points")
    lengths = {name: run.lengths for name, run in runs.items()}
    yield histogram("Game length", lengths, x_label="decisions")


def _trait_plots(runs: Runs) -> Iterator[str]:
    sizes = {kind: len(rates) for run in runs.values() for kind, rates in run.traits.items()}
    for kind in sorted(sizes, key=sizes.__getitem__):
        series = {
            name: _bars(sorted(run.traits.get(kind, []), key=lambda rate: -rate.win_rate))
            for name, run in runs.items()
        }
        yield _win_chart(f"Wins by {kind}", series, _usual_rate(runs))


def _win_chart(title: str, series: Mapping[str, list[Bar]], usual: float | None = None) -> str:
    return bar_chart(title, series, style=".0%", include=[0.1], reference=usual)


def _each(runs: Runs, bars: Callable[[ArenaResult], list[Bar]]) -> dict[str, list[Bar]]:
    return {name: bars(run) for name, run in runs.items()}


def _bars(rates: Iterable[Rate]) -> list[Bar]:
    return [Bar(r.name, r.win_rate, r.interval, f"of {r.count:,}") for r in rates if r.count]


def _player_rates(run: ArenaResult) -> list[Bar]:
    players = zip(summary.labels(run), run.results, strict=True)
    return _bars(Rate(name, one.games, one.win_rate, one.interval) for name, one in players)


def _seat_bars(seats: Sequence[Rate]) -> list[Bar]:
    return _bars(
        Rate(summary.seat_label(seat, rate), rate.count, rate.win_rate, rate.interval)
        for seat, rate in enumerate(seats)
    )


def _defeat_bars(run: ArenaResult) -> list[Bar]:
    return [
        Bar(how.capitalize(), count / run.games, note=f"of {run.games:,} games")
        for how, count in run.defeats.items()
    ]


def _all_scores(run: ArenaResult) -> Counter[int]:
    return sum((Counter(one.scores) for one in run.results), Counter[int]())


def _usual_rate(runs: Runs) -> float | None:
    """The win rate of any seat, if the runs agree on it."""
    rates = {round(sum(s.win_rate for s in run.seats) / len(run.seats), 3) for run in runs.values()}
    return rates.pop() if len(rates) == 1 else None


def _settings(settings: Mapping[str, object]) -> str:
    return ", ".join(f"{k} = {json.dumps(v, ensure_ascii=False)}" for k, v in settings.items())


def _first(runs: Runs) -> ArenaResult:
    return next(iter(runs.values()))
