"""OpenSpiel's side of each measure, on one of its C++ card games."""

import random
import statistics
from itertools import cycle
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts

from springtide.bench.workloads import (
    NATIVE_SIMULATIONS,
    PLAYOUT_BATCH,
    PYTHON_SIMULATIONS,
    ROOTS,
    Workload,
)

_UCT_C = 2.0
_SAMPLE = 200


class Peer:
    name = "oh_hell(players=4,num_tricks_fixed=8)"

    def __init__(self) -> None:
        self._game = pyspiel.load_game(self.name)
        self._rng = random.Random(0)
        self._roots = [self._deal() for _ in range(ROOTS)]

    def playouts(self) -> Workload:
        """Moves in C++ rollouts.

        Python cannot call the C++ evaluator, but a search of one simulation calls it once on the
        root. It does not count its moves, so they are estimated from a sample of games.
        """
        moves = statistics.mean(
            self._finish(root.clone()).move_number() - root.move_number()
            for root in self._roots * (_SAMPLE // ROOTS)
        )
        search = self._searches(self._cpp_bot(PLAYOUT_BATCH, 1))
        return lambda: search() * PLAYOUT_BATCH * moves

    def python_loop(self) -> Workload:
        return lambda: self._finish(self._game.new_initial_state()).move_number()

    def cpp_mcts(self) -> Workload:
        return self._searches(self._cpp_bot(1, NATIVE_SIMULATIONS))

    def cpp_ismcts(self) -> Workload:
        evaluator = pyspiel.RandomRolloutEvaluator(1, 1)
        bot = pyspiel.ISMCTSBot(1, evaluator, _UCT_C, NATIVE_SIMULATIONS)
        roots = cycle(self._roots)
        return lambda: NATIVE_SIMULATIONS * bool(bot.get_policy(next(roots)))

    def python_mcts(self) -> Workload:
        rng = np.random.RandomState(0)
        evaluator = mcts.RandomRolloutEvaluator(1, rng)
        return self._searches(
            mcts.MCTSBot(
                self._game, _UCT_C, PYTHON_SIMULATIONS, evaluator, solve=False, random_state=rng
            )
        )

    def _cpp_bot(self, rollouts: int, simulations: int) -> Any:
        evaluator = pyspiel.RandomRolloutEvaluator(rollouts, 1)
        return pyspiel.MCTSBot(self._game, evaluator, _UCT_C, simulations, 1000, False, 1, False)

    def _searches(self, bot: Any) -> Workload:
        roots = cycle(self._roots)
        return lambda: bot.mcts_search(next(roots)).explore_count

    def _deal(self) -> Any:
        state = self._game.new_initial_state()
        while state.is_chance_node():
            state.apply_action(self._rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
        return state

    def _finish(self, state: Any) -> Any:
        """The same loop as `workloads.python_loop`."""
        rng = self._rng
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))
        return state
