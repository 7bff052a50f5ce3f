"""Reading what a person types."""

from springtide.engine.move import Move, abbreviated_by, is_named_by
from springtide.engine.state import State
from springtide.errors import IllegalMoveError

_MOST_EXPLAINED = 3


class Quit(BaseException):
    """The person leaves the game unfinished. It is no Exception, so no match calls it a failure."""


class TakeBack(BaseException):
    """The person wants to go back to their last decision."""


class Correction(BaseException):
    """The person at a real table wants to see the last entries, or to change one."""

    def __init__(self, typed: str) -> None:
        self.typed = typed


def read_line(prompt: str) -> str:
    """Whatever the question, `quit` and the end of the input leave the game."""
    try:
        typed = input(prompt).strip()
    except EOFError:
        print()
        raise Quit from None
    except UnicodeDecodeError:
        return "?"
    if typed.lower() in ("quit", "exit"):
        raise Quit
    return typed


def understand(state: State, typed: str, known_to: int | None = None) -> Move:
    """The legal move that a number or some words stand for, or else the reason why none does.

    With `known_to`, a move is legal if it may be for all that this seat knows.
    """
    legal = state.possible_moves(known_to)
    if typed.isdecimal():
        if len(typed) > 9 or not 1 <= int(typed) <= len(legal):
            raise IllegalMoveError(f"The moves are numbered from 1 to {len(legal)}.")
        return legal[int(typed) - 1]
    try:
        # Whole notation means just that move, so an illegal one is explained and not completed.
        meant = [state.game.move(typed)]
    except IllegalMoveError:
        meant = _abbreviated(state, typed, legal)
    if len(meant) == 1 and meant[0] in legal:
        return meant[0]
    if meant and meant[0] in legal:
        raise IllegalMoveError(f"That could be: {', '.join(map(str, meant))}.")
    reasons = [_why_not(state, move, known_to) for move in meant[:_MOST_EXPLAINED]]
    if len(meant) > _MOST_EXPLAINED:
        reasons = [f"No legal move fits those words. For example: {reasons[0]}"]
    raise IllegalMoveError("\n".join(reasons) or _why_not(state, typed, known_to))


def _abbreviated(state: State, typed: str, legal: list[Move]) -> list[Move]:
    """The legal moves that the words could mean or, failing those, the illegal ones."""
    fitting = abbreviated_by(typed, legal)
    if len(fitting) == 1:
        return fitting
    # Of `place bank` and `build bank`, the one that is meant is of a kind that is on offer.
    anywhere = abbreviated_by(typed, state.game.moves)
    verbs = {str(move).split()[0] for move in legal}
    on_offer = [move for move in anywhere if str(move).split()[0] in verbs]
    if not fitting:
        return on_offer or anywhere
    # The letter of a full column also begins `drop`, but it is that column that is meant.
    is_illegal_one_named = not set(on_offer) & set(fitting) and any(
        is_named_by(typed, move) for move in on_offer
    )
    return on_offer if is_illegal_one_named else fitting


def _why_not(state: State, move: Move | str, known_to: int | None) -> str:
    try:
        return state.supposing(move, known_to).describe(move)
    except IllegalMoveError as refusal:
        return str(refusal)
