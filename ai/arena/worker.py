"""The process in which games are played. `sandboxes` starts it, and speaks to it in pickles."""

import mmap
import os
import pickle
import signal
import sys
import threading
import warnings
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, BinaryIO, NoReturn

from springtide._util.arguments import printable
from springtide.ai.arena.inputs import InputWatcher
from springtide.ai.arena.referee import HeardWarning, Plan, Played, Scoresheet, play_game
from springtide.ai.networks import NetworkWarning
from springtide.errors import SpringtideError

_IDLE_SECONDS = 120
_LONGEST_WARNING = 300


def main() -> None:
    orders, replies = _take_over_streams()
    sheet = shared_sheet(sys.argv[1])
    with suppress(OSError):
        os.unlink(sys.argv[1])
    inbox: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(orders, inbox), daemon=True).start()
    plan, folder, paths = inbox.get()
    # A cluster's worker may have the same files as the machine that runs the arena.
    sys.path += [path for path in paths if path not in sys.path]
    with suppress(OSError):
        os.chdir(folder)
    # Python takes a file that is edited within a second, at the same length, for unchanged.
    sys.dont_write_bytecode = True
    sending = threading.Lock()

    def send(message: object) -> None:
        """At once, so that it is known even if the bot then crashes."""
        pickled = pickle.dumps(message)
        with sending:
            replies.write(pickled)
            replies.flush()

    _overhear_warnings(send)
    sys.addaudithook(InputWatcher({one.package for one in plan.entrants} - {"springtide"}, send))
    with suppress(Empty):  # a cluster's worker may never be told that the run has ended
        while True:
            for number in inbox.get(timeout=_IDLE_SECONDS):
                send(_reply(plan, number, sheet))
    _leave()


def shared_sheet(path: str) -> Scoresheet:
    with open(path, "r+b") as file:
        return Scoresheet.from_buffer(mmap.mmap(file.fileno(), 0))


def _reply(plan: Plan, number: int, sheet: Scoresheet) -> Played | SpringtideError:
    try:
        return play_game(plan, number, sheet)
    except SpringtideError as refusal:
        return refusal


def _take_over_streams() -> tuple[BinaryIO, BinaryIO]:
    """A bot then reads nothing, and what it prints goes to standard error."""
    orders, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return orders, replies


def _overhear_warnings(send: Callable[[HeardWarning], None]) -> None:
    """Those about networks are shown by the arena, once, and not by each process."""
    show = warnings.showwarning

    def overhear(message: Warning | str, category: type[Warning], *rest: Any, **more: Any) -> None:
        send(HeardWarning(printable(str(message))[:_LONGEST_WARNING], category is NetworkWarning))
        if category is not NetworkWarning:
            show(message, category, *rest, **more)

    warnings.showwarning = overhear


def _listen(orders: BinaryIO, inbox: SimpleQueue[Any]) -> None:
    """The orders end when the arena does, however it does."""
    try:
        while True:
            inbox.put(pickle.load(orders))
    finally:
        _leave()


def _leave() -> NoReturn:
    """Whatever a bot has started goes too: this process leads a group of its own."""
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(0)
