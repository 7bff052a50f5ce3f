"""The OpenSpiel games, against the real package's own tests and bots."""

import copy
import json
import pickle
import random
import subprocess
import sys

import pyspiel
import pytest
from open_spiel.python import observation, rl_environment
from open_spiel.python.algorithms import ismcts, mcts, minimax

import springtide as st
import springtide.adapters.openspiel
from springtide.ai import player
from tests.suite import leaks
from tests.suite.cases import every_game, is_real_choice, some_steps
from tests.suite.test_secrets import every_game_with_secrets

Utility = pyspiel.GameType.Utility


def load(case, options=None):
    flat = {
        k: "+".join(v) if isinstance(v, list | tuple) else v for k, v in (options or {}).items()
    }
    return pyspiel.load_game(f"springtide_{case.package}", flat)


def walk(game, seed):
    """A clone of each state of a random game."""
    state, rng = game.new_initial_state(), random.Random(seed)
    while not state.is_terminal():
        yield state.clone()
        state.apply_action(state.position.random_move(rng.getrandbits(64)))


def last_choice(game):
    states = reversed(list(walk(game, 1)))
    return next(s for s in states if not s.is_chance_node() and len(s.legal_actions()) > 1)


@every_game
def test_the_random_sim_test_passes_with_serialization(case):
    for options in ({}, case.line_ups[-1]):
        pyspiel.random_sim_test(load(case, options), num_sims=1, serialize=True, verbose=False)


@every_game
def test_every_line_up_can_be_named_and_loaded_again_by_that_name(case):
    for options in case.line_ups:
        game = load(case, options)
        assert game.rules == pyspiel.load_game(str(game)).rules == st.load(case.game, **options)
        kind = game.get_type()
        assert kind.min_num_players <= game.num_players() <= kind.max_num_players


@pytest.mark.parametrize(
    ("name", "utility", "total"),
    [
        ("springtide_rising_tide", Utility.IDENTICAL, None),
        ("springtide_new_bedford(players=4)", Utility.ZERO_SUM, 0),
        ("springtide_ahoy(factions=bluefin+mollusk+blackfish+shellfire)", Utility.ZERO_SUM, 0),
    ],
)
def test_the_utility_fits_who_wins_together(name, utility, total):
    game = pyspiel.load_game(name)
    assert (game.get_type().utility, game.utility_sum()) == (utility, total)


@pytest.mark.parametrize(("players", "loser"), [(2, -1), (3, -1 / 2), (4, -1 / 3)])
def test_a_winner_gets_1_and_the_losers_share_minus_1(players, loser):
    game = pyspiel.load_game("springtide_new_bedford", {"players": players})
    end = game.new_initial_state()
    for record in st.play(game.rules, ["mcts:sims=5", *["random"] * (players - 1)], seed=1).records:
        end.apply_action(game.rules.move(record.move))
    assert sorted(end.returns()) == pytest.approx([loser] * (players - 1) + [1])
    assert (game.min_utility(), game.max_utility()) == (loser, 1)


def test_their_alpha_beta_sees_a_win_for_the_second_player():
    game = pyspiel.load_game("springtide_connect_four")
    state = game.new_initial_state()
    for column in [0, 2, 0, 2, 1, 2, 6]:
        state.apply_action(column)
    found = minimax.alpha_beta_search(game, state, lambda _: 0, maximum_depth=2)
    assert found == (1, 2)
    assert state.child(2).returns() == [-1, 1]


@every_game
def test_a_game_is_called_deterministic_only_if_chance_never_acts(case):
    is_deterministic = load(case).get_type().chance_mode.name == "DETERMINISTIC"
    assert is_deterministic == (not some_steps(case, 1, lambda s: s.before.actor == st.CHANCE))


def test_components_and_refusals_come_through(short_new_bedford):
    game = pyspiel.load_game("springtide_new_bedford", {"components": str(short_new_bedford)})
    assert pyspiel.load_game(str(game)).rules == st.load(
        "new-bedford", components=short_new_bedford
    )
    with pytest.raises(st.SpringtideError, match="players must be a whole number from 2 to 4"):
        pyspiel.load_game("springtide_ahoy(players=9)")
    with pytest.raises(st.SpringtideError, match="cannot store the path"):
        pyspiel.load_game("springtide_ahoy", {"components": "a,b.toml"})


