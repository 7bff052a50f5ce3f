"""No game and no player tells a seat what it may not know."""

import hashlib

import pytest

import springtide as st
from springtide.ai import player
from tests.suite import leaks
from tests.suite.cases import CASES, every_game, is_real_choice, some_steps

SEARCHERS = ["random", "mcts:sims=30", "mcts:sims=30,threads=2", "mcts:sims=15,loop=python"]
SEARCHERS += ["expert:sims=200", "expert:sims=200,threads=2", "beginner", "strong"]

every_game_with_secrets = pytest.mark.parametrize(
    "case", [case for case in CASES if st.load(case.game).has_secrets], ids=lambda c: c.package
)


def hides_something(step):
    state = step.before
    return is_real_choice(step) and state.view(state.actor) != state.view()


@every_game
def test_a_resample_keeps_the_view_and_depends_on_nothing_else(case):
    for number, step in enumerate(some_steps(case, 300)):
        leaks.check_resample(st.State.resample, step.after, number % step.after.game.players)


@every_game
def test_worlds_alike_to_a_seat_give_it_the_same_events(case):
    for step in some_steps(case, 1500):
        for seat in range(step.before.game.players):
            leaks.check_move(step.before, step.move, seat)


@every_game
@pytest.mark.parametrize("spec", SEARCHERS)
def test_worlds_alike_to_a_seat_give_the_same_ai_move(case, spec):
    for step in some_steps(case, 20, is_real_choice):
        leaks.check_player(player(spec), step.before)


@every_game_with_secrets
def test_a_seats_view_is_not_enough_to_set_a_position(case):
    state = some_steps(case, 1, hides_something)[0].before
    with pytest.raises(st.SpringtideError, match="not a position"):
        state.game.state_from(state.view(state.actor))


@every_game_with_secrets
def test_a_leaky_resample_is_caught(case):
    def leaky(state, seat, seed):
        return state.copy()

    with pytest.raises(AssertionError, match="depends on a secret"):  # noqa: PT012
        for step in some_steps(case, 20, hides_something):
            leaks.check_resample(leaky, step.before, step.before.actor)


class Peeker:
    """Lets all of the state, secrets included, sway its move."""

    def choose(self, state, seed):
        legal = state.legal_moves()
        return legal[hashlib.sha256(repr(state.view()).encode()).digest()[0] % len(legal)]


@every_game_with_secrets
def test_a_peeking_player_is_caught(case):
    with pytest.raises(AssertionError, match="depends on a secret"):  # noqa: PT012
        for step in some_steps(case, 20, hides_something):
            leaks.check_player(Peeker(), step.before)


@every_game_with_secrets
def test_a_match_hands_a_player_only_what_its_seat_knows(case):
    handed = []

    class Collector:
        def choose(self, state, seed):
            handed.append(state.copy())
            return state.random_move(seed)

    game = st.load(case.game)
    log = st.play(game, [Collector()] * game.players, seed=3)
    truths = [log.state_at(record.n - 1) for record in log.records if record.actor != st.CHANCE]
    assert [s.view(s.actor) for s in handed] == [s.view(s.actor) for s in truths]
    assert handed != truths
