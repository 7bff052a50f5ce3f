from functools import cache

import springtide as st
from springtide.ai import Expert
from springtide.ai.match import Match
from springtide.ai.networks import shipped_weights
from springtide.ai.review import review
from tests.log.helpers import game_of

SIMS = 100


def enough(case, sims):
    """Random playouts need many more simulations than a network does."""
    return sims if shipped_weights(case.game) else 10 * sims


class Contrary(Expert):
    def choose(self, state, seed):
        return self.search(state, seed).moves[-1].move


@cache
def weak_game(case):
    """With no rival to punish them, a beginner's slips may all be too small for a verdict."""
    game = game_of(case)
    weak = Contrary(sims=1) if game.sides == 1 else "beginner"
    return st.play(game, [weak] * game.players, seed=3)


@cache
def weak_review(case):
    return review(weak_game(case), sims=enough(case, SIMS), jobs=1)


def transcribed(game, moves):
    """A log of these moves, in a game without chance."""
    script = iter(moves)

    class Scripted:
        def choose(self, state, seed):
            return next(script, None) or state.legal_moves()[0]

    return st.play(game, [Scripted()] * game.players, seed=1).fork(len(moves))


class Saboteur(Expert):
    """Plays well until three searches agree that a move throws away 25 points, then makes it."""

    has_struck = False

    def choose(self, state, seed):
        result = self.search(state, seed)
        worst = min(result.moves, key=lambda report: report.value or 0).move
        self.has_struck = all(
            _cost(self.search(state, again) if again else result, worst) >= 0.25
            for again in range(3)
        )
        return worst if self.has_struck else result.move


def _cost(result, move):
    values = {report.move: report.value for report in result.moves}
    return 0 if values[move] is None else values[result.move] - values[move]


def sabotaged(game, seed, sims):
    """A log that ends with a blunder; None if the game gave no chance to make one."""
    saboteur = Saboteur(sims=sims)
    match = Match.begin(game, [saboteur] * game.players, seed, None)
    while not saboteur.has_struck and not match.log.is_finished:
        match.record(match.next_move())
    return match.log if saboteur.has_struck else None
