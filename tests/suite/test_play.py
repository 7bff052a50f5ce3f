"""Rules, events and positions, for every game."""

import copy
import json
import math
import pickle
import random
from collections import Counter
from itertools import pairwise
from typing import get_args
from xml.etree import ElementTree

import msgspec
import pytest

import springtide as st
from springtide.engine.move import plain_words
from springtide.engine.structs import AwaitingEvent
from springtide.games.drawing import plain_picture
from tests.suite import pins
from tests.suite.cases import all_steps, every_game, some_steps, whole_games

pytestmark = every_game


def test_the_invariants_hold_after_each_move(case):
    for step in all_steps(case):
        case.invariants(step.after.game, step.after.view())


def test_folding_a_moves_events_gives_the_state_that_playing_it_gave(case):
    for before, move, events, after in all_steps(case):
        assert [isinstance(event, AwaitingEvent) for event in events].index(True) == len(events) - 1
        assert events[-1].actor == after.actor
        folded, stepped = before.copy(), before.copy()
        assert folded.fold([events]) is None
        stepped.step(move)
        assert folded == after == stepped


def test_folding_all_events_gives_the_end_of_the_game(case):
    for steps in whole_games(case):
        game, end = steps[0].before.game, steps[-1].after
        assert game.fold([]) == game.new_state()
        assert game.fold(event for step in steps for event in step.events) == end
        assert end.legal_moves() == []
        assert len(end.scores()) == len(end.returns()) == game.players
        assert all(0 <= result <= 1 for result in end.returns())


def test_exactly_the_listed_moves_are_accepted_and_a_refusal_changes_nothing(case):
    rng = random.Random(1)
    for step in some_steps(case, 250):
        state, moves = step.before.copy(), step.before.game.moves
        legal = state.legal_moves()
        assert legal
        assert all(a < b for a, b in pairwise(legal))
        for move in legal:
            assert state.describe(move)
            state.copy().step(str(move))
        neighbours = {moves[(move + by) % len(moves)] for move in legal[:4] for by in (-1, 1)}
        for move in {*rng.sample(moves, 4), *neighbours} - set(legal):
            with pytest.raises(st.IllegalMoveError, match=r"\([A-Z]{2}-[\w.]+"):
                state.apply(move)
        assert state == step.before


def test_notation_is_one_line_and_unique_whatever_its_case_and_spacing(case):
    game = st.load(case.game)
    for move in game.moves:
        assert str(move).isprintable()
        assert "#" not in str(move)
        assert game.move(str(move).upper().replace(" ", "  ")) is move
        assert game.move("".join(plain_words(str(move)))) is move


def test_views_pickles_and_copies_round_trip(case):
    for step in some_steps(case, 200):
        state = step.after
        assert state.game.state_from(state.view()) == state
        assert state.game.state_from(msgspec.to_builtins(state.view())) == state
        assert pickle.loads(pickle.dumps(state)) == state == copy.deepcopy(state)
        assert pickle.loads(pickle.dumps(step.events)) == step.events
        assert step.before != step.after


def keeps_every_field(native, decoded):
    if isinstance(native, dict):
        return all(
            keeps_every_field(value, decoded[key]) if key in decoded else not value
            for key, value in native.items()
        )
    if isinstance(native, list):
        return len(native) == len(decoded) and all(map(keeps_every_field, native, decoded))
    return native == decoded


def test_python_decodes_every_field_that_rust_writes(case):
    for before, move, events, _ in some_steps(case, 3000):
        facts, awaiting = json.loads(before.copy().native.apply(move))
        assert keeps_every_field([*facts, awaiting], json.loads(msgspec.json.encode(events)))


def test_every_kind_of_event_occurs(case):
    seen = {type(event) for step in all_steps(case) for event in step.events}
    assert set(get_args(st.load(case.game).title.events)) - seen == set()


def test_all_that_the_game_has_is_seen_to_occur(case):
    if not case.must_be_seen:
        pytest.skip("the game's case names nothing that must be seen")
    seen = set()
    for step in all_steps(case):
        for event in step.events:
            seen.update(case.sightings(step.before, event))
    assert case.must_be_seen - seen == set()


def test_odds_sum_to_one_and_the_sampler_matches_them(case):
    for step in some_steps(case, 15, lambda step: step.before.actor == st.CHANCE):
        odds = dict(step.before.chance_outcomes())
        assert list(odds) == step.before.legal_moves()
        assert sum(odds.values()) == pytest.approx(1)
        drawn = Counter(step.before.random_move(seed) for seed in range(2000))
        assert set(drawn) <= set(odds)
        for move, chance in odds.items():
            assert abs(drawn[move] - 2000 * chance) <= 5 * math.sqrt(2000 * chance) + 3


def test_every_event_can_be_narrated_to_every_seat(case):
    lines = set()
    for step in all_steps(case):
        game = step.before.game
        for events in (step.events, game.redact(step.events, 0)):
            lines.update(game.title.narrator.narrate(game, event) for event in events)
    assert len(lines) > (100 if case.is_long else len(get_args(game.title.events)))
    assert [line for line in lines if line and ("None" in line or "_" in line)] == []


def test_positions_can_be_drawn_for_every_seat(case):
    ends = [state for steps in whole_games(case)[:2] for state in (steps[0][0], steps[-1].after)]
    for state in [*ends, *(step.after for step in some_steps(case, 40))]:
        game = state.game
        assert "None" not in plain_picture(state, game.players - 1)
        assert ElementTree.fromstring(state._repr_svg_()).tag.endswith("svg")
        assert game.title.narrator.outcome(state) if state.is_over else state.question()


def test_a_state_is_small(case):
    assert st.load(case.game).native.state_bytes <= case.max_state_bytes


def test_perft_counts_and_the_search_signature_are_pinned(case):
    assert pins.pins(case) == json.loads((case.folder / "pins.json").read_text())


def after_events(state, move):
    folded = state.copy()
    folded.fold([state.copy().apply(move)])
    return folded


def test_the_awkward_counts_agree_with_a_walk_by_events_that_meets_draws_and_the_end(case):
    pinned, actors = json.loads((case.folder / "pins.json").read_text())["awkward"], set()
    for name, root in pins.awkward_positions(case).items():
        level = [root]
        for count in pinned[name]:
            actors.update(state.actor for state in level)
            moves = [(state, move) for state in level for move in state.legal_moves()]
            assert len(moves) == count, name
            if count > 1000:
                break
            level = [after_events(state, move) for state, move in moves]
    assert None in actors
    assert (st.CHANCE in actors) == root.game.title.has_chance


def test_the_narrated_game_is_pinned(case):
    assert pins.playthrough(case) == (case.folder / "playthrough.txt").read_text(encoding="utf-8")


def test_logs_round_trip_at_any_move(case, tmp_path):
    for number, options in enumerate(case.line_ups):
        game, path = st.load(case.game, **options), tmp_path / f"{number}.jsonl"
        played = st.play(game, ["random"] * game.players, seed=number)
        played.save(path)
        log = st.read_log(path)
        assert (log.game, log.header, log.records) == (game, played.header, played.records)
        log.verify()
        state = game.new_state()
        for record in log.records:
            state.step(record.move)
            if record.n % 23 == 0 or state.is_over:
                assert log.state_at(record.n) == state
