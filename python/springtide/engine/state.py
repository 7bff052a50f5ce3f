"""A position in a game."""

from __future__ import annotations

import difflib
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from springtide import _core
from springtide._util.arguments import checked_seed, whole_number
from springtide.engine.move import Move
from springtide.engine.structs import Event, encode
from springtide.errors import IllegalMoveError

if TYPE_CHECKING:
    from springtide.engine.game import Game

CHANCE: Final = -1
"""The actor when a draw or a roll is pending."""

_MOVES_IN_A_REFUSAL = 6


class Playouts(NamedTuple):
    games: int
    moves: int
    """Moves made in all, chance included."""
    returns: list[float]
    """Each seat's mean return."""


class State(_core.Handle):
    """A position. `apply` and `step` change it; a refused call changes nothing.

    `actor`, `is_over`, `legal_moves`, `chance_outcomes` and `step` are native, in the base class.
    """

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def game(self) -> Game: ...

    def random_move(self, seed: int) -> Move:
        """A uniform choice of the legal moves, or at chance a fair draw."""
        return self.game.moves[self.native.random_move(checked_seed(seed))]

    def apply(self, move: int | str) -> list[Event]:
        """Make a move, given as a Move, an id or notation, and tell what happened."""
        try:
            json = self.native.apply(self.game.move(move))
        except IllegalMoveError as cause:
            raise self._refusal(move, cause) from None
        events, awaiting = self.game.decoders.move.decode(json)
        return [*events, awaiting]

    def _step_any(self, move: int | str) -> None:
        """The rest of `step`: notation, other kinds of integer, and refusals."""
        try:
            self.native.step(self.game.move(move))
        except IllegalMoveError as cause:
            raise self._refusal(move, cause) from None

    def describe(self, move: int | str) -> str:
        """What a legal move does here, in words."""
        try:
            return self.native.describe(self.game.move(move))
        except IllegalMoveError as cause:
            raise self._refusal(move, cause) from None

    def question(self) -> str:
        """What the actor is being asked, such as "place a worker". Every seat may be told."""
        return self.native.question()

    def scores(self) -> list[int]:
        """Each seat's points. Secret points count only at the end."""
        return self.native.scores()

    def returns(self) -> list[float]:
        """Each seat's result in a finished game: 1 for a win, 0 for a loss; a tie is shared."""
        return self.native.returns()

    def view(self, seat: int | None = None) -> Any:
        """A frozen Struct of all that the seat knows; without a seat, of everything."""
        viewer = None if seat is None else self.game.seat(seat)
        return self.game.decoders.view.decode(self.native.view(viewer))

    def key(self) -> int:
        """A 64-bit hash of the whole position, for transposition tables. It is not for storing."""
        return self.native.key()

    def resample(self, seat: int, seed: int) -> State:
        """A new state that the seat cannot tell from this one."""
        return State(self.game, self.native.resample(self.game.seat(seat), checked_seed(seed)))

    def imagine(self, seat: int, seed: int) -> State:
        """As `resample`, but a state is the likelier the better it explains how others played."""
        return State(self.game, self.native.imagine(self.game.seat(seat), checked_seed(seed)))

    def playouts(self, games: int, seed: int) -> Playouts:
        """Play to the end at random, natively, this many times. The state stays as it is."""
        games = whole_number("the number of playouts", games, 0, 10**12)
        moves, totals = self.native.playouts(games, checked_seed(seed))
        return Playouts(games, moves, [total / max(games, 1) for total in totals])

    def rollout(self, seed: int) -> tuple[list[float], int]:
        """Each seat's value from one random playout, or the game's estimate, and the moves made."""
        return self.native.rollout(checked_seed(seed))

    def sees(self, move: int | str, seat: int) -> bool:
        """Whether the seat learns which move is made, if this one is."""
        return self.native.sees(self.game.move(move), self.game.seat(seat))

    def chance_source(self) -> str:
        """The name of the bag, deck or die of the pending draw."""
        return self.native.chance_source()

    def copy(self) -> State:
        return State(self.game, self.native.copy())

    def possible_moves(self, seat: int | None) -> list[Move]:
        """The moves that may be legal for all that the seat knows; without one, the legal moves."""
        if seat is None:
            return self.legal_moves()
        return [self.game.moves[move] for move in self.native.possible_moves(self.game.seat(seat))]

    def supposing(self, move: int | str, seat: int | None) -> State:
        """A state that the seat cannot tell from this one, in which the move is legal.

        A move that is not among the `possible_moves` is refused, for a reason that the seat knows.
        """
        if seat is None:
            self.describe(move)
            return self.copy()
        try:
            world = self.native.supposing(self.game.move(move), self.game.seat(seat))
        except IllegalMoveError as cause:
            raise self._refusal(move, cause, seat) from None
        return State(self.game, world)

    def fold(
        self, moves: Sequence[Sequence[Event]], seat: int | None = None
    ) -> tuple[int, str] | None:
        """Fold moves that each end with Awaiting, or give the index and fault of a bad one.

        With a seat, only what it sees of them is used, and all the rest is then a guess.
        """
        return self.native.fold(encode([(events[:-1], events[-1]) for events in moves]), seat)

    def _refusal(
        self, tried: int | str, cause: IllegalMoveError, known_to: int | None = None
    ) -> IllegalMoveError:
        actor = self.actor
        try:
            wording = str(self.game.move(tried))
        except IllegalMoveError:
            wording, message = tried[:80] if isinstance(tried, str) else "", f"{cause}."
        else:
            who = "Nobody can" if actor is None else f"{self._actor_name(actor)} cannot"
            message = f"{who} play '{wording}': {cause}."
        # What could be dealt would tell what is still hidden.
        if actor is None or (actor == CHANCE and self.game.has_secrets):
            return IllegalMoveError(message)
        legal = [str(move) for move in self.possible_moves(known_to)]
        if len(legal) <= _MOVES_IN_A_REFUSAL:
            return IllegalMoveError(f"{message} Legal moves: {', '.join(legal)}.")
        alike = [move for move in legal if move.split()[:1] == wording.lower().split()[:1]]
        nearest = difflib.get_close_matches(
            wording.lower(), alike or legal, _MOVES_IN_A_REFUSAL, cutoff=0
        )
        return IllegalMoveError(f"{message} Nearest legal moves: {', '.join(nearest)}.")

    def _actor_name(self, actor: int) -> str:
        return "Chance" if actor == CHANCE else self.game.seat_names[actor]

    def __copy__(self) -> State:
        return self.copy()

    def __deepcopy__(self, memo: object) -> State:
        return self.copy()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return self.native.equals(other.native) and self.game == other.game

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle, (self.game, self.native.view(None))

    def __repr__(self) -> str:
        actor = self.actor
        status = "over" if actor is None else f"{self._actor_name(actor)} to act"
        return f"<State of {self.game.id}: {status}, scores {self.scores()}>"

    def __str__(self) -> str:
        """The picture of the table, secrets included."""
        return self.game.title.picture.text(self)

    def _repr_svg_(self) -> str:
        return self.game.title.shown_board.svg(self)


def _unpickle(game: Game, view: bytes) -> State:
    return State(game, game.native.state_from(view))
