"""OpenSpiel's side of each measure."""

import random
import statistics
from importlib.metadata import version
from itertools import cycle
from typing import Any

from springtide._util.extras import needs_extra
from springtide.bench.searches import MCTS_SIMULATIONS, PYTHON_SIMULATIONS, spread_through
from springtide.bench.timing import Workload
from springtide.bench.workloads import PLAYOUT_BATCH, ROOTS
from springtide.engine.game import Game
from springtide.games.registry import load
from springtide.log import Log

with needs_extra("openspiel", "timing OpenSpiel"):
    import numpy as np
    import pyspiel
    from open_spiel.python.algorithms import mcts

NAME = f"OpenSpiel {version('open_spiel')}"

_CARD_GAME = "oh_hell(players=4,num_tricks_fixed=8)"
# Its returns run from -1 to 1, so this is an exploration weight of 1 in our terms.
_UCT_C = 2.0
_SAMPLE = 2000


class Peer:
    """OpenSpiel's C++ version of the same game if it has one, and otherwise a card game."""

    def __init__(self, ours: Game) -> None:
        twin = ours.title.openspiel_twin
        self.game_name = twin if twin and ours == load(ours.id) else _CARD_GAME
        self.is_twin = self.game_name == twin
        self._game = pyspiel.load_game(self.game_name)
        self._rng = random.Random(0)
        self._roots = [self._deal() for _ in range(ROOTS)]

    def playouts(self) -> Workload:
        """Moves in C++ rollouts.

        Python cannot call the C++ evaluator, but a search of one simulation calls it once on the
        root. It does not count its moves, so they are estimated from a sample of games.
        """
        bots = [pyspiel.make_uniform_random_bot(n, n + 1) for n in range(self._game.num_players())]

        def length(seed: int) -> int:
            root = self._roots[seed % ROOTS]
            pyspiel.evaluate_bots(end := root.clone(), bots, seed)
            return int(end.move_number() - root.move_number())

        moves = statistics.mean(map(length, range(_SAMPLE)))
        bot, roots = self._cpp_bot(PLAYOUT_BATCH, 1, solves=False), cycle(self._roots)
        return lambda: bot.mcts_search(next(roots)).explore_count * PLAYOUT_BATCH * moves

    def python_loop(self) -> Workload:
        return lambda: self._finish(self._game.new_initial_state()).move_number()

    def python_uniform_loop(self) -> Workload:
        rng = self._rng

        def play_game() -> int:
            state = self._game.new_initial_state()
            while not state.is_terminal():
                state.apply_action(rng.choice(state.legal_actions()))
            return int(state.move_number())

        return play_game

    def python_copies(self) -> Workload:
        """Copies of every live position of a few random games."""
        positions = []
        for _ in range(ROOTS):
            state = self._game.new_initial_state()
            for action in self._finish(state.clone()).history():
                positions.append(state.clone())
                state.apply_action(action)
        return lambda: sum(state.clone() is not state for state in positions)

    def cpp_mcts(self, log: Log) -> Workload:
        return self._searches(self._cpp_bot(1, MCTS_SIMULATIONS, solves=True), log)

    def python_mcts(self, log: Log) -> Workload:
        rng = np.random.RandomState(0)
        evaluator = mcts.RandomRolloutEvaluator(1, rng)
        bot = mcts.MCTSBot(
            self._game, _UCT_C, PYTHON_SIMULATIONS, evaluator, solve=True, random_state=rng
        )
        return self._searches(bot, log)

    def _cpp_bot(self, rollouts: int, simulations: int, *, solves: bool) -> Any:
        evaluator = pyspiel.RandomRolloutEvaluator(rollouts, 1)
        return pyspiel.MCTSBot(self._game, evaluator, _UCT_C, simulations, 1000, solves, 1, False)

    def _searches(self, bot: Any, log: Log) -> Workload:
        """From the very positions that we search: a twin numbers its moves as we do."""
        states = [self._game.new_initial_state()]
        for record in log.records:
            states.append(states[-1].child(int(log.game.move(record.move))))
        roots = [states[number] for number in spread_through(log)]
        return lambda: sum(bot.mcts_search(root).explore_count for root in roots)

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
