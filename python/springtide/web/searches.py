"""The bounded pools in which AI seats think and hints are found, off the event loop."""

import asyncio
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from springtide.web.limits import BOTS_ONLY_SEARCHES_AT_ONCE, MAX_WAITING_ANALYSES, SEARCHES_AT_ONCE
from springtide.web.refusals import FullError

T = TypeVar("T")


def _lower_priority(niceness: int) -> None:
    if sys.platform == "linux":  # elsewhere this would slow the whole process
        os.nice(niceness)


class Searches:
    """Threads will do, as a search releases the GIL. Each pool serves in order of arrival.

    Games of bots alone and analysis have pools of their own, so that no game queues behind them.
    """

    def __init__(self) -> None:
        self._for_people = ThreadPoolExecutor(SEARCHES_AT_ONCE, "search", _lower_priority, (5,))
        self._for_analysis = ThreadPoolExecutor(
            BOTS_ONLY_SEARCHES_AT_ONCE, "analysis", _lower_priority, (10,)
        )
        self._analyses = 0
        self._for_bots = ThreadPoolExecutor(
            BOTS_ONLY_SEARCHES_AT_ONCE, "bots-only", _lower_priority, (15,)
        )

    async def run(
        self, search: Callable[[], T], at_least: float = 0, *, is_bots_only: bool = False
    ) -> T:
        """With `at_least`, a search that ends early gives its answer no sooner for that."""

        def timed() -> tuple[float, T]:
            return time.monotonic(), search()

        pool = self._for_bots if is_bots_only else self._for_people
        began, found = await asyncio.get_running_loop().run_in_executor(pool, timed)
        await asyncio.sleep(began + at_least - time.monotonic())
        return found

    async def analyse(self, work: Callable[[], T]) -> T:
        """Any visitor may ask for this, so only a few are kept waiting."""
        if self._analyses >= MAX_WAITING_ANALYSES:
            raise FullError("The server is busy with other analysis. Try again shortly.")
        self._analyses += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._for_analysis, work)
        finally:
            self._analyses -= 1

    def close(self) -> None:
        for pool in (self._for_people, self._for_analysis, self._for_bots):
            pool.shutdown(wait=False, cancel_futures=True)
