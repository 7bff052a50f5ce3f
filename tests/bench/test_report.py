"""`springtide bench`: its method on a made-up clock, its command, and its saved reports."""

import json
import sys
from functools import partial
from pathlib import Path

import pytest
from msgspec.structs import replace

import springtide as st
from springtide.ai import Expert, Mcts
from springtide.ai.networks import NetworkWarning
from springtide.bench import searches, tables, workloads
from springtide.bench.comparison import compare
from springtide.bench.measures import Baseline, Measure, measures
from springtide.bench.report import Figure, read_report
from springtide.bench.run import signature, take_figures
from springtide.errors import SpringtideError
from tests.bench.small import shrink_workloads

FIXTURE = Path(__file__).parents[1] / "fixtures" / "bench-1" / "report.json"
"""It is never written again."""

C4 = "connect-four"
BRIEFLY = ("--seconds", 0.001)


@pytest.fixture(autouse=True)
def small_workloads(monkeypatch):
    shrink_workloads(monkeypatch)


def test_a_figure_is_the_median_and_a_ratio_is_taken_pair_by_pair():
    order = []

    def workload(name, amounts):
        amounts = iter(amounts)
        return lambda: order.append(name) or next(amounts)

    ours, theirs = (
        workload("ours", [90, 100, 130, 95, 110]),
        workload("theirs", [9, 10, 13, 19, 11]),
    )
    other = workload("other", [1] * 5)

    def clock():  # each batch takes a second
        return len(order)

    timed = [Measure("a", ours, Baseline("peer", theirs), clock), Measure("b", other, None, clock)]
    first, second = take_figures(timed, seconds=1)
    assert order == ["ours", "theirs", "other"] * 5
    assert (first.rate, first.spread) == (100, 0.2)
    assert (first.ratio.value, first.ratio.spread, first.ratio.baseline_rate) == (10, 0.25, 11)
    assert (second.rate, second.spread, second.ratio) == (1, 0, None)


@pytest.mark.parametrize(
    ("number", "text"),
    [(0.83, "0.830"), (7.126, "7.13"), (99.96, "100"), (16_449, "16,400"), (999_600, "1.00M")],
)
def test_numbers_are_shown_to_three_figures(number, text):
    assert tables.rounded(number) == text


def test_every_measure_is_reported_where_it_applies(run, monkeypatch):
    monkeypatch.setattr("springtide.bench.run.RUNS", 1)

    def figures(game):
        report = json.loads(run("bench", game, *BRIEFLY, "--json").out)
        assert report["hardware"]["cores"] >= 1
        return {figure["measure"]: figure["rate"] for figure in report["games"][game]["figures"]}

    plain, dice = figures(C4), figures("rising-tide")
    assert {"legal-move lists", "state copies", "Python loop moves", "log moves replayed"} < {
        *plain
    }
    assert {"mcts descents", "Python mcts descents", "mcts descents on 2 threads"} < {*plain}
    assert {"VectorEnv steps", "VectorEnv steps on 2 threads"} < {*plain}
    assert [*plain][:3] == [*dice][:3] == ["default decisions", "hints", "reviews"]
    learned = {"expert positions", "expert descents", "expert positions on 2 threads"}
    assert learned | {"train games"} <= {*dice} & {*plain}
    assert {*dice} - {*plain} == {"draws and rolls", "water flow steps"}
    assert {*plain} - {*dice} == {"moves inside mcts"}
    assert 7 < plain["playout moves"] / plain["playout games"] < 42


def test_a_native_step_counts_only_the_positions_that_it_suits():
    game = st.load("new-bedford")
    positions = workloads.sample_positions(game)
    draws = sum(state.actor == st.CHANCE for state in positions)
    natives = [state.native for state in positions]
    counts = [game.native.repeat(name, natives, 3) for name in ("draw", "listing", "copy", "x")]
    assert counts == [3 * draws, 3 * (len(positions) - draws), 3 * len(positions), 0]


def test_the_signature_follows_behaviour(tmp_path):
    (lower := tmp_path / "lower.toml").write_text("board = { columns = 7, rows = 5 }")
    assert signature(st.load(C4)) == signature(st.load(C4))
    with pytest.warns(NetworkWarning):
        assert signature(st.load(C4)) != signature(st.load(C4, components=lower))


def test_the_signature_follows_the_planners_network(run, monkeypatch):
    game = st.load("rising-tide")
    shipped = signature(game)
    assert run("train", "rising-tide", "--games", 10, "--out", "run").status == 0
    own = partial(Expert, weights="run/weights.safetensors")
    monkeypatch.setattr("springtide.bench.run.Expert", own)
    assert signature(game) != shipped


def test_the_peer_plays_the_same_game_if_it_has_it(run):
    pytest.importorskip("pyspiel")
    from springtide.bench.peer import Peer

    assert Peer(st.load("new-bedford")).game_name.startswith("oh_hell")
    assert Peer(st.load(C4)).game_name == "connect_four"
    lines = run("bench", C4, *BRIEFLY, "--peer", "--markdown").out.splitlines()
    assert lines[2:4] == ["| Seconds each | Connect Four |", "|---|---|"]
    assert lines[4].startswith("| default decisions | ")
    assert any(line.startswith("| mcts descents, to OpenSpiel | ") for line in lines)


def test_no_search_is_held_against_a_search_of_another_game(tmp_path):
    pytest.importorskip("pyspiel")
    from springtide.bench.peer import Peer

    game = st.load("new-bedford")
    timed = measures(game, Peer(game), 0.001, tmp_path)
    assert {one.name for one in timed if one.baseline and one.baseline.name == "OpenSpiel"} == {
        "playout moves",
        "Python state copies",
        "Python loop moves",
        "Python uniform loop moves",
    }