def test_an_illegal_action_is_refused_and_changes_nothing():
    state = pyspiel.load_game("springtide_tricky_tides").new_initial_state()
    before = state.serialize()
    with pytest.raises(st.IllegalMoveError):
        state.apply_action(0)
    assert state.serialize() == before


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda s: pickle.loads(pickle.dumps(s))])
def test_a_copy_has_the_same_past_and_its_own_future(twin_of):
    state = last_choice(pyspiel.load_game("springtide_tricky_tides(players=3)"))
    twin, before = twin_of(state), str(state)
    assert twin.history() == state.history()
    assert twin.information_state_string(1) == state.information_state_string(1)
    twin.apply_action(twin.legal_actions()[0])
    assert str(twin) != str(state) == before
    assert twin_of(state.get_game()).new_initial_state().position.game.players == 3


@every_game_with_secrets
def test_a_resampled_world_looks_the_same_and_keeps_nothing_of_the_secrets(case):
    game, differing = load(case, {"players": 3}), 0
    for state in list(walk(game, 2))[::9]:
        for seat in range(3):
            world = state.resample_from_infostate(seat, random.Random(1).random)
            differing += str(world) != str(state)
            assert world.information_state_string(seat) == state.information_state_string(seat)
            assert world.observation_string(seat) == state.observation_string(seat)
            assert world.observation_tensor(seat) == state.observation_tensor(seat)
            again = [s.resample_from_infostate(seat, lambda: 0.5) for s in (state, world)]
            assert again[0].serialize() == again[1].serialize()
    assert differing


def test_an_information_state_recalls_a_seats_own_cards_and_not_the_others():
    game = pyspiel.load_game("springtide_tricky_tides")
    state = next(s for s in walk(game, 3) if s.position.view().players[1].hand_size == 1)
    dealing = next(s for s in walk(game, 3) if s.move_number() == state.move_number() - 1)
    one, other = (dealing.child(card) for card in dealing.legal_actions()[:2])
    assert one.information_state_string(0) == other.information_state_string(0)
    assert one.information_state_string(1) != other.information_state_string(1)


def test_an_information_state_tells_apart_two_ways_to_one_position():
    states = [pyspiel.load_game("springtide_connect_four").new_initial_state() for _ in range(2)]
    for state, columns in zip(states, ([0, 1, 2], [2, 1, 0]), strict=True):
        for column in columns:
            state.apply_action(column)
    assert states[0].observation_string(0) == states[1].observation_string(0)
    assert states[0].information_state_string(0) != states[1].information_state_string(0)


def test_a_public_observer_is_refused_rather_than_shown_a_hand():
    public = pyspiel.IIGObservationType(
        perfect_recall=False, private_info=pyspiel.PrivateInfoType.NONE
    )
    with pytest.raises(st.SpringtideError, match="all that one player knows"):
        observation.make_observation(pyspiel.load_game("springtide_ahoy"), public)


def test_the_learning_environment_plays_a_game():
    environment = rl_environment.Environment("springtide_new_bedford")
    step = environment.reset()
    while not step.last():
        step = environment.step([step.observations["legal_actions"][step.current_player()][-1]])
    assert sorted(step.rewards) == [-1, 1]


@every_game
def test_openspiels_stock_bots_choose_a_legal_move(case):
    game = load(case)
    state = last_choice(game)
    if game.rules.has_secrets:
        bots = [ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(), 1.0, 5)]
    else:
        evaluator = pyspiel.RandomRolloutEvaluator(1, 1)
        bots = [
            mcts.MCTSBot(game, 1.0, 5, mcts.RandomRolloutEvaluator()),
            pyspiel.MCTSBot(game, evaluator, 1.0, 5, 10, True, 1, False),
        ]
    for bot in bots:
        assert bot.step_with_policy(state)[1] in state.legal_actions()


@every_game
def test_openspiels_bots_play_a_whole_game(case):
    log = st.play(st.load(case.game), ["openspiel:sims=3", "random"], seed=1)
    assert log.is_finished
    assert log.header.players[0] == "openspiel:sims=3"


@every_game
def test_their_move_depends_on_the_view_and_the_seed_alone(case):
    for step in some_steps(case, 4, is_real_choice):
        leaks.check_player(player("openspiel:sims=20"), step.before)


def test_they_find_a_win():
    state = st.load("connect-four").new_state()
    for column in "cacacb":
        state.step(f"drop {column}")
    assert str(player("openspiel:sims=50").choose(state, 1)) == "drop c"


def test_they_sit_in_the_arena(run):
    outcome = run(
        "arena",
        "connect-four",
        "openspiel:sims=60",
        "random",
        "--games",
        6,
        "--jobs",
        1,
        "--seed",
        1,
        "--json",
    )
    assert outcome.status == 0, outcome.err
    assert json.loads(outcome.out)["results"][0]["wins"] >= 5


def test_python_ends_cleanly_after_registering():
    code = f"import {springtide.adapters.openspiel.__name__}, pyspiel as p"
    code += "; state = p.load_game('springtide_ahoy').new_initial_state()"
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (0, "")
