"""Where a game or a run starts: `--from FILE`, `--at N` and `--move MOVE`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer

from springtide._util.arguments import whole_number
from springtide._util.files import read_text
from springtide.ai.arena.openings import Start
from springtide.ai.match import starting_position
from springtide.cli import secrecy, sources
from springtide.engine.game import Game
from springtide.engine.state import CHANCE, State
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
) -> tuple[Game, Start | Log | None]:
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
            state = loaded.state_from(view, seed=0)
        except SpringtideError as refusal:
            raise SpringtideError(f"{file}: {refusal}. Give its options with -o") from None
        return loaded, _start(state, loaded.viewer_of(view), move)
    whole = sources.one_log(file, number)
    if whole.game.id != title_of(game).id:
        raise UsageError(f"{file} is a game of {whole.game.id}, not of {game}")
    loaded = load() if options else whole.game
    return loaded, start_in(whole, loaded, at, move, reveal)


def start_in(whole: Log, game: Game, at: int | None, move: str | None, reveal: bool) -> Start | Log:
    """A copy of the log's first moves or, if those cannot or may not be used, their position."""
    log = whole.fork(len(whole) if at is None else whole_number("--at", at, 0, len(whole)))
    people = secrecy.still_playing(whole, reveal) if whole.game.has_secrets else ()
    if len(people) > 1:
        raise UsageError(
            "this game is not over, and its people have secrets from each other; see --reveal"
        )
    if people and whole.header.seat is None:
        note("The game is not over, so all that its person cannot see is drawn afresh.")
    elif game == whole.game:
        if move is not None:
            log.play(move)
        return log
    return _start(game.state_from(log.state.view()), next(iter(people), None), move)


def knows_as_much(state: State, known_to: int | None, seat: int | None) -> bool:
    """Whether a position that one seat knows holds all that another does."""
    return known_to is None or state.view(known_to) == state.view(seat)


def _start(state: State, known_to: int | None, move: str | None) -> Start:
    is_decision = state.actor not in (None, CHANCE)
    if move is not None and not (
        knows_as_much(state, known_to, state.actor if is_decision else None)
    ):
        raise UsageError("--move cannot be made for another seat, whose cards are not known here")
    start = Start(state, known_to, None if move is None else state.game.move(move))
    starting_position(state.game, start.position(seed=0))
    return start


def _view_in(file: Path) -> Any:
    """A view, alone or as `replay --json` gives it. None for a log or an archive."""
    if is_archive(file) or '"check"' in (text := read_text(file, MAX_LOG_BYTES, SpringtideError)):
        return None
    try:
        found = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as problem:
        raise SpringtideError(f"{file} is neither a log nor a position: {problem}") from None
    return (found.get("view", found) if isinstance(found, dict) else found) or {}
