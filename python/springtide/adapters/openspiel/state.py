"""Springtide's states as `pyspiel.State`s, and what each player observes of them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pyspiel
from numpy.typing import NDArray

from springtide.adapters.observations import entry_limits, observe
from springtide.adapters.openspiel.utilities import utilities
from springtide.engine.game import Game
from springtide.engine.move import Move
from springtide.engine.state import State
from springtide.errors import UsageError

if TYPE_CHECKING:
    from springtide.adapters.openspiel.game import SpielGame

_TERMINAL = int(pyspiel.PlayerId.TERMINAL)
_UNSEEN = "?"


class SpielState(pyspiel.State):  # type: ignore[misc]  # pyspiel ships no types
    """OpenSpiel deep-copies the attributes to clone a state, so they are few and flat."""

    def __init__(self, game: SpielGame, position: State | None = None) -> None:
        super().__init__(game)
        self.position = game.rules.new_state() if position is None else position
        """The `springtide.State`. Change it only through `apply_action`."""
        self._public = ""
        """The ids of the moves so far, with a mark for each that not everyone saw."""
        self._seen = ("",) * game.rules.players if game.rules.has_secrets else ()
        """In a game with secrets, the same as each seat saw them."""

    def current_player(self) -> int:
        """Both libraries call chance -1."""
        actor = self.position.actor
        return _TERMINAL if actor is None else actor

    def is_terminal(self) -> bool:
        return self.position.is_over

    def chance_outcomes(self) -> list[tuple[Move, float]]:
        return self.position.chance_outcomes()

    def returns(self) -> list[float]:
        position = self.position
        if not position.is_over:
            return [0.0] * position.game.players
        return utilities(position.game, position.returns())

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> SpielState:
        """A world that the player cannot tell from this one.

        Its `history()` is empty and the other players recall only the public moves, since the
        true ones would tell the secrets.
        """
        seed = int(sampler() * 2**53)
        world = SpielState(self.get_game(), self.position.resample(player, seed))
        world._public = self._public
        world._seen = tuple(
            seen if seat == player else self._public for seat, seen in enumerate(self._seen)
        )
        return world

    def _legal_actions(self, player: int) -> list[Move]:
        return self.position.legal_moves()

    def _action_to_string(self, player: int, action: int) -> str:
        return str(self.position.game.move(action))

    def _apply_action(self, action: int) -> None:
        before = self.position.copy() if self._seen else self.position
        self.position.step(action)
        marks = [
            f"{action} " if before.sees(action, seat) else f"{_UNSEEN} "
            for seat in range(len(self._seen))
        ]
        self._seen = tuple(seen + mark for seen, mark in zip(self._seen, marks, strict=True))
        self._public += f"{_UNSEEN} " if f"{_UNSEEN} " in marks else f"{action} "

    def _recalled_by(self, seat: int) -> str:
        return self._seen[seat] if self._seen else self._public

    def __str__(self) -> str:
        """The view of everything, as JSON. For a picture, print `position`."""
        return self.position.native.view(None).decode()

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle, (self.get_game(), self.serialize())

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()


def _unpickle(game: SpielGame, serialized: str) -> Any:
    return game.deserialize_state(serialized)


class Observer:
    """OpenSpiel's observer of one player. With perfect recall it has a string and no tensor."""

    def __init__(self, rules: Game, kind: Any, parameters: Sequence[object] | None) -> None:
        if parameters:
            raise UsageError("Springtide's observers take no parameters")
        if kind is not None:
            is_one_players = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
            if not kind.public_info or (rules.has_secrets and not is_one_players):
                raise UsageError(
                    "Springtide observes all that one player knows: ask for public_info=True"
                    " and private_info=SINGLE_PLAYER"
                )
        self._recalls = kind is not None and kind.perfect_recall
        self.tensor: NDArray[np.float32] | None = None
        self.dict: dict[str, NDArray[np.float32]] = {}
        if not self._recalls:
            self.tensor = self.dict["observation"] = np.zeros_like(entry_limits(rules), np.float32)

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = observe(state.position, player)

    def string_from(self, state: SpielState, player: int) -> str:
        seat = state.position.game.seat(player)
        view = state.position.native.view(seat).decode()
        recalled = f"moves {state._recalled_by(seat)}\n" if self._recalls else ""
        return f"seat {seat}\n{recalled}{view}"
