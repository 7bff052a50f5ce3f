"""Kills games at random instants and resumes them: `python killer.py GAME OPTIONS KILLS`.

Each victim is forked from this warm process, so that a kill costs milliseconds.
"""

import json
import os
import random
import signal
import sys
import time
import traceback
import warnings
from pathlib import Path

import springtide as st
from springtide.ai.match import Match


def play_or_resume(game, players, seed, path, pipe):
    os.write(pipe, b"0 ")
    match = Match.reopen(path, None) if path.exists() else Match.begin(game, players, seed, path)
    match.run(lambda record: os.write(pipe, b"%d " % record.n))


def attempt(work, delay):
    """Whether the work was killed before its end, and the last move that it showed."""
    reading, writing = os.pipe()
    if (victim := os.fork()) == 0:
        try:
            work(writing)
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)
    os.close(writing)
    with open(reading, "rb") as pipe:
        started = pipe.read(2)
        time.sleep(delay)
        os.kill(victim, signal.SIGKILL)
        shown = int((started + pipe.read()).split()[-1])
    status = os.waitstatus_to_exitcode(os.waitpid(victim, 0)[1])
    assert status in (0, -signal.SIGKILL)
    return status != 0, shown


def main(game, wanted):
    players = ["mcts:sims=3", *["random"] * (game.players - 1)]
    rng, kills, places, seed = random.Random(1), 0, set(), 0
    while kills < wanted:
        seed += 1
        began = time.process_time()
        whole = st.play(game, players, seed, f"whole-{seed}.jsonl").path.read_bytes()
        span, path, moves = (time.process_time() - began) / 3, Path(f"broken-{seed}.jsonl"), 0

        def work(pipe, seed=seed, path=path):
            play_or_resume(game, players, seed, path, pipe)

        while not path.exists() or path.read_bytes() != whole:
            killed, shown = attempt(work, span * rng.random() ** 2)
            before, moves = moves, len(st.read_log(path)) if path.exists() else 0
            assert moves >= max(shown, before), "a move was lost"
            assert not path.exists() or whole.startswith(path.read_bytes())
            span *= 1.1 if moves == before else 1  # so that a slow machine gets there too
            kills += killed
            places.add(moves)
    print(json.dumps({"kills": kills, "places": len(places)}))


if __name__ == "__main__":
    warnings.simplefilter("ignore", st.LogWarning)
    main(st.load(sys.argv[1], **json.loads(sys.argv[2])), int(sys.argv[3]))
