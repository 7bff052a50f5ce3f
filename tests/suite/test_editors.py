"""Any table can be copied into its game's editor, and no clicking breaks it."""

import random

import pytest

import springtide as st
from springtide.engine.form import Form
from springtide.games.registry import title_of
from springtide.web.messages import Sheet
from springtide.web.sheets import Setting
from tests.suite.cases import CASES, whole_games
from tests.web.copying import Copier

every_editor = pytest.mark.parametrize(
    "case", [case for case in CASES if title_of(case.game).editor], ids=lambda case: case.package
)


def settled(case):
    """From the searched game of each line-up: a position, and the seat that knows it."""
    for steps in whole_games(case)[case.random_games :: case.random_games + 1]:
        game = steps[0].before.game
        states = [step.before for step in steps if game.title.editor.is_settled(step.before.view())]
        yield [
            (one, n % game.players if game.has_secrets else None) for n, one in enumerate(states)
        ]


@every_editor
def test_a_position_that_is_left_alone_stays_as_it_is(case):
    for state, seat in (one for positions in settled(case) for one in positions[::5]):
        game, form = state.game, Form({})
        view = game.title.editor.edit(form, game, state.view(seat), seat)
        assert form.problems == []
        assert game.state_from(view, seed=0).view(seat) == state.view(seat)


@every_editor
def test_a_table_copied_from_the_set_up_by_clicks_shows_the_same_and_has_the_same_moves(case):
    for positions in list(settled(case))[::4]:
        state, seat = positions[len(positions) // 2]
        game, seat = state.game, None if seat is None else state.actor
        copier = Copier(game, seat).copy(state.view(seat))
        assert copier.form.problems == []
        copy = game.state_from(copier.view, seed=0)
        assert (copy.actor, copy.scores()) == (state.actor, state.scores())
        assert copy.legal_moves() == state.legal_moves()
        assert game.has_secrets or copy == state


@every_editor
def test_whatever_is_clicked_gives_a_position_or_names_the_rule_against_it(case):
    game, rng = st.load(case.game, **case.line_ups[-1]), random.Random(1)
    base, changes, click, problems = game.title.editor.set_up(game), {}, "", set()
    for number in range(90):
        filled = Setting(game, base, None, Sheet(changes=changes, click=click)).filled([])
        problems.add(filled.problem)
        chips = [chip for row in filled.rows for chip in row.chips] + filled.pages * 3
        click = rng.choice([chip.id for chip in chips] + [f"@{spot}" for spot in filled.targets])
        changes = filled.changes if number % 30 < 29 else {}
    assert len(problems) > 1
    assert all(problem is None or problem.endswith(").") for problem in problems)


@every_editor
@pytest.mark.parametrize("junk", [None, -1, 10**30, "x", [["x"]], {"a1": {}}, ["O1"] * 500, 1.5])
def test_a_sheet_of_junk_is_passed_over(case, junk):
    game = st.load(case.game)
    copier = Copier(game, 0 if game.has_secrets else None)
    changes = dict.fromkeys([*copier.form.things, "page", "tool"], junk)
    assert Setting(game, copier.base, None, Sheet(changes=changes)).filled([]).pages
