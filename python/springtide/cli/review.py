"""`springtide review`."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

import msgspec
import typer
from rich.console import Console
from rich.text import Text

from springtide._util.arguments import printable
from springtide._util.files import new_file
from springtide.ai import review as reviews
from springtide.ai.review import Review, words
from springtide.ai.review.charts import colours
from springtide.ai.review.results import VERDICTS
from springtide.cli import common, secrecy, sources
from springtide.errors import UsageError
from springtide.log import Log
from springtide.terminal.menus import labelled

_BLOCKS, _ASCII_BLOCKS = " ▁▂▃▄▅▆▇█", " ..::=###"
_LABEL_WIDTH, _WIDEST_CHART = 5, 120
_MARKS = dict(zip(VERDICTS, "imB", strict=True))
_STYLES = {"slip": "none", "inaccuracy": "cyan", "mistake": "yellow", "blunder": "bold red"}


def review(
    file: sources.FileArgument,
    seat: Annotated[
        int | None, typer.Option(metavar="S", help="Only this seat, from 0, and what it knew.")
    ] = None,
    html: Annotated[Path | None, typer.Option(metavar="OUT", help="Also write a page.")] = None,
    svg: Annotated[Path | None, typer.Option(metavar="OUT", help="Also write the plot.")] = None,
    game: sources.GameNumber = None,
    sims: Annotated[
        int | None, typer.Option(metavar="N", help="For each search; by default to suit the game.")
    ] = None,
    weights: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A network from `springtide train`.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", help="Threads; by default all cores.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="For the searches.")] = 0,
    reveal: secrecy.RevealFlag = False,
    as_json: common.JsonFlag = False,
) -> None:
    """Find where a game was won and lost: winning chances, mistakes and luck."""
    if html is not None and svg is not None and html.absolute() == svg.absolute():
        raise UsageError("--html and --svg need a file each")
    log = sources.one_log(file, game)
    seat = secrecy.one_viewer(log, seat, reveal)
    with ExitStack() as stack:
        # The files are opened first, so that a bad name is refused before the wait.
        page_file = None if html is None else stack.enter_context(new_file(html))
        plot_file = None if svg is None else stack.enter_context(new_file(svg))
        found = with_progress(log, seed=seed, seat=seat, sims=sims, weights=weights, jobs=jobs)
        if page_file is not None:
            page_file.write(reviews.page(log, found).encode())
        if plot_file is not None:
            plot_file.write(reviews.plot(found).encode())
    if as_json:
        about = {"game": log.game.id, "moves": len(log), "finished": log.is_finished}
        common.print_json(about | msgspec.to_builtins(found))
        return
    out = common.console()
    _tell(out, log, found)
    common.print_lines(out, [f"Wrote {path}." for path in (html, svg) if path is not None])


def with_progress(log: Log, **settings: Any) -> Review:
    with common.progress_bar() as bar:
        task = bar.add_task("Reviewing", total=len(log) + 1)
        return reviews.review(
            log, on_progress=lambda done, _: bar.update(task, completed=done), **settings
        )


def _tell(out: Console, log: Log, found: Review) -> None:
    """The totals come last, where the terminal comes to rest."""
    common.print_seating(out, log)
    _heading(out, "Decisions")
    for judgement in found.findings:
        out.print(printable(words.headline(log, judgement)), style=_STYLES[judgement.verdict])
        out.print(labelled(words.explanation(log.game, judgement)))
    if not found.judgements:
        out.print(words.nothing_found(found))
    if draws := words.biggest_draws(log, found):
        _heading(out, "Luck")
        common.print_lines(out, draws)
    _heading(out, "Winning chance")
    for line in _charts(found, min(out.width, _WIDEST_CHART), is_ascii=out.options.ascii_only):
        out.print(line, no_wrap=True, crop=True)
    table = common.plain_table(*words.SUMMARY_HEADINGS)
    for row in words.summary_rows(log, found):
        table.add_row(*row)
    out.print("", table, "")
    common.print_lines(out, [words.UNITS, words.ending(log)])


def _heading(out: Console, text: str) -> None:
    out.print(f"\n== {text} ==", style="bold")


def _charts(found: Review, width: int, *, is_ascii: bool) -> Iterator[Text]:
    """One for each side, with its worst verdict under each column."""
    positions, columns = len(found.chances), max(width - _LABEL_WIDTH - 1, 10)
    starts = [column * positions // columns for column in range(columns + 1)]
    spans = [range(start, max(end, start + 1)) for start, end in pairwise(starts)]
    height = 6 if len(found.sides) <= 2 else 4
    for number, side in enumerate(found.sides):
        yield Text(side.name, style="bold")
        levels = [fmean(found.chances[n][number] for n in span) for span in spans]
        for label, row in _rows(levels, height, _ASCII_BLOCKS if is_ascii else _BLOCKS):
            yield Text.assemble(label, (row, colours(found)[number]))
        marks = [" "] * columns
        for one in sorted(found.judgements, key=lambda one: one.loss):
            if one.seat in side.seats:
                column = next(column for column, span in enumerate(spans) if one.n in span)
                marks[column] = _MARKS[one.verdict]
        if under := "".join(marks).rstrip():
            yield Text(" " * _LABEL_WIDTH + under)
    yield Text(f"{'Move':<{_LABEL_WIDTH}}{_ticks([span.start for span in spans])}")
    if found.judgements:
        key = ", ".join(f"{mark} {verdict}" for verdict, mark in _MARKS.items())
        yield Text(" " * _LABEL_WIDTH + key, style="dim")


def _rows(levels: Sequence[float], height: int, blocks: str) -> Iterator[tuple[str, str]]:
    steps = len(blocks) - 1
    for row in reversed(range(height)):
        label = {0: "0%", height - 1: "100%"}.get(row, "")
        fills = (round((level * height - row) * steps) for level in levels)
        yield f"{label:>4}|", "".join(blocks[min(max(fill, 0), steps)] for fill in fills).rstrip()


def _ticks(moves: Sequence[int]) -> str:
    """The number of the move at which every tenth column starts, unless it is the same again."""
    tenths = moves[:-4:10]
    return "".join(
        f"{'' if move == before else move:<10}" for before, move in pairwise([None, *tenths])
    ).rstrip()
