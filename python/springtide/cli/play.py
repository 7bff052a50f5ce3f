"""`springtide play` and `springtide resume`."""

from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from springtide._util.seeds import seed_or_random
from springtide.ai.arena.openings import Start
from springtide.ai.match import Match
from springtide.ai.players import name_of
from springtide.ai.seating import must_be_named, named_by
from springtide.cli import common, secrecy, sources, starts
from springtide.errors import UsageError
from springtide.log import Log, read_log
from springtide.log.damage import command
from springtide.log.files import unused_path
from springtide.terminal.output import note
from springtide.terminal.session import host

QuietFlag = Annotated[bool, typer.Option("--quiet", help="Show only the result.")]


class Draws(StrEnum):
    SEEDED = "seeded"
    MANUAL = "manual"


def play(
    game: common.GameArgument,
    players: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PLAYER...]", help=f"{common.PLAYERS_HELP} By default you and expert."
        ),
    ] = None,
    option: common.GameOptions = None,
    seed: common.SeedOption = None,
    log: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="A new file to record the game in. With a person, GAME-saved-1.jsonl by default.",
        ),
    ] = None,
    chance: Annotated[
        Draws, typer.Option(help="With manual, you type in the draws from a real table.")
    ] = Draws.SEEDED,
    seat: Annotated[
        int | None,
        typer.Option(metavar="S", help="With manual draws and secrets: your seat, from 0."),
    ] = None,
    start: starts.FromOption = None,
    at: starts.AtOption = None,
    move: starts.MoveOption = None,
    number: sources.GameNumber = None,
    reveal: secrecy.RevealFlag = False,
    quiet: QuietFlag = False,
) -> None:
    """Play one game, narrated."""
    players, is_manual = players or ["human"], chance is Draws.MANUAL
    if seat is not None and not is_manual:
        raise UsageError("--seat goes with --chance manual; otherwise name a player for each seat")
    # One player alone is joined by experts in the other seats.
    load = partial(common.load_game, game, option, len(players) if len(players) > 1 else None)
    seed = seed_or_random(seed)
    loaded, position = starts.start_of(game, load, option, start, at, move, number, reveal)
    first = position.position(seed) if isinstance(position, Start) else position
    if is_manual and position is not None:
        seat = _seat_known_in(position, seat)
    if len(players) == 1 and is_manual and loaded.has_secrets:
        own = 0 if seat is None else loaded.seat(seat)
        players = [players[0] if one == own else "human" for one in range(loaded.players)]
    elif len(players) == 1:
        players += ["expert"] * (loaded.players - 1)
    match = Match.begin(loaded, players, seed, log, manual=is_manual, seat=seat, start=first)
    _run(match, players, quiet)


def _seat_known_in(position: Start | Log, seat: int | None) -> int | None:
    """Another seat's cards there are a guess, which must not be entered as known."""
    known_to = position.known_to if isinstance(position, Start) else position.header.seat
    if seat is not None and not starts.knows_as_much(position.state, known_to, seat):
        raise UsageError(f"that position is known only as seat {known_to} sees it")
    return known_to if seat is None else seat


def resume(
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    players: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PLAYER...]", help="One for each seat; by default the log's."),
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Other draws from here on.")] = None,
    at: starts.AtOption = None,
    move: starts.MoveOption = None,
    log: Annotated[
        Path | None,
        typer.Option(metavar="OUT", help="Go on in a new file; with --at or --move, always."),
    ] = None,
    reveal: secrecy.RevealFlag = False,
    quiet: QuietFlag = False,
) -> None:
    """Carry on with an unfinished game, or from any move of a game.

    A log cannot load code or files: if a player is your own or names a file, name them all again.
    """
    if (at, move, log) == (None, None, None):
        match = Match.resume(file, players or None, seed)
    else:
        match = _branched(read_log(file), players or None, seed, at, move, reveal)
        match.recording.save_as(log or unused_path(file, "fork"))
        note(f"The game goes on in {match.log.path}.")
    if not match.log.is_finished:
        names = "; ".join(" ".join(name_of(one).split()) for one in match.players)
        draws = ". You type in the draws" if match.log.header.chance == "manual" else ""
        note(f"Resuming after move {len(match.log)} with {names}{draws}.")
    _run(match, players or [], quiet)


def _branched(
    whole: Log,
    players: list[str] | None,
    seed: int | None,
    at: int | None,
    move: str | None,
    reveal: bool,
) -> Match:
    # With the same seed, the copy would show what a person's game is going to draw.
    seed = seed_or_random(seed) if secrecy.still_playing(whole, reveal) else seed
    start = starts.start_in(whole, whole.game, at, move, reveal)
    seated = players or named_by(whole)
    if isinstance(start, Log):
        return Match.branch(start, seated, seed)
    return Match.begin(whole.game, seated, seed, None, start=start.position(seed or 0))


def _run(match: Match, specs: list[str], quiet: bool) -> None:
    out = common.console()
    try:
        if not quiet:
            common.print_seating(out, match.log)
        host(match, quiet=quiet)
        common.print_result(out, match.log, with_table=not quiet)
    finally:
        match.close()
        _say_where(match, specs)


def _say_where(match: Match, specs: list[str]) -> None:
    log = match.log
    if log.path is None:
        return
    if not log.is_finished:
        named = specs if must_be_named(log.header.players) else []
        note(f"To carry on: {command('resume', log.path, *named)}")
    elif match.is_attended:
        note(f"The game is in {log.path}. To review it: {command('review', log.path)}")
