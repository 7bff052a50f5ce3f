"""A Dask cluster, as the arena and training use it."""

from __future__ import annotations

import time
import warnings
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from typing import Any, Self, TypeVar

from springtide._util.arguments import shown
from springtide._util.extras import needs_extra
from springtide.errors import SpringtideError, UsageError

T = TypeVar("T")

CONNECT_SECONDS = 10
_COUNT_SECONDS = 2


class ClusterWarning(UserWarning):
    """The run goes on, or waits."""


class Cluster:
    """A connection to a scheduler, which hands a dead worker's tasks to the others."""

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
        self._threads, self._counted = 0, -float(_COUNT_SECONDS)
        if not self._client.nthreads():
            message = f"the cluster at {address} has no worker yet; waiting for one"
            warnings.warn(message, ClusterWarning, stacklevel=2)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def slots(self) -> int:
        """How many tasks can run at once. Workers may come and go."""
        if time.monotonic() - self._counted > _COUNT_SECONDS:
            self._threads = sum(self._guarded(self._client.nthreads).values())
            self._counted = time.monotonic()
        return max(self._threads, 1)

    def submit(self, work: Callable[..., T], *arguments: object) -> Callable[[], T]:
        """Starts a task, and gives the call that waits for its result."""
        task = _Task(work, arguments)
        future = self._guarded(lambda: self._client.submit(task, pure=False))
        return lambda: self._guarded(future.result)

    def tidy(self, work: Callable[..., None], *arguments: object) -> None:
        """Runs on every worker that can still be reached."""
        with suppress(SpringtideError):
            self._guarded(lambda: self._client.run(work, *arguments, on_error="ignore"))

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

    def __init__(self, work: Callable[..., object], arguments: tuple[object, ...]) -> None:
        self._work, self._arguments, self._release = work, arguments, _release()

    def __call__(self) -> object:
        if self._release != _release():
            raise SpringtideError(
                f"a worker has Springtide {_release()}, not {self._release}; install the same one"
            )
        return self._work(*self._arguments)


@cache
def _release() -> str:
    return version("springtide")
