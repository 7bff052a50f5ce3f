"""The workloads of `springtide bench`, each beside its baseline. Run with `make bench`."""

import pytest

import springtide as st
from springtide.bench import workloads
from springtide.bench.peer import Peer
from springtide.bench.report import measures

MEASURES = [
    pytest.param(game, measure, id=f"{game}: {measure.name}")
    for game in st.games()
    for measure in measures(workloads.four_player_game(game), Peer())
]


@pytest.mark.parametrize(("game", "measure"), MEASURES)
def test_speed(compared, game, measure):
    rate = compared(measure.work, measure.baseline, measure.baseline_name)
    if rate and measure.name == "playout moves":
        games = rate / workloads.moves_per_playout(workloads.four_player_game(game))
        compared.note(f"{games:,.0f} games/s")
