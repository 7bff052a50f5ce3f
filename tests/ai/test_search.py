"""`mcts` with both loops, and `expert`: what every searcher promises."""

import math
import random
import signal
import subprocess
import sys
from collections import defaultdict
from functools import cache
from itertools import product
from statistics import fmean, variance

import pytest

import springtide as st
from springtide.ai import Mcts, player
from springtide.ai.arena import run_arena
from springtide.bench.workloads import first_decisions
from tests.games.new_bedford.positions import last_turn, position, seat
from tests.suite.cases import every_game, is_real_choice, play_from

every_searcher = pytest.mark.parametrize(
    "kind", ["mcts:loop=native", "mcts:loop=python", "expert:"]
)
OPENING = first_decisions(st.load("new-bedford", players=3))[0]


def searcher(kind, settings):
    return player(f"{kind},{settings}".replace(":,", ":"))


# The last round of a game for two. In each position just one first move wins.
SET_POSITIONS = {
    # The Bethel's 6 points beat Blue's 4; selling everything makes only 3.
    "place town hall": last_turn("5w 5b", "$20", players=2, round=12),
    # $10 is 2 points to Blue's 1; a building would tie, and lose on money.
    "place general store": last_turn("4b $1", "$5", players=2, round=12),
    # Blue must take the Bank before Red does: 2 points each, and Blue has more money.
    "place bank": position(
        seat("$4", owns="bank"), "$6", players=2, round=12, placed="forest forest"
    ),
}


@every_searcher
@pytest.mark.parametrize("best", SET_POSITIONS)
def test_the_one_winning_move_is_found(kind, best):
    for seed in range(3):
        result = searcher(kind, "sims=2000").search(SET_POSITIONS[best], seed)
        assert str(result.move) == best
        assert result.moves[0].value > 0.8


@cache
def bandit():
    """The last move of a game of Tricky Tides, and each choice's return, which no secret changes.

    The search cannot know that, so it proves nothing, and luck plays no part either.
    """
    for seed in range(1000):
        steps = play_from(st.load("tricky-tides").new_state(), random.Random(seed))
        state = next(step.before for step in reversed(steps) if is_real_choice(step))
        returns = defaultdict(set)
        for move, number in product(state.legal_moves(), range(100)):
            (world := state.resample(state.actor, number)).step(move)
            returns[move].add(world.returns()[state.actor] if world.is_over else None)
        values = {move: one for move, (one, *others) in returns.items() if not others}
        if len(values) == len(returns) and set(values.values()) == {0, 1}:
            return state, values
    raise AssertionError("no game ended with such a choice")


@pytest.mark.parametrize("loop", ["native", "python"])
@pytest.mark.parametrize("exploration", [0.3, 1.4])
def test_both_loops_visit_moves_exactly_as_ucb1_does(loop, exploration):
    state, values = bandit()
    visits = dict.fromkeys(values, 1)
    for passes in range(len(values) + 1, 501):
        bounds = {
            move: values[move] + exploration * math.sqrt(math.log(passes) / visits[move])
            for move in values
        }
        visits[max(bounds, key=bounds.get)] += 1
    result = Mcts(loop=loop, sims=500, exploration=exploration).search(state, 1)
    found = sorted((report.value, report.visits) for report in result.moves)
    assert found == sorted((values[move], visits[move]) for move in values)


def open_position(case):
    """The last choice of a random game at which the move matters, so that playouts are short."""
    steps = play_from(st.load(case.game, **case.line_ups[0]).new_state(), random.Random(1))
    for step in filter(is_real_choice, reversed(steps)):
        reports = Mcts(sims=1000).search(step.before, 1).moves
        values = [report.value for report in reports if report.proven is None]
        if (
            len(values) == len(reports)
            and 3 <= len(values) <= 8
            and min(values) + 0.02 < max(values) < 0.9
        ):
            return step.before
    raise AssertionError("no choice in this game matters")


def largest_likely_gap(ones, others):
    """The far end of the 90% interval for the difference of the means."""
    error = math.sqrt(variance(ones) / len(ones) + variance(others) / len(others))
    return abs(fmean(ones) - fmean(others)) + 1.645 * error


@every_game
def test_the_two_loops_search_alike(case):
    """An equivalence test (two one-sided tests), which too few searches would fail.

    The loops draw other random numbers, so only the means of their results can agree.
    """
    state, sims = open_position(case), 150
    shares, values, lengths = defaultdict(list), defaultdict(list), defaultdict(list)
    for loop, seed in product(("native", "python"), range(700)):
        result = Mcts(loop=loop, sims=sims).search(state, seed)
        lengths[loop].append(math.log(result.moves_simulated))
        values[loop].append(sum(report.visits * report.value for report in result.moves) / sims)
        for report in result.moves:
            shares[loop, report.move].append(report.visits / sims)
    assert largest_likely_gap(lengths["native"], lengths["python"]) < 0.03
    assert largest_likely_gap(values["native"], values["python"]) < 0.03
    for move in state.legal_moves():
        assert largest_likely_gap(shares["native", move], shares["python", move]) < 0.05, move


