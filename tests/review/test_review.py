"""What a review holds, for every game."""

import threading
from itertools import dropwhile, islice, takewhile

import pytest
from msgspec.structs import replace

import springtide as st
from springtide.ai import Expert
from springtide.ai.networks import NetworkWarning
from springtide.ai.review import Side, judging, luck, page, plot, review
from springtide.ai.review.analyst import Analyst
from springtide.errors import UsageError
from tests.log.helpers import CASE, ROOT, random_game
from tests.review.helpers import SIMS, enough, sabotaged, transcribed, weak_game, weak_review
from tests.suite.cases import CASES, every_game
from tests.suite.leaks import twins

TRICKY_TIDES = next(case for case in CASES if case.game == "tricky-tides")


@every_game
def test_every_position_has_a_chance_for_each_side_and_the_last_is_the_result(case):
    log, found = weak_game(case), weak_review(case)
    assert len(found.chances) == len(log) + 1
    for row in found.chances:
        assert len(row) == len(found.sides)
        assert all(0 <= chance <= 1 for chance in row)
        assert len(row) == 1 or sum(row) == pytest.approx(1, abs=1e-4)
    returns = log.state_at(len(log)).returns()
    assert found.chances[-1] == pytest.approx([returns[side.seats[0]] for side in found.sides])


@every_game
def test_a_judgement_names_its_record_and_a_line_that_can_be_played(case):
    log, found = weak_game(case), weak_review(case)
    assert found.judgements
    for one in found.judgements:
        record, state = log.records[one.n - 1], log.state_at(one.n - 1)
        assert (one.seat, one.move) == (record.actor, record.move)
        assert one.line[0] == one.better != one.move
        earned = [verdict for verdict, least in found.thresholds.items() if one.loss >= least]
        assert one.verdict == earned[-1]
        assert one.loss <= one.chance <= 1
        for move in one.line:
            assert state.actor != st.CHANCE
            state.step(move)


@every_game
def test_a_summary_adds_up_a_seats_real_decisions_losses_and_luck(case):
    log, found = weak_game(case), weak_review(case)
    assert [summary.seat for summary in found.summaries] == list(range(log.game.players))
    for summary in found.summaries:
        states = [log.state_at(one.n - 1) for one in log.records if one.actor == summary.seat]
        assert summary.decisions == sum(len(state.legal_moves()) > 1 for state in states)
        own = [one for one in found.judgements if one.seat == summary.seat]
        counts = [sum(one.verdict == verdict for one in own) for verdict in found.thresholds]
        assert [summary.inaccuracies, summary.mistakes, summary.blunders] == counts
        assert summary.loss == pytest.approx(sum(one.loss for one in own))
        side = next(n for n, side in enumerate(found.sides) if summary.seat in side.seats)
        assert summary.luck == pytest.approx(sum(one.gains[side] for one in found.luck), abs=1e-6)


@every_game
def test_each_uncertain_draw_has_its_luck_and_one_sides_gain_is_the_others_loss(case):
    log, found = weak_game(case), weak_review(case)
    draws = [one for one in log.records if one.actor == st.CHANCE]
    uncertain = [one.n for one in draws if len(log.state_at(one.n - 1).legal_moves()) > 1]
    assert [one.n for one in found.luck] == uncertain
    if len(found.sides) > 1:
        assert all(sum(one.gains) == pytest.approx(0, abs=1e-4) for one in found.luck)


def test_luck_averages_nothing_and_a_good_draw_is_good_luck():
    log = weak_game(TRICKY_TIDES)
    draw = max(weak_review(TRICKY_TIDES).luck, key=lambda one: abs(one.gains[0]))
    state, analyst = log.state_at(draw.n - 1), Analyst(log.game, SIMS, None)
    odds = dict(state.chance_outcomes())
    gains = {move: luck.gains(analyst, state, move, 1, None)[0] for move in odds}
    assert sum(odds[move] * gains[move] for move in odds) == pytest.approx(0, abs=1e-9)

    def chance_after(move):
        after = state.copy()
        after.step(move)
        return sum(Expert().chances(after, seat)[0] for seat in range(log.game.players))

    assert chance_after(max(odds, key=gains.get)) > chance_after(min(odds, key=gains.get))


