"""Reading, seeking, archiving and verifying logs. Run with `make bench`."""

import json
import statistics
import subprocess
import sys
import time

import pytest

import springtide as st
from springtide.bench import workloads
from tests.log.excesses import refuse_each

GAMES = 20

every_game = pytest.mark.parametrize("game", st.games())

VERIFY = """
import json, sys, time
import springtide as st

next(st.read_archive(sys.argv[1]))  # so that importing the game is not timed
began, games = time.process_time(), 0
for log in st.read_archive(sys.argv[1]):
    log.verify()
    games += 1
# Unlike getrusage, this leaves out the memory of the process that started this one.
peak = int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) * 1024
print(json.dumps([games, time.process_time() - began, peak]))
"""


def random_games(game, count):
    loaded = workloads.standard_game(game)
    return (st.play(loaded, ["random"] * loaded.players, seed) for seed in range(count))


@pytest.fixture
def paths(game, tmp_path):
    for number, log in enumerate(random_games(game, GAMES)):
        log.save(tmp_path / f"{number}.jsonl")
    return sorted(tmp_path.iterdir())


@every_game
def test_seeking(benchmark, compared, paths):
    """The aim is under 1 ms for any move."""
    log = st.read_log(max(paths, key=lambda path: path.stat().st_size))

    def seconds(n):
        began = time.perf_counter()
        log.state_at(n)
        return time.perf_counter() - began

    times = {n: statistics.median(seconds(n) for _ in range(3)) for n in range(len(log), -1, -1)}
    slowest = max(times, key=times.get)
    benchmark(log.state_at, slowest)
    compared.note(f"{times[slowest] * 1000:.3f} ms for the slowest of {len(log)} moves")


@every_game
def test_archiving(benchmark, compared, paths, tmp_path):
    """The aim is a tenth of the size."""
    logs, archive = [st.read_log(path) for path in paths], tmp_path / "games.sta"

    def write():
        archive.unlink(missing_ok=True)
        with st.ArchiveWriter(archive) as writer:
            for log in logs:
                writer.append(log)

    benchmark(write)
    text, size = sum(path.stat().st_size for path in paths), archive.stat().st_size
    benchmark.extra_info.update(ratio=text / size)
    compared.note(f"{size // GAMES:,} bytes a game, {text / size:.1f} times smaller than the logs")


@pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's peak memory")
def test_verifying_many_games(benchmark, compared, tmp_path):
    """The aim is ten times as long for ten times the games, in the same memory."""
    few = 10 if benchmark.disabled else 1000
    logs = list(random_games("new-bedford", few // 10))

    def verify(count):
        path = tmp_path / f"{count}.sta"
        with st.ArchiveWriter(path) as writer:
            for number in range(len(writer), count):
                writer.append(logs[number % len(logs)])
        games, seconds, peak = json.loads(
            subprocess.check_output([sys.executable, "-c", VERIFY, path])
        )
        assert games == count
        compared.note(f"{count:,} games in {seconds:.2f} s of CPU and {peak / 1e6:.1f} MB")
        return seconds

    def growth():
        """The short run is the noisier, so it is made before and after the long one."""
        before, long, after = verify(few), verify(10 * few), verify(few)
        return long / statistics.mean((before, after))

    ratio = benchmark.pedantic(growth, rounds=1)
    benchmark.extra_info.update(ratio=ratio)
    compared.note(f"{ratio:.1f} times as long for 10 times the games")


@pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's peak memory")
def test_refusing_input_past_a_limit(benchmark, compared, tmp_path, monkeypatch):
    """The aim is under a second for each."""
    monkeypatch.chdir(tmp_path)
    causes, refusals = benchmark.pedantic(refuse_each, rounds=1)
    assert len(refusals) == len(causes)
    slowest = max(refusals, key=lambda refusal: refusal.seconds)
    compared.note(
        f"{slowest.seconds:.2f} s of CPU for the slowest of {len(refusals)}, {slowest.name};"
        f" {refusals[-1].peak_bytes / 1e6:.0f} MB at most"
    )
