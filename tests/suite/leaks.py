"""Checks that a seat's secrets stay secret. Each raises AssertionError on a leak."""

import springtide as st


def twins(state, seat):
    """The state, and worlds that the seat cannot tell from it."""
    return [state, *(state.resample(seat, seed) for seed in (101, 102))]


def has_other_worlds(state, seat):
    """Without any, the checks below would compare the state with itself."""
    return any(twin != state for twin in twins(state, seat))


def decision(bot, state):
    return getattr(bot, "search", bot.choose)(state, 7)


def check_resample(resample, state, seat):
    worlds = [resample(twin, seat, 7) for twin in twins(state, seat)]
    assert all(world.view(seat) == state.view(seat) for world in worlds), "the view changed"
    assert all(world == worlds[0] for world in worlds), "the resample depends on a secret"


def check_player(bot, state):
    answers = [decision(bot, twin) for twin in twins(state, state.actor)]
    assert all(answer == answers[0] for answer in answers), "the move depends on a secret"


def check_move(state, move, seat):
    """The same move in twin worlds looks the same, but for what it reveals to the seat."""
    game, accounts = state.game, []
    for twin in twins(state, seat):
        assert twin.actor == state.actor
        assert twin.scores() == state.scores(), "the running score depends on a secret"
        if twin.actor == seat:
            assert twin.legal_moves() == state.legal_moves(), "own options depend on a secret"
            assert twin.describe(move) == state.describe(move), "the words depend on a secret"
        is_seen = state.sees(move, seat)
        if is_seen and move not in twin.legal_moves():
            continue
        after = twin.copy()
        events = after.apply(move if is_seen else _any_unseen_move(twin, seat))
        if not after.is_over:  # the end lays the secrets open
            accounts.append((game.redact(events, seat), after.view(seat)))
    assert all(account == accounts[0] for account in accounts), "the events depend on a secret"


def _any_unseen_move(state: st.State, seat):
    return next(move for move in reversed(state.legal_moves()) if not state.sees(move, seat))