@every_game
def test_a_planted_blunder_is_found(case):
    """A small planner stops at the draw, so it may plant what trials show to be less.

    A team can throw away 25 points only in a hard game.
    """
    game = st.load(case.game)
    if game.sides == 1:
        game = st.load(case.game, **case.line_ups[-1])
    analyst = Analyst(game, enough(case, 400), None)
    logs = filter(None, (sabotaged(game, seed, enough(case, 200)) for seed in range(40)))
    findings = (
        judging.judge(analyst, log.state_at(len(log) - 1), game.move(log.records[-1].move), 0)
        for log in islice(logs, 3 if analyst.looks_ahead else 1)
    )
    assert "blunder" in (found.verdict for found in findings if found)


def test_a_team_has_lost_once_every_draw_to_come_would_lose(monkeypatch):
    """Here the network knows nothing, so all must come from looking at the draws."""
    monkeypatch.setattr(Expert, "chances", lambda *_: [0.5, 0.5])
    game = st.load("rising-tide", players=2)

    def outcomes(state):
        for move in state.legal_moves():
            after = state.copy()
            after.step(move)
            yield after

    def is_doomed(state):
        return state.actor == st.CHANCE and all(after.is_over for after in outcomes(state))

    def is_doomed_by_a_draw(log):
        before = log.state_at(len(log) - 2)
        if before.actor != st.CHANCE or not is_doomed(log.state_at(len(log) - 1)):
            return False
        others = list(outcomes(before))
        return not any(one.is_over for one in others) and not all(map(is_doomed, others))

    log = next(filter(is_doomed_by_a_draw, (random_game(game, seed) for seed in range(300))))
    analyst, fatal = Analyst(game, 1000, None), log.records[-2]
    assert analyst.chances(log.state_at(fatal.n), 0, 0) == [0]
    assert luck.gains(analyst, log.state_at(fatal.n - 1), game.move(fatal.move), 0, None)[0] < 0


def test_a_decision_is_judged_alike_in_worlds_that_the_seat_cannot_tell_apart():
    log, analyst = weak_game(TRICKY_TIDES), Analyst(weak_game(TRICKY_TIDES).game, SIMS, None)
    one = weak_review(TRICKY_TIDES).judgements[0]
    worlds = twins(log.state_at(one.n - 1), one.seat)
    assert worlds[0] != worlds[1]
    findings = [judging.judge(analyst, world, log.game.move(one.move), 5) for world in worlds]
    assert findings[0] is not None
    assert findings == [findings[0]] * len(worlds)


def is_deal(record):
    return record.move.startswith("deal")


def test_a_review_for_one_seat_owes_nothing_to_the_other_hands():
    log = weak_game(TRICKY_TIDES)
    deals = list(takewhile(is_deal, dropwhile(lambda one: not is_deal(one), log.records)))
    start = deals[0].n - 1
    own = {one.move for one in deals if log.state_at(one.n - 1).sees(log.game.move(one.move), 0)}
    state, records = log.state_at(start), log.records[:start]
    for deal in deals:
        spare = [str(move) for move in state.legal_moves() if str(move) not in own]
        move = deal.move if deal.move in own else spare[-1]
        records.append(replace(deal, move=move, events=tuple(state.apply(move))))
    other = st.Log(log.header, log.game, records)
    true = log.fork(len(other))
    assert other.state_at(len(other)) != true.state_at(len(true))
    found = review(true, seat=0, sims=SIMS)
    assert found == review(other, seat=0, sims=SIMS)
    assert {one.move for one in found.luck if is_deal(one)} == own


def test_one_seats_review_has_its_verdicts_alone():
    whole = weak_review(CASE)
    seat = whole.judgements[0].seat
    found = review(weak_game(CASE), seat=seat, sims=SIMS)
    assert found.judgements == tuple(one for one in whole.judgements if one.seat == seat)
    assert found.summaries == (whole.summaries[seat],)


def test_the_result_depends_on_the_seed_and_not_on_the_jobs():
    assert review(weak_game(CASE), sims=SIMS, jobs=3) == weak_review(CASE)
    (with_secrets,) = (case for case in CASES if case.game == "tricky-tides")
    log = weak_game(with_secrets).fork(120)
    assert review(log, sims=SIMS, seed=1) != review(log, sims=SIMS)


