"""Threads that only read one object get what a single thread gets."""

import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import springtide as st
from springtide.ai import player
from springtide.engine.move import MoveTable


@pytest.fixture(autouse=True)
def _switching_often():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(usual)


def at_once(read, arguments):
    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(read, arguments))


def test_threads_that_read_one_log_get_the_right_states():
    whole = st.play(st.load("ahoy", players=4), ["random"] * 4, seed=1)
    due = [*(state.copy() for state in whole.replay()), whole.state]
    places = [len(whole)] * 3 + list(range(len(whole), -1, -48))
    for _ in range(10):
        log = whole.fork(len(whole))
        assert at_once(log.state_at, places) == [due[n] for n in places]
        assert [log.state_at(n) for n in places] == [due[n] for n in places]


def test_threads_that_read_one_table_of_moves_find_every_move():
    moves = st.load("new-bedford").moves
    table = MoveTable(map(str, moves))
    assert at_once(table.parse, [str(move).upper() for move in moves[-40:]]) == list(moves[-40:])


@pytest.mark.parametrize("spec", ["mcts:sims=30", "expert:sims=30", "casual"])
def test_threads_that_share_a_state_and_a_bot_get_the_same_answers(spec):
    game, bot = st.load("tricky-tides"), player(spec)
    log = st.play(game, ["random"] * 2, seed=1)
    state = next(one.copy() for one in log.replay() if one.actor == 0 and one.legal_moves()[1:])

    def read(seed):
        copy = pickle.loads(pickle.dumps(state))
        return bot.choose(state, seed), state.playouts(3, seed), state.view(0), str(state), copy

    assert at_once(read, range(8)) == list(map(read, range(8)))
