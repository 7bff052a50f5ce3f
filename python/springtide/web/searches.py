"""The bounded pool in which AI seats think and hints are found, off the event loop."""

import asyncio
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from springtide.ai import Expert
from springtide.engine.state import State
from springtide.web.limits import HINT_SECONDS, SEARCHES_AT_ONCE
from springtide.web.messages import Advice

T = TypeVar("T")

_HINTS = 3


def _yield_to_requests() -> None:
    if sys.platform == "linux":  # elsewhere this would slow the whole process
        os.nice(5)


class Searches:
    """Threads will do, as a search releases the GIL. They are served in order of arrival."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(SEARCHES_AT_ONCE, "search", _yield_to_requests)

    async def run(self, search: Callable[[], T], at_least: float = 0) -> T:
        """With `at_least`, a search that ends early gives its answer no sooner for that."""

        def timed() -> tuple[float, T]:
            return time.monotonic(), search()

        began, found = await asyncio.get_running_loop().run_in_executor(self._pool, timed)
        await asyncio.sleep(began + at_least - time.monotonic())
        return found

    async def hint(self, state: State, seat: int) -> list[Advice]:
        """The adviser is handed only what the seat knows, and nothing from the game's seed."""
        world = state.resample(seat, 0)
        result = await self.run(lambda: Expert(time=HINT_SECONDS).search(world, 0))
        return [Advice(str(report.move), report.value) for report in result.moves[:_HINTS]]

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
