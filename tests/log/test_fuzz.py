"""Every reader either refuses in its own words or gives something that works.

The runs are seeded and short. `SPRINGTIDE_FUZZ=50` makes them 50 times as long, on other seeds.
"""

import json
import os
import random
from collections import Counter
from contextlib import contextmanager

import msgspec
import pytest

import springtide as st
from springtide.engine.components import components_path
from springtide.errors import EngineFaultError
from springtide.games.drawing import plain_picture
from springtide.log import tables
from springtide.log.blocks import COMPONENTS, GAME, OPENING, pack
from tests.log.helpers import entries, forged, game_of, sample_lines, sample_log, written
from tests.suite.cases import every_game
from tests.suite.test_components import places

pytestmark = [every_game, pytest.mark.filterwarnings("ignore::springtide.LogWarning")]

EFFORT = int(os.environ.get("SPRINGTIDE_FUZZ", "1"))

SCRAPS = [
    *(bytes([byte]) for byte in b'\0\n\r\t "\\#:,.=[]{}-09\x1b\x80\x91\xc1\xdd\xff'),
    *(text.encode() for text in ("\ufeff", "\u0663", "\u00b2", "\u2028", "\U0001f40b", "\uff1a")),
    *(b"null", b"1e999", b"nan", b"\\ud800", b"9" * 5000, b"[" * 2000, b"\xed\xa0\x80"),
]
VALUES = [None, True, -1, 0, 1, 3, 4, 7, 127, 255, 256, 2**32, 2**63, "", "\x1b", [], {}, [[]]]


def attempts(count):
    return (random.Random(f"{EFFORT}/{number}") for number in range(count * EFFORT))


def scrambled(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice((1, 1, 2, 5))):
        at, other = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        new = (b"", rng.randbytes(1), rng.choice(SCRAPS), data[other : other + rng.randrange(40)])
        data[at : at + rng.choice((0, 1, 1, 2, 20))] = rng.choice(new)
    return bytes(data)


def tamper(data, rng):
    """Change a value, mostly to a plausible one, so that the change gets past the decoder."""
    found = list(places(data))
    parent, key = rng.choice(found)
    value, roll = parent[key], rng.random()
    if roll < 0.1:
        del parent[key]
    elif roll < 0.3:
        parent[key] = rng.choice(VALUES)
    elif type(value) is int:
        parent[key] = rng.choice((value - 1, value + 1, rng.randrange(6), rng.randrange(256)))
    else:
        alike = [one[name] for one, name in found if type(one[name]) is type(value)]
        parent[key] = json.loads(json.dumps(rng.choice(alike)))


class Tally(Counter):
    @contextmanager
    def allowing(self, refusal):
        try:
            yield
            self["accepted"] += 1
        except EngineFaultError:
            raise
        except refusal as problem:
            assert "engine cannot go on" not in str(problem)  # noqa: PT017
            assert len(str(problem)) < 3000  # noqa: PT017
            self["refused"] += 1


def use(log):
    """All that can be asked of a log that was read."""
    end = log.state_at(len(log))
    end.playouts(2, seed=1)
    for seat in (None, 0):
        log.narration(seat)
    log.score_table()
    assert list(tables.game_rows(log))


def test_scrambled_logs_are_refused_or_hold_the_true_moves(case):
    true, tally = sample_log(case), Tally()
    header, *moves = sample_lines(case)[:25]
    for rng in attempts(150):
        data = b"".join(moves)
        data = (
            scrambled(header + data, rng) if rng.random() < 0.2 else header + scrambled(data, rng)
        )
        with tally.allowing(st.LogError):
            log = st.read_log(written(data))
            assert (log.header, log.records) == (true.header, true.records[: len(log)])
    assert tally["refused"] > 100