def test_a_fork_is_judged_as_that_part_of_the_whole_game():
    whole = weak_review(CASE)
    n = whole.judgements[0].n
    found = review(weak_game(CASE).fork(n), sims=SIMS)
    assert (found.chances, found.judgements) == (whole.chances[: n + 1], whole.judgements[:1])


def test_partners_are_one_side():
    teams = st.load("ahoy", factions=["bluefin", "mollusk", "blackfish", "shellfire"])
    assert review(random_game(teams).fork(40), sims=20).sides == (
        Side("Bluefin and Blackfish", (0, 2)),
        Side("Mollusk and Shellfire", (1, 3)),
    )
    together = random_game(st.load("rising-tide", players=3)).fork(0)
    assert review(together).sides == (Side("The team", (0, 1, 2)),)


def test_the_thresholds_suit_the_number_of_sides():
    assert list(judging.thresholds(1).values()) == [0.025, 0.05, 0.075]
    assert list(judging.thresholds(2).values()) == [0.05, 0.10, 0.15]
    assert list(judging.thresholds(4).values()) == [0.0375, 0.075, 0.1125]


def test_a_person_is_not_blamed_for_a_pass_that_was_made_for_them():
    game = st.load("rising-tide")
    logs = (random_game(game, seed) for seed in range(20))
    log = next(log for log in logs if any(one.move == "pass" for one in log.records))
    by_people = st.Log(replace(log.header, players=("human",) * game.players), game, log.records)
    bots, people = (
        sum(summary.decisions for summary in review(one, sims=1).summaries)
        for one in (log, by_people)
    )
    assert people < bots


def test_other_components_are_reviewed_with_a_warning(short_new_bedford):
    log = random_game(st.load("new-bedford", components=short_new_bedford))
    with pytest.warns(NetworkWarning, match="other components") as caught:
        assert len(review(log, sims=20).chances) == len(log) + 1
    assert len(caught) == 1


def test_progress_is_told_in_the_callers_thread_and_can_stop_the_review():
    log, told = weak_game(CASE).fork(10), []
    review(log, sims=20, on_progress=lambda *at: told.append((*at, threading.get_ident())))
    assert told == [(done, 11, threading.get_ident()) for done in range(1, 12)]

    def stop(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        review(log, sims=20, on_progress=stop)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("review")]


@pytest.mark.parametrize(
    "wrong",
    [
        {"log": "game.jsonl"},
        {"seed": -1},
        {"seat": 9},
        {"sims": 0},
        {"jobs": 0},
        {"jobs": True},
        {"weights": 3},
        {"on_progress": "bar"},
    ],
    ids=str,
)
def test_a_bad_argument_is_refused(wrong):
    with pytest.raises(UsageError):
        review(**{"log": weak_game(CASE), **wrong})


def test_a_page_is_of_a_log_and_its_own_review():
    log, found = weak_game(CASE), weak_review(CASE)
    for wrong in [(found, log), ("game.jsonl", found), (log.fork(3), found)]:
        with pytest.raises(UsageError):
            page(*wrong)
    with pytest.raises(UsageError):
        plot(log)


def test_a_forfeited_game_is_not_called_unfinished():
    log = next(st.read_archive(ROOT / "tests" / "fixtures" / "arena-1" / "run.sta"))
    assert "Seat 1 forfeited after 5 moves: " in page(log, review(log, sims=1))


def test_without_a_network_a_missed_block_and_a_missed_win_are_blunders():
    """Red has three in column 1. Yellow fails to block it, and Red then fails to complete it."""
    game = st.load("connect-four")
    moves = [str(game.moves[column - 1]) for column in (1, 4, 1, 4, 1, 7, 7)]
    found = review(transcribed(game, moves), sims=2000)
    late = [(one.n, one.seat, one.verdict, one.better) for one in found.judgements if one.n > 5]
    assert late == [(6, 1, "blunder", moves[0]), (7, 0, "blunder", moves[0])]
    assert found.chances[6] == (1, 0)
    assert found.luck == ()
