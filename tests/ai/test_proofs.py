"""What a search proves, and the line and the lead that it expects."""

import random
from functools import cache

import pytest

import springtide as st
from springtide.ai import player
from springtide.ai.search_results import RootEdge, ranked
from tests.games.connect_four.positions import after
from tests.games.new_bedford.positions import last_turn
from tests.suite.cases import every_game, is_real_choice, play_from

every_searcher = pytest.mark.parametrize(
    "spec", ["mcts:sims=3000", "mcts:sims=3000,loop=python", "mcts:sims=3000,threads=2", "expert"]
)


def child(state, move):
    (state := state.copy()).step(move)
    return state


def minimax(state, seat):
    """The seat's return with best play, in a game for two that has no draws to come."""
    if state.is_over:
        return state.returns()[seat]
    pick = max if state.actor == seat else min
    return pick(minimax(child(state, move), seat) for move in state.legal_moves())


def ends_at_once(state, winner):
    ends = (child(state, move) for move in state.legal_moves())
    return any(end.is_over and end.returns()[winner] == 1 for end in ends)


@cache
def endings():
    """Connect Four with seven cells left, reached by players who never win."""
    rng, found = random.Random(1), []
    while len(found) < 60:
        state = after("")
        for _ in range(35):
            onward = [child(state, move) for move in state.legal_moves()]
            if not (onward := [one for one in onward if not one.is_over]):
                break
            state = rng.choice(onward)
        else:
            found += [state] if len(state.legal_moves()) > 1 else []
    return found


@every_searcher
def test_a_small_tree_is_solved_and_the_search_stops(spec):
    seen = set()
    for state in endings():
        exact = {move: minimax(child(state, move), state.actor) for move in state.legal_moves()}
        result = player(spec).search(state, 1)
        assert {report.move: report.proven for report in result.moves} == exact
        assert [report.value for report in result.moves] == sorted(exact.values(), reverse=True)
        assert result.simulations < 3000
        seen.update(exact.values())
    assert seen == {0, 0.5, 1}


@pytest.mark.parametrize("spec", ["mcts:sims=1", "expert:sims=1", "expert", "beginner"])
def test_a_win_at_once_is_never_passed_over(spec):
    winnable = [state for state in endings() if ends_at_once(state, state.actor)]
    assert len(winnable) >= 5
    for seed, state in enumerate(winnable):
        assert child(state, player(spec).choose(state, seed)).is_over


@every_searcher
def test_a_lost_game_is_put_off(spec):
    lost = [state for state in endings() if minimax(state, state.actor) == 0]

    def loses_at_once(state, move):
        return ends_at_once(child(state, move), 1 - state.actor)

    resistible = [
        state
        for state in lost
        if {loses_at_once(state, move) for move in state.legal_moves()} == {True, False}
    ]
    assert resistible
    for seed, state in enumerate(resistible):
        assert not loses_at_once(state, player(spec).choose(state, seed))


@pytest.mark.parametrize("spec", ["mcts:sims=20000", "expert:sims=20000"])
def test_a_proven_line_ends_as_its_move_says(spec):
    """The Bethel's 6 points beat Blue's 4."""
    state = last_turn("5w 5b", "$20", players=2, round=12)
    seat, result = state.actor, player(spec).search(state, 1)
    for move in result.line:
        state.step(move)
    scores = state.scores()
    assert (result.moves[0].proven, state.returns()[seat]) == (1, 1)
    assert result.moves[0].margin == pytest.approx(scores[seat] - scores[1 - seat], abs=0.01)


@pytest.mark.parametrize(
    ("chance", "lead", "first"),
    [(0.001, -9.0, "proven"), (0.001, -1.0, "open"), (0.1, -20.0, "open")],
)
def test_a_proven_loss_is_preferred_only_to_a_hopeless_move_that_throws_points_away(
    chance, lead, first
):
    moves = dict(zip(("proven", "open"), st.load("new-bedford").moves, strict=False))
    edges = [
        RootEdge(moves["proven"], 50, 0.0, -0.01, -1.0, plies=6),
        RootEdge(moves["open"], 1, chance, chance + 0.01 * lead, lead, plies=None),
    ]
    assert (
        ranked([*moves.values()], {edge.id: edge for edge in edges}, 0.03, False)[0].move
        == moves[first]
    )


def test_a_result_that_rests_on_a_secret_is_not_proven():
    steps = play_from(st.load("tricky-tides").new_state(), random.Random(1))
    last = next(step.before for step in reversed(steps) if is_real_choice(step))
    for spec in ("mcts:sims=500", "expert:sims=500"):
        assert {report.proven for report in player(spec).search(last, 1).moves} == {None}


@every_game
@pytest.mark.parametrize("spec", ["mcts:sims=150", "mcts:sims=40,loop=python", "expert:sims=400"])
def test_the_line_starts_with_the_move_and_is_legal_in_every_world(case, spec):
    steps = play_from(st.load(case.game, **case.line_ups[-1]).new_state(), random.Random(2))
    choices, longest = [step.before for step in steps if is_real_choice(step)], 0
    for seed, state in enumerate(choices[:: max(len(choices) // 12, 1)]):
        result = player(spec).search(state, seed)
        assert result.line[0] == result.move
        world = state.resample(state.actor, seed + 1)
        for move in result.line:
            assert world.actor != st.CHANCE
            world.step(move)
        longest = max(longest, len(result.line))
    assert longest > 1 or "python" in spec


def test_a_lead_is_over_the_mean_of_the_rivals():
    """With $60 and nothing to spend it on, the mover has 12 points to the others' 2 and 4."""
    state = last_turn("$10", "$60", "$20", players=3, round=12)
    for spec in ("mcts:sims=5000", "expert:sims=5000"):
        assert 9 <= player(spec).search(state, 1).moves[0].margin <= 11
