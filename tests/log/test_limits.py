"""Input past a limit is refused by name, in little memory. `benches/test_logs.py` times it."""

import json
import sys

import pytest

import springtide as st
from springtide.log import limits, writing
from tests.log.excesses import refuse_each
from tests.log.helpers import entries, forged, game_of, random_game, sample_lines
from tests.suite.cases import every_game


@pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's peak memory")
def test_input_past_a_limit_is_refused_by_name_within_200_mb():
    causes, refusals = refuse_each()
    assert [refusal.name for refusal in refusals] == list(causes)
    for name, message, _, peak_bytes in refusals:
        assert causes[name] in message, name
        assert len(message) < 1000, name
        assert peak_bytes < 200_000_000, name


def test_nesting_is_allowed_right_up_to_the_limit():
    def nested(depth):
        objects = entries()[:2]
        objects[1]["later"] = json.loads("[" * (depth - 1) + '"[[\\"["' + "]" * (depth - 1))
        return forged(objects)

    assert len(st.read_log(nested(limits.MAX_DEPTH))) == 1
    with pytest.raises(st.LogError, match="line 2: it is nested deeper"):
        st.read_log(nested(limits.MAX_DEPTH + 1))


@every_game
def test_the_limits_are_far_above_real_use(case):
    lines = sample_lines(case)
    assert sum(map(len, lines)) * 10 < limits.MAX_LOG_BYTES
    assert max(map(len, lines)) * 10 < limits.MAX_LINE_BYTES
    assert len(lines) * 10 < limits.MAX_MOVES


def test_a_writer_stops_before_its_log_would_be_too_large_to_read(monkeypatch):
    monkeypatch.setattr(writing, "MAX_MOVES", 10)
    with pytest.raises(st.LogError, match="would pass a log's limits"):
        random_game(game_of(), path="game.jsonl")
    assert len(st.read_log("game.jsonl")) == 10
