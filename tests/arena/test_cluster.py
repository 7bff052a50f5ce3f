"""A real Dask scheduler and two worker processes, on loopback. One worker is killed mid-run."""

import json
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from distributed import Client
from msgspec.structs import replace

import springtide as st
from springtide.ai.arena import run_arena
from springtide.ai.cluster import Cluster
from springtide.ai.training.recipe import recipe_for
from springtide.ai.training.run import Run
from tests.arena.helpers import BOTS, FOUR, wait_until

LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]


class LoopbackCluster:
    def __init__(self, folder):
        self._folder, self.workers = folder, []
        file = folder / "scheduler.json"
        self._scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", str(file))
        wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def with_two_workers(self):
        self.workers = [worker for worker in self.workers if worker.poll() is None]
        while len(self.workers) < 2:
            settings = ["--no-nanny", "--nthreads", "1", "--local-directory", str(self._folder)]
            self.workers.append(self._start("worker", self.address, *settings))
        with Client(self.address, timeout=120, set_as_default=False) as client:
            pids = {worker.pid for worker in self.workers}
            wait_until(lambda: set(client.run(os.getpid, on_error="ignore").values()) == pids)
        return self

    def kill_a_worker(self):
        self.workers[0].kill()
        self.workers[0].wait()

    def close(self):
        for process in [*self.workers, self._scheduler]:
            process.kill()
            process.wait()

    def _start(self, role, *arguments):
        command = [sys.executable, "-m", "dask", role, *arguments, *LOOPBACK]
        paths = {"PYTHONPATH": str(Path(st.__file__).parents[1])}
        return subprocess.Popen(
            command, cwd=self._folder, env=os.environ | paths, stderr=subprocess.DEVNULL
        )


@pytest.fixture(scope="module")
def shared_cluster(tmp_path_factory):
    cluster = LoopbackCluster(tmp_path_factory.mktemp("cluster"))
    yield cluster
    cluster.close()


@pytest.fixture
def cluster(shared_cluster):
    return shared_cluster.with_two_workers()


def test_an_arena_that_loses_a_worker_in_mid_game_ends_as_it_does_at_home(cluster):
    players = ["mcts:sims=20", f"{BOTS}:WaitsAtAGate", f"{BOTS}:Raises"]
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
            cluster.kill_a_worker()
        finally:
            Path("gate").unlink(missing_ok=True)
    assert away.result() == at_home
    assert Path("away.sta").read_bytes() == Path("home.sta").read_bytes()


def test_training_that_loses_a_worker_learns_the_same_network(cluster):
    recipe = replace(recipe_for("new-bedford"), games=144)
    at_home, away = (Run(Path(name), [st.load("new-bedford")], recipe, 1, 1) for name in "ab")
    list(at_home.train())
    with Cluster(cluster.address) as workers:
        batches = away.train(workers)
        next(batches)
        cluster.kill_a_worker()
        list(batches)
    for name in ("weights.safetensors", "checkpoint.safetensors"):
        assert Path("b", name).read_bytes() == Path("a", name).read_bytes()


def test_both_commands_take_a_cluster(run, shared_cluster):
    if not shared_cluster.workers:
        shared_cluster.with_two_workers()
    away = ["--cluster", shared_cluster.address]
    match = ["arena", FOUR.id, "mcts:sims=20", "random", "--games", 4, "--seed", 1, "--json"]
    assert json.loads(run(*match, *away).out) == json.loads(run(*match).out)
    assert "cannot load the player" in run("arena", FOUR.id, "no_such:Bot", *away).err
    assert "Trained on 4 games" in run("train", "new-bedford", "--games", 4, *away).out


def test_a_missing_scheduler_or_a_missing_dask_is_explained(run, monkeypatch):
    monkeypatch.setattr("springtide.ai.cluster.CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        match = ["arena", FOUR.id, "random", "--cluster", f"127.0.0.1:{ours.getsockname()[1]}"]
        assert "no Dask scheduler answers" in run(*match).err
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert 'pip install ".[cluster]"' in run(*match).err
