"""`springtide sweep` and `springtide what-if`."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from springtide._util.arguments import shown
from springtide.ai.specs import key_values
from springtide.ai.study import report, run_sweep, write_sweep_report
from springtide.ai.study import sweep as sweeping
from springtide.ai.study.what_if import GAMES, PLAYER, WhatIf, questioned
from springtide.ai.study.what_if import what_if as play_on
from springtide.cli import common, secrecy, sources
from springtide.engine.overrides import as_data, value_at
from springtide.errors import UsageError
from springtide.reports.tables import Table

TrainingOption = Annotated[
    int | None,
    typer.Option(min=0, metavar="N", help="Games that adapt the network to other components."),
]
SeedOption = Annotated[int, typer.Option(metavar="N", help="From which every deal follows.")]


def sweep(
    game: common.GameArgument,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=V1,V2,...", help="An option or a component; may be repeated."),
    ] = None,
    option: common.GameOptions = None,
    games: Annotated[int, typer.Option(metavar="N", help="For each value.")] = sweeping.GAMES,
    players: Annotated[
        list[str] | None,
        typer.Option("--player", metavar="PLAYER", help="By default three strong ones."),
    ] = None,
    training: TrainingOption = None,
    seed: SeedOption = 1,
    jobs: common.JobsOption = 1,
    cluster: common.ClusterOption = None,
    archive: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Keep the games. Run it again to resume.")
    ] = None,
    page: Annotated[
        Path | None, typer.Option("--report", metavar="OUT.html", help="Write a page with plots.")
    ] = None,
    as_json: common.JsonFlag = False,
) -> None:
    """Study a game's balance, and what other options or components do to it."""
    loaded, variations = common.load_game(game, option, None), list(_variations(game, option, vary))
    common.require_free(page)
    with common.telling_how_to_resume(archive, "FOLDER"), common.stages() as on_progress:
        result = run_sweep(
            loaded,
            variations,
            games,
            seed,
            jobs,
            players=players,
            training=training,
            archive=archive,
            cluster=cluster,
            on_progress=on_progress,
        )
    if as_json:
        common.print_json(result)
    else:
        out = common.console()
        common.print_lines(out, [report.headline(result)])
        for arm in (result.baseline, *result.results):
            common.print_table(out, report.arm_table(arm))
            common.print_lines(out, report.arm_notes(arm))
        common.print_lines(out, ["", *report.notes(result)])
    if page is not None:
        write_sweep_report(page, result)
        common.print_lines(common.console(stderr=True), [f"The report is {page}."])


def _variations(
    game: str, options: list[str] | None, vary: list[str] | None
) -> Iterator[sweeping.Variation]:
    """Each value is read just as it would be after `-o`."""
    fixed = key_values(options or [], "an option")
    for key, text in key_values(vary or [], "--vary").items():
        values = _values(text)
        if not values or len(values) > sweeping.MOST_ARMS:
            raise UsageError(f"--vary {shown(key)} takes 1 to {sweeping.MOST_ARMS} values")
        for typed in values:
            if key == "components":
                baseline = common.load_game(game, options, None)
                yield sweeping.Variation(key, typed, sweeping.varied(baseline, key, typed))
                continue
            is_list = "." not in key and typed.startswith("[")
            given = fixed | {key: typed.strip("[]") if is_list else typed}
            varied = common.load_game(game, [f"{name}={one}" for name, one in given.items()], None)
            found = (
                value_at(varied.components, key) if "." in key else as_data(varied.options).get(key)
            )
            yield sweeping.Variation(key, found, varied)


def _values(text: str) -> list[str]:
    """Commas part them, but not within brackets or quotes."""
    values, depth = [""], 0
    for piece in re.findall(r'"[^"]*"|.', text):
        depth += (piece in ("[", "{")) - (piece in ("]", "}"))
        if piece == "," and depth == 0:
            values.append("")
        else:
            values[-1] += piece
    return [value.strip() for value in values if value.strip()]


def what_if(
    file: sources.FileArgument,
    n: Annotated[
        int | None, typer.Argument(metavar="[N]", help="The move's number; by default the next.")
    ] = None,
    moves: Annotated[
        list[str] | None, typer.Argument(metavar="[MOVE...]", help="By default the expert's four.")
    ] = None,
    games: Annotated[int, typer.Option(metavar="N", help="For each move.")] = GAMES,
    player: Annotated[
        str, typer.Option("--player", metavar="PLAYER", help="Who plays on, in every seat.")
    ] = PLAYER,
    training: TrainingOption = None,
    seed: SeedOption = 1,
    jobs: common.JobsOption = 1,
    cluster: common.ClusterOption = None,
    game: sources.GameNumber = None,
    reveal: secrecy.RevealFlag = False,
    as_json: common.JsonFlag = False,
) -> None:
    """Tell how often each of some moves wins in place of move N, from what that seat knew."""
    log = sources.one_log(file, game)
    n, state = questioned(log, n)
    people = secrecy.still_playing(log, reveal) if log.game.has_secrets else ()
    if people and people != (state.actor,):
        raise UsageError(
            f"this game is not over, and move {n} would show one seat's secrets to another."
            " --reveal shows them"
        )
    with common.stages() as on_progress:
        found = play_on(
            log,
            n,
            moves or (),
            games,
            seed,
            jobs,
            player=player,
            training=training,
            cluster=cluster,
            on_progress=on_progress,
        )
    if as_json:
        common.print_json(found)
        return
    out, name = common.console(), log.game.seat_names[found.seat]
    headline = f"Move {n}, {name}: {found.games:,} continuations of each move by {found.player}"
    common.print_lines(out, [f"{headline}, from what {name} knew"])
    common.print_table(out, _table(found))
    notes = ["", "Intervals are at 95%. To compare two moves, read the gain, which is paired."]
    common.print_lines(out, [*notes, *(f"Warning: {warning}" for warning in found.warnings)])


def _table(found: WhatIf) -> Table:
    rows: list[tuple[str, ...]] = []
    for one in found.results:
        low, high = (100 * end for end in one.interval)
        gain = ""
        if one.gain_interval is not None:
            least, most = (100 * end for end in one.gain_interval)
            gain = f"{100 * one.gain:+.0f} ({least:+.0f} to {most:+.0f})"
        lead = "" if one.lead is None else f"{one.lead:+.1f}"
        move = one.move + " (played)" * one.was_played
        rows.append((move, f"{one.win_rate:.0%} ({low:.0f} to {high:.0f})", gain, lead))
    return Table(("Move", "Wins", "Gain over the first", "Lead in points"), rows)
