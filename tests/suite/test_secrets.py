"""No game and no player tells a seat what it may not know."""

import hashlib

import pytest

import springtide as st
from springtide.ai import player
from tests.suite import leaks
from tests.suite.cases import CASES, is_real_choice, some_steps

SEARCHERS = ["random", "mcts:sims=30", "mcts:sims=30,threads=2", "mcts:sims=15,loop=python"]
SEARCHERS += ["expert:sims=200", "expert:sims=200,threads=2", "beginner", "strong"]


def has_secrets(case):
    """A game that the build leaves out fails its own tests, and not the collection of the rest."""
    try:
        return st.load(case.game).has_secrets
    except st.SpringtideError:
        return False


WITH_SECRETS = [case for case in CASES if has_secrets(case)]

every_game_with_secrets = pytest.mark.parametrize("case", WITH_SECRETS, ids=lambda c: c.package)
every_game_without_secrets = pytest.mark.parametrize(
    "case", [case for case in CASES if case not in WITH_SECRETS], ids=lambda c: c.package
)


def hides_something(step):
    """Whether the mover has a real choice, and other worlds to imagine."""
    return is_real_choice(step) and leaks.has_other_worlds(step.before, step.before.actor)


@every_game_without_secrets
def test_a_game_that_declares_no_secrets_shows_every_seat_everything(case):
    """Searches and the server rely on the declaration, and hide nothing in such a game."""
    for number, (before, move, events, after) in enumerate(some_steps(case, 600)):
        seat = number % after.game.players
        assert before.sees(move, seat)
        assert after.game.redact(events, seat) == events
        assert after.view(seat) == after.view()
        assert after.resample(seat, number) == after


@every_game_without_secrets
@pytest.mark.parametrize("spec", SEARCHERS)
def test_without_secrets_a_move_depends_on_the_view_and_the_seed_alone(case, spec):
    """A state rebuilt from the view has no past, and a new player has seen no other position."""
    veteran = player(spec)
    for step in some_steps(case, 20, is_real_choice):
        state = step.before
        rebuilt = state.game.state_from(state.view(state.actor))
        assert leaks.decision(veteran, state) == leaks.decision(player(spec), rebuilt)


@every_game_with_secrets
def test_a_resample_keeps_the_view_and_depends_on_nothing_else(case):
    changed = 0
    for number, step in enumerate(some_steps(case, 300)):
        seat = number % step.after.game.players
        leaks.check_resample(st.State.resample, step.after, seat)
        changed += leaks.has_other_worlds(step.after, seat)
    assert changed > 60


@every_game_with_secrets
def test_worlds_alike_to_a_seat_give_it_the_same_events(case):
    for step in some_steps(case, 1500):
        for seat in range(step.before.game.players):
            leaks.check_move(step.before, step.move, seat)


@every_game_with_secrets
@pytest.mark.parametrize("spec", SEARCHERS)
def test_worlds_alike_to_a_seat_give_the_same_ai_move(case, spec):
    steps = some_steps(case, 20, hides_something)
    assert len(steps) == 20
    for step in steps:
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
