"""A real Dask scheduler and its workers, started on loopback as the manual says."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import psutil
import pytest
from distributed import Client
from msgspec.structs import replace

import springtide as st
from springtide.ai.arena import run_arena
from springtide.ai.cluster import Cluster, ClusterWarning
from springtide.ai.expert import Expert
from springtide.ai.installation import Installation, core_signature
from springtide.ai.mcts import Mcts
from springtide.ai.training.recipe import recipe_for
from springtide.ai.training.run import Run
from tests.arena.helpers import BOTS, FOUR, wait_until

LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0"]
PACKAGE = Path(st.__file__).parent


class LoopbackCluster:
    """Each `dask worker` is a nanny, which runs the worker proper and restarts it if it dies."""

    def __init__(self, folder):
        self.folder, self._nannies = folder, []
        file = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", str(file))
        wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def with_workers(self, count):
        while len(self._nannies) < count:
            self._nannies.append(self._start("worker", self.address, "--nthreads", "1"))
        while len(self._nannies) > count:
            self._end(self._nannies.pop())
        with Client(self.address, timeout=120, set_as_default=False) as client:

            def have_all_come():
                pids = client.run(os.getpid, on_error="ignore").values()
                self.workers = [psutil.Process(pid) for pid in pids]
                return len(self.workers) == count

            wait_until(have_all_come)
        return self

    def close(self):
        for process in [*self._nannies, self.scheduler]:
            self._end(process)

    def _end(self, process):
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    def _start(self, role, *arguments):
        return subprocess.Popen(
            [sys.executable, "-m", "dask", role, *arguments, *LOOPBACK],
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": f"{self.folder}{os.pathsep}{PACKAGE.parent}"},
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )


@pytest.fixture(scope="module")
def shared_cluster(tmp_path_factory):
    cluster = LoopbackCluster(tmp_path_factory.mktemp("cluster"))
    yield cluster
    cluster.close()


@pytest.fixture
def cluster(shared_cluster):
    return shared_cluster.with_workers(2)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("springtide.ai.cluster.SILENT_SECONDS", 3)


@contextmanager
def frozen(*workers):
    for worker in workers:
        worker.suspend()
    try:
        yield
    finally:
        for worker in workers:
            worker.resume()


def training(folder):
    recipe = replace(recipe_for("new-bedford"), games=144)
    return Run(Path(folder), [st.load("new-bedford")], recipe, 1, 1)


def checkpoint(folder):
    return Path(folder, "checkpoint.safetensors").read_bytes()


def test_an_arena_that_loses_a_worker_in_mid_game_ends_as_it_does_at_home(cluster):
    players = ["mcts:sims=20", f"{BOTS}:WaitsAtAGate", f"{BOTS}:Raises", f"{BOTS}:WalksASet"]
    at_home = run_arena(FOUR, players, 240, seed=1, archive="home.sta")
    numbers = iter(range(240))

    def close_the_gate_at_game_five():
        if next(numbers) == 5:
            Path("gate").touch()

    with ThreadPoolExecutor(1) as thread:
        arguments = (FOUR, players, 240, 1, 1, close_the_gate_at_game_five)
        away = thread.submit(run_arena, *arguments, archive="away.sta", cluster=cluster.address)
        try:
            wait_until(lambda: away.done() or Path(f"waiting-{cluster.workers[0].pid}").exists())
            assert not away.done(), away.result()
            cluster.workers[0].kill()
        finally:
            Path("gate").unlink(missing_ok=True)
    assert away.result() == at_home
    assert Path("away.sta").read_bytes() == Path("home.sta").read_bytes()


@pytest.mark.filterwarnings("ignore::springtide.ai.cluster.ClusterWarning")
def test_training_whose_worker_freezes_and_then_dies_learns_the_same_network(cluster, impatient):
    list(training("home").train())
    with Cluster(cluster.address) as workers:
        batches = training("away").train(workers)
        next(batches)
        with frozen(cluster.workers[0]), pytest.warns(ClusterWarning, match="stopped responding"):
            next(batches)
        cluster.workers[0].kill()
        list(batches)
    assert checkpoint("away") == checkpoint("home")


@pytest.mark.filterwarnings("ignore::springtide.ai.cluster.ClusterWarning")
def test_an_arena_goes_on_without_a_frozen_worker(cluster, impatient):
    with frozen(cluster.workers[0]), pytest.warns(ClusterWarning, match="stopped responding"):
        away = run_arena(FOUR, ["random"], 40, seed=1, cluster=cluster.address)
    assert away == run_arena(FOUR, ["random"], 40, seed=1)


def test_ctrl_c_ends_a_run_whose_workers_are_frozen(cluster):
    command = [sys.executable, "-m", "springtide", "arena", FOUR.id, "random", "--games", "999999"]
    archive = Path("run.sta")
    with subprocess.Popen(
        [*command, "--archive", archive, "--cluster", cluster.address],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as arena:
        try:
            wait_until(lambda: archive.exists() and archive.stat().st_size > 2000)
            with frozen(*cluster.workers):
                arena.send_signal(signal.SIGINT)
                said = arena.communicate(timeout=120)[1]
        finally:
            arena.kill()
    assert (arena.returncode, "Traceback" in said) == (130, False)


def test_a_worker_with_another_copy_of_a_bots_file_is_refused(cluster, monkeypatch):
    monkeypatch.syspath_prepend(Path.cwd())
    Path("twin.py").write_text(f"from {BOTS} import Hasty as Bot")
    Path(cluster.folder, "twin.py").write_text(f"from {BOTS} import Central as Bot")
    with pytest.raises(st.SpringtideError, match=r"a worker's copy of twin.py"):
        run_arena(FOUR, ["twin:Bot"], 1, archive="run.sta", cluster=cluster.address)
    shutil.copy("twin.py", cluster.folder)
    away = run_arena(FOUR, ["twin:Bot"], 1, 1, archive="run.sta", cluster=cluster.address)
    assert away == run_arena(FOUR, ["twin:Bot"], 1, 1)


@pytest.mark.parametrize(
    ("part", "message"),
    [("python", r"Python 3\.\d+, not 3\.0"), ("code", "other code"), ("weights", "other weights")],
)
def test_a_worker_with_another_installation_is_refused(cluster, monkeypatch, part, message):
    here = Installation.here()._replace(**{part: "3.0"})
    monkeypatch.setattr(Installation, "here", lambda: here)
    with pytest.raises(st.SpringtideError, match=message):
        run_arena(FOUR, ["random"], 1, cluster=cluster.address)
    with Cluster(cluster.address) as workers, pytest.raises(st.SpringtideError, match=message):
        list(training("away").train(workers))


def test_a_worker_whose_core_plays_otherwise_is_refused(cluster, monkeypatch):
    monkeypatch.setattr("springtide.ai.cluster.core_signature", lambda: "stale")
    with pytest.raises(st.SpringtideError, match="compiled core that plays other games"):
        run_arena(FOUR, ["random"], 1, cluster=cluster.address)


@pytest.mark.parametrize("searcher", [Mcts, Expert])
def test_the_signature_of_a_core_tells_of_a_changed_search(monkeypatch, searcher):
    assert core_signature.__wrapped__() == core_signature()
    monkeypatch.setattr(searcher, "choose", lambda _, state, seed: state.random_move(seed))
    assert core_signature.__wrapped__() != core_signature()


def test_an_installation_is_known_by_its_code_and_weights_wherever_it_lies(monkeypatch):
    here = Installation.here()
    shutil.copytree(PACKAGE, "copy", ignore=shutil.ignore_patterns("__pycache__", "*.so"))
    monkeypatch.setattr(st, "__file__", "copy/__init__.py")
    assert Installation.here() == here
    Path("copy/ai/weights/ahoy.safetensors").write_bytes(b"retrained")
    assert "other weights" in Installation.here().difference_from(here)
    Path("copy/ai/mcts.py").write_text("")
    assert "other code" in Installation.here().difference_from(here)


def test_both_commands_take_a_cluster(run, cluster):
    away = ["--cluster", cluster.address]
    match = ["arena", FOUR.id, "mcts:sims=20", "random", "--games", 4, "--seed", 1, "--json"]
    assert json.loads(run(*match, *away).out) == json.loads(run(*match).out)
    assert "cannot load the player" in run("arena", FOUR.id, "no_such:Bot", *away).err
    assert "Trained on 4 games" in run("train", "new-bedford", "--games", 4, *away).out


def test_a_run_with_no_worker_left_says_so_and_ends(cluster, monkeypatch):
    def lose_the_workers():
        if cluster.workers:
            cluster.with_workers(0)
            monkeypatch.setattr("springtide.ai.cluster.PATIENCE_SECONDS", 3)

    with (
        pytest.warns(ClusterWarning, match="no worker left"),
        pytest.raises(st.SpringtideError, match="no worker left; start one"),
    ):
        run_arena(FOUR, ["random"], 9999, on_game=lose_the_workers, cluster=cluster.address)


def test_a_scheduler_that_dies_ends_the_run_without_a_traceback():
    with closing(LoopbackCluster(Path.cwd())) as lonely:
        match = ["arena", FOUR.id, "random", "--cluster", lonely.address]
        command = [sys.executable, "-m", "springtide", *match]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as arena:
            try:
                assert "no worker yet" in arena.stderr.readline()
                lonely.scheduler.kill()
                said = arena.communicate(timeout=120)[1]
            finally:
                arena.kill()
    assert (arena.returncode, "Traceback" in said) == (1, False)
    assert "Its scheduler must be running" in said


def test_a_missing_scheduler_or_a_missing_dask_is_explained(run, monkeypatch):
    monkeypatch.setattr("springtide.ai.cluster.CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        match = ["arena", FOUR.id, "random", "--cluster", f"127.0.0.1:{ours.getsockname()[1]}"]
        assert "no Dask scheduler answers" in run(*match).err
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert 'pip install ".[cluster]"' in run(*match).err
