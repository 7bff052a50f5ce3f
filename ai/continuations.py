"""Playing on from a move, in worlds that the mover imagines, to see what comes of it."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from springtide._util.seeds import derive
from springtide.ai.draws import Draws
from springtide.ai.expert import Expert
from springtide.ai.players import deciding_seat
from springtide.engine.ledger import Holding
from springtide.engine.move import Move
from springtide.engine.state import CHANCE, State

SIMULATIONS = 100
"""For each decision after those that the first search expects."""

_LONGEST_LINE = 8
_A_WIN = 100


class Step(Struct, frozen=True):
    """One move of a line."""

    seat: int
    move: str
    words: str
    is_guess: bool = False
    """Whether it rests on hidden cards, which may lie otherwise."""


class Continuation:
    """One way that the game may go on. The seed fixes the world, the draws and the searches, so
    that the continuations of two moves meet the same luck."""

    def __init__(self, state: State, line: Sequence[Move], player: Expert, seed: int) -> None:
        self._seat = deciding_seat(state)
        self._state = state.imagine(self._seat, derive(seed, "world"))
        self._expected = list(line)
        self._player = player
        self._seed = seed
        self._draws = Draws(seed)
        self._decisions = Counter[int]()

    def steps(self) -> tuple[Step, ...]:
        """Play a few moves, up to a draw or a move that the mover would not see."""
        state, steps = self._state, list[Step]()
        while len(steps) < _LONGEST_LINE and (actor := state.actor) is not None and actor != CHANCE:
            move = self._choice(actor)
            if not state.sees(move, self._seat):
                break
            if not steps or move != state.game.title.auto_pass(state):
                is_guess = len(state.possible_moves(self._seat)) > len(state.legal_moves())
                steps.append(Step(actor, str(move), state.describe(move), is_guess))
            state.step(move)
        return tuple(steps)

    def until(self) -> str:
        """When stock is next taken."""
        game = self._state.game
        return game.title.ledger.until(game, self._state.view())

    def take_stock(self) -> Counter[Holding]:
        """Play on to the end of the round, the turn or the like, and count what there is."""
        state, game = self._state, self._state.game
        ledger = game.title.ledger
        moment = ledger.moment(state.view())
        while (actor := state.actor) is not None and ledger.moment(state.view()) == moment:
            if actor == CHANCE:
                self._draws.make(state)
            else:
                state.step(self._choice(actor))
        stock = Counter[Holding]()
        for holding, count in ledger.holdings(state, self._seat):
            stock[holding] += count
        for seat, share in enumerate(state.returns() if state.is_over else ()):
            if share == 1:
                winner = None if game.sides == 1 else seat
                stock[Holding(winner, "fact", "the game", _A_WIN, "win")] = 1
        return stock

    def _choice(self, actor: int) -> Move:
        state = self._state
        if self._expected and self._expected[0] in state.legal_moves():
            return self._expected.pop(0)
        self._expected = []
        self._decisions[actor] += 1
        seed = derive(self._seed, actor, self._decisions[actor])
        return self._player.raw_search(state.resample(actor, seed), seed).move


def spots_of(state: State, line: Sequence[Step]) -> list[tuple[str, ...]]:
    """Where each move of a line is made on the board, for all that its first mover knows."""
    game, seat, spots = state.game, state.actor, list[tuple[str, ...]]()
    for step in line:
        while (
            not is_due(state, seat, step) and (passing := game.title.auto_pass(state)) is not None
        ):
            state = state.copy()
            state.step(passing)
        state = state.supposing(step.move, seat)
        spots.append(game.title.clicks(game, state.view(seat), step.move))
        state.step(step.move)
    return spots


def is_due(state: State, known_to: int | None, step: Step) -> bool:
    """A line leaves out the optional decisions that are let go."""
    return state.actor == step.seat and step.move in map(str, state.possible_moves(known_to))
