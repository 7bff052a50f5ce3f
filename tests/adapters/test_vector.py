"""The vector environment, against single states."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import springtide as st
from springtide.adapters.observations import observe
from springtide.adapters.vector import VectorEnv
from tests.suite.cases import every_game


def first_legal(step):
    return step.masks.argmax(axis=1)


def run(game, size, seed, steps=40, threads=None):
    envs = VectorEnv(game, size, threads=threads)
    step = envs.reset(seed)
    for _ in range(steps):
        step = envs.step(first_legal(step))
    return step


@every_game
def test_every_row_is_what_its_state_gives_until_each_game_has_ended(case):
    envs = VectorEnv(case.game, 3, **case.line_ups[-1])
    step, ended, number = envs.reset(1), np.zeros(3, bool), 0
    while not ended.all():
        states = [envs.position(row) for row in range(3)]
        actions = envs.random_actions(number := number + 1)
        for row, state in enumerate(states):
            assert step.actors[row] == state.actor
            assert np.flatnonzero(step.masks[row]).tolist() == state.legal_moves()
            assert np.array_equal(step.observations[row], observe(state, state.actor))
            state.step(actions[row])
        step = envs.step(actions)
        for row, state in enumerate(states):
            if state.is_over:
                assert step.done[row]
                assert step.returns[row] == pytest.approx(state.returns())
            elif state.actor != st.CHANCE:
                assert not step.done[row]
                assert envs.position(row) == state
        assert not step.returns[~step.done].any()
        ended |= step.done


def test_a_won_game_pays_its_winner_and_starts_again():
    envs = VectorEnv("connect-four", 2)
    start = envs.reset()
    for columns in ([0, 0], [1, 1], [0, 2], [1, 3], [0, 0], [1, 1], [0, 2]):
        step = envs.step(columns)
    assert step.done.tolist() == [True, False]
    assert step.returns.tolist() == [[1, 0], [0, 0]]
    assert step.actors.tolist() == [0, 1]
    assert np.array_equal(step.observations[0], start.observations[0])
    assert [array.dtype for array in step] == [np.int8, np.int8, np.int8, np.float32, np.bool_]


def test_a_game_depends_on_the_seed_and_its_row_but_not_on_the_size_of_the_batch():
    small, large, other = (run("tricky-tides", *how) for how in ((2, 7), (5, 7), (5, 8)))
    assert np.array_equal(small.observations, large.observations[:2])
    assert len({row.tobytes() for row in [*large.observations, *other.observations]}) == 10


def test_the_arrays_are_the_callers_own():
    envs = VectorEnv("ahoy", 2000)
    first = envs.reset(1)
    kept, actions = first.observations.copy(), first_legal(first)
    first.masks[:] = 0
    envs.step(first_legal(envs.step(actions)))
    del envs
    assert np.array_equal(first.observations, kept)


def test_memory_is_used_again_only_once_no_view_of_it_is_left_and_never_shows_through():
    envs = VectorEnv("connect-four", 3)
    row = envs.reset(1).masks[1]
    row[:] = 7
    for column in range(7):
        step = envs.step([column] * 3)
        assert np.array_equal(step.observations[2], observe(envs.position(2), step.actors[2]))
        assert (step.masks == 1).all()
        step.observations[:] = step.masks[:] = 9
    assert (row == 7).all()


def test_the_number_of_threads_changes_no_row():
    alone, shared = (run("connect-four", 1601, 7, threads=threads) for threads in (1, 3))
    assert all(map(np.array_equal, alone, shared))
    alone, shared = (run("tricky-tides", 1601, 7, threads=threads) for threads in (1, 3))
    assert all(map(np.array_equal, alone, shared))


@pytest.mark.parametrize("illegal", [-1, 0, 2**16 + 300, 2**40])
def test_one_illegal_move_is_named_and_no_game_moves(illegal):
    envs = VectorEnv("tricky-tides", 3)
    step = envs.reset(1)
    for _ in range(5):
        step = envs.step(first_legal(step))
    before, actions = [envs.position(row) for row in range(3)], first_legal(step)
    actions[2] = illegal
    with pytest.raises(st.IllegalMoveError, match=r"game 2: .*egal moves"):
        envs.step(actions)
    assert [envs.position(row) for row in range(3)] == before


@pytest.mark.parametrize("actions", [[0], [0.0, 1.0], [True, False], [[0], [1, 2]], None, "ab"])
def test_actions_of_the_wrong_shape_or_type_are_refused(actions):
    envs = VectorEnv("connect-four", 2)
    envs.reset()
    with pytest.raises(st.SpringtideError, match="must be 2 whole numbers"):
        envs.step(actions)


def test_other_wrong_calls_are_refused():
    with pytest.raises(st.SpringtideError, match="num_envs must be a whole number from 1"):
        VectorEnv("ahoy", 0)
    with pytest.raises(st.SpringtideError, match="threads must be a whole number from 1"):
        VectorEnv("ahoy", 1, threads=0)
    with pytest.raises(st.SpringtideError, match=r"call reset\(\) first"):
        VectorEnv("ahoy", 1).step([0])
    with pytest.raises(st.SpringtideError, match="from 0 to 0, not 1"):
        VectorEnv("ahoy", 1).position(1)


def test_threads_may_each_step_their_own_batch():
    with ThreadPoolExecutor(2) as pool:
        steps = list(pool.map(lambda _: run("new-bedford", 200, 3), range(2)))
    assert np.array_equal(steps[0].observations, steps[1].observations)


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda one: pickle.loads(pickle.dumps(one))]
)
@pytest.mark.parametrize("name", st.games())
def test_a_copy_goes_on_alike_and_apart(name, duplicate):
    envs = duplicate(VectorEnv(st.load(name), 5))
    envs.reset(seed=1)
    for number in range(30):
        envs.step(envs.random_actions(number))
    twin, ends = duplicate(envs), []
    for one in (envs, twin):
        ends.append([one.step(one.random_actions(n)).observations.tolist() for n in range(150)])
    assert ends[0] == ends[1]


def test_rows_can_be_set_to_given_states():
    game = st.load("tricky-tides", players=3)
    log = st.play(game, ["random"] * 3, seed=1)
    states = [log.state_at(one.n - 1) for one in log.records if one.actor != st.CHANCE][20:23]
    envs = VectorEnv(game, 3)
    step = envs.reset(seed=1, states=states)
    assert [envs.position(row) for row in range(3)] == states
    assert step.masks[1].nonzero()[0].tolist() == states[1].legal_moves()
    envs.set_states({0: states[2], 1: game.new_state()})
    assert (envs.position(0), envs.position(2)) == (states[2], states[2])
    assert envs.position(1).actor != st.CHANCE
    for wrong in (states[:2], {3: states[0]}, {0: log.state}, {0: st.load("ahoy").new_state()}):
        with pytest.raises(st.SpringtideError):
            envs.set_states(wrong)
    assert envs.position(0) == states[2]
