"""Sample logs, and ways to edit and forge them that share no code with the package."""

import hashlib
import json
import re
import shlex
import sys
import tempfile
from functools import cache
from pathlib import Path

import springtide as st
from tests.suite.cases import CASES

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "springtide"]
CASE = next(case for case in CASES if case.game == "new-bedford")
"""For tests of what is the same in every game."""


def game_of(case=CASE):
    return st.load(case.game, **case.line_ups[0])


def random_game(game, seed=1, path=None):
    return st.play(game, ["random"] * game.players, seed=seed, path=path)


@cache
def sample(case=CASE):
    """The bytes of a finished log."""
    with tempfile.TemporaryDirectory() as folder:
        return random_game(game_of(case), path=Path(folder, "log")).path.read_bytes()


def sample_lines(case=CASE):
    """Indexed by move, with the header at 0."""
    return sample(case).splitlines(keepends=True)


def sample_log(case=CASE):
    return random_game(game_of(case))


def entries(case=CASE):
    return [json.loads(line) for line in sample_lines(case)]


def written(data, name="game.jsonl"):
    path = Path(name)
    path.write_bytes(data if isinstance(data, bytes) else b"".join(data))
    return path


def forged(objects, name="game.jsonl"):
    """A log of these objects, whatever they hold, with valid checks."""
    check, lines = "", []
    for entry in objects:
        fields = {key: value for key, value in entry.items() if key != "check"}
        text = json.dumps(fields, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        check = hashlib.sha256((check + text).encode()).hexdigest()[:16]
        line = json.dumps({**fields, "check": check}, separators=(",", ":"), ensure_ascii=False)
        lines.append(line.encode() + b"\n")
    return written(lines, name)


def advised(message):
    """The arguments of the command that a message ends with."""
    return shlex.split(re.findall(r": springtide (.*)", str(message))[-1])


def folder_contents():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def example(page, language, holding=""):
    """The first block of code in that language on a page of the docs, or the first with a text."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    blocks = re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)
    return next(block for block in blocks if holding in block)
