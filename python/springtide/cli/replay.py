"""`springtide replay` and `springtide verify`."""

from pathlib import Path
from typing import Annotated

import typer

from springtide._util.arguments import printable, whole_number
from springtide._util.files import new_file
from springtide.cli import common, secrecy, sources
from springtide.errors import LogError, UsageError
from springtide.games.drawing import picture
from springtide.games.wording import counted
from springtide.log import Log
from springtide.log.archive import is_archive
from springtide.log.projections import story


def replay(
    file: sources.FileArgument,
    at: Annotated[int | None, typer.Option(metavar="N", help="Stop after N moves.")] = None,
    seat: Annotated[
        int | None, typer.Option(metavar="S", help="Show only what this seat, from 0, knew.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write a page that steps through the game.")
    ] = None,
    review: Annotated[
        bool, typer.Option("--review", help="Review the game, and put that in the page.")
    ] = False,
    game: sources.GameNumber = None,
    reveal: secrecy.RevealFlag = False,
    as_json: common.JsonFlag = False,
) -> None:
    """Tell a game again from its log, by folding its events."""
    if html is not None and as_json:
        raise UsageError("--html and --json are two ways to tell a game; choose one")
    if review and html is None:
        raise UsageError("--review goes with --html; for a terminal, use springtide review")
    whole = sources.one_log(file, game)
    log = whole if at is None else whole.fork(whole_number("--at", at, 0, len(whole)))
    with whole.blaming_forgery():
        if html is None:
            _tell(log, secrecy.audience(whole, seat, reveal), as_json)
        else:
            _write_page(log, secrecy.one_viewer(whole, seat, reveal), html, with_review=review)


def _write_page(log: Log, seat: int | None, path: Path, *, with_review: bool) -> None:
    from springtide.cli.review import with_progress
    from springtide.web.offline import replay_page

    with new_file(path) as file:
        found = with_progress(log, seat=seat) if with_review else None
        file.write(replay_page(log, seat, found).encode())
    common.print_lines(common.console(), [f"Wrote {path}: {sources.extent(log)}."])


def _tell(log: Log, audience: tuple[int, ...], as_json: bool) -> None:
    """The table can be shown only from one seat or from none, so several people do not get it."""
    state, seat, has_view = log.state, next(iter(audience), None), len(audience) <= 1
    narration = list(story(log, log.records, audience))
    if as_json:
        report = {
            "game": log.game.id,
            "players": log.header.players,
            "moves": len(log),
            "finished": state.is_over,
            "scores": state.scores(),
            "returns": state.returns() if state.is_over else None,
            "narration": list(map(str, narration)),
            "view": state.view(seat) if has_view else None,
        }
        common.print_json(report)
        return
    out = common.console()
    common.print_seating(out, log)
    common.print_lines(out, narration)
    if has_view:
        out.print()
        out.print(picture(state, seat))
    common.print_result(out, log, with_table=True)


def verify(files: sources.FilesArgument, as_json: common.JsonFlag = False) -> None:
    """Check logs and archives against today's rules."""
    reports: list[dict[str, object]] = []
    for file in files:
        name = printable(str(file))
        try:
            summary, counts = _verify(file)
        except LogError as problem:
            reports.append({"file": name, "ok": False, "error": printable(str(problem))})
            if not as_json:
                common.print_lines(common.console(stderr=True), [f"error: {problem}"])
        else:
            reports.append({"file": name, "ok": True, **counts})
            if not as_json:
                common.print_lines(common.console(), [f"{name}: ok, {summary}"])
    if as_json:
        common.print_json({"files": reports})
    if not all(report["ok"] for report in reports):
        raise typer.Exit(1)


def _verify(file: Path) -> tuple[str, dict[str, int | bool]]:
    games = moves = unfinished = 0
    for log in sources.every_log(file):
        log.verify()
        games, moves, unfinished = games + 1, moves + len(log), unfinished + (not log.is_finished)
    if is_archive(file):
        summary = f"{counted(games, 'game')}, {counted(moves, 'move')}, {unfinished} unfinished"
    else:
        summary = sources.extent(log)
    return summary, {"games": games, "moves": moves, "finished": not unfinished}
