"""`springtide suite` and `springtide make-suite`."""

from pathlib import Path
from typing import Annotated

import msgspec
import typer

from springtide._util.files import new_file
from springtide.ai.specs import at_each_budget
from springtide.ai.suite import building, files, report, run_suite
from springtide.cli import common, sources
from springtide.errors import UsageError
from springtide.games.registry import title_of
from springtide.log.files import unused_path


def suite(
    game: common.GameArgument,
    players: Annotated[list[str], typer.Argument(metavar="PLAYER...", help=common.BOTS_HELP)],
    sims: common.SimsOption = None,
    think: Annotated[
        list[float] | None, typer.Option(metavar="S", help="A time to try; repeat it for several.")
    ] = None,
    file: Annotated[
        Path | None, typer.Option("--suite", metavar="FILE", help="One from make-suite.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="For the players.")] = 0,
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where the SVG goes; by default GAME-suite-1.svg."),
    ] = None,
    as_json: common.JsonFlag = False,
) -> None:
    """Measure players' regret and accuracy on positions whose moves have known values."""
    positions = files.shipped_suite(game) if file is None else files.read_suite(file)
    if positions.game != title_of(game).id:
        raise UsageError(f"{file} is a suite of {positions.game}, not of {game}")
    times = [common.checked_time("--think", one) for one in think or []]
    entered = [one for spec in players for one in at_each_budget(spec, sims or [], times)]
    if plot is None and not as_json:
        plot = unused_path(Path(f"{game}.svg"), "suite")
    common.require_free(plot)
    with common.progress_bar() as bar:
        task = bar.add_task("Choosing", total=len(entered) * len(positions.positions))
        result = run_suite(positions, entered, seed, lambda: bar.advance(task))
    if plot is not None:
        with new_file(plot) as picture:
            picture.write(report.plot(result).encode())
    if as_json:
        common.print_json(msgspec.structs.asdict(result) | {"plot": plot and str(plot)})
        return
    out = common.console()
    common.print_lines(out, [report.headline(result)])
    for table in report.tables(result):
        common.print_table(out, table)
    common.print_lines(out, ["", *report.notes(result), f"The plots are in {plot}."])


def make_suite(
    game: common.GameArgument,
    out: Annotated[Path, typer.Argument(metavar="OUT", help="A new file, such as my.json.zst.")],
    positions: Annotated[int, typer.Option(metavar="N", help="The most to keep.")] = (
        building.POSITIONS
    ),
    logs: Annotated[
        list[Path] | None,
        typer.Option("--from", metavar="FILE", help="Take the positions of this log or archive."),
    ] = None,
    option: common.GameOptions = None,
    play_outs: Annotated[int, typer.Option(metavar="N", help="The most for a move.")] = (
        building.PLAY_OUTS
    ),
    sims: Annotated[int, typer.Option(metavar="N", help="For a decision of a play-out.")] = (
        building.SIMS
    ),
    decisions: Annotated[int, typer.Option(metavar="N", help="The length of a play-out.")] = (
        building.DECISIONS
    ),
    weights: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The network that plays out.")
    ] = None,
    version: Annotated[int, typer.Option(metavar="N", help="Your number for the suite.")] = 1,
    seed: common.SeedOption = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", help="Threads; by default one for each core.")
    ] = None,
) -> None:
    """Build a suite, from varied play or from your own logs."""
    common.require_free(out)
    given = [log for file in logs or [] for log in sources.every_log(file)]
    loaded = given[0].game if given and not option else common.load_game(game, option, None)
    if loaded.id != title_of(game).id:
        raise UsageError(f"{given[0].path} is a game of {loaded.id}, not of {game}")
    with common.progress_bar() as bar:
        task = bar.add_task("Valuing", total=positions)
        built = building.build_suite(
            loaded,
            positions,
            seed,
            logs=given if logs else None,
            play_outs=play_outs,
            sims=sims,
            decisions=decisions,
            weights=weights,
            version=version,
            jobs=jobs,
            on_position=lambda: bar.advance(task),
        )
    files.write_suite(out, built)
    exact = sum(one.errors is None for one in built.positions)
    told = f"{out} has {len(built.positions)} positions, {exact} of them with exact values."
    common.print_lines(common.console(), [told])
