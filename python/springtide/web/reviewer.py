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

from springtide.ai.review import Review, review
from springtide.errors import SpringtideError
from springtide.log import Log
from springtide.web.limits import SEARCHES_AT_ONCE
from springtide.web.messages import Progress
from springtide.web.refusals import without_advice


def _tell(progress: Progress) -> None:
    try:
        sys.stdout.buffer.write(msgspec.json.encode(progress) + b"\n")
        sys.stdout.buffer.flush()
    except OSError:
        os._exit(1)


def _for_the_page(log: Log, found: Review) -> dict[str, object]:
    judgements = []
    for judgement in found.judgements:
        state = log.state_at(judgement.n - 1)
        view = state.view(judgement.seat)
        shown = {
            "move_words": state.describe(judgement.move),
            "better_words": state.describe(judgement.better),
            "better_clicks": log.game.title.clicks(log.game, view, judgement.better),
        }
        judgements.append({**msgspec.to_builtins(judgement), **shown})
    return {
        "moves": len(log),
        "sides": found.sides,
        "colours": [log.game.title.seat_colour(log.game, side.seats[0]) for side in found.sides],
        "chances": [[round(chance, 3) for chance in row] for row in found.chances],
        "judgements": judgements,
        "summaries": found.summaries,
    }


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
        _tell(Progress(1, _for_the_page(log, found)))


if __name__ == "__main__":
    main()
