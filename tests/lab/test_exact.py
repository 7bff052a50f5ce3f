"""The solvers, against plain enumeration; and the review, against the solvers."""

import random
from functools import cache
from pathlib import Path

import pytest

import springtide as st
from springtide.ai.exact import Solver
from springtide.ai.review import review
from springtide.ai.review.analyst import Analyst
from springtide.ai.review.judging import judge
from springtide.ai.suite import shipped_suite, solve


class TooLargeError(Exception):
    pass


def enumerated(state, seat, most_nodes):
    """Expectimax with no pruning at all, through the public interface."""
    known = {}

    def value(state):
        if state.is_over:
            return state.returns()[seat]
        if (key := state.key()) not in known:
            if len(known) > most_nodes:
                raise TooLargeError
            if state.actor == st.CHANCE:
                known[key] = sum(p * value(after(state, m)) for m, p in state.chance_outcomes())
            else:
                best = max if (state.actor - seat) % state.game.sides == 0 else min
                known[key] = best(value(after(state, move)) for move in state.legal_moves())
        return known[key]

    return {move: value(after(state, move)) for move in state.legal_moves()}


def after(state, *moves):
    state = state.copy()
    for move in moves:
        state.step(move)
    return state


def compared(states, most_nodes):
    """The values of each position that is small enough to enumerate, once they are checked."""
    for state in states:
        try:
            expected = enumerated(state, state.actor, most_nodes)
        except TooLargeError:
            continue
        assert solve(state) == pytest.approx(expected, abs=1e-9)
        yield expected


@pytest.mark.parametrize(("columns", "rows"), [(7, 6), (4, 4), (5, 4), (4, 5), (5, 5), (7, 7)])
def test_connect_four_agrees_with_enumeration_on_any_board(columns, rows):
    Path("board.toml").write_text(f"[board]\ncolumns = {columns}\nrows = {rows}\n")
    game, rng, states = st.load("connect-four", components="board.toml"), random.Random(1), []
    while len(states) < 25:
        state = game.new_state()
        for _ in range(columns * rows - rng.randrange(6, 13)):
            open_moves = [move for move in state.legal_moves() if not after(state, move).is_over]
            if not open_moves:
                break
            state.step(rng.choice(open_moves))
        states.append(state)
    found = list(compared(states, 20_000))
    assert len(found) >= 20
    assert {value for values in found for value in values.values()} == {0, 0.5, 1}


def test_only_the_middle_column_wins_connect_four_and_its_neighbours_draw():
    """Allis, 1988; Allen, 1989."""
    assert list(solve(st.load("connect-four").new_state()).values()) == [0, 0, 0.5, 1, 0.5, 0, 0]


def test_the_end_of_new_bedford_agrees_with_enumeration_through_the_whaling(short_new_bedford):
    game, states = st.load("new-bedford", components=short_new_bedford), []
    for seed in range(120):
        log = st.play(game, ["random", "random"], seed)
        late = [log.state_at(n) for n in range(len(log) - 10, len(log))]
        states += [one for one in late if one.actor != st.CHANCE and Solver(one, 1).is_offered]
    found = [value for values in compared(states, 300) for value in values.values()]
    assert len(found) > 500
    assert len(set(found) - {0, 0.5, 1}) >= 3


@cache
def exact_positions(name):
    suite = shipped_suite(name)
    game = suite.load_game()
    return [
        (
            one,
            after(
                game.new_state() if one.start is None else game.state_from(one.start), *one.moves
            ),
        )
        for one in suite.positions
        if one.errors is None
    ]


@pytest.mark.parametrize("name", ["new-bedford", "rising-tide"])
def test_the_shipped_endings_agree_with_enumeration(name):
    assert len(exact_positions(name)) >= 50
    assert len(list(compared([state for _, state in exact_positions(name)], 1500))) >= 8


def test_the_shipped_connect_four_values_are_the_solvers():
    late = [pair for pair in exact_positions("connect-four") if len(pair[0].moves) >= 16]
    assert len(late) > 100
    for position, state in late:
        assert {str(move): value for move, value in solve(state).items()} == position.values


def test_a_position_out_of_reach_has_no_values():
    opening = after(st.load("connect-four").new_state(), *["drop a", "drop g"] * 3)
    assert solve(opening, nodes=100) is None
    assert solve(st.load("new-bedford").new_state()) is None
    log = st.play(st.load("new-bedford", players=3), ["random"] * 3, seed=1)
    last = max(record.n for record in log.records if record.actor != st.CHANCE)
    assert solve(log.state_at(last - 1)) is None


@pytest.mark.parametrize("name", ["connect-four", "new-bedford", "rising-tide"])
def test_the_review_faults_just_the_moves_that_change_the_exact_value(name):
    positions = [pair for pair in exact_positions(name) if pair[0].stage == "ending"][:12]
    analyst = Analyst(positions[0][1].game, 2000, None)
    for position, state in positions:
        best = max(position.values.values())
        for move, value in list(position.values.items())[:7]:
            found = judge(analyst, state, state.game.move(move), seed=0)
            if best - value >= 0.05:
                assert (found.is_exact, found.loss) == (True, pytest.approx(best - value))
                assert position.values[str(found.better)] == pytest.approx(best)
            elif value == best:
                assert found is None or found.verdict == "slip"


def test_a_review_of_connect_four_is_exact_from_the_first_move():
    log = st.play(st.load("connect-four"), ["random"] * 2, seed=1).fork(0)
    for column in "adc":
        log.play(f"drop {column}")
    found = review(log, sims=200)
    first = found.judgements[0]
    assert (first.n, first.better, first.loss, first.is_exact) == (1, "drop d", 1, True)
    assert found.chances[:2] == ((1, 0), (0, 1))
