"""Every game's board is sound SVG, can be played by clicking, and tells no secret."""

import random
import re
from collections import Counter
from xml.etree import ElementTree

import pytest

import springtide as st
from springtide.games.drawing import board
from springtide.games.registry import title_of
from springtide.games.svg import STYLE
from tests.suite.cases import (
    all_steps,
    every_game,
    is_real_choice,
    play_from,
    some_steps,
    whole_games,
)
from tests.suite.test_components import numbers, places, standard, write

pytestmark = every_game

SVG = "{http://www.w3.org/2000/svg}"
CLASSES = set(re.findall(r"\.([a-z][a-z-]*)", STYLE))


def sound_spots(state, seat):
    """The ids of the board's spots, once every panel has been checked."""
    panels, ids = board(state, seat), []
    assert len({panel.id for panel in panels}) == len(panels)
    assert any(panel.role == "main" for panel in panels)
    for panel in panels:
        for node in ElementTree.fromstring(panel.svg()).iter():
            assert node.tag not in (f"{SVG}script", f"{SVG}style")
            assert not [name for name in node.attrib if name == "style" or name.startswith("on")]
            assert set(node.get("class", "").split()) <= {*CLASSES, "turns"}
            if node.get("class") == "spot":
                assert node[0].get("class") == "halo"
                assert node.find(f"{SVG}title").text == node.get("data-tip") != ""
                assert not re.search(r"\bNone\b|[a-z]_[a-z]", node.get("data-tip"))
                ids.append(node.get("data-spot"))
    assert [spot for spot, count in Counter(ids).items() if count > 1] == []
    return set(ids)


def clicks_of(state):
    game, view = state.game, state.view(state.actor)
    return {str(move): game.title.clicks(game, view, str(move)) for move in state.legal_moves()}


def decisions(case):
    """Some at random, and a few for each verb that is ever played, however rare."""
    by_verb = {}
    for step in all_steps(case):
        if step.before.actor != st.CHANCE:
            by_verb.setdefault(str(step.move).split()[0], []).append(step)
    rng = random.Random(0)
    rare = [step for steps in by_verb.values() for step in rng.sample(steps, min(3, len(steps)))]
    return [step.before for step in (*rare, *some_steps(case, 30, is_real_choice))]


def has_own_board(case):
    """A game without one shows its terminal picture, which has no spots."""
    return title_of(case.game).svg_board is not None


def test_a_board_is_sound_from_the_first_position_to_the_last(case):
    has_spots = has_own_board(case)
    for steps in whole_games(case)[:: case.random_games + 1]:
        for state in (steps[0].before, steps[len(steps) // 2].after, steps[-1].after):
            assert bool(sound_spots(state, None)) == has_spots
    for number, step in enumerate(some_steps(case, 20)):
        assert bool(sound_spots(step.after, number % step.after.game.players)) == has_spots


def test_every_click_of_a_legal_move_is_on_a_spot_and_most_moves_have_clicks(case):
    if not has_own_board(case):
        pytest.skip("the game has no SVG board to click")
    has_clicks = []
    for state in decisions(case):
        spots = sound_spots(state, state.actor)
        for move, clicks in clicks_of(state).items():
            assert set(clicks) <= spots, move
            has_clicks.append(bool(clicks))
    assert sum(has_clicks) > 0.75 * len(has_clicks)


def test_worlds_alike_to_a_seat_are_drawn_alike(case):
    for number, step in enumerate(some_steps(case, 20)):
        seat = number % step.after.game.players
        assert board(step.after.resample(seat, number), seat) == board(step.after, seat)


def test_a_board_holds_for_edited_components(case, tmp_path):
    """Names stay text, and numbers may lie at the ends of their ranges."""
    rng, data, path = random.Random(4), standard(case), tmp_path / "odd.toml"
    names = [(parent, key) for parent, key in places(data) if key in ("name", "text")]
    for parent, key in names:
        parent[key] = "<script/> & \"Ünï\" 'x' \uffff WWWWWWWWWWWWWWW"
    found, options = numbers(data), case.line_ups[-1]
    for parent, key in rng.sample(found, min(25, len(found))):
        kept, parent[key] = parent[key], 10**9
        with pytest.raises(st.SpringtideError) as refusal:
            st.load(case.game, components=write(data, path))
        ends = re.search(r"from (-?\d+) to (\d+)", str(refusal.value))
        parent[key] = int(rng.choice(ends.groups())) if ends else kept
        try:
            st.load(case.game, components=write(data, path), **options)
        except st.SpringtideError:
            parent[key] = kept
    game = st.load(case.game, components=write(data, path), **options)
    steps = play_from(game.new_state(), rng)
    choices = [step for step in steps if step.before.actor != st.CHANCE]
    for step in rng.sample(choices, min(8, len(choices))):
        spots = sound_spots(step.before, step.before.actor)
        assert {spot for clicks in clicks_of(step.before).values() for spot in clicks} <= spots
    whole = ElementTree.fromstring(steps[-1].after._repr_svg_())
    assert ("<script/> & " in "".join(whole.itertext())) == bool(names)
