"""Springtide's side of each measure. A workload does a batch of work and says how much."""

import random
from collections.abc import Callable
from itertools import count, cycle

from springtide.ai.expert import Expert
from springtide.ai.mcts import Mcts
from springtide.ai.search import SearchResult
from springtide.games.game import Game, load
from springtide.games.state import CHANCE, State

Workload = Callable[[], float]

ROOTS = 8
PLAYOUT_BATCH = 50
NATIVE_SIMULATIONS = 1000
PYTHON_SIMULATIONS = 100


def four_player_game(game: str) -> Game:
    return load(game, players=4)


def first_decisions(game: Game) -> list[State]:
    """Where searches and playouts start: the first real choice after the deal.

    Some setups ask for a choice, such as a starting port, before they deal. So a root is the
    first choice after the longest run of draws in the opening.
    """
    roots = []
    for seed in range(ROOTS):
        state, rng = game.new_state(), random.Random(seed)
        choices: list[tuple[int, State]] = []
        draws = 0
        while len(choices) <= game.players:
            if state.actor == CHANCE:
                draws += 1
            elif len(state.legal_moves()) > 1:
                choices.append((draws, state.copy()))
                draws = 0
            state.step(state.random_move(rng.getrandbits(64)))
        roots.append(max(choices, key=lambda choice: choice[0])[1])
    return roots


def playouts(game: Game) -> Workload:
    """Moves in native random playouts, chance included."""
    roots, seeds = cycle(first_decisions(game)), count()
    return lambda: next(roots).playouts(PLAYOUT_BATCH, next(seeds)).moves


def moves_per_playout(game: Game) -> float:
    roots = first_decisions(game)
    return sum(root.playouts(200, 0).moves for root in roots) / (200 * len(roots))


def python_loop(game: Game) -> Workload:
    """Moves in a whole game of the plain Python loop: uniform decisions, weighted draws."""
    rng = random.Random(0)

    def play() -> int:
        state, moves = game.new_state(), 0
        while not state.is_over:
            if state.actor == CHANCE:
                state.step(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
            else:
                state.step(rng.choice(state.legal_moves()))
            moves += 1
        return moves

    return play


def searches(game: Game, search: Callable[[State, int], SearchResult], unit: str) -> Workload:
    """`simulations` or `moves_simulated` in one search."""
    roots, seeds = cycle(first_decisions(game)), count()
    return lambda: getattr(search(next(roots), next(seeds)), unit)


def native_search(game: Game, unit: str = "simulations") -> Workload:
    return searches(game, Mcts(sims=NATIVE_SIMULATIONS).search, unit)


def python_search(game: Game) -> Workload:
    return searches(game, Mcts(sims=PYTHON_SIMULATIONS, loop="python").search, "simulations")


def expert_search(game: Game) -> Workload:
    return searches(game, Expert(sims=NATIVE_SIMULATIONS).search, "simulations")
