"""What the table tells a newcomer: lessons, rules, reasons, shortcuts, flights and score sheets."""

import re
from functools import cache
from itertools import pairwise

import pytest

import springtide as st
from springtide.games.drawing import board
from springtide.games.registry import configure, is_first_game, title_of
from springtide.web import result, story, turns
from springtide.web.limits import THINKS_IN_A_TURN
from springtide.web.thinking import ThinkingTime

LINE_UPS = {
    "new-bedford": ("new-bedford", {"players": 3}),
    "rising-tide": ("rising-tide", {"players": 3, "objectives": True}),
    "tricky-tides": ("tricky-tides", {"players": 3, "monsters": True, "events": True}),
    "ahoy": ("ahoy", {"players": 4}),
    "ahoy-two": ("ahoy", {"players": 2}),
}
EACH = pytest.mark.parametrize("line_up", LINE_UPS)


@cache
def played(line_up):
    name, options = LINE_UPS[line_up]
    game = st.load(name, **options)
    return st.play(game, ["expert:sims=2"] * game.players, seed=5)


def decisions(log, every=1):
    return [log.state_at(one.n - 1) for one in log.records[::every] if one.actor != st.CHANCE]


def drawn(state, seat):
    return "".join(panel.svg() for panel in board(state, seat))


@EACH
def test_every_kind_of_decision_has_a_lesson(line_up):
    log = played(line_up)
    guide = log.game.title.guide
    views = [state.view(state.actor) for state in decisions(log)]
    assert {guide.topic(view) for view in views if not guide.lessons(log.game, view)} == set()


@pytest.mark.parametrize(
    ("line_up", "titles"),
    [
        ("new-bedford", ["Bank", "Lighthouse", "Tryworks", "Sperm Whale"]),
        ("rising-tide", ["Carpenter", "Port Master", "Stormvloedseindienst"]),
        ("tricky-tides", ["The whale"]),
        ("ahoy", ["Shipwright", "Enlist", "Wreckage"]),
    ],
)
def test_what_the_story_names_can_be_looked_up(line_up, titles):
    game = played(line_up).game
    entries = list(game.title.guide.entries(game))
    assert set(titles) <= {entry.title for entry in entries}
    assert all(len(entry.text) > 10 and "{" not in entry.text for entry in entries)


@EACH
def test_no_tip_repeats_itself(line_up):
    for state in decisions(played(line_up), 40):
        for tip in re.findall(r'data-tip="([^"]*)"', drawn(state, state.actor)):
            clauses = [one.strip() for one in re.split("[,:.]", tip) if one.strip()]
            assert not any(one == other and " " in one for one, other in pairwise(clauses)), tip


@EACH
def test_a_score_sheet_adds_up_to_the_scores(line_up):
    log = played(line_up)
    sheet = result.result(log)
    columns = zip(*(points for _, points in sheet.rows), strict=True)
    assert ([sum(one) for one in columns] or [0]) == sheet.totals
    assert sheet.totals == log.state.scores()[: len(sheet.columns)]
    assert sheet.turning is None or 0 < sheet.turning.n < len(log)


@pytest.mark.parametrize("line_up", ["rising-tide", "ahoy"])
def test_a_shortcut_is_a_run_of_legal_moves_on_spots_that_are_drawn(line_up):
    longest = 0
    for state in decisions(played(line_up), 7):
        spots = set(re.findall(r'data-spot="([^"]*)"', drawn(state, state.actor)))
        for shortcut in turns.turn(state, state.actor).shortcuts:
            assert set(shortcut.clicks) <= spots
            after = state.copy()
            for move in (shortcut.move, *shortcut.then):
                while move not in map(str, after.legal_moves()):
                    after.step(after.game.title.auto_pass(after))
                after.step(move)
            longest = max(longest, 1 + len(shortcut.then))
    assert longest >= 3


