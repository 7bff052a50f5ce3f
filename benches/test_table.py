"""How soon `springtide serve` acknowledges a move, while AI seats keep every searcher busy."""

import http.client
import json
import random
import re
import statistics
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import cycle, islice

import springtide as st

GAMES, SECONDS = 50, 40
THINK_SECONDS = 0.1
PAUSE_SECONDS = (0.2, 1.0)


class Person:
    """Asks for all that the page does: each piece of news, and the board after each step."""

    def __init__(self, port, game, seed):
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
        self._game = game
        self._rng = random.Random(seed)
        self.delays = []
        self.replies = 0
        self._headers = {}
        self._call("/api/boxes")  # the lobby
        self._sit_down()

    def play(self, stop):
        with closing(self._connection):
            snapshot = self._call(self._path)
            while not stop.is_set():
                if not snapshot["is_live"]:
                    self._sit_down()
                    snapshot = self._call(self._path)
                    continue
                if snapshot["turn"]:
                    stop.wait(self._rng.uniform(*PAUSE_SECONDS))
                    self._move(snapshot)
                news = f"?since={snapshot['at']}&wait={snapshot['version']}"
                snapshot = self._call(self._path + news)
                for step in snapshot["steps"]:
                    self._call(f"{self._path}/positions/{step['n']}")
                    self.replies += step["seat"] == 1

    def _sit_down(self):
        self._headers = {}
        wanted = {"game": self._game, "seats": ["human", "expert"], "think": THINK_SECONDS}
        opened = self._call("/api/games", wanted)
        self._path = f"/api/games/{opened['id']}"
        self._headers = {"seat-key": opened["keys"]["0"]}

    def _move(self, snapshot):
        move = self._rng.choice(snapshot["turn"]["offers"])["move"]
        began = time.perf_counter()
        self._call(f"{self._path}/moves", {"at": snapshot["at"], "move": move})
        self.delays.append(time.perf_counter() - began)

    def _call(self, path, body=None):
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        self._connection.request(method, path, data, self._headers)
        response = self._connection.getresponse()
        answer = json.load(response)
        assert response.status < 300, answer
        return answer


@contextmanager
def server(folder):
    command = [sys.executable, "-m", "springtide", "serve", "--port", "0", "--data", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield int(re.search(r":(\d+)/", process.stdout.readline())[1])
        finally:
            process.terminate()


def play(port, games, seconds):
    titles = islice(cycle(st.games()), games)
    people = [Person(port, game, seed) for seed, game in enumerate(titles)]
    stop = threading.Event()
    with ThreadPoolExecutor(games) as pool:
        playing = [pool.submit(person.play, stop) for person in people]
        time.sleep(seconds)
        while sum(len(one.delays) for one in people) < 2 and not any(p.done() for p in playing):
            time.sleep(0.1)
        stop.set()
    for job in playing:
        job.result()
    return people


def test_moves_acknowledged(benchmark, compared, tmp_path):
    games, seconds = (5, 2) if benchmark.disabled else (GAMES, SECONDS)
    with server(tmp_path) as port:
        people = benchmark.pedantic(play, (port, games, seconds), rounds=1)
    delays = [1000 * delay for person in people for delay in person.delays]
    cuts = statistics.quantiles(delays, n=100, method="inclusive")
    benchmark.extra_info.update(median_ms=cuts[49], p95_ms=cuts[94], p99_ms=cuts[98])
    compared.note(
        f"{games} games, {len(delays)} moves by people and"
        f" {sum(person.replies for person in people)} by AI seats; acknowledged in"
        f" {cuts[49]:.1f} ms at the median, {cuts[94]:.1f} at the 95th percentile"
        f" and {cuts[98]:.1f} at the 99th"
    )
