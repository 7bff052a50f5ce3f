"""`springtide bench`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from datetime import date
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from springtide._util.files import new_file
from springtide.bench import run, strength, tables, workloads
from springtide.bench.comparison import Comparison, compare
from springtide.bench.report import FORMAT, Report, read_report
from springtide.cli import common
from springtide.engine.game import Game
from springtide.errors import UsageError
from springtide.games.registry import game_ids
from springtide.log.files import unused_path
from springtide.log.tables import write_csv
from springtide.reports.tables import escaped

_SECONDS = 0.2
_THINKING_TIMES = (0.0003, 0.001, 0.003, 0.01)
_OPPONENT = "mcts:sims=100"
_GAMES = 30


def bench(
    game_names: Annotated[
        list[str] | None, typer.Argument(metavar="[GAME...]", help="By default all.")
    ] = None,
    option: common.GameOptions = None,
    seconds: Annotated[
        float | None,
        typer.Option(metavar="S", help=f"The length of each timed run; by default {_SECONDS}."),
    ] = None,
    peer: Annotated[bool, typer.Option("--peer", help="Time OpenSpiel in the same run.")] = False,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Keep the figures.")] = None,
    baseline: Annotated[
        Path | None,
        typer.Option("--compare", metavar="FILE", help="Show the change from saved figures."),
    ] = None,
    as_markdown: Annotated[
        bool, typer.Option("--markdown", help="Report as Markdown, the games side by side.")
    ] = False,
    players: Annotated[
        list[str] | None,
        typer.Option(
            "--player",
            metavar="PLAYER",
            help="Time this bot instead, and plot its strength against its budget.",
        ),
    ] = None,
    think: Annotated[
        list[float] | None,
        typer.Option(metavar="S", help="With --player: a time to try; by default 0.0003 to 0.01."),
    ] = None,
    sims: common.SimsOption = None,
    against: Annotated[
        str | None,
        typer.Option(
            metavar="PLAYER", help=f"With --player: the opponent, by default {_OPPONENT}."
        ),
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=10**7,
            metavar="N",
            help=f"With --player: in each trial, by default {_GAMES}.",
        ),
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="With --player: where the SVG goes.")
    ] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="With --player: write the table as CSV.")
    ] = None,
    as_json: common.JsonFlag = False,
) -> None:
    """Time the engine and its searches, or a bot of your own."""
    names = list(dict.fromkeys(game_names or game_ids()))
    if (option or players) and not game_names:
        raise UsageError("--option and --player need a GAME; see `springtide games`")
    if players:
        _refuse("--player", seconds=seconds, peer=peer, save=save, compare=baseline)
        if as_markdown:
            _refuse("--markdown", json=as_json)
        loaded = [common.load_game(name, option, None) for name in names]
        times = [common.checked_time("--think", one) for one in think or ()]
        entered = strength.entrants(players, times or (() if sims else _THINKING_TIMES), sims or ())
        plot = plot or unused_path(
            Path(f"{names[0] if len(names) == 1 else 'games'}.svg"), "strength"
        )
        reports = _bench_players(loaded, entered, against or _OPPONENT, games or _GAMES, plot, csv)
        _print_strength(reports, plot, as_json, as_markdown)
        return
    flags = {"think": think, "sims": sims, "against": against, "games": games, "plot": plot}
    _refuse("timing the engine; add --player", **flags, csv=csv)
    if as_markdown:
        _refuse("--markdown", json=as_json, compare=baseline)
    seconds = _SECONDS if seconds is None else common.checked_time("--seconds", seconds)
    timed = [_game_to_time(one, option) for one in names]
    saved = read_report(baseline) if baseline else None
    # The file is claimed first, so that no minutes are spent on figures that cannot be kept.
    with new_file(save) if save else nullcontext() as file:
        report = _measure(timed, peer, seconds)
        if file:
            file.write(report.to_json())
    comparison = compare(saved, report) if saved else None
    if as_json:
        common.print_json({**msgspec.structs.asdict(report), "comparison": comparison})
    elif as_markdown:
        print(tables.markdown(report))
    else:
        _print_report(report, comparison)


def _refuse(chosen: str, **flags: object) -> None:
    for flag, value in flags.items():
        if value is not None and value is not False and value != []:
            raise UsageError(f"--{flag} does not go with {chosen}")


def _game_to_time(game: str, options: list[str] | None) -> Game:
    return common.load_game(game, options, None) if options else workloads.standard_game(game)


def _measure(games: Sequence[Game], with_peer: bool, seconds: float) -> Report:
    peer_name = None
    if with_peer:
        from springtide.bench import peer

        peer_name = peer.NAME
    with common.progress_bar() as bar:
        task = bar.add_task("Timing", total=len(games) * run.RUNS)
        reports = {
            game.id: run.measure_game(
                game, peer.Peer(game) if with_peer else None, seconds, lambda: bar.advance(task)
            )
            for game in games
        }
    return Report(FORMAT, date.today().isoformat(), run.hardware(), peer_name, seconds, reports)


def _print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = common.plain_table(*headings)
    for row in rows:
        table.add_row(*row)
    common.console().print(table, "")


def _print_report(report: Report, comparison: Comparison | None) -> None:
    out = common.console()
    for name, game in report.games.items():
        out.print(f"{game.name}, {game.options['players']} players", style="bold")
        out.print(tables.facts(game))
        _print_table(tables.WAIT_HEADINGS, tables.wait_rows(game))
        _print_table(tables.FIGURE_HEADINGS, tables.figure_rows(game))
        if changes := comparison and [one for one in comparison.changes if one.game == name]:
            _print_table(tables.CHANGE_HEADINGS, map(tables.change_row, changes))
    hint = [] if report.peer else ["For ratios to OpenSpiel, add --peer."]
    common.print_lines(out, [tables.method(report), *(comparison.notes if comparison else hint)])


def _bench_players(
    games: Sequence[Game],
    players: dict[str, list[str]],
    opponent: str,
    count: int,
    plot: Path,
    csv: Path | None,
) -> list[strength.StrengthReport]:
    common.require_free(plot, csv)
    with common.progress_bar() as bar:
        task = bar.add_task("Playing", total=len(games) * count * sum(map(len, players.values())))
        reports = [
            strength.measure_strength(game, players, opponent, count, lambda: bar.advance(task))
            for game in games
        ]
    with new_file(plot) as file:
        file.write(strength.plot(*reports).encode())
    if csv is not None:
        with new_file(csv) as file:
            write_csv(strength.csv_rows(reports), file)
    return reports


def _print_strength(
    reports: Sequence[strength.StrengthReport], plot: Path, as_json: bool, as_markdown: bool
) -> None:
    out, timed = common.console(), f"Timed on {run.hardware()}."
    if as_json:
        found = msgspec.structs.asdict(reports[0]) if len(reports) == 1 else {"reports": reports}
        common.print_json(found | {"hardware": run.hardware(), "plot": str(plot)})
    elif as_markdown:
        print(
            strength.paper_table(reports).markdown(), escaped(strength.method(reports)), sep="\n\n"
        )
        print(timed)
    else:
        for report in reports:
            common.print_lines(out, [strength.caption(report)])
            trials = [trial for curve in report.curves for trial in curve.trials]
            _print_table(strength.HEADINGS, map(strength.trial_row, trials))
        common.print_lines(out, [timed, f"The plot is in {plot}."])
