"""A log is written move by move, replayed by folding, verified and forked."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import springtide as st
from springtide.ai import player
from tests.log.helpers import (
    COMMAND,
    entries,
    example,
    forged,
    game_of,
    random_game,
    sample,
    sample_lines,
    sample_log,
    written,
)
from tests.suite.cases import every_game


def test_each_move_is_in_the_file_before_the_next_is_chosen():
    lengths = []

    class Reader:
        def choose(self, state, seed):
            if len(lengths) < 20:
                log = st.read_log("game.jsonl")
                assert log.state_at(len(log)) == state
                lengths.append(len(log))
            return state.random_move(seed)

    st.play(game_of(), [Reader()] * 3, seed=1, path="game.jsonl")
    assert lengths[:5] == [0, 1, 2, 3, 4]


@every_game
def test_the_reader_in_the_docs_accepts_a_log_and_refuses_a_changed_one(case):
    names = {}
    exec(example("log-format.md", "python"), names)
    header, *moves = names["read"](written(sample(case)))
    assert header["game"] == case.game
    assert [move["move"] for move in moves] == [one.move for one in sample_log(case).records]
    with pytest.raises(ValueError, match="line 1"):
        list(names["read"](written(sample(case).replace(b'"seed":"1"', b'"seed":"2"'))))


@every_game
def test_a_log_holds_no_floats_and_no_number_too_large_for_javascript(case):
    def small(text):
        assert abs(int(text)) < 2**53

    for line in sample_lines(case):
        json.loads(line, parse_float=pytest.fail, parse_int=small)


def test_the_check_of_unusual_text_is_the_documented_one():
    objects = entries()[:3]
    objects[0]["players"] = ['Zo\u00eb "\\/" \x00\x1f\x7f', "\t\n\r\b\f\u2028", "\U0001f40b"]
    assert list(st.read_log(forged(objects)).header.players) == objects[0]["players"]


@every_game
def test_seeking_gives_the_state_that_play_reached(case):
    log = st.read_log(written(sample(case)))
    state = log.game.new_state()
    for record in log.records:
        assert log.state_at(record.n - 1) == state
        state.step(record.move)
    assert log.state_at(len(log)) == state
    assert log.is_finished


def test_changing_a_state_that_was_sought_leaves_the_log_alone():
    log = sample_log()
    log.state_at(0).step(log.records[0].move)
    assert log.state_at(0) == log.game.new_state()


@pytest.mark.parametrize("moves", [-1, 10**6, 1.0, "3", None, True])
def test_a_place_outside_the_log_is_refused(moves):
    log = sample_log()
    for call in (log.state_at, log.fork):
        with pytest.raises(st.LogError, match=f"from 0 to {len(log)}"):
            call(moves)


@every_game
def test_replay_needs_only_the_events_but_verify_plays_the_moves(case, run):
    objects = entries(case)
    objects[0]["revision"] = 0
    for entry in objects[9:]:
        entry["move"] = "a move of older rules"
    log, true = st.read_log(forged(objects)), sample_log(case)
    assert log.state_at(len(log)) == true.state_at(len(true))
    assert log.narration() == true.narration()
    assert run("replay", "game.jsonl").status == 0
    with pytest.raises(st.LogError, match=r"line 10: move 9 does not follow.*under revision 0"):
        log.verify()


def test_verify_names_the_event_that_the_rules_would_not_give():
    objects = entries()[:3]
    objects[2]["events"][0]["gain"] = {"money": 19}
    with pytest.raises(st.LogError, match=r"line 3: move 2 .*money=19.*where the rules give"):
        st.read_log(forged(objects)).verify()


@every_game
def test_a_fork_stands_alone_names_its_parent_and_plays_on_as_the_parent_did(case):
    parent = st.read_log(written(sample(case)))
    at = len(parent) // 2
    parent.fork(at, "fork.jsonl")
    assert Path("game.jsonl").read_bytes() == sample(case)
    Path("game.jsonl").unlink()
    fork = st.read_log("fork.jsonl")
    named = fork.header.parent
    assert (named.file, named.moves, named.check) == ("game.jsonl", at, entries(case)[at]["check"])
    assert fork.records == parent.records[:at]
    assert not fork.is_finished
    assert st.resume("fork.jsonl").records == parent.records


def test_a_fork_of_a_log_in_memory_has_the_check_that_the_file_would():
    assert sample_log().fork(7).header.parent.check == entries()[7]["check"]


def test_fields_from_a_later_release_are_harmless():
    objects = entries()[:30]
    objects[0]["weather"] = "fair"
    objects[5]["clock"] = [1, {"a": None}]
    objects[5]["events"][0]["mood"] = "good"
    stored = json.loads(forged(objects).read_bytes().splitlines()[10])["check"]
    assert st.read_log("game.jsonl").fork(10).header.parent.check == stored
    st.resume("game.jsonl")
    assert st.read_log("game.jsonl").records == sample_log().records


@every_game
def test_the_score_table_has_a_row_for_each_stage_and_ends_with_the_scores(case):
    log = sample_log(case)
    stages = [label for e in log.events() if (label := log.game.title.narrator.stage_ended(e))]
    assert [label for label, _ in log.score_table()] == [*stages, "Final"]
    assert log.score_table()[-1][1] == log.state_at(len(log)).scores()
    assert log.fork(5).score_table()[-1] == ("Now", log.state_at(5).scores())


@every_game
def test_a_seat_is_told_less_exactly_when_there_are_secrets(case):
    log = sample_log(case)
    assert (log.narration(0) != log.narration()) == log.game.has_secrets
    # A plan is told only once the log holds all of it.
    early, whole = (
        [line for line in one.narration() if not line.startswith("The plan: ")]
        for one in (log.fork(len(log) // 2), log)
    )
    assert early == whole[: len(early)]


@every_game
def test_replay_tells_what_play_told(case, run):
    game = game_of(case)
    options = [
        f"--option={key}={','.join(value) if isinstance(value, list | tuple) else value}"
        for key, value in case.line_ups[0].items()
    ]
    played = run("play", case.game, *["random"] * game.players, *options, "--seed=1", "--log=g")
    assert Path("g").read_bytes() == sample(case)
    assert run("replay", "g").out.splitlines()[-2:] == played.out.splitlines()[-2:]
    report = json.loads(run("replay", "g", "--at", 15, "--json").out)
    assert (report["moves"], report["finished"]) == (15, False)
    assert all(line in played.out for line in report["narration"])


def test_undo_goes_on_in_a_fork_and_leaves_the_history(run):
    ran = run("play", "new-bedford", "human", "random", "--log=g.jsonl", typed=[1, "undo", 2])
    before, after = st.read_log("g-abandoned-1.jsonl"), st.read_log("g.jsonl")
    menu = [str(move) for move in before.game.new_state().legal_moves()]
    assert [before.records[0].move, after.records[0].move] == menu[:2]
    assert (after.header.parent.file, after.header.parent.moves) == ("g-abandoned-1.jsonl", 0)
    assert "springtide resume g.jsonl" in ran.err


def test_a_log_can_be_sent_to_another_process():
    log = st.play(game_of(), [player("random")] * 3, seed=2)
    copy = pickle.loads(pickle.dumps(log))
    assert (copy.header, copy.records) == (log.header, log.records)
    assert copy.state_at(50) == log.state_at(50)


@pytest.mark.parametrize("path", [3, None, b"bytes", "a\0b", "\ud800", "", "no/such/folder/log"])
def test_a_bad_path_is_refused(path):
    for call in (st.read_log, st.resume, st.read_transcript, st.ArchiveWriter, sample_log().save):
        with pytest.raises(st.LogError):
            call(path)


@pytest.mark.skipif(not Path("/dev/stdin").exists(), reason="it needs /dev/stdin")
def test_a_log_is_read_from_a_pipe():
    ran = subprocess.run([*COMMAND, "verify", "/dev/stdin"], input=sample(), capture_output=True)
    assert ran.stdout.endswith(b"moves, finished\n")


def test_importing_needs_nothing_heavy_and_playing_needs_no_fcntl():
    script = """if True:
        import sys
        import springtide as st
        assert not {"zstandard", "rich", "typer", "csv", "numpy"} & set(sys.modules)
        assert "springtide.log.archive" not in sys.modules and "read_archive" in dir(st)
        # As on Windows. The standard library has been imported as it is here.
        from types import SimpleNamespace
        st.play(st.load("new-bedford", players=2), ["random"] * 2, seed=3, path="first.jsonl")
        for name in [name for name in sys.modules if name.startswith("springtide")]:
            if name != "springtide._core":
                del sys.modules[name]
        msvcrt = SimpleNamespace(locking=lambda *_: None, LK_NBLCK=2)
        sys.platform, sys.modules["fcntl"], sys.modules["msvcrt"] = "win32", None, msvcrt
        import springtide as st
        st.play(st.load("new-bedford", players=2), ["random"] * 2, seed=3, path="game.jsonl")
    """
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path.cwd())
    twin = random_game(st.load("new-bedford", players=2), seed=3)
    assert st.read_log("game.jsonl").records == twin.records
