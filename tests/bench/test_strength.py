"""`springtide bench --player`."""

import csv
import json
import re
from pathlib import Path
from xml.etree import ElementTree

import springtide as st
from springtide.bench import strength
from springtide.reports import plots
from springtide.reports.tables import Table

BOTS = """
import time as clock

class Sleeper:
    def __init__(self, time=1):
        self.time = time

    def choose(self, state, seed):
        clock.sleep(self.time)
        return state.random_move(seed)

class Cheat:
    def choose(self, state, seed):
        return "drop z"
"""


def test_only_a_player_without_a_budget_is_tried_at_each_time():
    specs = ["expert", "mcts:threads=2", "mcts:sims=5", "casual", "random"]
    found = strength.entrants(specs, [0.2, 0.1])
    assert found == {
        "expert": ["expert:time=0.1", "expert:time=0.2"],
        "mcts:threads=2": ["mcts:threads=2,time=0.1", "mcts:threads=2,time=0.2"],
        **{fixed: [fixed] for fixed in specs[2:]},
        "mcts": ["mcts:time=0.1", "mcts:time=0.2"],
    }


def test_an_own_bot_is_given_each_time_and_plotted_beside_mcts(run):
    Path("sleepy_bots.py").write_text(BOTS)
    arguments = ["--player", "sleepy_bots:Sleeper", "--think", 0.0002, "--think", 0.002]
    report = json.loads(run("bench", "connect-four", *arguments, "--games", 2, "--json").out)
    own, yardstick = report["curves"]
    assert [trial["player"] for trial in own["trials"]] == [
        "sleepy_bots:Sleeper:time=0.0002",
        "sleepy_bots:Sleeper:time=0.002",
    ]
    assert own["trials"][1]["median_seconds"] >= 0.002
    assert [trial["win_rate"] for trial in own["trials"]] == [0, 0]
    assert (yardstick["player"], report["plot"]) == ("mcts", "connect-four-strength-1.svg")
    assert len(ElementTree.parse(report["plot"]).findall(".//{*}circle")) == 4


def test_simulations_are_swept_over_several_games_into_markdown_and_csv(run):
    budgets = ["--player", "expert", "--sims", 2, "--sims", 20, "--against", "random"]
    outputs = ["--games", 2, "--markdown", "--csv", "table.csv"]
    told = run("bench", "connect-four", "new-bedford", *budgets, *outputs).out.splitlines()
    players = ["expert:sims=2", "expert:sims=20", "mcts:sims=2", "mcts:sims=20"]
    assert told[0] == "| Player | Connect Four: wins, % | ms | New Bedford: wins, % | ms |"
    assert [line.split(" | ")[0] for line in told[2:6]] == [f"| {one}" for one in players]
    rows = list(csv.DictReader(Path("table.csv").read_text().splitlines()))
    assert [row["player"] for row in rows] == players * 2
    assert (rows[5]["game"], rows[5]["simulations"], rows[5]["win_rate"]) == (
        "new-bedford",
        "20",
        "1.0",
    )
    assert "simulations a decision" in Path("games-strength-1.svg").read_text()


def test_a_name_stays_text_in_markdown():
    table = Table(("Player",), [("engine:a|b <i>\n[x](y)",)])
    assert table.markdown().splitlines()[2:] == [r"| engine:a\|b \<i\> \[x\](y) |"]


def test_a_bot_that_forfeits_is_named_and_leaves_no_plot(run):
    Path("cheating_bots.py").write_text(BOTS)
    refused = run("bench", "connect-four", "--player", "cheating_bots:Cheat", "--games", 2)
    assert refused.status == 1
    assert "cheating_bots:Cheat forfeited" in refused.err
    assert list(Path().glob("*.svg")) == []


def test_in_a_cooperative_game_the_player_takes_every_seat():
    players = {"random": strength.entrants(["random"], [1])["random"]}
    report = strength.measure_strength(st.load("rising-tide"), players, "mcts", games=2)
    assert (report.opponent, report.curves[0].trials[0].win_rate) == (None, 0)
    assert "in every seat" in strength.plot(report)


def test_a_logarithmic_axis_spaces_powers_of_ten_evenly():
    marks = [plots.Mark(x, 1) for x in (0.1, 1, 10)]
    chart = plots.line_chart("", [plots.Line("", [], marks)], log_x=True)
    first, middle, last = map(float, re.findall(r'cx="([\d.]+)"', chart))
    assert middle - first == last - middle > 0
    assert ">0.1<" in chart
