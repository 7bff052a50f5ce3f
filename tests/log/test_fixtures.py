"""Files written in format 1 open for ever.

Nothing in `tests/fixtures/format-1` is ever written again. If a test here fails, users' files
have broken too: mend the code.
"""

import hashlib
import json

import msgspec
import pytest

import springtide as st
from tests.log.helpers import ROOT
from tests.suite.cases import CASES

FOLDER = ROOT / "tests" / "fixtures" / "format-1"
MANIFEST = json.loads((FOLDER / "manifest.json").read_text(encoding="utf-8"))
GAMES = MANIFEST["games"]


def summary(log):
    """What must not change. The digest is of the views at ten points of the game and at its end."""
    end = log.state_at(len(log))
    views = [log.state_at(len(log) * tenth // 10).view() for tenth in range(10)]
    views += [end.view(seat) for seat in (None, *range(log.game.players))]
    return {
        "moves": len(log),
        "events": len(log.events()),
        "scores": end.scores(),
        "returns": end.returns(),
        "views": hashlib.sha256(msgspec.json.encode(views, order="sorted")).hexdigest(),
    }


def test_the_files_are_as_they_were_written():
    files = (path for path in FOLDER.iterdir() if path.name != "manifest.json")
    digests = {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in files}
    assert digests == MANIFEST["files"]


@pytest.mark.skipif(not MANIFEST["is_complete"], reason="the manifest lists only some games")
def test_every_game_has_a_fixture():
    assert set(GAMES) == {case.game for case in CASES}


@pytest.mark.parametrize("game", GAMES)
def test_a_log_gives_the_recorded_game(game, run):
    log = st.read_log(FOLDER / f"{game}.jsonl")
    assert summary(log) == GAMES[game]
    assert run("replay", log.path).status == 0
    if log.header.revision == log.game.revision:
        log.verify()


def test_the_archives_give_the_recorded_games():
    logs = [log for path in FOLDER.glob("*.sta") for log in st.read_archive(path)]
    assert {log.game.id: summary(log) for log in logs} == GAMES


@pytest.mark.parametrize("game", GAMES)
def test_a_transcript_gives_its_log_until_the_rules_or_the_components_are_revised(game):
    log = st.read_log(FOLDER / f"{game}.jsonl")
    is_standard = log.game.components == st.load(game).components
    if log.header.revision != log.game.revision or not is_standard:
        pytest.skip("a transcript holds no events")
    again = st.read_transcript(FOLDER / f"{game}.txt")
    assert (again.header, again.records) == (log.header, log.records)
