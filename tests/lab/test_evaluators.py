"""`Expert(evaluator=f)`, and searched games as training data."""

import numpy as np
import pytest

import springtide as st
from springtide.adapters.observations import entry_names, observe
from springtide.adapters.self_play import joined, searched_games
from springtide.ai import Expert, Mcts


def even(observations, masks):
    return np.full(len(masks), 0.5), masks


def choices(name, **options):
    game = st.load(name, **options)
    log = st.play(game, ["random"] * game.players, seed=4)
    return [
        state.copy()
        for state in log.replay()
        if state.actor != st.CHANCE and len(state.legal_moves()) > 1
    ]


def dropped(columns):
    state = st.load("connect-four").new_state()
    for column in columns:
        state.step(f"drop {column}")
    return state


@pytest.mark.parametrize("name", st.games())
def test_an_evaluator_is_asked_in_batches_about_decisions_alone_and_first_about_the_root(name):
    state, calls = choices(name)[3], []

    def recording(observations, masks):
        calls.append((observations, masks))
        return even(observations, masks)

    result = Expert(evaluator=recording, sims=600, batch=32).search(state, seed=1)
    assert calls[0][0].tolist() == [observe(state, state.actor).tolist()]
    assert np.flatnonzero(calls[0][1]).tolist() == state.legal_moves()
    observations, masks = map(np.concatenate, zip(*calls, strict=True))
    names = entry_names(state.game)
    assert observations[:, names.index("actor.own")].all()
    assert not observations[:, names.index("is_over")].any()
    assert masks.any(axis=1).all()
    assert 16 <= max(len(masks) for _, masks in calls) <= 32
    assert len(masks) <= result.simulations == 600
    assert sum(one.visits for one in result.moves) == 599
    assert result == Expert(evaluator=even, sims=600, batch=32).search(state, seed=1)


@pytest.mark.parametrize("name", ["tricky-tides", "ahoy"])
def test_what_an_evaluator_is_asked_depends_on_no_secret(name):
    def questions(state):
        asked = []
        Expert(
            evaluator=lambda *rows: asked.append(rows[0].tobytes()) or even(*rows), sims=99
        ).search(state, 1)
        return asked

    pairs = ((one, one.resample(one.actor, 5)) for one in choices(name, players=4)[60:])
    state, twin = next((one, other) for one, other in pairs if one != other)
    assert questions(twin) == questions(state)


@pytest.mark.parametrize("sims", [1, 2, 50])
def test_priors_steer_the_search(sims):
    def leaning(observations, masks):
        return np.full(len(masks), 0.5), np.tile([1, 1, 1, 1, 1, 30, 1], (len(masks), 1))

    assert str(Expert(evaluator=leaning, sims=sims).choose(dropped(""), 1)) == "drop f"


@pytest.mark.parametrize("by_seat", [False, True])
@pytest.mark.parametrize("opening", ["", "a"])
def test_values_steer_the_search_for_either_seat(by_seat, opening):
    names = entry_names(st.load("connect-four"))
    own, other, second = map(names.index, ("own.g.1", "left1.g.1", "seat.1"))

    def corner(observations, masks):
        values = 0.5 + 0.4 * (observations[:, own] - observations[:, other])
        first = np.where(observations[:, second], 1 - values, values)
        return np.column_stack([first, 1 - first]) if by_seat else values, masks

    best = Expert(evaluator=corner, sims=300).search(dropped(opening), 1).moves[0]
    assert (str(best.move), best.value) == ("drop g", pytest.approx(0.9))


def test_results_are_proven_whatever_the_evaluator_says():
    def blind(observations, masks):
        return np.full(len(masks), 0.5), np.tile([0, 1, 1, 1, 1, 1, 1], (len(masks), 1))

    at_once = Expert(evaluator=blind, sims=1).search(dropped("ababab"), 1).moves[0]
    assert (str(at_once.move), at_once.proven) == ("drop a", 1)
    fork = Expert(evaluator=even, sims=5000).search(dropped("ccdd"), 1).moves[0]
    assert (str(fork.move) in ("drop b", "drop e"), fork.proven) == (True, 1)


def test_a_full_tree_and_threads_keep_to_the_budget():
    state = choices("tricky-tides")[5]
    result = Expert(evaluator=even, sims=20_000, memory=1, threads=2).search(state, 1)
    assert result.simulations == 20_000
    assert result.tree_bytes < 1_100_000


@pytest.mark.parametrize(
    ("evaluator", "cause"),
    [
        (lambda seen, masks: None, "two arrays"),
        (lambda seen, masks: ([0.5], masks[:, :3]), r"shape \(1, 3\), not \(1, 7\)"),
        (lambda seen, masks: ([0.5] * 3, masks), r"values have shape \(3,\)"),
        (lambda seen, masks: ([-0.5], masks), "from 0 to 1, not -0.5"),
        (lambda seen, masks: ([np.nan], masks), "from 0 to 1, not nan"),
        (lambda seen, masks: ([0.5], -masks), "softmax"),
        (lambda seen, masks: ([0.5], masks * np.nan), "finite"),
    ],
)
def test_a_wrong_answer_is_explained(evaluator, cause):
    with pytest.raises(st.SpringtideError, match=cause):
        Expert(evaluator=evaluator).search(dropped(""), 1)


def test_the_python_loop_asks_about_draws_too_but_never_about_a_finished_game():
    actors = set()

    def evaluator(state, seed):
        actors.add(state.actor)
        return [0.5, 0.5]

    for state in choices("tricky-tides", players=2)[-60:]:
        Mcts(loop="python", sims=60, evaluator=evaluator).search(state, 1)
    assert actors == {0, 1, st.CHANCE}


@pytest.mark.parametrize("name", st.games())
def test_searched_games_are_written_as_training_data(name, run):
    assert (
        run("self-play", name, "expert:sims=30", "data.npz", "--games", 2, "--seed", 1).status == 0
    )
    game = st.load(name)
    expected = joined(searched_games(game, "expert:sims=30", 2, seed=1))
    with np.load("data.npz") as data:
        assert all(np.array_equal(data[key], array) for key, array in expected._asdict().items())
    rows = len(expected.actor)
    assert expected.observation.shape == (rows, len(entry_names(game)))
    assert expected.policy.shape == expected.mask.shape == (rows, len(game.moves))
    assert expected.policy.sum(axis=1) == pytest.approx(1, abs=1e-5)
    assert not expected.policy[expected.mask == 0].any()
    assert ((expected.value >= 0) & (expected.value <= 1)).all()
    assert np.array_equal(expected.outcome, expected.returns[np.arange(rows), expected.actor])
    assert set(expected.game) == {0, 1}


def test_the_last_sample_of_a_won_game_is_the_winning_move():
    for data in searched_games(st.load("connect-four"), "mcts:sims=50", 5, seed=1, sampled=0):
        if data.outcome[-1] != 0.5:
            assert (data.value[-1], data.outcome[-1], data.outcome[-2]) == (1, 1, 0)


def test_a_player_without_a_search_gives_no_data(run):
    assert "has no search" in run("self-play", "ahoy", "random", "data.npz").err


class Follower:
    """It searches the position that it has heard of."""

    def begin_game(self, game, seat):
        self.state = game.new_state()

    def observe(self, record):
        self.state.step(record.move)

    def search(self, state, seed):
        return Mcts(sims=20).search(self.state, seed)


def test_a_searcher_that_observes_hears_its_games():
    players = Follower(), "mcts:sims=20"
    own, usual = (joined(searched_games(st.load("connect-four"), one, 2, 1)) for one in players)
    assert np.array_equal(own.policy, usual.policy)
