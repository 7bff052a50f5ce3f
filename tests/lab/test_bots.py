"""Settings for a bot's constructor, and hearing the game."""

import pickle

import pytest

import springtide as st
from springtide.ai import player
from springtide.ai.arena import run_arena
from springtide.ai.match import Match
from springtide.ai.specs import at_each_budget, without_budget

HERE = "tests.lab.test_bots"


class Tunable:
    name = "Tunable"

    def __init__(self, sims: int = 1, label="x", weight=1, greedy: bool = False, other=None):
        self.settings = sims, label, weight, greedy, other

    def choose(self, state, seed):
        return state.random_move(seed)


class Listener:
    def __init__(self):
        self.games, self.heard, self.known_when_asked = [], [], []

    def begin_game(self, game, seat):
        self.games.append(seat)
        self.heard = []

    def observe(self, record):
        self.heard.append(record)

    def choose(self, state, seed):
        self.known_when_asked.append(len(self.heard))
        return state.random_move(seed)


class Deaf(Listener):
    def observe(self, record):
        raise KeyError("ears")


def test_settings_reach_the_constructor_in_their_types():
    bot = player(f"{HERE}:Tunable:sims=50, label=007,weight=0.5,greedy=yes,other=a:b")
    assert bot.settings == (50, "007", 0.5, True, "a:b")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [("sim=5", "Did you mean 'sims'"), ("sims=many", "whole number"), ("sims", "KEY=VALUE")],
)
def test_a_wrong_setting_is_explained(settings, cause):
    with pytest.raises(st.SpringtideError, match=cause):
        player(f"{HERE}:Tunable:{settings}")


def test_variants_have_their_own_names_and_a_log_starts_neither():
    specs, game = [f"{HERE}:Tunable:sims={sims}" for sims in (1, 2)], st.load("connect-four")
    assert [one.player for one in run_arena(game, specs, 2, seed=1).results] == specs
    log = st.play(game, specs, seed=1)
    assert list(log.header.players) == specs
    log.fork(2, "begun.jsonl")
    with pytest.raises(st.SpringtideError, match="a log cannot start the player"):
        st.resume("begun.jsonl")


def test_a_budget_is_given_only_to_a_player_that_takes_it_and_has_none():
    own = f"{HERE}:Tunable:weight=2"
    assert at_each_budget(own, [20, 10], [0.1]) == [f"{own},sims=10", f"{own},sims=20"]
    assert at_each_budget("engine:x -n {sims}", [5], [0.1]) == ["engine:sims=5:x -n {sims}"]
    assert without_budget("engine:sims=5:x -n {sims}") == "engine:x -n {sims}"
    for fixed in ("mcts:time=1", "casual", f"{HERE}:Listener", "engine:x"):
        assert at_each_budget(fixed, [5], [0.1]) == [fixed]
    assert without_budget("mcts:sims=5,threads=2") == "mcts:threads=2"


@pytest.mark.parametrize("name", st.games())
def test_a_bot_hears_every_move_once_and_just_as_its_seat_saw_it(name):
    game = st.load(name)
    bots = [Listener() for _ in range(game.players)]
    log = st.play(game, bots, seed=3)
    for seat, bot in enumerate(bots):
        assert bot.games == [seat]
        assert [event for record in bot.heard for event in record.events] == log.events(seat)
        assert bot.known_when_asked == [one.n - 1 for one in log.records if one.actor == seat]
        for record, heard, state in zip(log.records, bot.heard, log.replay(), strict=True):
            assert heard.move == (record.move if state.sees(record.move, seat) else "(hidden)")


def test_a_bot_hears_a_resumed_game_from_its_start_and_again_after_a_take_back():
    st.play(st.load("connect-four"), ["random"] * 2, seed=1).fork(5, "begun.jsonl")
    bot = Listener()
    match = Match.resume("begun.jsonl", ["random", bot])
    match.record(match.next_move())
    assert bot.known_when_asked == [5]
    match.take_back(2)
    log = match.run()
    assert (bot.games, bot.heard) == ([1, 1], log.records)


def test_one_observer_cannot_have_two_seats_with_secrets_and_elsewhere_hears_each_move_once():
    with pytest.raises(st.SpringtideError, match="make one for each seat"):
        st.play(st.load("tricky-tides", players=2), [Listener()] * 2, seed=1)
    bot = Listener()
    assert st.play(st.load("connect-four"), [bot] * 2, seed=1).records == bot.heard


def test_a_failure_to_observe_is_the_bots_own():
    game = st.load("connect-four")
    with pytest.raises(st.SpringtideError, match=r"Deaf in seat 1 failed.*ears"):
        st.play(game, ["random", Deaf()], seed=1)
    result = run_arena(game, ["random", f"{HERE}:Deaf"], 2, seed=1)
    assert [(one.player, one.kind) for one in result.forfeits] == [(1, "error")] * 2


@pytest.mark.parametrize("name", st.games())
def test_equal_positions_have_equal_keys_however_they_were_made(name):
    game = st.load(name)
    log, keys = st.play(game, ["random"] * game.players, seed=2), {}
    for n, state in enumerate(log.replay()):
        twins = log.state_at(n), game.state_from(state.view()), pickle.loads(pickle.dumps(state))
        assert {twin.key() for twin in twins} == {state.key()}
        assert keys.setdefault(state.key(), state.copy()) == state


def test_two_orders_of_moves_meet_in_one_key():
    one, other = (st.load("connect-four").new_state() for _ in range(2))
    for first, second in zip("abc", "cba", strict=True):
        one.step(f"drop {first}")
        other.step(f"drop {second}")
    assert one.key() == other.key()


@pytest.mark.parametrize("name", st.games())
def test_a_seats_view_and_a_seed_give_a_position_that_fits_it(name):
    game = st.load(name)
    for n, state in enumerate(st.play(game, ["random"] * game.players, seed=2).replay()):
        view = state.view(seat := n % game.players)
        assert game.state_from(view, seed=n).view(seat) == view
