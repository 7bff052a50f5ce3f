"""What every game's `Title` declares, and when its parts are loaded."""

import subprocess
import sys

import pytest

import springtide as st
from springtide.games.drawing import board
from springtide.games.svg import Panel, compose


def positions(game):
    state = game.new_state()
    for seed in range(400):
        if state.is_over:
            break
        yield state
        state.step(state.random_move(seed))


@pytest.mark.parametrize("name", st.games())
def test_a_title_declares_whether_it_ever_passes_for_a_person(name):
    game = st.load(name)
    passes = {game.title.auto_pass(state) for state in positions(game)} - {None}
    assert bool(passes) == game.title.has_auto_pass


def test_a_seat_is_told_only_where_its_own_cards_and_those_in_the_trick_sail():
    game = st.load("tricky-tides")
    for state in positions(game):
        whole = state.view()
        trick = {player.card for player in whole.players}
        seen = [one for one in game.facts(whole).sailings if one.seat == 1 or one.card in trick]
        assert list(game.facts(state.view(1)).sailings) == seen


@pytest.mark.parametrize("name", sorted(set(st.games()) - {"tricky-tides"}))
def test_every_seat_is_given_the_same_facts(name):
    game = st.load(name)
    for state in positions(game):
        assert game.facts(state.view(0)) == game.facts(state.view(1)) == game.facts(state.view())


def test_playing_imports_nothing_that_narrates_or_draws():
    program = (
        "import sys, springtide as st\n"
        "for name in st.games(): st.load(name).new_state().legal_moves()\n"
        "print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "springtide.games.ahoy.events" in modules
    unwanted = {"rich", "svg", "drawing", "board", "picture", "narration"}
    assert [module for module in modules if unwanted & set(module.split("."))] == []


def test_a_title_may_override_the_hook_that_draws_its_board(monkeypatch):
    state, own = st.load("connect-four").new_state(), Panel("own", "Own", 10, 10, "", "main")
    monkeypatch.setattr(type(state.game.title), "board", lambda *_: [own])
    assert board(state) == [own]
    assert state._repr_svg_() == compose([own])
