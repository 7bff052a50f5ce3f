"""After a kill, a full disk or Ctrl-C, a game is resumed into the log of an unbroken run."""

import json
import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import springtide as st
from springtide.ai.match import Match
from springtide.log.writing import LogFile
from tests.log.helpers import COMMAND, game_of, random_game, sample, sample_lines, written
from tests.suite.cases import CASES, every_game, every_long_game

KILLS = 240
PLAY = ["play", "new-bedford", "random", "random", "random", "--seed=1", "--log=game.jsonl"]

on_posix = pytest.mark.skipif(os.name != "posix", reason="it needs fork and signals")


@on_posix
@every_long_game
def test_games_killed_at_random_instants_end_as_unbroken_ones(case):
    wanted = -(-KILLS // sum(case.is_long for case in CASES))
    killer = Path(__file__).with_name("killer.py")
    arguments = [sys.executable, killer, case.game, json.dumps(case.line_ups[0]), str(wanted)]
    report = json.loads(subprocess.run(arguments, check=True, stdout=subprocess.PIPE).stdout)
    assert report["kills"] >= wanted
    assert report["places"] >= 5


@on_posix
def test_the_real_command_survives_ctrl_c_and_kills_and_its_lock_dies_with_it(run):
    players = ["mcts:sims=4000"] * 2
    start = ["play", "new-bedford", *players, "--seed=4", "--log=game.jsonl"]
    resume, path, moves = ["resume", "game.jsonl"], Path("game.jsonl"), 0
    for arguments, blow in (
        (start, signal.SIGKILL),
        (resume, signal.SIGINT),
        (resume, signal.SIGTERM),
    ):
        with subprocess.Popen(
            [*COMMAND, *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        ) as process:
            while not path.exists() or path.read_bytes().count(b"\n") < moves + 4:
                assert process.poll() is None
                time.sleep(0.002)
            process.send_signal(signal.SIGSTOP)
            second = run(*resume)
            process.send_signal(blow)
            process.send_signal(signal.SIGCONT)
            out, err = process.communicate()
        assert second.status == 1
        assert "being written by another process" in second.err
        assert process.returncode == (130 if blow == signal.SIGINT else -blow)
        assert "Traceback" not in err
        log = st.read_log(path)
        shown = [line for line in out.splitlines()[3:] if line and not line.startswith("==")]
        assert set(shown) <= set(log.narration())
        moves = len(log)
    broken = path.read_bytes()
    assert run(*resume, "random", "random", "--quiet").status == 0

    unbroken = Match.begin(log.game, players, 4, "unbroken.jsonl")
    for _ in range(moves):
        unbroken.record(unbroken.next_move())
    unbroken.close()
    assert unbroken.log.path.read_bytes() == broken


@on_posix
def test_a_bots_worker_process_does_not_keep_the_lock_of_a_dead_game():
    script = """if True:
        import os, signal, sys
        import springtide as st
        class Forker:
            def choose(self, state, seed):
                if os.fork() == 0:
                    print("forked", flush=True)
                    sys.stdin.read()
                os.kill(os.getpid(), signal.SIGKILL)
        st.play(st.load("new-bedford", players=2), [Forker()] * 2, path="game.jsonl")
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        assert process.stdout.readline() == b"forked\n"
        process.wait()
        assert st.resume("game.jsonl", ["random"] * 2).is_finished


@on_posix
@pytest.mark.parametrize("room", [100, 20_000])
def test_a_full_disk_stops_the_game_with_whole_lines_and_it_is_resumed(room, run):
    import resource

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    ran = subprocess.run(
        [sys.executable, "-B", *COMMAND[1:], *PLAY], capture_output=True, text=True, preexec_fn=fill
    )
    assert ran.returncode == 1
    assert "error: game.jsonl: cannot write it" in ran.stderr
    if room < len(sample_lines()[0]):
        assert list(Path().iterdir()) == []
        return
    assert Path("game.jsonl").read_bytes() == sample()[: sample().rindex(b"\n", 0, room) + 1]
    assert run("resume", "game.jsonl", "--quiet").status == 0
    assert Path("game.jsonl").read_bytes() == sample()


@pytest.mark.parametrize("is_written", [False, True])
@pytest.mark.parametrize("n", [1, 30, -1])
def test_ctrl_c_on_either_side_of_a_write_loses_and_repeats_nothing(n, is_written, run):
    n, append = n % len(sample_lines()), LogFile.append

    def interrupted(self, record):
        if record.n != n or is_written:
            append(self, record)
        if record.n == n:
            raise KeyboardInterrupt

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(LogFile, "append", interrupted)
        assert run(*PLAY, "--quiet").status == 130
    assert len(st.read_log("game.jsonl")) == n - 1 + is_written
    st.resume("game.jsonl")
    assert Path("game.jsonl").read_bytes() == sample()


def test_a_narrated_move_is_synced_before_it_is_shown(run, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_size))
    run(*PLAY)
    assert {end + 1 for end, byte in enumerate(sample()) if byte == ord("\n")} <= set(synced)


def test_a_log_cut_at_any_byte_of_a_line_reads_as_the_moves_before_it():
    whole, line = b"".join(sample_lines()[:3]), sample_lines()[3]
    for cut in range(1, len(line) - 1):
        path = written(whole + line[:cut])
        with pytest.warns(st.LogWarning, match="game.jsonl, line 4: the last line is torn"):
            assert len(st.read_log(path)) == 2
        assert path.read_bytes() == whole + line[:cut]
    assert len(st.read_log(written(whole + line[:-1]))) == 3


@every_game
def test_resume_sets_torn_bytes_aside_and_never_over_earlier_ones(case):
    lines, rng, torn = sample_lines(case), random.Random(1), []
    for tail in (None, None, b"\0" * 300):
        n = rng.randrange(1, len(lines))
        torn.append(tail or lines[n][: rng.randrange(1, len(lines[n]) - 1)])
        path = written([*lines[:n], torn[-1]])
        with pytest.warns(st.LogWarning, match=r"now in game\.jsonl.*\.torn"):
            st.resume(path)
        assert path.read_bytes() == sample(case)
    assert sorted(path.read_bytes() for path in Path().glob("*.torn")) == sorted(torn)


def test_the_commands_warn_of_a_torn_line_and_succeed(run):
    written(sample()[:-20])
    for command in ("verify", "replay", "table", "resume"):
        ran = run(command, "game.jsonl")
        assert ran.status == 0
        assert ran.err.startswith(f"warning: game.jsonl, line {len(sample_lines())}: ")


def test_a_finished_log_is_resumed_without_a_change():
    assert st.resume(written(sample())).is_finished
    assert Path("game.jsonl").read_bytes() == sample()


def test_a_bot_that_crashes_leaves_a_log_that_can_be_resumed():
    class Crasher:
        def choose(self, state, seed):
            raise RuntimeError("oh dear")

    with pytest.raises(st.SpringtideError, match="oh dear"):
        st.play(game_of(), ["random", "random", Crasher()], seed=1, path="game.jsonl")
    assert st.resume("game.jsonl", ["random"] * 3).records == random_game(game_of()).records