def test_forged_logs_with_valid_checks(case):
    lines, tally = sample_lines(case), Tally()
    for rng in attempts(60):
        objects = [json.loads(line) for line in lines[: rng.randint(2, min(len(lines), 250))]]
        tamper(objects[0] if rng.random() < 0.15 else objects[-1], rng)
        with tally.allowing(st.LogError):
            use(log := st.read_log(forged(objects)))
            with log.blaming_forgery():
                plain_picture(log.state_at(len(log)))
    assert min(tally["accepted"], tally["refused"]) > 2


def test_scrambled_archives_are_refused_or_hold_the_true_games(case):
    true, tally = sample_log(case).fork(20), Tally()
    with st.ArchiveWriter("true.sta") as writer:
        writer.append(true)
        writer.append(true)
    with open("true.sta", "rb") as file:
        data = file.read()
    for rng in attempts(150):
        with tally.allowing(st.LogError):
            for log in st.read_archive(written(scrambled(data, rng))):
                assert (log.header, log.records) == (true.header, true.records)
    assert tally["refused"] > 100


def test_forged_archives_with_valid_checks(case):
    header, *moves = entries(case)[:25]
    moves = [[move["actor"], move["move"], move["events"]] for move in moves]
    true = json.dumps(
        [header["components"], {"header": {**header, "components": 1}, "moves": moves}]
    )
    tally = Tally()
    for rng in attempts(150):
        parts, victim, is_blind = json.loads(true), int(rng.random() < 0.8), rng.random() < 0.6
        if not is_blind:
            tamper(parts[victim], rng)
        parts = list(map(msgspec.msgpack.encode, parts))
        if is_blind:
            parts[victim] = scrambled(parts[victim], rng)
        path = written(OPENING + pack(COMPONENTS, 1, parts[0]) + pack(GAME, 1, parts[1]))
        with tally.allowing(st.LogError):
            for log in st.read_archive(path):
                use(log)
    assert min(tally["accepted"], tally["refused"]) > 2


def test_scrambled_transcripts_are_refused_or_follow_the_rules(case):
    st.write_transcript(sample_log(case).fork(12), "true.txt")
    section = next(iter(entries(case)[0]["components"].items()))
    change = f"Component: {section[0]} = {json.dumps(section[1])}\n" * (len(str(section)) < 400)
    with open("true.txt", encoding="utf-8") as file:
        data, tally = file.read().replace("Seed:", f"{change}Seed:").encode(), Tally()
    for rng in attempts(150):
        with tally.allowing(st.LogError):
            st.read_transcript(written(scrambled(data, rng))).verify()
    assert min(tally["accepted"], tally["refused"]) > 2


def test_scrambled_notation_is_refused_and_changes_nothing_or_is_a_legal_move(case):
    log, tally = sample_log(case), Tally()
    for rng in attempts(150):
        record = rng.choice(log.records)
        state, before = log.state_at(record.n - 1), log.state_at(record.n - 1)
        text = scrambled(record.move.encode(), rng).decode(errors="surrogateescape")
        with tally.allowing(st.IllegalMoveError):
            state.apply(text)
            before.step(next(move for move in before.legal_moves() if move == log.game.move(text)))
        assert state == before
    assert min(tally["accepted"], tally["refused"]) > 2


def test_tampered_positions_are_refused_or_play(case):
    log, tally = sample_log(case), Tally()
    for rng in attempts(150):
        view = json.loads(msgspec.json.encode(log.state_at(rng.randint(0, len(log))).view()))
        tamper(view, rng)
        with tally.allowing(st.SpringtideError):
            state = log.game.state_from(view)
            state.resample(0, seed=1).playouts(2, seed=1)
            assert all(state.describe(move) for move in state.legal_moves()[:5])
    assert min(tally["accepted"], tally["refused"]) > 2


def test_scrambled_components_are_refused_or_play(case):
    data, tally = components_path(game_of(case).title).read_bytes(), Tally()
    for rng in attempts(60):
        with tally.allowing(st.SpringtideError):
            game = st.load(case.game, components=written(scrambled(data, rng)))
            game.new_state().playouts(2, seed=1)
    assert tally["refused"] > 20
