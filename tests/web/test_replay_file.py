"""`springtide replay --html`. tests/web/test_browser.py opens such a file."""

import base64
import gzip
import json
import re
from pathlib import Path

import pytest

import springtide as st
from tests.web.leaks import check_position, check_steps
from tests.web.visitors import FIXTURES


def unpacked(html):
    packed = re.search(r'<script id="game" type="text/plain">(.*?)</script>', html)[1]
    return gzip.decompress(base64.b64decode(packed)).decode()


@pytest.mark.parametrize("name", ["tricky-tides", "ahoy"])
def test_a_seats_replay_holds_only_what_it_saw(run, name):
    log = st.read_log(FIXTURES / f"{name}.jsonl")
    assert run("replay", log.path, "--html", "out.html", "--seat", 0, "--at", 70).status == 0
    game = json.loads(unpacked(Path("out.html").read_text()))
    assert set(game) == {
        "title",
        "seats",
        "viewer",
        "steps",
        "positions",
        "panels",
        "pieces",
        "review",
    }
    assert game["review"] is None
    assert game["steps"][-1]["n"] == 70
    check_steps(game["steps"], log, 0)
    for position in game["positions"].values():
        panels = [game["panels"][panel] for panel in position["panels"]]
        drawn = ["".join(game["pieces"][piece] for piece in panel) for panel in panels]
        check_position({**position, "panels": drawn}, log, 0)


def test_a_whole_game_makes_a_small_file_that_is_never_overwritten(run):
    assert run("replay", FIXTURES / "new-bedford.jsonl", "--html", "out.html").status == 0
    written = Path("out.html").read_bytes()
    assert len(written) < 300_000
    again = run("replay", FIXTURES / "ahoy.jsonl", "--html", "out.html")
    assert again.status == 1
    assert "already exists" in again.err
    assert Path("out.html").read_bytes() == written


@pytest.mark.parametrize("more", [["--seat", 7], ["--json"], ["--at", 999]])
def test_bad_usage_writes_nothing(run, more):
    assert run("replay", FIXTURES / "ahoy.jsonl", "--html", "out.html", *more).status == 2
    assert not list(Path().iterdir())
