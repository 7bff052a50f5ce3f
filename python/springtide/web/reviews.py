"""Reviews, made one at a time in a process of their own that yields the processor to play."""

import asyncio
import logging
import pickle
import sys
from contextlib import suppress

import msgspec

from springtide.log import Log
from springtide.web import limits
from springtide.web.messages import Progress
from springtide.web.refusals import FullError
from springtide.web.stored_game import StoredGame

_KEPT = 32

_logger = logging.getLogger(__name__)


class Reviews:
    def __init__(self) -> None:
        self._known: dict[tuple[str, str], Progress] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._turn = asyncio.Lock()

    def progress(self, stored: StoredGame, moves: int, you: int | None) -> Progress:
        """Of the review of a game's first moves, which is begun if need be."""
        log = stored.branch(moves, you)
        assert log.header.parent is not None
        key = stored.entry.id, log.header.parent.check
        if key not in self._known:
            self._begin(key, log)
        # A failure is told once, so that asking again tries again.
        return self._known.pop(key) if self._known[key].error else self._known[key]

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _begin(self, key: tuple[str, str], log: Log) -> None:
        if len(self._tasks) >= limits.MAX_WAITING_REVIEWS:
            raise FullError(f"{len(self._tasks)} reviews are waiting already. Try again shortly.")
        for oldest in list(self._known)[:-_KEPT]:
            del self._known[oldest]
        self._known[key] = Progress()
        task = asyncio.create_task(self._make(log, self._known[key]))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _make(self, log: Log, progress: Progress) -> None:
        async with self._turn:
            try:
                await asyncio.wait_for(_run_reviewer(log, progress), limits.REVIEW_SECONDS)
            except TimeoutError:
                progress.error = f"The review passed its limit of {limits.REVIEW_SECONDS} seconds."
            except (OSError, msgspec.DecodeError) as failure:
                _logger.error("a review failed: %s", failure)
            if progress.review is None and progress.error is None:
                progress.error = "The review failed. The server's terminal says why."


async def _run_reviewer(log: Log, progress: Progress) -> None:
    pipe = asyncio.subprocess.PIPE
    # With -P, no code is imported from the working directory.
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", "springtide.web.reviewer", stdin=pipe, stdout=pipe, limit=2**26
    )
    assert process.stdin is not None
    assert process.stdout is not None
    try:
        process.stdin.write(pickle.dumps(log))
        process.stdin.close()
        async for line in process.stdout:
            told = msgspec.json.decode(line, type=Progress)
            progress.share, progress.review, progress.error = told.share, told.review, told.error
    except BaseException:
        with suppress(ProcessLookupError):
            process.kill()
        raise
    finally:
        await process.wait()
