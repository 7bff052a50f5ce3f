"""A running engine. Threads tend its three pipes, so that nothing it does can block the host."""

import os
import signal
import subprocess
import sys
import threading
import time
import weakref
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO

from springtide._util.arguments import printable
from springtide.ai.players import SANDBOX_MARK
from springtide.ai.protocol.messages import MAX_LINE_BYTES, EngineError

MAX_UNREAD_LINES, MAX_UNREAD_BYTES = 10_000, 16_000_000
"""For all that an engine says from one answer to the next."""

_SECONDS_TO_QUIT = 1.0
_LONGEST_LAST_WORDS = 200


class Process:
    def __init__(self, words: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        try:
            process = subprocess.Popen(
                list(words),
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                start_new_session=_leads_a_group(),
            )
        except OSError as failure:
            raise EngineError(f"it cannot be started: {failure}", "crash") from None
        self._process = process
        self._orders: SimpleQueue[bytes | None] = SimpleQueue()
        self._output = _Output()
        self._last_words: deque[bytes] = deque(maxlen=1)
        # No thread holds this object, so one that is dropped takes its process along.
        self._finalizer = weakref.finalize(self, _end, process, self._orders, 0)
        self._listener = _start(_keep_last_line, process.stderr, self._last_words)
        _start(_write, process.stdin, self._orders)
        _start(self._output.read, process.stdout)

    def send(self, line: bytes) -> None:
        self._orders.put(line + b"\n")

    def receive(self, deadline: float) -> bytes | None:
        """The next line, or None if the monotonic clock reaches the deadline first."""
        try:
            line = self._output.lines.get(timeout=max(deadline - time.monotonic(), 0))
        except Empty:
            return None
        if isinstance(line, EngineError):
            raise line
        if not line:
            raise EngineError(self._ending(), "crash")
        return line

    def has_answered(self) -> None:
        self._output.count = self._output.size = 0

    def close(self) -> None:
        """It gets a moment to quit by itself, which nobody waits for."""
        if self._finalizer.detach():
            arguments = self._process, self._orders, _SECONDS_TO_QUIT
            threading.Thread(target=_end, args=arguments).start()

    def kill(self) -> None:
        self._finalizer()

    def _ending(self) -> str:
        try:
            status = self._process.wait(_SECONDS_TO_QUIT)
        except subprocess.TimeoutExpired:
            return "it closed its standard output"
        how = f"exit status {status}"
        with suppress(ValueError):
            how = signal.Signals(-status).name
        self._listener.join(_SECONDS_TO_QUIT)
        words = printable(b"".join(self._last_words).decode(errors="replace"))
        return f"its process ended ({how})" + (words and f", after it wrote: {words}")


class _Output:
    """An engine's lines. The last is empty, or else the reason why no more are read."""

    def __init__(self) -> None:
        self.lines: SimpleQueue[bytes | EngineError] = SimpleQueue()
        self.count = self.size = 0

    def read(self, stream: IO[bytes]) -> None:
        with stream:
            while line := stream.readline(MAX_LINE_BYTES + 1):
                self.count, self.size = self.count + 1, self.size + len(line)
                if len(line) > MAX_LINE_BYTES:
                    return self._flooded(f"a line of more than {MAX_LINE_BYTES:,} bytes")
                if self.count > MAX_UNREAD_LINES or self.size > MAX_UNREAD_BYTES:
                    limits = f"{MAX_UNREAD_LINES:,} lines or {MAX_UNREAD_BYTES:,} bytes"
                    return self._flooded(f"more than {limits} without an answer")
                self.lines.put(line)
        return self.lines.put(b"")

    def _flooded(self, how: str) -> None:
        self.lines.put(EngineError(f"it flooded its output with {how}"))


def _leads_a_group() -> bool:
    """In the arena, an engine stays in the group of its sandbox, which is killed as a whole."""
    return SANDBOX_MARK not in os.environ


def _start(work: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


def _write(stream: IO[bytes], orders: SimpleQueue[bytes | None]) -> None:
    with suppress(OSError), stream:  # it has died, as its reader will find
        while (line := orders.get()) is not None:
            stream.write(line)
            stream.flush()


def _keep_last_line(stream: IO[bytes], kept: deque[bytes]) -> None:
    with stream:
        while line := stream.readline(MAX_LINE_BYTES):
            if line.strip():
                kept.append(line.strip()[:_LONGEST_LAST_WORDS])


def _end(process: subprocess.Popen[bytes], orders: SimpleQueue[bytes | None], grace: float) -> None:
    orders.put(None)
    with suppress(subprocess.TimeoutExpired):
        process.wait(grace)
    if _leads_a_group() and sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