def test_searches_start_from_real_choices_all_through_a_game():
    log = searches.sample_game(st.load("rising-tide"))
    spread = searches.spread_through(log)
    assert len(spread) == searches.SPREAD
    assert min(spread) < len(log) / 3 < 2 * len(log) / 3 < max(spread)
    assert all(len(state.legal_moves()) > 1 and state.actor >= 0 for state in spread.values())


def test_a_descent_of_mcts_evaluates_one_position_and_one_of_expert_several():
    root = workloads.first_decisions(st.load("new-bedford"))[0]
    for loop in ("native", "python"):
        assert Mcts(sims=50, threads=2, loop=loop).search(root, 0).descents == 50
    guided = Expert(sims=500).search(root, 0)
    assert 0 < guided.descents < guided.simulations


def test_a_wait_is_shown_as_the_time_for_one():
    report = with_game(read_report(FIXTURE), figures=[Figure("reviews", 0.25, 0.1, [])])
    assert tables.wait_rows(report.games[C4]) == [("reviews", "4.00", "±10%")]
    assert "| reviews | 4.00 ±10% |" in tables.markdown(report)


def test_a_released_report_is_compared_only_where_a_measure_means_the_same(run):
    shown = json.loads(run("bench", C4, *BRIEFLY, "--compare", FIXTURE, "--json").out)
    compared = {change["measure"] for change in shown["comparison"]["changes"]}
    assert {"playout moves", "Python loop moves", "log moves replayed"} < compared
    assert not any("mcts" in measure for measure in compared)
    assert any("mcts simulations, mcts moves" in note for note in shown["comparison"]["notes"])


def test_without_openspiel_the_peer_says_how_to_install_it(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    monkeypatch.delitem(sys.modules, "springtide.bench.peer", raising=False)
    monkeypatch.delattr("springtide.bench.peer", raising=False)
    refused = run("bench", C4, "--peer", "--save", "kept.json")
    assert (refused.status, list(Path().iterdir())) == (1, [])
    assert 'pip install ".[openspiel]"' in refused.err


def test_figures_are_saved_compared_and_never_overwritten(run):
    assert "add --peer" in run("bench", C4, *BRIEFLY, "--save", "kept.json").out
    kept = Path("kept.json").read_bytes()
    shown = run("bench", C4, *BRIEFLY, "--compare", "kept.json").out
    assert "Noise" in shown
    assert "signature went" not in shown
    refused = run("bench", C4, "--save", "kept.json")
    assert (refused.status, Path("kept.json").read_bytes()) == (1, kept)
    assert "never overwritten" in refused.err


def with_game(report, **changes):
    return replace(report, games={C4: replace(report.games[C4], **changes)})


@pytest.mark.parametrize(
    ("rate", "verdict"),
    [(109, "faster"), (107, "within noise"), (93, "within noise"), (91, "slower")],
)
def test_a_change_counts_only_beyond_the_two_spreads(rate, verdict):
    report = read_report(FIXTURE)
    saved = with_game(report, figures=[Figure("a", 100, 0.05, []), Figure("gone", 1, 0, [])])
    new = with_game(report, figures=[Figure("new", 1, 0, []), Figure("a", rate, 0.03, [])])
    (change,) = compare(saved, new).changes
    assert (change.change, change.noise) == pytest.approx((rate / 100 - 1, 0.08))
    assert change.verdict == verdict


def test_a_comparison_says_what_makes_it_unfair():
    report = read_report(FIXTURE)

    def notes(saved):
        return " ".join(compare(saved, report).notes)

    assert notes(report) == ""
    assert "behaviour has changed" in notes(with_game(report, signature="0"))
    assert "another machine" in notes(replace(report, hardware=replace(report.hardware, cores=99)))
    assert "does not have it" in notes(replace(report, games={}))
    assert compare(with_game(report, components="0"), report).changes == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_report_in_format_1_opens_however_it_was_saved(encoding, tmp_path):
    (path := tmp_path / "report.json").write_text(FIXTURE.read_text("utf-8"), encoding)
    report = read_report(path)
    playouts = report.games[C4].figures[0]
    assert (report.format, playouts.measure, playouts.ratio.to) == (1, "playout moves", "OpenSpiel")
    assert playouts.rate == sorted(playouts.runs)[2]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:-40], "is not a report"),
        (lambda text: "[]", "is not a report"),
        (lambda text: text.replace('"rate": ', '"rate": 0, "was": '), "is not a report"),
        (lambda text: '{"format": 2}', "has format 2.*upgrade"),
    ],
)
def test_a_bad_report_is_refused(damage, cause, tmp_path):
    (path := tmp_path / "report.json").write_text(damage(FIXTURE.read_text("utf-8")))
    with pytest.raises(SpringtideError, match=cause):
        read_report(path)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["chess"], 2, "no game called"),
        (["--seconds", "nan"], 2, "--seconds must be"),
        (["--player", "random"], 2, "need a GAME"),
        ([C4, "--player", "random", "--peer"], 2, "--peer does not go with --player"),
        ([C4, "--player", "human"], 2, "is for bots"),
        ([C4, "--plot", "a.svg"], 2, "add --player"),
        (["--markdown", "--json"], 2, "does not go with"),
        ([C4, "--compare", "missing.json"], 1, "cannot read it"),
        ([C4, "--save", "no/folder.json"], 1, "cannot write"),
    ],
)
def test_a_mistake_is_refused_before_any_timing(run, arguments, status, message):
    refused = run("bench", *arguments)
    assert (refused.status, refused.out) == (status, "")
    assert message in refused.err
