"""The public contract: what a Python user can call, and how each wrong call is refused."""

import pickle
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some
from msgspec.structs import replace

import springtide as st
from springtide.ai import player
from springtide.errors import EngineFaultError

GAME = st.load("new-bedford")

anything = some.recursive(
    some.none() | some.booleans() | some.integers() | some.floats() | some.text() | some.binary(),
    lambda inner: some.lists(inner, max_size=3) | some.dictionaries(some.text(), inner, max_size=3),
    max_leaves=4,
) | some.sampled_from([-1, 2**64, 2**128, 10**5000, "\ud800", object()])


def finished():
    log = st.play(GAME, ["random", "random"], seed=1)
    return log.state_at(len(log))


def at_chance():
    log = st.play(GAME, ["random", "random"], seed=1)
    return log.state_at(next(r.n for r in log.records if r.actor == st.CHANCE) - 1)


def test_games_is_both_a_call_and_a_package():
    import springtide.games.new_bedford.events as events

    assert st.games() == ["new-bedford", "rising-tide", "tricky-tides", "ahoy", "connect-four"]
    assert events.RoundBegan(1).round == 1


def test_importing_the_package_leaves_the_heavy_libraries_alone():
    code = "import springtide, sys; print(sorted({'rich', 'typer', 'numpy'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


def test_a_move_is_an_int_whose_text_is_its_notation():
    move = GAME.move("place farm")
    assert isinstance(move, int)
    assert (str(move), f"{move}", f"{move:>11}") == ("place farm", "place farm", " place farm")
    assert GAME.move(int(move)) is GAME.move(" Pláce  FARM") is move
    assert str(pickle.loads(pickle.dumps(move))) == "place farm"


def test_another_games_move_is_not_taken_for_the_one_with_its_id():
    foreign = st.load("tricky-tides").moves[0]
    assert int(foreign) in GAME.new_state().legal_moves()
    with pytest.raises(st.IllegalMoveError, match="not a move of New Bedford"):
        GAME.new_state().apply(foreign)


def test_a_copy_goes_its_own_way():
    state = GAME.new_state()
    twin = state.copy()
    twin.step(0)
    assert state == GAME.new_state() != twin


def test_states_of_games_with_other_options_differ():
    assert GAME.new_state() == st.load("new-bedford", players=2).new_state()
    assert GAME.new_state() != st.load("new-bedford", edition="retail").new_state()


def test_playouts_depend_on_their_seed_alone_and_leave_the_state():
    state = GAME.new_state()
    first = state.playouts(300, 1)
    assert first == state.playouts(300, 1) != state.playouts(300, 2)
    assert first.moves >= 300 * (2 + 48)  # NB-I.8
    assert sum(first.returns) == pytest.approx(1)
    assert state == GAME.new_state()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": 5}, "players must be a whole number from 2 to 4, not 5"),
        ({"players": True}, "players must be a whole number from 2 to 4, not True"),
        ({"edition": "deluxe"}, "edition must be one of book, retail, not 'deluxe'"),
        ({"player": 3}, "there is no key 'player'. Did you mean 'players'"),
        ({"components": "missing.toml"}, "missing.toml: cannot read it"),
    ],
)
def test_a_wrong_option_is_refused_with_what_is_allowed(options, message):
    with pytest.raises(st.SpringtideError, match=message):
        st.load("new-bedford", **options)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: st.load("newbedford"), "Did you mean 'new-bedford'"),
        (lambda: GAME.new_state().view(2), "seat must be a whole number from 0 to 1, not 2"),
        (lambda: GAME.new_state().resample(st.CHANCE, 1), "seat must be"),
        (lambda: GAME.new_state().returns(), "not over"),
        (lambda: GAME.new_state().chance_outcomes(), "no draw or roll is pending"),
        (lambda: finished().step("pass"), "the game is over"),
        (lambda: finished().random_move(1), "the game is over"),
        (lambda: player("mcts").choose(finished(), 1), "the game is over"),
        (lambda: player("random").choose(at_chance(), 1), "chance is to act"),
        (lambda: player("expert").search(at_chance(), 1), "chance is to act"),
        (lambda: GAME.fold(GAME.new_state().apply(0)[:-1]), "mid-move"),
        (lambda: GAME.fold(at_chance().apply("draw right")), "move 1 cannot happen"),
        (lambda: GAME.state_from(replace(at_chance().view(), round=-1)), "not a position"),
        (lambda: GAME.state_from(st.load("tricky-tides").new_state().view()), "not a position"),
        (lambda: st.play(GAME, ["random"]), "2 seats, but 1 players"),
        (lambda: st.play(GAME, ["random", 7]), "7 is not a player"),
    ],
)
def test_a_wrong_call_is_refused_with_its_cause(call, message):
    with pytest.raises(st.SpringtideError, match=message):
        call()


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(anything)
def test_no_argument_raises_anything_but_a_refusal(value):
    state, view = GAME.new_state(), GAME.new_state().view()
    calls = [
        lambda: st.load(value),
        lambda: st.load("new-bedford", players=value),
        lambda: st.load("new-bedford", edition=value),
        lambda: state.copy().apply(value),
        lambda: state.describe(value),
        lambda: state.view(value),
        lambda: state.resample(value, value),
        lambda: state.playouts(1, value),
        lambda: GAME.fold(value),
        lambda: GAME.state_from(value),
        lambda: GAME.state_from(replace(view, bag=value)),
        lambda: player(value if not isinstance(value, str) else f"mcts:{value}"),
        lambda: player("mcts:sims=2").choose(value, 1),
        lambda: player("mcts:sims=2").choose(state, value),
    ]
    refusals = []
    for call in calls:
        try:
            call()
        except st.SpringtideError as refusal:
            refusals.append(refusal)
    assert refusals
    assert not any(isinstance(refusal, EngineFaultError) for refusal in refusals)
    assert state == GAME.new_state()


def test_a_panic_in_the_core_becomes_an_error_and_prints_nothing(capfd):
    with pytest.raises(EngineFaultError, match="index out of bounds"):
        GAME.new_state().native.step(10**6)
    assert capfd.readouterr() == ("", "")