def test_mcts_beats_random_play():
    result = run_arena(st.load("new-bedford"), ["mcts:sims=200", "random"], 20, seed=1)
    assert result.results[0].wins >= 18


@every_searcher
@pytest.mark.parametrize("threads", [1, 3])
def test_a_sims_budget_is_spent_exactly_and_repeats(kind, threads):
    bot, state = searcher(kind, f"sims=200,threads={threads}"), OPENING.copy()
    result = bot.search(state, 5)
    assert result.simulations == 200
    assert sorted(report.move for report in result.moves) == state.legal_moves()
    visits = [report.visits for report in result.moves]
    assert visits == sorted(visits, reverse=True)
    assert kind == "expert:" or sum(visits) == 200
    assert result == bot.search(state, 5)
    assert bot.choose(state, 5) == result.move
    assert state == OPENING


@every_searcher
def test_a_time_budget_ends_the_search(kind):
    result = searcher(kind, "time=0.01,sims=2000000000,threads=2").search(OPENING, 1)
    assert 0 < result.simulations < 2_000_000_000


@every_searcher
def test_a_forced_move_is_not_searched(kind):
    log = st.play(st.load("tricky-tides"), ["random"] * 2, seed=1)
    states = (log.state_at(r.n - 1) for r in log.records if r.actor != st.CHANCE)
    forced = next(state for state in states if len(state.legal_moves()) == 1)
    result = searcher(kind, "time=1000").search(forced, 1)
    assert (result.simulations, [result.move]) == (0, forced.legal_moves())


@pytest.mark.parametrize(
    ("kind", "sims"),
    [("mcts:loop=native", 25_000), ("mcts:loop=python", 3000), ("expert:", 100_000)],
)
@pytest.mark.parametrize("game", ["new-bedford", "tricky-tides"])
def test_a_full_tree_stops_growing_and_the_search_goes_on(kind, sims, game):
    state = first_decisions(st.load(game))[0]
    assert searcher(kind, f"sims={sims}").search(state, 1).tree_bytes > 1_050_000
    bounded = searcher(kind, f"sims={sims},memory=1").search(state, 1)
    assert bounded.simulations == sims
    assert 1_000_000 <= bounded.tree_bytes < 1_050_000


@pytest.mark.parametrize(
    "work",
    [
        "player('mcts:sims=2000000000').choose(state, 1)",
        "player('mcts:time=9999,threads=3').choose(state, 1)",
        "player('mcts:time=9999,loop=python').choose(state, 1)",
        "state.playouts(10**12, 1)",
    ],
)
def test_ctrl_c_ends_a_search_that_would_take_hours(work):
    code = f"""
import os, signal, threading, springtide as st
from springtide.ai import player
signal.signal(signal.SIGINT, signal.default_int_handler)
state = st.load('new-bedford').new_state()
threading.Timer(0.1, os.kill, (os.getpid(), {int(signal.SIGINT)})).start()
try:
    {work}
except KeyboardInterrupt:
    print('interrupted')
"""
    assert subprocess.check_output([sys.executable, "-c", code], timeout=60) == b"interrupted\n"


def test_the_python_loop_follows_an_evaluator():
    def likes_brick(state, seed):
        return [min(one.stock.brick / 2, 1) for one in state.view().players]

    bot = Mcts(loop="python", sims=100, exploration=0, evaluator=likes_brick)
    assert str(bot.choose(OPENING, 1)).endswith("2 brick")


def test_an_evaluator_needs_the_python_loop_and_a_value_for_each_seat():
    with pytest.raises(st.SpringtideError, match='needs loop="python"'):
        Mcts(evaluator=lambda state, seed: [0, 0, 0])
    with pytest.raises(st.SpringtideError, match="a number for each seat"):
        Mcts(loop="python", evaluator=lambda state, seed: 0.5).choose(OPENING, 1)


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("mtcs", "Did you mean 'mcts'"),
        ("mcts:sims=0", "sims must be a whole number from 1"),
        ("mcts:time=nan", "time must be a number above 0"),
        ("mcts:sim=5", "Did you mean 'sims'"),
        ("mcts:500", "KEY=VALUE"),
        ("mcts:sims=1,sims=2", "given twice"),
        ("mcts:loop=rust", "one of native, python"),
        ("random:sims=1", "no key 'sims'"),
        ("no_such_module:Bot", "cannot load the player"),
        ("collections:Counter", "needs a method choose"),
    ],
)
def test_a_wrong_player_is_refused_with_its_cause(spec, message):
    with pytest.raises(st.SpringtideError, match=message):
        player(spec)
