"""A Dask cluster, as the arena and training use it."""

from __future__ import annotations

import logging
import math
import threading
import time
import warnings
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from socket import gethostname
from typing import Any, NamedTuple, Self, TypeVar, cast
from uuid import uuid4

from springtide._util.arguments import shown
from springtide._util.extras import needs_extra
from springtide.ai.installation import Installation, core_signature
from springtide.errors import SpringtideError, UsageError

T = TypeVar("T")

CONNECT_SECONDS = 10
SILENT_SECONDS = 15.0
"""A worker that sends no heartbeat for this long is frozen. Dask itself waits five minutes."""
PATIENCE_SECONDS = 60.0
"""How long a run waits once it has lost its last worker, or its scheduler."""
_POLL_SECONDS, _LEAVING_SECONDS = 1.0, 3.0


class ClusterWarning(UserWarning):
    """The run goes on, or waits."""


class _Worker(NamedTuple):
    threads: int
    silence: float
    """The seconds since its last heartbeat."""
    is_running: bool
    keys: set[str]
    """Of the tasks that it has been given, and of the results that it holds."""


@dataclass(eq=False)
class _Submission:
    task: _Task
    future: Any = None
    workers: set[str] | None = None
    """Those that may run it, if not all."""


class Cluster:
    """A connection to a scheduler. The tasks of a dead or frozen worker go to the others.

    Dask's calls can block for good on a frozen process, so each is made in a thread of its own.
    """

    def __init__(self, address: str) -> None:
        with needs_extra("cluster", "a Dask cluster"):
            from distributed import Client
        malformed = UsageError(
            f"{shown(address)} is not a scheduler's address, such as tcp://127.0.0.1:8786"
        )
        if not isinstance(address, str) or not address.rpartition(":")[2].isdecimal():
            raise malformed
        self._address = address
        try:
            self._client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (ValueError, OverflowError):
            raise malformed from None
        except (OSError, TypeError, RuntimeError):
            raise SpringtideError(
                f"no Dask scheduler answers at {address}; start one with `dask scheduler`"
            ) from None
        self._installation, self._token = Installation.here(), uuid4().hex
        self._pending: list[_Submission] = []
        self._responsive: dict[str, _Worker] = {}
        self._frozen: set[str] = set()
        self._has_had_workers = False
        self._deserted_at: float | None = None
        self._polled_at = -math.inf

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # If the scheduler has gone, Dask logs a traceback of its attempt to reach it again.
        logger = logging.getLogger("distributed.client")
        was_disabled, logger.disabled = logger.disabled, True
        try:
            wait([_in_thread(self._client.close)], _LEAVING_SECONDS)
        finally:
            logger.disabled = was_disabled

    def slots(self) -> int:
        """How many tasks can run at once. Workers may come and go."""
        self._poll()
        return max(sum(worker.threads for worker in self._responsive.values()), 1)

    def submit(self, work: Callable[..., T], *arguments: object) -> Callable[[], T]:
        """Starts a task, and gives the call that waits for its result."""
        task = _Task(partial(work, *arguments), self._installation, self._token)
        submission = _Submission(task)
        self._start(submission)
        self._pending.append(submission)
        return lambda: cast(T, self._result(submission))

    def tidy(self, work: Callable[..., None], *arguments: object) -> None:
        """Runs on every worker that can still be reached."""
        run = partial(self._client.run, work, *arguments, on_error="ignore")
        wait([_in_thread(partial(run, workers=list(self._responsive)))], _LEAVING_SECONDS)

    def _start(self, submission: _Submission) -> None:
        submission.workers = set(self._responsive) if self._frozen and self._responsive else None
        submission.future = self._guarded(
            lambda: self._client.submit(submission.task, pure=False, workers=submission.workers)
        )

    def _result(self, submission: _Submission) -> object:
        while True:
            future = submission.future
            fetched = _in_thread(future.result)
            while submission.future is future:
                if wait([fetched], _POLL_SECONDS).done:
                    self._pending.remove(submission)
                    return self._guarded(fetched.result)
                self._poll()

    def _poll(self) -> None:
        if time.monotonic() - self._polled_at < _POLL_SECONDS:
            return
        asked = _in_thread(lambda: self._client.run_on_scheduler(_workers))
        workers: dict[str, _Worker] = self._guarded(lambda: asked.result(PATIENCE_SECONDS))
        self._polled_at = time.monotonic()
        self._responsive = {
            address: worker
            for address, worker in workers.items()
            if worker.is_running and worker.silence < SILENT_SECONDS
        }
        frozen = workers.keys() - self._responsive.keys()
        for address in sorted(frozen - self._frozen):
            _warn(f"the worker at {address} has stopped responding; going on without it")
        self._frozen = frozen
        if self._responsive:
            self._has_had_workers, self._deserted_at = True, None
            self._restart_stuck({key for address in frozen for key in workers[address].keys})
        else:
            self._wait_for_a_worker(is_first=not (self._has_had_workers or frozen))

    def _restart_stuck(self, stuck_keys: set[str]) -> None:
        for submission in self._pending:
            allowed = submission.workers
            is_stranded = allowed is not None and allowed.isdisjoint(self._responsive)
            if is_stranded or submission.future.key in stuck_keys:
                _in_thread(submission.future.cancel)
                self._start(submission)

    def _wait_for_a_worker(self, *, is_first: bool) -> None:
        """The first may be in a queue for hours, so there is no limit on that wait."""
        cluster = f"the cluster at {self._address}"
        if self._deserted_at is None:
            self._deserted_at = time.monotonic()
            if is_first:
                _warn(f"{cluster} has no worker yet; waiting for one")
            else:
                _warn(f"{cluster} has no worker left; waiting {PATIENCE_SECONDS:g} s for one")
        elif not is_first and time.monotonic() - self._deserted_at > PATIENCE_SECONDS:
            raise SpringtideError(
                f"{cluster} has no worker left; start one with `dask worker`, and give the same"
                " command again"
            )

    def _guarded(self, call: Callable[[], T]) -> T:
        try:
            return call()
        except SpringtideError:
            raise
        except (Exception, CancelledError) as failure:
            cause = " ".join(f"{type(failure).__name__}: {failure}".split())[:300]
            raise SpringtideError(
                f"the cluster at {self._address} failed ({cause}). Its scheduler must be running,"
                " and it and its workers need this release of Springtide"
            ) from None


