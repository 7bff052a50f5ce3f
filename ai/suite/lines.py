"""The games from which a suite's positions are drawn."""

import random
from collections.abc import Iterable
from typing import Any, NamedTuple

from springtide._util.seeds import derive
from springtide.ai.exact import Solver
from springtide.ai.expert import Expert
from springtide.ai.levels import LEVELS, Level
from springtide.ai.mcts import Mcts
from springtide.ai.players import Player
from springtide.ai.suite.files import STAGES, Stage
from springtide.engine.game import Game
from springtide.engine.move import Move
from springtide.engine.state import CHANCE, State

_SLIPS = 0.03
"""The share of decisions that are made at random."""


class Decision(NamedTuple):
    state: State
    moves: int
    """How many came before it."""
    stage: Stage


class Line(NamedTuple):
    moves: list[Move]
    decisions: list[Decision]
    """Those with a choice."""
    start: dict[str, Any] | None


class VariedPlay:
    """Each game has players of one kind, so that it stays close."""

    def __init__(self, game: Game, weights: str | None) -> None:
        self._game = game
        self._expert = Expert(sims=100, weights=weights)
        levels = (Level(level, weights) for level in LEVELS[:-1])
        self._kinds: list[Player] = [*levels, self._expert, Mcts(sims=20)]

    def line(
        self,
        seed: int,
        given: Iterable[Move] = (),
        start: dict[str, Any] | None = None,
        *,
        dawdles: bool = False,
    ) -> Line:
        """A whole game that starts with the given moves.

        A team that `dawdles` puts off its win until the solver is in reach.
        """
        rng, given = random.Random(derive(seed, "line")), iter(given)
        bot = self._expert if dawdles else rng.choice(self._kinds)
        state = self._game.new_state() if start is None else self._game.state_from(start)
        moves, choices = list[Move](), []
        while not state.is_over:
            if is_choice := state.actor != CHANCE and len(state.legal_moves()) > 1:
                choices.append((state.copy(), len(moves)))
            luck = rng.getrandbits(64)
            move: Move | int | str | None = next(given, None)
            if move is None and (not is_choice or rng.random() < _SLIPS):
                move = state.random_move(luck)
            elif move is None:
                move = self._put_off(state, luck) if dawdles else bot.choose(state, luck)
            moves.append(self._game.move(move))
            state.step(move)
        staged = (
            Decision(*choice, STAGES[len(STAGES) * number // len(choices)])
            for number, choice in enumerate(choices)
        )
        return Line(moves, list(staged), start)

    def _put_off(self, state: State, seed: int) -> Move:
        reports = self._expert.search(state, seed).moves
        if Solver(state, 1).is_offered:
            return reports[0].move
        return next((one for one in reports if one.proven != 1), reports[0]).move