@EACH
def test_pieces_fly_between_places_that_are_drawn(line_up):
    log, flights, lost = played(line_up), 0, set()
    for step in story.Story(log, 0).steps()[1::9]:
        position = story.position(log, step.n, 0)
        both = "".join(position.panels) + drawn(log.state_at(position.since), 0)
        places = set(re.findall(r'data-(?:spot|piece)="([^"]*)"', both))
        flights += len(position.flights)
        lost |= {end for one in position.flights for end in (one.source, one.target)} - places
    assert (flights > 3, lost) == (True, set())


def test_a_click_that_makes_no_move_gets_the_rule():
    state = st.load("new-bedford").new_state()
    while "place forest" not in map(str, state.legal_moves()):
        state.step(state.legal_moves()[0])
    assert "(NB-" in turns.why_not(state, state.actor, (), ["site-bank"])
    assert f"must now {state.question()}" in turns.why_not(state, state.actor, (), ["nothing"])


@pytest.mark.parametrize("line_up", ["tricky-tides", "ahoy"])
def test_a_reason_tells_no_secret(line_up):
    for state in decisions(played(line_up), 90):
        seat = state.actor
        for spot in re.findall(r'data-spot="([^"]*)"', drawn(state, seat))[::25]:
            told = {
                turns.why_not(one, seat, (), [spot]) for one in (state, state.resample(seat, 9))
            }
            assert len(told) == 1


@pytest.mark.parametrize("name", ["new-bedford", "rising-tide", "tricky-tides", "ahoy"])
def test_a_guided_game_is_a_short_one(name):
    title = title_of(name)
    first, full = configure(name, {}, title.guide.first_game(title).components), st.load(name)
    assert (is_first_game(first), is_first_game(full)) == (True, False)
    short, long = (
        sum(len(st.play(game, ["expert:sims=20"] * 2, seed)) for seed in range(2))
        for game in (first, full)
    )
    assert short < long


def test_an_expert_shares_its_time_out_over_a_turn():
    state, time = decisions(played("ahoy"))[60], ThinkingTime()
    shares = [time.share(state, state.actor, 0.5) for _ in range(20)]
    assert shares[0] == 0.5
    assert sum(shares) < THINKS_IN_A_TURN * 0.5 + 0.05


@pytest.mark.parametrize("line_up", ["rising-tide", "ahoy"])
def test_a_shortcut_takes_the_clicks_of_no_other_kind_of_move(line_up):
    for state in decisions(played(line_up), 3):
        asked = turns.turn(state, state.actor)
        verbs = {one.clicks: one.move.split()[0] for one in asked.shortcuts}
        taken = [one for one in asked.offers if one.clicks in verbs]
        assert all(one.move.split()[0] == verbs[one.clicks] for one in taken)


def test_an_ahoy_shortcut_hides_no_harm_and_no_price():
    game, paid = st.load("ahoy"), 0
    for state in decisions(st.play(game, ["expert:sims=2"] * 2, seed=2)):
        for shortcut in turns.turn(state, state.actor).shortcuts:
            after = state.copy()
            steps = [after.apply(move) for move in (shortcut.move, *shortcut.then)]
            price = sum(
                getattr(event, "gold", 0)
                for step in steps
                for event in step
                if hasattr(event, "rolled")
            )
            assert shortcut.asks == (price > 0)
            paid += shortcut.asks
            on_the_way = {type(event).__name__ for step in steps[:-1] for event in step}
            assert not on_the_way & {"SlotDamaged", "LauncherUnloaded", "FigureRemoved"}
    assert paid > 0


def test_the_aim_follows_the_options():
    """RT-15.1: the objectives replace the four structures."""
    for objectives in (False, True):
        game = st.load("rising-tide", objectives=objectives)
        aim = game.title.guide.briefing(game, 0)[0].text
        assert ("objectives" in aim, "structures" in aim) == (objectives, not objectives)


def test_the_turning_point_is_the_blunder():
    game = st.load("connect-four")
    log = st.play(game, ["random"] * 2, seed=1).fork(0)
    for column in "ddddcgeab":
        log.play(f"drop {column}")
    assert log.is_finished
    assert log.records[result.result(log).turning.n].move == "drop g"
