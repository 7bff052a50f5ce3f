"""The arena's use of cores and of memory: `python benches/arena.py [jobs] [memory]`.

`jobs` needs two quiet cores. Each run is the whole command, with its start and its archive.
"""

import os
import subprocess
import sys
import tempfile
import time

SEARCHED = ["new-bedford", "mcts:sims=500", "mcts:sims=1000", "--games", "60"]
QUICK = ["connect-four", "random", "mcts:sims=1", "--jobs", "2"]


def arena(*arguments):
    """The seconds taken, and the most megabytes that any one of its processes held."""
    with tempfile.TemporaryDirectory() as folder:
        files = ["--archive", f"{folder}/run.sta", "--report", f"{folder}/run.html"]
        command = [sys.executable, "-m", "springtide", "arena", *arguments, "--seed", "1", *files]
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        return time.perf_counter() - start, usage.ru_maxrss / 1024


def jobs():
    one, two = (arena(*SEARCHED, "--jobs", count)[0] for count in "12")
    return f"{one:.1f} s on one job and {two:.1f} s on two: {one / two:.2f} times"


def memory():
    few, many = (arena(*QUICK, "--games", games)[1] for games in ("1000", "10000"))
    return f"{few:.1f} MB for 1,000 games and {many:.1f} MB for 10,000"


if __name__ == "__main__":
    for measure in (jobs, memory):
        if measure.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print(f"{measure.__name__}: {measure()}", flush=True)
