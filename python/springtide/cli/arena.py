"""`springtide arena`."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import asdict

from springtide.ai.arena import ArenaResult, read_run, run_arena, summary, write_report
from springtide.ai.arena.archives import Archive, stored_run
from springtide.ai.arena.openings import Start
from springtide.ai.arena.outcomes import Outcome
from springtide.ai.arena.run import MOST_GAMES
from springtide.ai.arena.schedule import Schedule
from springtide.ai.arena.sprt import DEFAULT_LEAD
from springtide.ai.match import starting_position
from springtide.ai.study import comparing
from springtide.ai.study.adapting import adapt, needs_adapting, uses_shipped_network
from springtide.ai.study.report import HOW_TO_READ, differences_table, network_note
from springtide.cli import common, secrecy, sources, starts
from springtide.cli.study import TrainingOption
from springtide.engine.game import Game
from springtide.errors import UsageError
from springtide.log import Log, read_archive

_GAMES, _SPRT_GAMES = 100, 20_000
_PLAYERS_HELP = (
    f"{common.BOTS_HELP} One takes every seat; more than there are seats play a round-robin."
)
_GAMES_HELP = f"By default about {_GAMES}; with --sprt, the most to play, or {_SPRT_GAMES:,}."
_LEAD_HELP = f"For --sprt, the least lead in win rate that matters; by default {DEFAULT_LEAD}."
_OPENING_HELP = "Varied decisions a seat that open each deal; by default some where luck is scarce."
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
    opening: Annotated[int | None, typer.Option(metavar="N", help=_OPENING_HELP)] = None,
    training: TrainingOption = None,
    start: starts.FromOption = None,
    at: starts.AtOption = None,
    move: starts.MoveOption = None,
    number: sources.GameNumber = None,
    reveal: secrecy.RevealFlag = False,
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
        Path | None,
        typer.Option(metavar="ARCHIVE", help="Another run, to give the differences from."),
    ] = None,
    as_json: common.JsonFlag = False,
) -> None:
    """Play a match or a round-robin over paired deals, and report win rates and ratings."""
    load = partial(_game_for, game, option, len(players), teams)
    loaded, position = starts.start_of(game, load, option, start, at, move, number, reveal)
    if lead is not None and not sprt:
        raise UsageError("--lead is a setting of --sprt; add that, or leave it out")
    if report is not None:
        _require_free(report, archive)
    other = None if compare is None else _other_run(compare, loaded)
    if seed is None and other is not None and not (archive and archive.exists()):
        seed = int(other.result.seed)
    is_study = (
        len(set(players)) == 1 and uses_shipped_network(players[0]) and needs_adapting(loaded)
    )
    if training or (training is None and is_study):
        players = _adapted(loaded, players, training, cluster)
    position = Start(starting_position(loaded, position)) if isinstance(position, Log) else position
    start_digest = None if position is None else position.digest()
    outcomes: list[Outcome] = []
    games = games or (other.result.games if other else None)
    games = games or Schedule(loaded, players, teams).whole_cycles(_SPRT_GAMES if sprt else _GAMES)
    with common.telling_how_to_resume(archive, "FILE"), common.progress_bar() as bar:
        task = bar.add_task("Playing", total=games)
        result = run_arena(
            loaded,
            players,
            games,
            seed,
            jobs,
            lambda: bar.advance(task),
            teams=teams,
            start=position,
            opening=opening,
            on_outcome=outcomes.append if other else lambda _: None,
            time_limit=time_limit,
            sprt=(DEFAULT_LEAD if lead is None else lead) if sprt else None,
            archive=archive,
            cluster=cluster,
            on_reuse=lambda count: common.print_lines(
                bar.console, [f"Reused {count:,} game{'s' * (count != 1)} from {archive}."]
            ),
        )
    comparison = other and comparing.compare(
        other, comparing.Run(loaded, teams, start_digest, result, outcomes)
    )
    changes = (
        differences_table(f"From {compare}, {comparison.deals:,} deals", comparison.differences)
        if comparison
        else None
    )
    doubts = (
        [HOW_TO_READ, *(f"Warning: {one}" for one in comparison.warnings)] if comparison else []
    )
    if as_json:
        common.print_json({**asdict(result), "comparison": comparison} if comparison else result)
    else:
        _print(result)
        if changes:
            common.print_table(common.console(), changes)
            common.print_lines(common.console(), ["", *doubts])
    if report is not None:
        name = "This run" if archive in (None, compare) else str(archive)
        runs = {str(compare): other.result, name: result} if other else result
        write_report(report, runs, changes, doubts)
        common.print_lines(common.console(stderr=True), [f"The report is {report}."])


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


def _other_run(archive: Path, game: Game) -> comparing.Run:
    its_game, run = stored_run(Archive(archive, lambda: read_archive(archive)))
    if its_game.id != game.id:
        raise UsageError(f"{archive} is a run of {its_game.id}; compare two runs of one game")
    outcomes: list[Outcome] = []
    return comparing.Run(
        its_game, run.teams, run.start, read_run(archive, outcomes.append), outcomes
    )


def _adapted(
    game: Game, players: list[str], training: int | None, cluster: str | None
) -> list[str]:
    with common.stages() as tell:
        on_progress = partial(tell, "Adapting the network to these components")
        network = adapt(game, training, cluster=cluster, on_progress=on_progress)
    common.print_lines(common.console(stderr=True), [network_note(network)])
    return list(map(network.seated, players))


def _print(result: ArenaResult) -> None:
    out = common.console()
    common.print_lines(out, [summary.headline(result)])
    for table in summary.tables(result):
        common.print_table(out, table)
    if notes := [*summary.notes(result), *summary.warnings(result)]:
        common.print_lines(out, ["", *notes])
