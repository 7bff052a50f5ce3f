"""Processes that play games, and are killed and replaced when a bot hangs or crashes in them.

They guard against accidents. They are no defence against a bot that means harm.
"""

import ctypes
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import NamedTuple

from springtide.ai.arena.inputs import Input, import_paths
from springtide.ai.arena.ledger import MOST_WARNINGS
from springtide.ai.arena.referee import HeardWarning, Plan, Played, Scoresheet
from springtide.ai.arena.worker import shared_sheet
from springtide.ai.players import SANDBOX_MARK
from springtide.errors import SpringtideError, UsageError
from springtide.log.arena_records import Forfeit

_POLL_SECONDS = 0.02
_MAIN = "from springtide.ai.arena.worker import main; main()"
_SENT_FROM_OUTSIDE = ("SIGKILL", "SIGTERM")


class Job(NamedTuple):
    """A plan, and where its bots and their files are to be found."""

    plan: Plan
    folder: str
    paths: list[str]

    @classmethod
    def here(cls, plan: Plan) -> "Job":
        return cls(plan, os.getcwd(), import_paths())


class Sandboxes:
    """A process for each thread that calls `play` at the same time."""

    def __init__(self, job: Job) -> None:
        if SANDBOX_MARK in os.environ:  # each would import the same module, and start another
            raise UsageError(
                "a bot's module starts an arena when it is imported; put that call under"
                ' `if __name__ == "__main__":`'
            )
        self._job = job
        self._lock = threading.Lock()
        self._running: set[_Process] = set()
        self._idle: list[_Process] = []
        self._is_closed = False

    def play(self, numbers: range) -> list[Played]:
        played: list[Played] = []
        replayed = None
        while len(played) < len(numbers):
            process = self._take()
            try:
                played += process.play(numbers[len(played) :])
            finally:
                self._put_back(process, is_sound=len(played) == len(numbers))
            if len(played) < len(numbers):
                number = numbers[len(played)]
                # A process may be killed through no fault of a bot, as when memory runs out.
                if replayed == number or process.is_bot_to_blame(number):
                    played.append(process.forfeited(number))
                replayed = number
        return played

    def close(self) -> None:
        """Games under way are given up."""
        with self._lock:
            self._is_closed = True
            for process in self._running:
                process.stop()
            self._running.clear()

    def _take(self) -> "_Process":
        with self._lock:
            if self._is_closed:
                raise SpringtideError("the run has ended")
            # One that was left idle for long, as beside a slow game, has gone.
            while self._idle and self._idle[-1].has_ended():
                self._discard(self._idle.pop())
            process = self._idle.pop() if self._idle else _Process(self._job)
            self._running.add(process)
            return process

    def _put_back(self, process: "_Process", *, is_sound: bool) -> None:
        with self._lock:
            if is_sound:
                self._idle.append(process)
            else:
                self._discard(process)

    def _discard(self, process: "_Process") -> None:
        process.stop()
        self._running.discard(process)


class _Process:
    def __init__(self, job: Job) -> None:
        self._plan, self._unsent = job.plan, pickle.dumps(job)
        with tempfile.NamedTemporaryFile(prefix="springtide-", delete=False) as file:
            file.truncate(ctypes.sizeof(Scoresheet))
        self._sheet_path, self._sheet = file.name, shared_sheet(file.name)
        self._sheet.begin(-1)
        # With a fixed hash seed, a bot that walks over a set of names does so alike everywhere.
        # Dask's nanny sets a seed of its own, so the one in the environment cannot stand.
        paths = os.pathsep.join(import_paths())
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _MAIN, file.name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONHASHSEED": "0", "PYTHONPATH": paths, SANDBOX_MARK: "1"},
            start_new_session=True,
        )
        self._replies: SimpleQueue[Played | SpringtideError | None] = SimpleQueue()
        self._inputs: dict[str, Input] = {}
        self._warnings: dict[str, HeardWarning] = {}
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()
        self._stopping = threading.Lock()
        self._stopped_at: float | None = None

    def play(self, numbers: range) -> list[Played]:
        """Fewer games than were asked for, if the process dies or a deadline passes."""
        assert self._process.stdin is not None
        with suppress(OSError, ValueError):  # it has died, as will be seen
            self._process.stdin.write(self._unsent + pickle.dumps(numbers))
            self._process.stdin.flush()
        self._unsent = b""
        played: list[Played] = []
        while len(played) < len(numbers) and (reply := self._next_reply()) is not None:
            if isinstance(reply, SpringtideError):
                raise reply
            played.append(reply)
        return played

    def stop(self) -> None:
        with self._stopping:
            if self._stopped_at is not None:
                return
            self._stopped_at = time.monotonic()
            if sys.platform != "win32":
                with suppress(OSError):
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            self._process.wait()
            self._listener.join(5)
            self._replies.put(None)
            assert self._process.stdin is not None
            with suppress(OSError):
                self._process.stdin.close()
            with suppress(OSError):
                os.unlink(self._sheet_path)

    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def is_bot_to_blame(self, number: int) -> bool:
        is_clear = self._was_overdue() or self._ending() not in _SENT_FROM_OUTSIDE
        return is_clear and self._was_in_a_bot(number)

    def forfeited(self, number: int) -> Played:
        plan, sheet, ending = self._plan, self._sheet, self._ending()
        if not self._was_in_a_bot(number):
            raise SpringtideError(f"a worker process died twice over game {number + 1} ({ending})")
        if sheet.starting != Scoresheet.NOBODY:
            name = plan.run.players[sheet.starting]
            why = "it took too long" if self._was_overdue() else f"its process ended ({ending})"
            raise SpringtideError(f"the player {name} failed to start: {why}")
        fixture = plan.schedule.fixture(number)
        forfeit = Forfeit(sheet.seat, "crash", f"its process ended ({ending})")
        if self._was_overdue():
            forfeit = plan.overrun(fixture, sheet.seat)
        return self._with_reports(plan.played(fixture, sheet.log(plan), forfeit))

    def _with_reports(self, played: Played) -> Played:
        inputs, warnings = tuple(self._inputs.values()), tuple(self._warnings.values())
        return played._replace(inputs=inputs, warnings=warnings)

    def _next_reply(self) -> Played | SpringtideError | None:
        while True:
            with suppress(Empty):
                return self._replies.get(timeout=_POLL_SECONDS)
            if self._sheet.is_overdue(time.monotonic()) or self.has_ended():
                self.stop()

    def _listen(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as replies, suppress(EOFError, pickle.UnpicklingError):
            while True:
                match pickle.load(replies):
                    case Input() as used:
                        self._inputs[used.name] = used
                    case HeardWarning() as heard:
                        if len(self._warnings) < MOST_WARNINGS:
                            self._warnings[heard.message] = heard
                    case Played() as played:
                        self._replies.put(self._with_reports(played))
                    case refusal:
                        self._replies.put(refusal)

    def _was_in_a_bot(self, number: int) -> bool:
        sheet = self._sheet
        return bool(sheet.number == number and {sheet.seat, sheet.starting} != {Scoresheet.NOBODY})

    def _was_overdue(self) -> bool:
        return self._sheet.is_overdue(self._stopped_at or 0)

    def _ending(self) -> str:
        status = self._process.returncode
        with suppress(ValueError):
            return signal.Signals(-status).name
        return f"exit status {status}"
