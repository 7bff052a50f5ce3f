"""Observations say what the view says, in a fixed shape, and nothing more."""

import numpy as np
import pytest

import springtide as st
from springtide.adapters.observations import entry_limits, entry_names, observe
from tests.suite.cases import every_game, some_steps
from tests.suite.leaks import twins
from tests.suite.test_secrets import every_game_with_secrets, hides_something


def named(state, seat):
    """The entries that are not 0."""
    values = zip(entry_names(state.game), observe(state, seat).tolist(), strict=True)
    return {name: value for name, value in values if value}


def under(prefix, entries):
    return {k.removeprefix(prefix): v for k, v in entries.items() if k.startswith(prefix)}


def positions(game, **options):
    log = st.play(game := st.load(game, **options), ["random"] * game.players, seed=5)
    return [log.state_at(n) for n in range(len(log), 0, -23)]


@every_game
def test_every_entry_has_its_own_name_and_keeps_within_its_limit(case):
    for options in case.line_ups:
        names = entry_names(st.load(case.game, **options))
        assert len(set(names)) == len(names)
    for number, step in enumerate(some_steps(case, 150)):
        game = step.after.game
        values, limits = observe(step.after, number % game.players), entry_limits(game)
        assert (values.shape, values.dtype) == (limits.shape, np.int8)
        assert np.all((values >= 0) & (values <= limits))


@every_game
def test_worlds_alike_to_a_seat_give_it_the_same_observation(case):
    for step in some_steps(case, 300):
        for seat in range(step.after.game.players):
            assert len({observe(twin, seat).tobytes() for twin in twins(step.after, seat)}) == 1


@every_game_with_secrets
def test_a_seat_observes_its_own_secrets(case):
    """So the worlds of the test above do differ in ways that observations can show."""
    differing = 0
    for step in some_steps(case, 20, hides_something):
        state = step.before
        world = state.resample(state.actor, 1)
        for seat in range(state.game.players):
            is_alike = np.array_equal(observe(world, seat), observe(state, seat))
            assert is_alike == (world.view(seat) == state.view(seat))
            differing += not is_alike
    assert differing


@every_game
def test_every_move_that_a_seat_can_see_the_effect_of_changes_its_observation(case):
    for step in some_steps(case, 3000):
        if step.before.view(0) != step.after.view(0):
            assert not np.array_equal(observe(step.before, 0), observe(step.after, 0)), step.move


def test_a_seat_that_is_not_in_the_game_is_refused():
    with pytest.raises(st.SpringtideError, match="seat must be a whole number from 0 to 1"):
        observe(st.load("ahoy").new_state(), 2)


def test_connect_four_shows_own_discs_first():
    state = st.load("connect-four").new_state()
    for move in ("drop d", "drop d", "drop a"):
        state.step(move)
    discs = {"own.d.2": 1, "left1.d.1": 1, "left1.a.1": 1}
    assert named(state, 1) == {"seat.1": 1, "actor.own": 1, **discs}


def test_new_bedford_entries_are_the_views_fields():
    for state in positions("new-bedford", players=3):
        entries, view = named(state, 2), state.view()
        assert entries.get("round", 0) == view.round
        assert entries.get("bag.empty_sea", 0) == view.bag.empty_sea
        for place, seat in (("own", 2), ("left1", 0), ("left2", 1)):
            assert entries.get(f"{place}.stock.money", 0) == view.players[seat].stock.money
            assert set(under(f"{place}.buildings.", entries)) == set(view.players[seat].buildings)
        assert under("step.type.", entries) == {view.agenda.step.__struct_config__.tag: 1}


def test_rising_tide_entries_are_the_views_fields():
    for state in positions("rising-tide"):
        entries, view = named(state, 1), state.view()
        assert under("water.", entries) == view.water
        assert under("dikes.", entries) == view.dikes
        assert under("own.region.", entries) == {view.players[1].region: 1}
        assert sum(under("failures.layers.0.", entries).values()) == len(view.failures.layers[-1])


def test_tricky_tides_shows_only_the_own_hand():
    for state in positions("tricky-tides"):
        entries, view = named(state, 1), state.view()
        assert set(under("own.hand.", entries)) == set(view.players[1].hand)
        assert under("left1.hand.", entries) == {}
        assert entries.get("left1.hand_size", 0) == view.players[0].hand_size


def test_ahoy_entries_are_the_views_fields():
    for state in positions("ahoy", players=3):
        entries, view = named(state, 2), state.view()
        assert set(under("figures.", entries)) == {f"{k}.{v}" for k, v in view.figures.items()}
        assert under("shellfire.hand.", entries) == view.players[2].rebels.hand
        assert under("shellfire.hand.", named(state, 0)) == {}
        assert set(under("smuggler1.cargo.", entries)) == set(view.players[1].smuggling.cargo)
