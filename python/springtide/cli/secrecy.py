"""How much a command shows of a game that a person is still playing."""

from typing import Annotated

import typer

from springtide.ai.seating import people
from springtide.errors import LogError, UsageError
from springtide.log import Log
from springtide.log.files import successor_of
from springtide.log.reading import read_with_layout
from springtide.terminal.output import note

RevealFlag = Annotated[
    bool,
    typer.Option(
        "--reveal", help="Show the seed and every secret, even of a person's unfinished game."
    ),
]


def still_playing(log: Log, reveal: bool) -> tuple[int, ...]:
    """The seats of the people from whom the seed and each other's secrets must be kept."""
    if log.header.seat is not None:  # there is nothing more to reveal
        return (log.header.seat,)
    return () if reveal else tuple(sorted({*_playing_in(log), *_playing_on_from(log)}))


def require_safe_to_rename(log: Log) -> None:
    """Only its name tells that a kept file holds the cards of someone who sat down later."""
    path = None if log.path is None else successor_of(log.path)
    if path and path.exists() and set(_playing_on_from(log)) - set(_playing_in(log)):
        raise LogError(
            f"{log.path} holds the secrets of the game in {path}, which a person is still playing;"
            " leave it out until that game is over"
        )


def _playing_in(log: Log) -> tuple[int, ...]:
    return () if log.is_finished else people(log.header)


def _playing_on_from(log: Log) -> tuple[int, ...]:
    """A file that `resume` or `undo` kept has the same cards as the game that went on."""
    path = None if log.path is None else successor_of(log.path)
    if path is None:
        return ()
    try:
        successor = read_with_layout(path)[0]
    except LogError:  # it was moved, so a person may be in any seat
        return () if log.is_finished else tuple(range(log.game.players))
    return _playing_in(successor) if successor.game == log.game else ()


def audience(log: Log, seat: int | None, reveal: bool) -> tuple[int, ...]:
    """Only what all of these seats know may be shown. If there are none, everything may."""
    if seat is not None:
        if reveal:
            raise UsageError("--seat and --reveal contradict each other; choose one")
        log.viewer(seat)
        return (seat,)
    if log.header.seat is not None:
        note(f"This log holds only what {log.game.seat_names[log.header.seat]} knew.")
        return (log.header.seat,)
    seats = still_playing(log, reveal) if log.game.has_secrets else ()
    if seats:
        names = " and ".join(log.game.seat_names[one] for one in seats)
        note(f"The game is not over, so this is only what {names} may know. --reveal shows all.")
    return seats


def one_viewer(log: Log, seat: int | None, reveal: bool) -> int | None:
    """For what can be shown only from one seat, or from none."""
    if seat is None and log.game.has_secrets and len(still_playing(log, reveal)) > 1:
        raise UsageError(
            "this game is not over, and its people have secrets from each other."
            " Give your own seat with --seat S, or show everything with --reveal"
        )
    return next(iter(audience(log, seat, reveal)), None)
