"""Where a game or a run starts: `--from FILE`, `--at N` and `--move MOVE`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer

from springtide._util.arguments import whole_number
from springtide._util.files import read_text
from springtide._util.seeds import derive
from springtide.cli import secrecy, sources
from springtide.engine.game import Game
from springtide.engine.state import State
from springtide.errors import SpringtideError, UsageError
from springtide.games.registry import title_of
from springtide.log import Log
from springtide.log.archive import is_archive
from springtide.log.limits import MAX_LOG_BYTES
from springtide.terminal.output import note

FromOption = Annotated[
    Path | None,
    typer.Option("--from", metavar="FILE", help="Start from a log, or from a position in JSON."),
]
AtOption = Annotated[
    int | None, typer.Option(metavar="N", help="Start after N moves of the log; by default all.")
]
MoveOption = Annotated[
    str | None, typer.Option("--move", metavar="MOVE", help="Make this move there first.")
]


def start_of(
    game: str,
    load: Callable[[], Game],
    options: list[str] | None,
    file: Path | None,
    at: int | None,
    move: str | None,
    number: int | None,
    reveal: bool,
    seed: int,
) -> tuple[Game, State | Log | None]:
    """The game, and where to start it. A log brings its own game; otherwise `load` gives it."""
    if file is None:
        if (at, move, number) != (None, None, None):
            raise UsageError("--at, --move and --game go with --from FILE")
        return load(), None
    if (view := _view_in(file)) is not None:
        if at is not None:
            raise UsageError(f"{file} is one position, so it has no move {at}")
        loaded = load()
        try:
            state = loaded.state_from(view, derive(seed, "start"))
        except SpringtideError as refusal:
            raise SpringtideError(f"{file}: {refusal}. Give its options with -o") from None
        return loaded, _after(state, move)
    whole = sources.one_log(file, number)
    if whole.game.id != title_of(game).id:
        raise UsageError(f"{file} is a game of {whole.game.id}, not of {game}")
    log = branch(whole, at, None)
    state = log.state
    if log.game.has_secrets and secrecy.still_playing(whole, reveal):
        viewer = secrecy.one_viewer(whole, None, reveal)
        assert viewer is not None
        note("All that is hidden from that seat is drawn afresh.")
        state = state.resample(viewer, derive(seed, "start"))
    elif not options:
        return log.game, branch(whole, at, move)
    loaded = load() if options else log.game
    return loaded, _after(loaded.state_from(state.view()), move)


def branch(whole: Log, at: int | None, move: str | None, seed: int | None = None) -> Log:
    moves = len(whole) if at is None else whole_number("--at", at, 0, len(whole))
    log = whole.fork(moves, seed=seed)
    if move is not None:
        log.play(move)
    return log


def _after(state: State, move: str | None) -> State:
    if move is not None:
        state.step(move)
    return state


def _view_in(file: Path) -> Any:
    """A view, alone or as `replay --json` gives it. None for anything else, such as a log."""
    if is_archive(file):
        return None
    try:
        found = msgspec.json.decode(read_text(file, MAX_LOG_BYTES, SpringtideError))
    except (msgspec.DecodeError, RecursionError) as problem:
        if file.suffix.lower() == ".json":
            raise SpringtideError(f"{file}: {problem}") from None
        return None
    return None if not isinstance(found, dict) or "format" in found else found.get("view", found)
