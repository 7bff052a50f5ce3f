"""A search of 10 million simulations: does it keep within its memory, and keep up its speed?"""

import json
import subprocess
import sys

import pytest

import springtide as st

SIMULATIONS = 10_000_000
MEGABYTES = 256
"""The default of `memory`."""

SEARCH = """
import json, sys, time
from springtide import _core
from springtide.bench import workloads

def resident(kind):
    return int(open("/proc/self/status").read().split(kind + ":")[1].split()[0]) * 1024

game, simulations, bound = workloads.standard_game(sys.argv[1]), *map(int, sys.argv[2:])
root, before = workloads.first_decisions(game)[0], resident("VmRSS")
tree, rates = _core.Tree(root.native, 1, game.exploration, bound), []
for share in (0.01, 0.89, 0.1):
    began = time.process_time()
    rates.append(tree.grow(round(simulations * share), 1e9) / (time.process_time() - began))
print(json.dumps([rates[0], rates[-1], tree.bytes, resident("VmHWM") - before]))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's peak memory")
@pytest.mark.parametrize("game", st.games())
def test_a_long_search(benchmark, compared, game):
    """The aim is for the last tenth to run at half the speed of the first hundredth, or more."""
    simulations = 2000 if benchmark.disabled else SIMULATIONS
    arguments = [sys.executable, "-c", SEARCH, game, str(simulations), str(MEGABYTES * 10**6)]
    output = benchmark.pedantic(subprocess.check_output, [arguments], rounds=1)
    early, late, counted, grown = json.loads(output)
    benchmark.extra_info.update(early=early, late=late, counted=counted, grown=grown)
    compared.note(
        f"{early:,.0f}/s early, {late / early:.2f} times that late; the tree counts"
        f" {counted / 1e6:.0f} MB of {MEGABYTES}, and the process grew by {grown / 1e6:.0f}"
    )
    assert grown <= MEGABYTES * 10**6
