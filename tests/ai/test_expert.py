"""What `expert` makes of its search: variety, thrift, and the levels below it."""

from collections import Counter

import pytest

import springtide as st
from springtide.ai import Expert, player
from springtide.ai.levels import LEVELS
from springtide.ai.networks import NetworkWarning
from tests.ai.test_network import every_trained_game
from tests.suite.cases import is_real_choice, some_steps


def opening(game, bot, seed, length):
    state, moves = game.new_state(), []
    while len(moves) < length:
        seed += 1
        is_draw = state.actor == st.CHANCE
        moves.append(state.random_move(seed) if is_draw else bot.choose(state, seed))
        state.step(moves[-1])
    return tuple(moves)


@pytest.mark.parametrize(("name", "players"), [("new-bedford", 2), ("new-bedford", 4)])
def test_no_opening_is_played_in_more_than_a_tenth_of_games(name, players):
    game, bot = st.load(name, players=players), Expert(sims=300)
    openings = Counter(opening(game, bot, 100 * number, 20) for number in range(100))
    assert max(openings.values()) <= 10


def test_variety_costs_little_and_a_hint_is_still_the_best_move():
    state, bot = st.load("new-bedford").new_state(), Expert(sims=1)
    reports = bot.search(state, 0).moves
    assert {bot.search(state, seed).move for seed in range(20)} == {reports[0].move}
    utilities = {report.move: report.utility for report in reports}
    costs = {reports[0].utility - utilities[bot.choose(state, seed)] for seed in range(40)}
    assert min(costs) == 0 < max(costs) < 0.02


def test_after_the_opening_it_plays_its_best_move():
    bot = Expert(sims=50)
    log = st.play(st.load("new-bedford"), ["random"] * 2, seed=1)
    for number, state in enumerate(log.replay()):
        if state.actor != st.CHANCE and state.view(0).round > 4:
            assert bot.choose(state, number) == bot.search(state, number).move


@pytest.mark.parametrize("spec", ["expert:sims=1", "expert:sims=300", "beginner"])
def test_no_gold_is_paid_to_turn_a_die_for_a_slot_that_takes_any(spec):
    """AH-13: a Bluefin Sail or Deploy does the same whatever the die shows."""
    game, bot, offers = st.load("ahoy", factions=["bluefin", "mollusk"]), player(spec), 0
    for seed in range(3):
        log = st.play(game, ["random"] * 2, seed)
        for before, record, state in zip(
            [None, *log.records], log.records, log.replay(), strict=False
        ):
            is_any_slot = before and before.actor == 0 and str(before.move) in ("sail", "deploy")
            if is_any_slot and any(" to " in str(move) for move in state.legal_moves()):
                offers += 1
                assert " to " not in str(bot.choose(state, record.n))
    assert offers >= 10


def test_orders_of_moves_that_meet_share_their_search(tmp_path):
    """Four rows of four columns have 161,029 positions, and more than 4 million lines of play."""
    components = tmp_path / "small.toml"
    components.write_text("board = { columns = 4, rows = 4 }")
    state = st.load("connect-four", components=components).new_state()
    with pytest.warns(NetworkWarning):
        result = Expert(sims=1_000_000).search(state, 1)
    assert [report.proven for report in result.moves] == [0.5] * 4


@every_trained_game
def test_each_level_searches_no_less_and_errs_no_more_than_the_one_below(case):
    handicaps = st.load(case.game).title.handicaps
    assert len(set(handicaps)) == len(LEVELS)
    assert list(handicaps) == sorted(handicaps, key=lambda one: one.sims)
    assert list(handicaps) == sorted(handicaps, key=lambda one: -one.noise)
    for number, step in enumerate(some_steps(case, 5, is_real_choice)):
        assert all(
            player(level).choose(step.before, number) in step.before.legal_moves()
            for level in LEVELS
        )
