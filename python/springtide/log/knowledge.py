"""The moves of a log that holds only what one seat knew.

Its state is one position that fits that knowledge. The hidden parts are a guess, which is put right
whenever a move shows it to be wrong, and which never reaches a record.
"""

from collections.abc import Sequence
from typing import NamedTuple

from springtide._util.arguments import shown as quoted
from springtide.engine.move import Move
from springtide.engine.showdown import Secret
from springtide.engine.state import CHANCE, State
from springtide.engine.structs import Event
from springtide.errors import IllegalMoveError, SpringtideError
from springtide.log.records import HIDDEN


class Seen(NamedTuple):
    """A move as the seat saw it."""

    move: str
    events: tuple[Event, ...]


def made(state: State, seat: int, move: int | str, shown: Sequence[str] = ()) -> Seen:
    """`shown` answers the `secrets_shown` by the move, in their order."""
    secrets = secrets_shown(state, seat, move)
    answers = _answers(secrets, shown)
    for meant in _meant(state, seat, move):
        world = _told(state.supposing(meant, seat), answers)
        after = world.copy()
        events = tuple(state.game.redact(after.apply(meant), seat))
        if {one.question: one.answer for one in secrets_in(after, seat)} == answers:
            return Seen(str(meant) if world.sees(meant, seat) else HIDDEN, events)
    raise IllegalMoveError(f"What is shown at the end does not fit the move {quoted(str(move))}.")


def secrets_shown(state: State, seat: int | None, move: int | str) -> list[Secret]:
    """What the seat learns if this move ends the game. Each `answer` is only the guess."""
    if seat is None:
        return []
    meant = _meant(state, seat, move)[0]
    after = state.supposing(meant, seat)
    after.step(meant)
    return secrets_in(after, seat)


def secrets_in(end: State, seat: int) -> list[Secret]:
    """What the other seats have shown, if the game is over."""
    return end.game.title.showdown.secrets(end.game, end.view(), seat) if end.is_over else []


def is_unseen(state: State, seat: int | None) -> bool:
    """Whether the seat will not learn which move is made here."""
    return seat is not None and not any(state.sees(move, seat) for move in state.legal_moves())


def _meant(state: State, seat: int, move: int | str) -> list[Move]:
    if move != HIDDEN:
        state.supposing(move, seat)
        return [state.game.move(move)]
    if state.actor is None:
        raise IllegalMoveError("The game is over.")
    if not is_unseen(state, seat):
        what = "draw" if state.actor == CHANCE else "move"
        raise IllegalMoveError(f"{state.game.seat_names[seat]} sees this {what}; say what it is.")
    return state.legal_moves()


def _answers(secrets: Sequence[Secret], shown: Sequence[str]) -> dict[str, str]:
    if isinstance(shown, str) or len(shown) != len(secrets):
        asked = " ".join(one.question for one in secrets)
        raise IllegalMoveError(
            f"That move ends the game, and needs {len(secrets)} answers for the score: {asked}"
            if secrets
            else "Nothing is shown at that move."
        )
    answers = {}
    for secret, typed in zip(secrets, shown, strict=True):
        fitting = (one for one in secret.answers if one.lower() == str(typed).strip().lower())
        if (answer := next(fitting, None)) is None:
            allowed = " or ".join(secret.answers)
            raise IllegalMoveError(f"{secret.question} It is {allowed}, not {quoted(typed)}.")
        answers[secret.question] = answer
    return answers


def _told(world: State, answers: dict[str, str]) -> State:
    if not answers:
        return world
    game = world.game
    try:
        return game.state_from(game.title.showdown.told(game, world.view(), answers))
    except SpringtideError as refusal:
        raise IllegalMoveError(f"That cannot be shown: {str(refusal).split(': ')[-1]}.") from None
