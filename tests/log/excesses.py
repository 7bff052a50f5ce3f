"""Files that are past a limit, and what it costs to refuse them."""

import json
import os
import struct
import subprocess
import sys
import zlib
from typing import NamedTuple

import zstandard
from msgspec import Raw, msgpack

from springtide.log import limits
from springtide.log.blocks import COMPONENTS, GAME, OPENING, pack
from tests.log.helpers import entries, sample_lines, written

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


class Refusal(NamedTuple):
    name: str
    message: str
    seconds: float
    peak_bytes: int


def refuse_each():
    """Reads each excess in one new process. Gives the causes by name, and the refusals."""
    causes = {written(data, name).name: cause for name, data, cause in excesses()}
    printed = subprocess.check_output([sys.executable, "-c", MEASURE, *causes])
    for name in causes:
        os.unlink(name)
    return causes, [Refusal(*json.loads(line)) for line in printed.splitlines()]
