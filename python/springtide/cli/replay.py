"""`springtide replay` and `springtide verify`."""

from pathlib import Path
from typing import Annotated

import typer

from springtide.arguments import whole_number
from springtide.cli import common
from springtide.errors import LogError
from springtide.games.drawing import picture
from springtide.log import read_log


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    at: Annotated[int | None, typer.Option(metavar="N", help="Stop after N moves.")] = None,
    seat: Annotated[
        int | None, typer.Option(metavar="S", help="Show only what this seat, from 0, knew.")
    ] = None,
    as_json: common.JsonFlag = False,
) -> None:
    """Tell a game again from its log, by folding its events."""
    log = read_log(file)
    if at is not None:
        log = log.fork(whole_number("--at", at, 0, len(log)))
    state, narration = log.state_at(len(log)), log.narration(seat)
    if as_json:
        report = {
            "game": log.game.id,
            "players": log.header.players,
            "moves": len(log),
            "finished": state.is_over,
            "scores": state.scores(),
            "returns": state.returns() if state.is_over else None,
            "narration": list(map(str, narration)),
            "view": state.view(seat),
        }
        common.print_json(report)
        return
    out = common.console()
    common.print_seating(out, log)
    common.print_lines(out, narration)
    out.print()
    out.print(picture(state, seat))
    common.print_result(out, log, with_table=True)


def verify(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...")],
    as_json: common.JsonFlag = False,
) -> None:
    """Check logs against today's rules."""
    reports: list[dict[str, object]] = []
    for file in files:
        try:
            log = read_log(file)
            log.verify()
        except LogError as problem:
            reports.append({"file": str(file), "ok": False, "error": str(problem)})
            if not as_json:
                common.print_lines(common.console(stderr=True), [f"error: {problem}"])
        else:
            finished = log.is_finished
            reports.append({"file": str(file), "ok": True, "moves": len(log), "finished": finished})
            if not as_json:
                status = "finished" if finished else "unfinished"
                common.print_lines(common.console(), [f"{file}: ok, {len(log)} moves, {status}"])
    if as_json:
        common.print_json({"files": reports})
    if not all(report["ok"] for report in reports):
        raise typer.Exit(1)
