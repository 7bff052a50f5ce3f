"""Input past a limit is refused by name, and cheaply."""

import json
import os
import struct
import subprocess
import sys
import zlib

import pytest
import zstandard
from msgspec import Raw, msgpack

import springtide as st
from springtide.log import limits, writing
from springtide.log.blocks import COMPONENTS, GAME, OPENING, pack
from tests.log.helpers import entries, forged, game_of, random_game, sample_lines, written
from tests.suite.cases import every_game

MEASURE = """
import json, sys, time
import springtide as st

READERS = {
    "log": st.read_log,
    "transcript": st.read_transcript,
    "archive": lambda path: list(st.read_archive(path)),
    "components": lambda path: st.load("new-bedford", components=path),
}
for path in sys.argv[1:]:
    began = time.process_time()
    try:
        READERS[path.split()[0]](path)
    except st.SpringtideError as refusal:
        # Unlike getrusage, this leaves out the memory of the process that started this one.
        peak = open("/proc/self/status").read().split("VmHWM:")[1].split()[0]
        print(json.dumps([path, str(refusal), time.process_time() - began, int(peak) * 1024]))
"""


def block(data):
    """Game 1, with valid checks, holding these compressed bytes."""
    head = struct.pack("<IIcIII", 0x184D2A53, 17, GAME, 1, len(data), zlib.crc32(data))
    return OPENING + head + struct.pack("<I", zlib.crc32(head)) + data


def stored(**parts):
    header = entries()[0]
    components = pack(COMPONENTS, 1, msgpack.encode(header["components"]))
    game = {"header": {**header, "components": 1}, "moves": [], **parts}
    return OPENING + components + pack(GAME, 1, msgpack.encode(game))


def bomb(declared):
    squeezer = zstandard.ZstdCompressor(level=1).compressobj(300_000_000 if declared else -1)
    return b"".join(squeezer.compress(bytes(1_000_000)) for _ in range(300)) + squeezer.flush()


def excesses():
    """Each has a name that starts with its reader, its bytes and what the refusal says."""
    header, game = sample_lines()[0], b"Game: new-bedford\n"
    yield "log size", header + b" " * limits.MAX_LOG_BYTES, "limit of 16,000,000 bytes"
    yield "log lines", header + b"\n" * 15_000_000, "limit of 500,000 lines"
    yield "log long line", header + b"[" + b"[]," * 5_000_000 + b"0]", "limit of 1,000,000 bytes"
    yield "log wide text", ("\U0001f40b" + "\u20ac" * 7_900_000).encode("utf-16"), "limit of 1,000"
    yield "log nesting", header + b"[" * 900_000, "limit of 32 levels"
    yield "log indented", b"{\n" + b'"a":[\n' * 490_000, "limit of 1,000,000 bytes"
    yield "log digits", header + b'{"n":' + b"9" * 900_000 + b"}\n", "line 2"
    yield "transcript size", game + b"#" * limits.MAX_TRANSCRIPT_BYTES, "limit of 4,000,000 bytes"
    yield "transcript lines", game + b"\n" * 3_000_000, "limit of 500,000 lines"
    yield "transcript moves", game + b"pass\n" * 400_000, "100,000 moves"
    yield "transcript long line", game + b"a" * 3_000_000, "1,000,000 characters a line"
    yield "transcript nesting", game + b"Component: game = " + b"[" * 900_000, "not a JSON value"
    yield "transcript quotes", game + b'"' + b'\\"' * 400_000, "line 2"
    yield "archive bomb", block(bomb(declared=True)), "limit of 16,000,000 bytes, decompressed"
    yield "archive sly bomb", block(bomb(declared=False)), "limit of 16,000,000 bytes, decompressed"
    yield "archive block", block(bytes(limits.MAX_BLOCK_BYTES + 1)), "limit of 16,000,000 bytes"
    yield "archive nesting", stored(moves=Raw(b"\x91" * 900_000 + b"\0")), "nested too deeply"
    yield "archive claim", stored(header=Raw(b"\x81\xa1a\xdd\xff\xff\xff\xff")), "truncated"
    many = b"\xdd" + struct.pack(">I", 3_000_000)
    yield "archive header", stored(header=Raw(many + b"\x90" * 3_000_000)), "limit of 1,000,000"
    yield "archive moves", stored(moves=Raw(many + b"\x93\0\xa0\x90" * 3_000_000)), "<= 100000"
    yield "components size", b"#" * 300_000, "limit of 250,000 bytes"
    yield "components nesting", b"a = " + b"[" * 200_000, "nested too deeply"
    yield "components key", b"a." * 100_000 + b"a = 1", "limit of 32 parts"
    yield "components spaced key", "a\u00a0.".encode() * 60_000 + b"a = 1", "limit of 32 parts"
    yield "components quoted key", b'"\\"" . ' * 30_000 + b"a = 1", "limit of 32 parts"


@pytest.mark.skipif(not os.path.exists("/proc/self/status"), reason="it reads Linux's peak memory")
def test_input_past_a_limit_is_refused_within_a_second_of_cpu_and_200_mb():
    causes = {written(data, name).name: cause for name, data, cause in excesses()}
    ran = subprocess.run(
        [sys.executable, "-c", MEASURE, *causes], check=True, stdout=subprocess.PIPE
    )
    refusals = [json.loads(line) for line in ran.stdout.splitlines()]
    assert [name for name, *_ in refusals] == list(causes)
    for name, message, seconds, peak in refusals:
        os.unlink(name)
        assert causes[name] in message, name
        assert len(message) < 1000, name
        assert seconds < 1, name
        assert peak < 200_000_000, name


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
