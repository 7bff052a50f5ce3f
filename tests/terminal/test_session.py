"""A person's game is never lost, and its file tells what was played."""

import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

import springtide as st
from springtide.log import recording
from springtide.log.writing import LogFile

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

ALONE = ("play", "connect-four", "human", "random", "--seed=1")
TOGETHER = ("play", "connect-four", "human", "human", "--log=g.jsonl")
SAVED = "connect-four-saved-1.jsonl"


@pytest.fixture
def home(monkeypatch, tmp_path_factory):
    folder = tmp_path_factory.mktemp("home")
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(folder))
    return folder


def columns(path, seat=None):
    return "".join(one.move[-1] for one in st.read_log(path).records if seat in (None, one.actor))


def test_a_finished_game_is_saved_without_being_asked_and_says_where(run):
    done = run(*ALONE, typed=["1"] * 21)
    assert st.read_log(SAVED).is_finished
    assert done.err.count(SAVED) >= 2


def test_a_game_of_bots_leaves_no_file(run):
    assert run("play", "connect-four", "random", "random").status == 0
    assert list(Path().iterdir()) == []


def test_a_killed_game_has_every_move():
    command = [sys.executable, "-u", "-m", "springtide", "play", "connect-four", "random", "human"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **pipes) as game:
        assert any(b"hint, undo, quit" in line for line in game.stdout)
        game.kill()
    assert len(st.read_log(SAVED)) == 1


def test_a_game_with_a_person_is_saved_from_python_too(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("a\nundo\nb\nquit\n"))
    log = st.play(st.load("connect-four"), ["human", "random"], seed=1)
    assert (log.path, columns(SAVED, seat=0)) == (Path(SAVED), "b")
    assert st.read_log(SAVED).records == log.records


def test_where_nothing_can_be_written_the_game_is_saved_at_home(run, home, monkeypatch):
    create = LogFile.create

    def only_at_home(path, *rest):
        if path.parent != home:
            raise st.LogError(f"{path}: cannot write it: Read-only file system")
        return create(path, *rest)

    monkeypatch.setattr(LogFile, "create", only_at_home)
    assert str(home / SAVED) in run(*ALONE, typed=["c"]).err
    assert columns(home / SAVED, seat=0) == "c"


@pytest.fixture
def disk_full_at_move_3(monkeypatch):
    append = LogFile.append

    def until_full(self, record):
        if record.n == 3:
            raise st.LogError("g.jsonl: cannot write it: No space left on device")
        append(self, record)

    monkeypatch.setattr(LogFile, "append", until_full)


@pytest.mark.usefixtures("disk_full_at_move_3")
@pytest.mark.parametrize(
    ("answers", "place"),
    [
        ([""], f"~/{SAVED}"),
        (["~"], f"~/{SAVED}"),
        (["d", "no/such/folder.jsonl", "g.jsonl", "other.jsonl"], "other.jsonl"),
    ],
)
def test_when_writing_fails_the_game_goes_on_in_another_place(run, home, answers, place):
    done = run(*TOGETHER, typed=["a", "b", "c", *answers, "d", "quit"])
    assert done.status == 0
    assert "No space left" in done.err
    assert columns(Path(place).expanduser()) == "abcd"
    assert f"resume {Path(place).expanduser()}" in done.err


@pytest.mark.usefixtures("disk_full_at_move_3")
def test_declining_another_place_is_an_error_that_leaves_the_earlier_moves(run):
    done = run(*TOGETHER, typed=["a", "b", "c", "quit"])
    assert (done.status, columns("g.jsonl")) == (1, "ab")


def test_after_many_undos_the_name_has_the_game_and_every_abandoned_line_is_kept(run):
    run(*ALONE, "--log=g.jsonl", typed=["a", "b", "undo", "c", "undo", "undo", "d", "e", "quit"])
    assert {path.name: columns(path, seat=0) for path in Path().iterdir()} == {
        "g.jsonl": "de",
        "g-abandoned-1.jsonl": "ab",
        "g-abandoned-2.jsonl": "ac",
        "g-abandoned-3.jsonl": "a",
    }
    parent = st.read_log("g.jsonl").header.parent
    assert st.read_log(parent.file).check_at(parent.moves) == parent.check


@pytest.mark.parametrize(
    ("owner", "step", "left"),
    [
        (recording, "write_log", "ab"),
        (LogFile, "copy_to", "ab"),
        (Path, "replace", "ab"),
        (LogFile, "after_writing", "a"),
    ],
)
def test_an_undo_that_is_cut_short_loses_no_move(run, monkeypatch, owner, step, left):
    run(*ALONE, "--log=g.jsonl", typed=["a", "b"])
    before = Path("g.jsonl").read_bytes()

    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(owner, step, interrupt)
    assert run("resume", "g.jsonl", typed=["undo"]).status == 130
    assert columns("g.jsonl", seat=0) == left
    assert before in [path.read_bytes() for path in Path().iterdir()]


@pytest.mark.skipif(os.name != "posix", reason="it needs links and modes")
def test_an_undo_keeps_a_logs_link_and_its_privacy(run):
    run(*ALONE, "--log=real.jsonl", typed=["a", "b"])
    Path("real.jsonl").chmod(0o600)
    Path("link.jsonl").symlink_to("real.jsonl")
    run("resume", "link.jsonl", typed=["undo", "c"])
    assert columns("real.jsonl", seat=0) == "ac"
    assert {path.stat().st_mode & 0o777 for path in Path().iterdir()} == {0o600}


def test_an_undo_gives_new_draws_which_the_seed_still_repeats(run):
    def draws(path):
        return [one.move for one in st.read_log(path).records if one.actor == st.CHANCE]

    game = ("play", "rising-tide", "human", "random", "--seed=3")
    for name in ("g", "h"):
        run(*game, f"--log={name}.jsonl", typed=[*["1"] * 8, *["undo"] * 8, *["1"] * 8])
    seen, again = draws("g-abandoned-1.jsonl"), draws("g.jsonl")
    shared = min(len(seen), len(again))
    assert seen[:shared] != again[:shared]
    assert again == draws("h.jsonl")


@pytest.mark.parametrize(("answer", "left"), [("yes", ""), ("no", "ab"), ("", "ab"), ("1", "ab")])
def test_another_persons_move_is_taken_back_only_if_they_agree(run, answer, left):
    done = run(*TOGETHER, typed=["a", "b", "undo", answer, "quit"])
    assert f"{st.load('connect-four').seat_names[1]}, do you agree?" in done.out
    assert columns("g.jsonl") == left


def test_the_seed_of_a_game_in_progress_is_kept_even_without_hidden_cards(run):
    run("play", "new-bedford", "human", "random", "--seed=8675309", "--log=g.jsonl", typed=["1"])
    run("export", "g.jsonl", "g.txt")
    assert "8675309" not in run("table", "g.jsonl").out + Path("g.txt").read_text()
    assert st.read_transcript("g.txt").records == st.read_log("g.jsonl").records
    assert "8675309" in run("table", "g.jsonl", "--reveal").out
