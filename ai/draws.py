"""Imagining the draws and rolls to come."""

from collections import Counter

from springtide._util.seeds import derive
from springtide.engine.state import CHANCE, State


class Draws:
    """The seed fixes each bag, deck and die, so that two lines of play meet the same luck."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._made: Counter[str] = Counter()

    def make(self, state: State) -> None:
        source = state.chance_source()
        state.step(state.random_move(derive(self._seed, "chance", source, self._made[source])))
        self._made[source] += 1


def passed(state: State) -> State:
    """A copy, in which the optional decisions that are due have been let go."""
    state, auto_pass = state.copy(), state.game.title.auto_pass
    while state.actor not in (None, CHANCE) and (move := auto_pass(state)) is not None:
        state.step(move)
    return state
