"""A hint's figures, lines and reasons, and the verdict on a single move."""

import pytest
from msgspec.structs import astuple, replace

import springtide as st
from springtide.ai import Expert, hint
from springtide.ai.contrast import Candidate
from springtide.ai.hints import in_order, line_in_words
from springtide.ai.review import judge_move, review
from springtide.ai.search_results import MoveReport
from springtide.games.new_bedford.view import Whales
from tests.suite.cases import every_game, is_real_choice, some_steps
from tests.suite.test_secrets import every_game_with_secrets, hides_something

QUICK = Expert(sims=300)


def after(name, *moves, **options):
    state = st.load(name, **options).new_state()
    for move in moves:
        state.step(move)
    return state


def reports(*rows):
    return [MoveReport(None, visits, chance, chance, lead) for visits, chance, lead in rows]


def test_a_runner_up_with_a_higher_chance_shares_the_mean_over_both():
    chances, leads = in_order(reports((90, 0.5, 1.0), (10, 0.6, 3.0), (5, 0.4, 4.0)))
    assert chances == pytest.approx([0.51, 0.51, 0.4])
    assert leads == pytest.approx([1.2, 1.2, 4.0])


def test_figures_that_are_in_order_are_left_alone():
    rows = [(90, 0.99, 5.0), (10, 0.99, 3.0), (5, 0.7, 4.0)]
    assert in_order(reports(*rows)) == ([0.99, 0.99, 0.7], [5.0, 3.0, 4.0])


@every_game
def test_each_candidate_has_figures_in_order_a_playable_line_and_a_reason(case):
    for step in some_steps(case, 4, is_real_choice):
        state, seat = step.before, step.before.actor
        best, *others = hints = hint(state, 1, QUICK)
        assert [one.chance for one in hints] == sorted((one.chance for one in hints), reverse=True)
        assert best.is_equal == any(one.is_equal for one in others)
        for one in others:
            opening = f"With '{best.move}' rather than '{one.move}', "
            assert one.contrast is None if one.is_equal else one.contrast.startswith(opening)
            assert one.is_equal == (
                best.chance - one.chance < 0.01 and (best.lead or 0) - (one.lead or 0) < 0.25
            )
        for one in hints:
            assert (one.line[0].seat, one.line[0].move) == (seat, one.move)
            assert one.line[0].words == state.describe(one.move)
            assert (one.lead is None) == (case.game == "connect-four")


@every_game_with_secrets
def test_a_hint_and_a_verdict_depend_on_nothing_that_the_seat_cannot_see(case):
    for number, step in enumerate(some_steps(case, 3, hides_something)):
        state, twin = step.before, step.before.resample(step.before.actor, 99)
        assert hint(state, 1, QUICK) == hint(twin, 1, QUICK)
        if number == 0:
            assert judge_move(state, step.move) == judge_move(twin, step.move)


def test_another_seats_card_in_a_line_is_called_a_guess():
    log = st.play(st.load("tricky-tides"), ["random"] * 2, seed=1)
    state = next(state for state in log.replay() if str(state.legal_moves()[0]).startswith("play"))
    line = hint(state, 1, QUICK)[0].line
    assert [step.is_guess for step in line[:2]] == [False, True]
    names = [state.game.seat_names[step.seat] for step in line]
    told = f"{names[0]}: {line[0].move}. {names[1]}, perhaps: {line[1].move}"
    assert line_in_words(state.game, line).startswith(told)


def test_the_contrast_is_what_the_two_lines_lead_to():
    """NB-6: the Farm gives 2 food and the Forest 2 wood, and each 1 more to the first worker."""
    state = after("new-bedford", "start 0 food 0 wood 0 brick", "start 0 food 0 wood 0 brick")
    rest = ["place warehouse", "bonus brick", "place warehouse", "place warehouse"]

    def candidate(first):
        return Candidate(state, list(map(state.game.move, [first, *rest])), QUICK, seed=1)

    assert candidate("place farm").against(candidate("place forest")) == (
        "With 'place farm' rather than 'place forest', by the end of round 1, Red has 3 more food"
        " and 3 less wood."
    )
    assert "nothing differs" in candidate("place farm").against(candidate("place farm"))


def test_a_single_move_is_judged():
    state = after("connect-four", *["drop a", "drop b"] * 3)
    assert judge_move(state, "drop a") is None
    found = judge_move(state, "drop g")
    assert (found.verdict, found.better) == ("blunder", "drop a")
    assert found.contrast.endswith("by disc 12, Red wins the game.")


def test_a_slip_in_a_game_that_is_won_is_told_in_points():
    """NB-11: the Mansion scores 4 and 1 as a building, and its $10 would have scored 2."""
    game = st.load("new-bedford")
    log = st.play(game, ["expert:sims=50", "random"], seed=1)
    view = next(
        one for one in map(log.state_at, range(len(log), 0, -1)) if is_last_turn(one)
    ).view()
    red, blue = (
        replace(one, buildings=tuple(set(one.buildings) - {"mansion", "lumber_mill"}))
        for one in view.players
    )
    red = replace(red, stock=replace(red.stock, wood=4, money=10, food=0, brick=0))
    red, blue = landed(red), landed(blue)
    start = game.state_from(replace(view, players=(red, blue)))
    ending = st.play(game, ["random"] * 2, seed=1, start=start).fork(0)
    ending.play("place farm")
    found = review(ending, sims=2000)
    (slip,) = found.slips
    assert (found.judgements, slip.verdict, slip.better) == ((), "slip", "place town hall")
    assert slip.chance > 0.99
    assert slip.lead_loss == pytest.approx(3, abs=0.7)
    assert "Mansion" in slip.contrast or "3 more points" in slip.contrast


def landed(player):
    """Whales at sea would give money another use."""
    holds = [player.pile, *(ship.hold for ship in player.ships)]
    pile = Whales(*map(sum, zip(*map(astuple, holds), strict=True)))
    return replace(
        player, pile=pile, ships=tuple(replace(one, hold=Whales()) for one in player.ships)
    )


def is_last_turn(state):
    view = state.view()
    return (view.round, view.agenda.turn) == (12, 3) and state.game.title.editor.is_settled(view)
