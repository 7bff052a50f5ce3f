"""`springtide arena`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

import typer

from springtide.ai.arena import ArenaResult, read_run, run_arena, summary, write_report
from springtide.ai.arena.run import MOST_GAMES
from springtide.ai.arena.schedule import Schedule
from springtide.ai.arena.sprt import DEFAULT_LEAD
from springtide.cli import common
from springtide.engine.game import Game
from springtide.errors import UsageError

_GAMES, _SPRT_GAMES = 100, 20_000
_PLAYERS_HELP = (
    f"{common.BOTS_HELP} One takes every seat; more than there are seats play a round-robin."
)
_GAMES_HELP = f"By default about {_GAMES}; with --sprt, the most to play, or {_SPRT_GAMES:,}."
_LEAD_HELP = f"For --sprt, the least lead in win rate that matters; by default {DEFAULT_LEAD}."
_LIMIT_HELP = "For each decision. By default 60 for your own bots, and none for the others."


def arena(
    game: common.GameArgument,
    players: Annotated[list[str], typer.Argument(metavar="PLAYER...", help=_PLAYERS_HELP)],
    games: Annotated[
        int | None, typer.Option(min=1, max=MOST_GAMES, metavar="N", help=_GAMES_HELP)
    ] = None,
    jobs: common.JobsOption = 1,
    cluster: common.ClusterOption = None,
    seed: common.SeedOption = None,
    option: common.GameOptions = None,
    teams: Annotated[
        bool, typer.Option("--teams", help="Give each player all the seats of a side.")
    ] = False,
    time_limit: Annotated[float | None, typer.Option(metavar="SECONDS", help=_LIMIT_HELP)] = None,
    sprt: Annotated[
        bool, typer.Option("--sprt", help="Stop once it is clear how the first player compares.")
    ] = False,
    lead: Annotated[float | None, typer.Option(metavar="X", help=_LEAD_HELP)] = None,
    archive: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the games. Run it again to resume.")
    ] = None,
    report: Annotated[
        Path | None, typer.Option(metavar="OUT.html", help="Write a page with plots.")
    ] = None,
    compare: Annotated[
        Path | None, typer.Option(metavar="ARCHIVE", help="Another run, to show in the report.")
    ] = None,
    as_json: common.JsonFlag = False,
) -> None:
    """Play a match or a round-robin over paired deals, and report win rates and ratings."""
    loaded = _game_for(game, option, len(players), teams)
    if lead is not None and not sprt:
        raise UsageError("--lead is a setting of --sprt; add that, or leave it out")
    if report is not None:
        _require_free(report, archive)
    beside = {} if compare is None else {str(compare): _other_run(compare, loaded, report)}
    games = games or Schedule(loaded, players, teams).whole_cycles(_SPRT_GAMES if sprt else _GAMES)
    with _telling_how_to_resume(archive), common.progress_bar() as bar:
        task = bar.add_task("Playing", total=games)
        result = run_arena(
            loaded,
            players,
            games,
            seed,
            jobs,
            lambda: bar.advance(task),
            teams=teams,
            time_limit=time_limit,
            sprt=(DEFAULT_LEAD if lead is None else lead) if sprt else None,
            archive=archive,
            cluster=cluster,
            on_reuse=lambda count: common.print_lines(
                bar.console, [f"Reused {count:,} game{'s' * (count != 1)} from {archive}."]
            ),
        )
    if as_json:
        common.print_json(result)
    else:
        _print(result)
    if report is not None:
        name = "This run" if archive in (None, compare) else str(archive)
        write_report(report, {**beside, name: result} if beside else result)
        common.print_lines(common.console(stderr=True), [f"The report is {report}."])


@contextmanager
def _telling_how_to_resume(archive: Path | None) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        advice = (
            "With --archive FILE, a run keeps its games and can be resumed."
            if archive is None
            else f"The finished games are in {archive}; give the same command again to go on."
        )
        common.print_lines(common.console(stderr=True), [f"Interrupted. {advice}"])
        raise


def _game_for(game: str, options: list[str] | None, players: int, teams: bool) -> Game:
    """With a seat for each player, unless the options or the game say otherwise."""
    if not teams:
        with suppress(UsageError):
            return common.load_game(game, options, players)
    return common.load_game(game, options, None)


def _require_free(report: Path, archive: Path | None) -> None:
    common.require_free(report)
    if archive is not None and os.path.realpath(archive) == os.path.realpath(report):
        raise UsageError("--archive and --report need a file each")


def _other_run(archive: Path, game: Game, report: Path | None) -> ArenaResult:
    if report is None:
        raise UsageError("--compare sets two runs side by side in a report; add --report OUT.html")
    other = read_run(archive)
    if other.game != game.id:
        raise UsageError(f"{archive} is a run of {other.game}; compare two runs of one game")
    return other


def _print(result: ArenaResult) -> None:
    out = common.console()
    common.print_lines(out, [summary.headline(result)])
    for table in summary.tables(result):
        common.print_table(out, table)
    if notes := [*summary.notes(result), *summary.warnings(result)]:
        common.print_lines(out, ["", *notes])
