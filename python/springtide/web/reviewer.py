"""The process that makes one review for the server.

It reads a log from its parent, and writes a line of `Progress` as it goes. If the parent is
killed, the next line cannot be written, and that ends it.
"""

import os
import pickle
import signal
import sys
import warnings

import msgspec

from springtide.ai.review import review
from springtide.errors import SpringtideError
from springtide.log import Log
from springtide.web import explanations
from springtide.web.limits import SEARCHES_AT_ONCE
from springtide.web.messages import Progress
from springtide.web.refusals import without_advice


def _tell(progress: Progress) -> None:
    try:
        sys.stdout.buffer.write(msgspec.json.encode(progress) + b"\n")
        sys.stdout.buffer.flush()
    except OSError:
        os._exit(1)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends this
    warnings.simplefilter("ignore")
    if sys.platform != "win32":
        os.nice(15)
    log: Log = pickle.load(sys.stdin.buffer)
    try:
        found = review(
            log,
            jobs=SEARCHES_AT_ONCE,
            on_progress=lambda done, total: _tell(Progress(done / total)),
        )
    except SpringtideError as refusal:
        _tell(Progress(error=f"This game cannot be reviewed: {without_advice(refusal)}."))
    else:
        _tell(Progress(1, explanations.review(log, found)))


if __name__ == "__main__":
    main()
