"""NumPy's values count as the Python values that they hold."""

import numpy as np
import pytest

import springtide as st
from springtide._util.schema import convert
from springtide.ai import Expert, Mcts
from springtide.ai.arena import run_arena
from springtide.log.transcript_writing import as_data


@pytest.mark.parametrize(
    ("game", "option", "value", "plain"),
    [
        ("tricky-tides", "players", np.int64(3), 3),
        ("tricky-tides", "players", np.array(3, np.uint8), 3),
        ("tricky-tides", "monsters", np.True_, True),
        ("new-bedford", "edition", np.str_("retail"), "retail"),
        ("ahoy", "factions", np.array(["blackfish", "shellfire"]), ["blackfish", "shellfire"]),
        ("ahoy", "factions", (np.str_("blackfish"), "shellfire"), ["blackfish", "shellfire"]),
    ],
)
def test_as_an_option(game, option, value, plain):
    assert repr(st.load(game, **{option: value})) == repr(st.load(game, **{option: plain}))


def test_as_a_setting():
    assert Mcts(sims=np.int32(9), exploration=np.float32(0.5)).name == "mcts:sims=9,exploration=0.5"
    assert Expert(time=np.float64(2)).name == "expert:time=2.0"


def test_deep_in_components():
    game = st.load("new-bedford")
    data = as_data(game.components)
    data["purchase"]["price"] = np.int16(4)
    assert convert(data, game.title.components, "it", st.SpringtideError).purchase.price == 4


@pytest.mark.parametrize("value", [np.True_, np.float64(2.5), np.int64(9), np.array([2, 3])])
def test_a_wrong_one_is_refused_as_its_python_value_is(value):
    with pytest.raises(st.SpringtideError, match="players must be a whole number from"):
        st.load("tricky-tides", players=value)


def test_as_an_arenas_arguments():
    arguments = st.load("connect-four"), ["random"] * 2, np.int64(2), np.int64(1)
    result = run_arena(*arguments, time_limit=np.int64(60), sprt=np.float32(0.25))
    assert result == run_arena(*arguments, time_limit=60, sprt=0.25)


@pytest.mark.parametrize("move", [np.array([3]), np.array([3, 4]), np.array(3.0), np.True_])
def test_what_is_not_one_whole_number_is_not_a_move(move):
    with pytest.raises(st.IllegalMoveError, match="is not a move"):
        st.load("connect-four").new_state().step(move)
