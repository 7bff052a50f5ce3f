"""No command overwrites a file, and a file has one writer."""

import errno
import os
from contextlib import closing
from pathlib import Path

import pytest

import springtide as st
from springtide._util.files import new_file
from springtide.ai.arena import run_arena
from springtide.log.files import GrowingFile
from springtide.log.reading import read_with_layout
from tests.log.helpers import folder_contents, game_of, random_game, sample, sample_log, written

WRITERS = {
    "play": ["play", "new-bedford", "random", "random", "--quiet", "--log", "OUT"],
    "fork": ["fork", "game.jsonl", "OUT"],
    "export": ["export", "game.jsonl", "OUT"],
    "import": ["import", "game.txt", "OUT"],
    "table": ["table", "game.jsonl", "--out", "OUT"],
    "archive": ["archive", "OUT", "game.jsonl"],
}


@pytest.fixture(params=["hard links", "no hard links"])
def _file_system(request, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    if request.param == "no hard links":
        monkeypatch.setattr(os, "link", refuse)


@pytest.fixture
def _inputs():
    written(sample())
    st.write_transcript(sample_log(), "game.txt")


@pytest.mark.usefixtures("_file_system", "_inputs")
@pytest.mark.parametrize("command", WRITERS)
def test_a_command_writes_a_new_file_but_never_over_one(command, run):
    def aimed_at(name):
        return run(*[name if word == "OUT" else word for word in WRITERS[command]])

    written(b"dear to me", "notes")
    written(b"", "empty")
    before = folder_contents()
    for name in before:
        refused = aimed_at(name)
        assert refused.status in ((1, 2) if command == "archive" else (1,))
        assert refused.err.startswith(f"error: {name}")
    assert folder_contents() == before
    assert aimed_at("new").status == 0
    assert set(folder_contents()) == {*before, "new"}


@pytest.mark.usefixtures("_file_system")
def test_a_file_that_appears_while_another_is_being_made_is_kept():
    with pytest.raises(st.LogError, match="already exists"), new_file(Path("prize")):
        written(b"first", "prize")
    assert folder_contents() == {"prize": b"first"}


@pytest.mark.skipif(os.name != "posix", reason="it needs symbolic links")
def test_a_dangling_link_is_not_written_through():
    Path("link").symlink_to("elsewhere")
    for write in (sample_log().save, st.ArchiveWriter):
        with pytest.raises(st.LogError):
            write("link")
    assert not Path("elsewhere").exists()


def test_a_file_is_replaced_whole_or_not_at_all():
    path = written(b"old", "weights")

    def write(content):
        with new_file(path, replace=True) as file:
            file.write(b"new ")
            file.write(content)

    with pytest.raises(TypeError):
        write(None)
    assert folder_contents() == {"weights": b"old"}
    write(b"one")
    assert folder_contents() == {"weights": b"new one"}


@pytest.mark.parametrize("failure", [None, errno.ENOTSUP, errno.EIO])
def test_on_macos_the_drive_is_told_to_empty_its_cache(failure, monkeypatch):
    fcntl, calls = pytest.importorskip("fcntl"), []

    def control(_, command):
        calls.append(command)
        if failure:
            raise OSError(failure, os.strerror(failure))

    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", control)
    monkeypatch.setattr(os, "fsync", lambda _: calls.append("fsync"))
    file = GrowingFile(written(b""))
    if failure == errno.EIO:
        with pytest.raises(st.LogError, match="cannot write it"):
            file.close()
    else:
        file.close()
    assert calls == ([51, "fsync"] if failure == errno.ENOTSUP else [51])


@pytest.mark.usefixtures("on_a_share")
def test_a_writer_reads_through_its_own_lock():
    with closing(GrowingFile(written(sample()))) as file:
        with pytest.raises(st.LogError, match="cannot read it"):
            st.read_log(file.path)
        log, _ = read_with_layout(file)
    assert log.records == sample_log().records
    for games in (1, 2):
        with st.ArchiveWriter("games.sta") as writer:
            writer.append(log)
            assert [one.records for one in writer.logs()] == [log.records] * games


@pytest.mark.usefixtures("on_a_share")
def test_a_game_is_resumed_by_other_players_on_a_share():
    before = sample_log().fork(40, "game.jsonl").path.read_bytes()
    st.resume("game.jsonl", ["mcts:sims=1", "random", "random"])
    assert st.read_log("game.jsonl").is_finished
    assert Path("game-before-1.jsonl").read_bytes() == before


@pytest.mark.usefixtures("on_a_share")
def test_an_arena_goes_on_in_its_archive_on_a_share():
    game, reused = st.load("connect-four"), []
    for games in (2, 4):
        run_arena(game, ["random"] * 2, games, archive="run.sta", on_reuse=reused.append)
    assert reused == [2]
    assert len(list(st.read_archive("run.sta"))) == 4


class Meddler:
    """Does something in the middle of a game."""

    def __init__(self, deed):
        self.deeds = [deed]

    def choose(self, state, seed):
        while self.deeds:
            self.deeds.pop()()
        return state.random_move(seed)


def play_with(deed):
    return st.play(game_of(), ["random", "random", Meddler(deed)], seed=1, path="game.jsonl")


@pytest.mark.usefixtures("_file_system")
def test_a_second_writer_is_refused_while_readers_are_welcome():
    def intrude():
        assert len(st.read_log("game.jsonl")) == 2
        with pytest.raises(st.LogError, match="being written by another process"):
            st.resume("game.jsonl", ["random"] * 3)

    play_with(intrude)
    assert st.read_log("game.jsonl").records == sample_log().records


def test_without_locks_the_writer_that_was_overtaken_stops(monkeypatch):
    fcntl = pytest.importorskip("fcntl")

    def refuse(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(fcntl, "flock", refuse)
    with pytest.raises(st.LogError, match="changed or removed while it was being written"):
        play_with(lambda: st.resume("game.jsonl", ["random"] * 3))
    assert st.read_log("game.jsonl").records == sample_log().records


@pytest.mark.skipif(os.name != "posix", reason="an open file cannot be replaced")
def test_a_game_stops_rather_than_write_to_a_file_that_an_editor_has_replaced():
    def save_as_editors_do():
        written(Path("game.jsonl").read_bytes(), "swap").replace("game.jsonl")

    with pytest.raises(st.LogError, match="changed or removed"):
        play_with(save_as_editors_do)
    assert st.resume("game.jsonl", ["random"] * 3).records == random_game(game_of()).records
