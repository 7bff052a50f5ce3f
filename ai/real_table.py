"""A game at a real table, whose moves and draws a person enters: what to ask, and corrections."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal

from springtide._util.arguments import whole_number
from springtide.ai.seating import people
from springtide.engine.game import Game
from springtide.engine.state import CHANCE, State
from springtide.engine.structs import Event
from springtide.errors import IllegalMoveError, UsageError
from springtide.log import Log, Record
from springtide.log.knowledge import is_unseen, secrets_shown
from springtide.log.records import HIDDEN

Mending = Literal["change", "insert", "remove", "swap"]


def known_seat(game: Game, players: Sequence[str], seat: int | None) -> int | None:
    """The seat whose secrets are entered. A bot must know its cards, so it can take no other."""
    seat = None if seat is None else game.seat(seat)
    if not game.has_secrets:
        return None
    bots = [one for one in range(game.players) if one not in people(players)]
    if seat is None and not bots:
        raise UsageError(
            f"this game of {game.title.name} has secrets, so only what one seat sees is entered;"
            " say which seat is yours, as with --seat 0"
        )
    seat = bots[0] if seat is None else seat
    if set(bots) - {seat}:
        raise UsageError(
            f"this game of {game.title.name} has secrets, and only {game.seat_names[seat]}'s are"
            " entered, so a bot can take no other seat; put a person (human) in the rest"
        )
    return seat


def unasked(state: State, seat: int | None) -> str | None:
    """A move that needs no entry: one that the known seat does not see, or a certain draw."""
    if state.is_over:
        return None
    if is_unseen(state, seat):
        return HIDDEN
    if state.actor == CHANCE and len(outcomes := state.possible_moves(seat)) == 1:
        return str(outcomes[0])
    return None


def entries(log: Log, *, with_passes: bool = False) -> Iterator[Record[Event]]:
    """The moves that a person entered, the latest first, and perhaps the passes made for them."""
    for record in reversed(log.records):
        if _is_entry(log, record) or (with_passes and is_pass(log, record)):
            yield record


def is_pass(log: Log, record: Record[Event]) -> bool:
    """Whether it let a person's chance to interrupt go by."""
    return record.move == _passing(log.state_at(record.n - 1), people(log.header))


def before_the_end(log: Log) -> int:
    """How many moves to keep so that the end of a finished game is entered again."""
    last = None if log.shown else next(entries(log), None)
    return (len(log) if last is None else last.n) - 1


def corrected(log: Log, n: int, move: str = "", how: Mending = "change") -> Log:
    """A fork in which move `n` is changed to this move, has it inserted before it, is removed, or
    is swapped with the next entry. All the moves that followed it are kept."""
    n = whole_number("the number of the move", n, 1, len(log))
    fixed, persons = log.fork(n - 1), people(log.header)
    wrong, *later = log.records[n - 1 :]
    if how in ("change", "insert"):
        _play(fixed, move, log.shown)
    if how == "insert":
        later.insert(0, wrong)
    elif how == "swap":
        place = next((i for i, record in enumerate(later) if _is_entry(log, record)), None)
        if place is None:
            raise IllegalMoveError(f"Move {n} is the last entry, so none can be swapped with it.")
        later = [later[place], *later[:place], wrong, *later[place + 1 :]]
    for record in later:
        try:
            _repeat(fixed, record, persons, _is_unasked(log, record), log.shown)
        except IllegalMoveError as refusal:
            raise IllegalMoveError(
                f"Then move {record.n}, '{record.move}', could not have followed. {refusal}"
                f" Nothing was changed; to enter the rest again, take back to move {n - 1}."
            ) from None
    return fixed


def _repeat(
    fixed: Log,
    record: Record[Event],
    persons: Collection[int],
    is_unasked: bool,
    shown: Sequence[str],
) -> None:
    """A correction may add or remove moves that nobody was asked about."""
    seat = fixed.header.seat
    while not _fits(state := fixed.state, seat, record):
        if is_unasked:
            return
        if (filler := unasked(state, seat) or _passing(state, persons)) is not None:
            _play(fixed, filler, shown)
        elif state.actor not in (None, record.actor):
            due = "Chance" if state.actor == CHANCE else state.game.seat_names[state.actor]
            raise IllegalMoveError(f"By the order of play, {due} must first {state.question()}.")
        else:
            break
    _play(fixed, record.move, shown)


def _fits(state: State, seat: int | None, record: Record[Event]) -> bool:
    if state.actor != record.actor:
        return False
    if is_unseen(state, seat):
        return record.move == HIDDEN
    return record.move in map(str, state.possible_moves(seat))


def _play(log: Log, move: str, shown: Sequence[str]) -> None:
    log.play(move, shown if secrets_shown(log.state, log.header.seat, move) else ())


def _passing(state: State, persons: Collection[int]) -> str | None:
    move = state.game.title.auto_pass(state) if state.actor in persons else None
    return None if move is None else str(move)


def _is_unasked(log: Log, record: Record[Event]) -> bool:
    before = log.state_at(record.n - 1)
    everyone = range(log.game.players)
    return record.move in (unasked(before, log.header.seat), _passing(before, everyone))


def _is_entry(log: Log, record: Record[Event]) -> bool:
    typists = {CHANCE, *people(log.header.players_at(record.n))}
    return record.actor in typists and not _is_unasked(log, record)
