"""The workloads of `springtide bench`, each beside its baseline. Run with `make bench`."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

import springtide as st
from springtide.bench import workloads
from springtide.bench.measures import PLAYOUT_MOVES, measures
from springtide.bench.peer import Peer
from tests.bench.small import shrink_workloads

THREADED_SECONDS = 0.05


def measures_of(name, folder, with_peer):
    game = workloads.standard_game(name)
    found = measures(game, Peer(game) if with_peer else None, THREADED_SECONDS, Path(folder))
    return {measure.name: measure for measure in found}


def every_measure():
    with TemporaryDirectory() as folder:
        return [(game, name) for game in st.games() for name in measures_of(game, folder, False)]


@pytest.fixture(scope="module")
def prepared(tmp_path_factory, pytestconfig):
    with pytest.MonkeyPatch.context() as patch:
        if pytestconfig.getoption("benchmark_disable"):
            shrink_workloads(patch)
        yield cache(lambda game: measures_of(game, tmp_path_factory.mktemp(game), with_peer=True))


@pytest.mark.parametrize(("game", "name"), every_measure())
def test_speed(compared, prepared, game, name):
    measure = prepared(game)[name]
    baseline_name, baseline = measure.baseline or (None, None)
    rate = compared(measure.work, baseline, baseline_name, measure.clock)
    if rate and name == PLAYOUT_MOVES:
        games = rate / workloads.moves_per_playout(workloads.standard_game(game))
        compared.note(f"{games:,.0f} games/s")
