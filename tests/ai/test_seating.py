"""Which seats of a log are people."""

import pytest

import springtide as st
from springtide.ai.seating import people


@pytest.mark.parametrize("name", ["human", " human", "Ann", "Mary Lou", "Ann: red", "Expert", ""])
def test_any_name_but_a_known_bots_is_a_person(name):
    assert people(["random", name]) == (1,)


@pytest.mark.parametrize(
    "name", ["random", "casual", "expert:time=1", "mcts:sims=5", "openspiel", "my.bots:Greedy"]
)
def test_a_known_bot_is_not_a_person(name):
    assert people([name, "human"]) == (1,)


def test_a_game_between_bots_has_no_people():
    assert people(st.play(st.load("connect-four"), ["random"] * 2, seed=1).header) == ()