class _Task:
    """Hides its arguments from Dask, which would take some tuples and texts for other tasks."""

    def __init__(self, work: Callable[[], object], installation: Installation, token: str) -> None:
        self._work, self._installation, self._token = work, installation, token
        self._core = core_signature()

    def __call__(self) -> object:
        # A worker goes on with the code that it first loaded, but reads weights from its disk.
        loaded = _first_installation().code
        here = _installation_for(self._token)
        if (difference := here.difference_from(self._installation)) is not None:
            raise SpringtideError(
                f"a worker on {gethostname()} has {difference}, so it would play other games;"
                " install there what this machine has, and restart it"
            )
        if loaded != here.code:
            raise SpringtideError(
                f"Springtide has changed under a running worker on {gethostname()}; restart it"
            )
        if core_signature() != self._core:
            raise SpringtideError(
                f"a worker on {gethostname()} has a compiled core that plays other games; build"
                " Springtide there from the sources that this machine has, and restart it"
            )
        return self._work()


@cache
def _first_installation() -> Installation:
    return Installation.here()


@lru_cache(maxsize=16)
def _installation_for(_token: str) -> Installation:
    """Looked at once for each run."""
    return Installation.here()


def _workers(dask_scheduler: Any) -> dict[str, _Worker]:
    """Runs on the scheduler, whose clock the heartbeats are stamped by."""
    from distributed.metrics import time as now

    return {
        address: _Worker(
            worker.nthreads,
            now() - worker.last_seen,
            worker.status.name in ("init", "running"),
            {task.key for task in (*worker.processing, *worker.has_what)},
        )
        for address, worker in dask_scheduler.workers.items()
    }


def _in_thread(call: Callable[[], T]) -> Future[T]:
    """Unlike an executor's thread, this one does not keep Python from ending."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(call())
        except BaseException as failure:
            future.set_exception(failure)

    threading.Thread(target=run, daemon=True).start()
    return future


def _warn(message: str) -> None:
    warnings.warn(message, ClusterWarning, stacklevel=1)
