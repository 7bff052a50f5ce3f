"""Intervals, ratings and the sequential test, against textbook values and simulated truths."""

import math

import pytest

from springtide.ai.arena import wilson_interval
from springtide.ai.arena.intervals import Mean, student_95
from springtide.ai.arena.ratings import Ratings
from tests.arena import simulation


def mean_of(totals, count=1):
    mean = Mean()
    for total in totals:
        mean.add(total, count)
    return mean


def test_wilsons_interval_has_its_textbook_values():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_students_t_has_its_textbook_values():
    found = [student_95(freedom) for freedom in (1, 4, 5, 10, 30, 1000)]
    assert found == pytest.approx([12.706, 2.776, 2.571, 2.228, 2.042, 1.962], abs=0.004)


def test_with_one_game_a_deal_the_interval_is_agresti_and_coulls():
    assert mean_of([0] * 20).share_interval() == pytest.approx((0, 0.1898), abs=1e-4)
    assert mean_of([1] * 20).share_interval() == pytest.approx((0.8102, 1), abs=1e-4)


def test_a_game_played_twice_is_no_more_evidence_than_once():
    once, twice = mean_of([1, 0, 1, 1] * 9), mean_of([2, 0, 2, 2] * 9, count=2)
    assert twice.share_interval() == pytest.approx(once.share_interval())


def test_deals_that_are_always_split_give_a_narrower_interval_than_independent_games():
    low, high = mean_of([1] * 50, count=2).share_interval()
    assert wilson_interval(50, 100)[0] < low < 0.5 < high < wilson_interval(50, 100)[1]


def test_few_or_equal_scores_do_not_pass_for_certainty():
    assert mean_of([7]).points_interval() is None
    low, high = mean_of([0] * 30).points_interval()
    assert low < 0 < high


@pytest.mark.parametrize("case", simulation.CASES)
def test_95_percent_intervals_cover_the_truth_95_percent_of_the_time(case):
    """With few deals, or close to 100%, they may be wider than need be but not narrower."""
    assert simulation.coverage(case, deals=6, runs=400) >= 0.93
    most = 0.99 if "100%" in case else 0.975
    assert 0.925 <= simulation.coverage(case, deals=120, runs=600) <= most


@pytest.mark.parametrize("model", [simulation.independent, simulation.seat_decides])
def test_the_sequential_test_errs_as_seldom_as_it_promises(model):
    assert simulation.sequential(model, 0, runs=300)[0]["level"] >= 0.93
    assert simulation.sequential(model, 0.1, runs=300)[0]["stronger"] >= 0.93
    assert simulation.sequential(model, -0.1, runs=300)[0]["weaker"] >= 0.93


def test_odds_of_three_to_one_are_191_elo_and_chain():
    ratings = Ratings()
    for _ in range(2000):
        ratings.add({0: 0.25, 1: 0.75})
        ratings.add({1: 0.25, 2: 0.75})
    step = 400 * math.log10(3)
    assert [one.elo for one in ratings.fit(3)] == pytest.approx([0, step, 2 * step], abs=0.5)


@pytest.mark.parametrize("deals", [3, 10, 50, 400])
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_each_game_lost_weakens_a_ratings_lower_bound(deals, seats):
    """The first player takes one game from the second in more and more of the deals."""
    bounds = []
    for upsets in range(min(deals, 12) + 1):
        ratings = Ratings()
        for deal in range(deals):
            lost = (deal < upsets) / seats
            ratings.add(dict.fromkeys(range(seats), 0) | {0: lost, 1: 1 - lost})
        bounds.append(ratings.fit(seats)[1].low)
    assert bounds == sorted(bounds, reverse=True)


def test_repeated_deals_move_the_mean_but_narrow_no_interval():
    few, repeated = mean_of([1, 5, 0]), mean_of([1, 5, 0])
    for total in [1, 5, 0] * 30:
        repeated.add(total, novelty=0)
    assert repeated.points_interval() == pytest.approx(few.points_interval())
    repeated.add(96, novelty=0)
    assert repeated.value == 3


def test_a_perfect_record_bounds_a_rating_on_one_side_only():
    ratings = Ratings()
    for _ in range(50):
        ratings.add({0: 0, 1: 1})
        ratings.add({0: 1, 2: 0})
    _, best, worst = ratings.fit(3)
    assert (best.high, worst.low) == (None, None)
    assert worst.elo < worst.high < 0 < best.low < best.elo
    assert ratings.fit(4) is None
