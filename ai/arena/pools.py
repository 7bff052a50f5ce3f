"""Where a run's games are played: here, on this machine's cores, or on a cluster.

Whichever it is, they come back in the order of the schedule.
"""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor

from springtide._util.files import read_bytes
from springtide.ai.arena.referee import Plan, Played, Scoresheet, play_game
from springtide.ai.arena.sandboxes import Job, Sandboxes
from springtide.ai.cluster import Cluster
from springtide.ai.networks import MAX_WEIGHTS_BYTES, adapted_path, keep_adapted
from springtide.engine.components import standard_components
from springtide.errors import SpringtideError

Batch = tuple[list[Played], float]
"""Some games, and the seconds that they took."""

_BATCH_SECONDS, _MOST_BATCH_GAMES = 0.1, 16
_BATCHES_AHEAD = 6

_runs_on_this_worker: dict[str, Sandboxes | None] = {}
"""In a cluster's worker: by each run's token, and None once it has ended."""


def play_locally(plan: Plan, numbers: range, jobs: int) -> Generator[Played]:
    if jobs == 1 and not _needs_watching(plan):
        sheet = Scoresheet()
        yield from (play_game(plan, number, sheet) for number in numbers)
        return
    sandboxes, threads = Sandboxes(Job.here(plan)), ThreadPoolExecutor(jobs)
    try:
        yield from _in_order(
            numbers, lambda some: threads.submit(_timed, sandboxes, some).result, lambda: jobs
        )
    finally:
        sandboxes.close()
        threads.shutdown(cancel_futures=True)


def play_on_cluster(plan: Plan, numbers: range, address: str) -> Generator[Played]:
    job, token = Job.here(plan), os.urandom(16).hex()
    networks = [adapted_path(name) for name in plan.adapted_networks()]
    files = [read_bytes(path, MAX_WEIGHTS_BYTES, SpringtideError) for path in networks]

    def submit(some: range) -> Callable[[], Batch]:
        """A network is large, so it goes only to a worker that turns out to lack it."""
        first = cluster.submit(_play_if_equipped, token, job, some)
        return lambda: first() or cluster.submit(_play_remotely, token, job, some, files)()

    with Cluster(address) as cluster:
        try:
            yield from _in_order(numbers, submit, cluster.slots)
        finally:
            cluster.tidy(_end_remotely, token)


def _needs_watching(plan: Plan) -> bool:
    """Only in a process of its own are a player's time, files and warnings seen."""
    is_standard = plan.game.components == standard_components(plan.game.title)
    return not is_standard or any(one.limit or one.has_weights_file for one in plan.entrants)


def _in_order(
    numbers: range, submit: Callable[[range], Callable[[], Batch]], slots: Callable[[], int]
) -> Iterator[Played]:
    """Only a few batches are ever under way, and quick games go several to a batch."""
    pending: deque[Callable[[], Batch]] = deque()
    size = 1
    while numbers or pending:
        while numbers and len(pending) < _BATCHES_AHEAD * slots():
            pending.append(submit(numbers[:size]))
            numbers = numbers[size:]
        played, seconds = pending.popleft()()
        size = min(int(len(played) * _BATCH_SECONDS / (seconds + 1e-6)) or 1, _MOST_BATCH_GAMES)
        yield from played


def _timed(sandboxes: Sandboxes, numbers: range) -> Batch:
    start = time.monotonic()
    return sandboxes.play(numbers), time.monotonic() - start


def _play_if_equipped(token: str, job: Job, numbers: range) -> Batch | None:
    is_equipped = all(adapted_path(name).exists() for name in job.plan.adapted_networks())
    return _play_remotely(token, job, numbers, []) if is_equipped else None


def _play_remotely(token: str, job: Job, numbers: range, networks: list[bytes]) -> Batch:
    for file in networks:
        keep_adapted(file)
    sandboxes = _runs_on_this_worker.setdefault(token, Sandboxes(job))
    return ([], 0) if sandboxes is None else _timed(sandboxes, numbers)


def _end_remotely(token: str) -> None:
    sandboxes, _runs_on_this_worker[token] = _runs_on_this_worker.get(token), None
    if sandboxes is not None:
        sandboxes.close()
