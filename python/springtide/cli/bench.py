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
from springtide.bench import run, tables, workloads
from springtide.bench.comparison import Comparison, compare
from springtide.bench.report import FORMAT, Report, read_report
from springtide.cli import common
from springtide.engine.game import Game
from springtide.errors import UsageError
from springtide.games.registry import game_ids
from springtide.log.files import unused_path

_SECONDS = 0.2
_THINKING_TIMES = (0.0003, 0.001, 0.003, 0.01)
_OPPONENT = "mcts:sims=100"
_GAMES = 30


def bench(
    game: Annotated[str | None, typer.Argument(metavar="[GAME]", help="By default all.")] = None,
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
            help="Time this bot instead, and plot its strength against thinking time.",
        ),
    ] = None,
    think: Annotated[
        list[float] | None,
        typer.Option(metavar="S", help="With --player: a time to try; by default 0.0003 to 0.01."),
    ] = None,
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
    as_json: common.JsonFlag = False,
) -> None:
    """Time the engine and its searches, or a bot of your own."""
    if game is None and (option or players):
        raise UsageError("--option and --player need a GAME; see `springtide games`")
    if players:
        _refuse(
            "--player",
            seconds=seconds,
            peer=peer,
            save=save,
            compare=baseline,
            markdown=as_markdown,
        )
        loaded = common.load_game(game or "", option, None)
        times = [_checked_time("--think", one) for one in think or _THINKING_TIMES]
        _bench_players(loaded, players, times, against or _OPPONENT, games or _GAMES, plot, as_json)
        return
    _refuse("timing the engine; add --player", think=think, against=against, games=games, plot=plot)
    if as_markdown:
        _refuse("--markdown", json=as_json, compare=baseline)
    seconds = _SECONDS if seconds is None else _checked_time("--seconds", seconds)
    timed = [_game_to_time(one, option) for one in (game_ids() if game is None else [game])]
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


def _checked_time(flag: str, seconds: float) -> float:
    if not 0.0001 <= seconds <= 60:
        raise UsageError(f"{flag} must be from 0.0001 to 60 seconds, not {seconds:g}")
    return seconds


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
    game: Game,
    specs: Sequence[str],
    times: Sequence[float],
    opponent: str,
    games: int,
    plot: Path | None,
    as_json: bool,
) -> None:
    from springtide.bench import strength

    players = strength.entrants(specs, times)
    plot = plot or unused_path(Path(f"{game.id}.svg"), "strength")
    with new_file(plot) as file, common.progress_bar() as bar:
        task = bar.add_task("Playing", total=games * sum(map(len, players.values())))
        report = strength.measure_strength(
            game, players, opponent, games, lambda: bar.advance(task)
        )
        file.write(strength.plot(report).encode())
    if as_json:
        extras = {"hardware": run.hardware(), "plot": str(plot)}
        common.print_json(msgspec.structs.asdict(report) | extras)
        return
    out = common.console()
    common.print_lines(out, [strength.caption(report)])
    trials = [trial for curve in report.curves for trial in curve.trials]
    _print_table(strength.HEADINGS, map(strength.trial_row, trials))
    common.print_lines(out, [f"Timed on {run.hardware()}.", f"The plot is in {plot}."])
