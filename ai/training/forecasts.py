"""The chances that `expert` gives itself in a game, beside how that game turned out."""

import random
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from springtide import _core
from springtide.ai.expert import Expert, varied_choice
from springtide.ai.players import deciding_seat
from springtide.engine.game import Game
from springtide.engine.move import Move
from springtide.engine.state import CHANCE, State

_OTHER_OUTCOMES = 4
"""The draws that could have been, beside which the luck of each real one is judged."""


class Forecast(NamedTuple):
    """One searched decision."""

    number: int
    """The moves before it."""
    seat: int
    chance: float
    """That of the best move, before it is calibrated."""
    is_proven: bool
    result: float
    """The seat's return, less the luck of all later draws. Its mean is that of the return."""


class ForecastGame(NamedTuple):
    moves: tuple[Move, ...]
    forecasts: list[Forecast]


def forecast_game(game: Game, expert: Expert, seed: int, opening: int = 0) -> ForecastGame:
    """After `opening` random moves, the expert plays every seat. Its network judges the luck."""
    state, rng, network = game.new_state(), random.Random(seed), expert.network_for(game)
    assert network is not None
    moves: list[Move] = []
    forecasts, luck = [], [0.0] * game.players
    while not state.is_over:
        if state.actor == CHANCE:
            before = state.copy()
            moves += _draw_all(state, rng)
            drawn = _luck_of(before, state, network, rng)
            luck = [so_far + more for so_far, more in zip(luck, drawn, strict=True)]
            continue
        seat, choice_seed = deciding_seat(state), rng.getrandbits(60)
        if len(moves) < opening:
            moves.append(state.random_move(choice_seed))
            state.step(moves[-1])
            continue
        result = expert.raw_search(state, choice_seed)
        if (best := result.moves[0]).value is not None:
            is_proven = best.proven is not None
            forecasts.append(Forecast(len(moves), seat, best.value, is_proven, result=luck[seat]))
        moves.append(varied_choice(state, result, choice_seed))
        state.step(moves[-1])
    # Each result holds the luck before it, so that only the luck after it is taken out.
    fair = [result - in_all for result, in_all in zip(state.returns(), luck, strict=True)]
    settled = [one._replace(result=one.result + fair[one.seat]) for one in forecasts]
    return ForecastGame(tuple(moves), settled)


def _draw_all(state: State, rng: random.Random) -> list[Move]:
    drawn = []
    while state.actor == CHANCE:
        drawn.append(state.random_move(rng.getrandbits(60)))
        state.step(drawn[-1])
    return drawn


def _luck_of(
    before: State, after: State, network: _core.Network, rng: random.Random
) -> Sequence[float]:
    """What a run of draws did for each seat. It averages nothing, however wrong the network is."""
    others = [before.copy() for _ in range(_OTHER_OUTCOMES)]
    for other in others:
        _draw_all(other, rng)
    judged = network.predict([state.native for state in (after, *others)])
    by_seat = zip(*(chances for chances, _ in judged), strict=True)
    return [real - fmean(possible) for real, *possible in by_seat]
