"""How long `import springtide` takes in a new interpreter."""

import statistics
import subprocess
import sys

CODE = "from time import perf_counter as now; t = now(); import springtide; print(now() - t)"


def test_import(benchmark, compared):
    seconds = []
    benchmark.pedantic(
        lambda: seconds.append(float(subprocess.check_output([sys.executable, "-c", CODE]))),
        rounds=15,
    )
    if not benchmark.disabled:
        compared.note(f"{1000 * statistics.median(seconds):.0f} ms, without Python's own start")
