"""Suites: what ships, how players are scored on one, and building your own."""

import json
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest
import zstandard
from msgspec.structs import replace

import springtide as st
from springtide.ai import Expert
from springtide.ai.suite import (
    Position,
    build_suite,
    read_suite,
    run_suite,
    shipped_suite,
    write_suite,
)
from springtide.ai.suite.estimates import PlayOuts, estimate

FIXTURES = Path(__file__).parents[1] / "fixtures"
COLUMNS = [f"drop {column}" for column in "abcdefg"]


class Always:
    def __init__(self, column="a"):
        self.move = f"drop {column}"

    def choose(self, state, seed):
        return self.move


def made_up():
    """Column a gives up 1 in one position and, by estimate, 0.1 in another."""
    exact = dict.fromkeys(COLUMNS, 0.0) | {"drop d": 1.0}
    estimated = dict.fromkeys(COLUMNS, 0.5) | {"drop d": 0.6, "drop b": 0.1}
    positions = (
        Position(0, "opening", (), exact),
        Position(1, "ending", ("drop a",), estimated, dict.fromkeys(COLUMNS, 0.06)),
    )
    return replace(shipped_suite("connect-four"), positions=positions, play_outs="play by Nobody")


@pytest.mark.parametrize("name", st.games())
def test_a_shipped_suite_is_large_varied_and_tells_players_apart(name):
    suite = shipped_suite(name)
    assert len({(one.moves, str(one.start)) for one in suite.positions}) >= 300
    assert min(Counter(one.stage for one in suite.positions).values()) >= 50
    assert all(
        max(one.values.values()) - min(one.values.values()) >= 0.05 for one in suite.positions
    )
    weak, strong = run_suite(name, ["random", "expert:sims=100"]).results
    assert strong.regret_interval[1] < weak.regret_interval[0]
    assert strong.accuracy_interval[0] > weak.accuracy_interval[1]
    assert strong.excess[1] < 0


def test_regret_and_accuracy_follow_from_the_values_and_estimates_are_kept_apart():
    result = run_suite(made_up(), [Always("a"), Always("b"), Always("d")])
    near, far, best = result.results
    assert [one.regret for one in result.results] == pytest.approx([0.55, 0.75, 0])
    assert [one.accuracy for one in result.results] == [0.5, 0, 1]
    assert (near.exact.regret, near.estimated.regret) == (1, pytest.approx(0.1))
    assert {stage: part.regret for stage, part in far.stages.items()} == {
        "opening": 1,
        "ending": 0.5,
    }
    assert best.regret_interval[1] > 0
    assert (result.exact_positions, result.estimates_rest_on) == (1, "play by Nobody")


def test_the_report_says_what_is_estimated_and_plots_both_budgets(run):
    write_suite("own.json.zst", made_up())
    told = run(
        "suite", "connect-four", "mcts", "--suite", "own.json.zst", "--sims", 9, "--sims", 90
    )
    assert "1 exact and 1 estimated" in told.out
    assert "play by Nobody" in " ".join(told.out.split())
    plot = ElementTree.parse("connect-four-suite-1.svg")
    labels = " ".join(plot.getroot().itertext())
    assert "simulations a decision" in labels
    assert "milliseconds a decision" in labels
    assert len(plot.findall(".//{*}circle")) == 4


def test_exact_values_are_not_called_estimates_and_json_has_a_result_for_each_player(run):
    assert "stimate" not in run("suite", "connect-four", "random").out
    found = json.loads(run("suite", "connect-four", "random", "mcts:sims=30", "--json").out)
    assert [one["player"] for one in found["results"]] == ["random", "mcts:sims=30"]
    assert (found["results"][1]["simulations"], found["estimates_rest_on"]) == (30, None)


def test_a_player_is_given_no_secret_and_an_observer_hears_each_game_from_its_start():
    suite = shipped_suite("tricky-tides")
    suite, seen = replace(suite, positions=suite.positions[:30]), []

    class Peeker:
        def __init__(self):
            self.heard = []

        def observe(self, record):
            self.heard.append(record.move)

        def choose(self, state, seed):
            seen.append((self.heard, state.copy()))
            return state.random_move(seed)

    run_suite(suite, [Peeker()])
    same = 0
    for position, (heard, given) in zip(suite.positions, seen, strict=True):
        true = given.game.new_state()
        for move in position.moves:
            true.step(move)
        assert given.view(true.actor) == true.view(true.actor)
        assert len(heard) == len(position.moves)
        assert "(hidden)" in heard
        same += given == true
    assert same < 5


def test_a_player_that_fails_is_named():
    with pytest.raises(st.SpringtideError, match=r"Always failed at position 1.*drop z"):
        run_suite(made_up(), [Always("z")])


def test_a_suite_for_own_components_repeats_on_any_number_of_threads(run, short_new_bedford):
    quick = ["--positions", 4, "--play-outs", 8, "--sims", 8, "--seed", 1]
    for jobs in (1, 2):
        options = ["-o", f"components={short_new_bedford}", "--jobs", jobs]
        assert run("make-suite", "new-bedford", f"{jobs}.zst", *quick, *options).status == 0
    built = read_suite("1.zst")
    assert built == read_suite("2.zst")
    assert built.components["game"]["rounds"] == 4
    assert {one.errors is None for one in built.positions} == {True, False}
    assert run("suite", "new-bedford", "random", "--suite", "1.zst").status == 0
    assert "not of ahoy" in run("suite", "ahoy", "random", "--suite", "1.zst").err


def test_the_position_at_which_a_log_stops_is_valued_first():
    position = next(one for one in shipped_suite("connect-four").positions if len(one.moves) > 24)
    log = st.play(st.load("connect-four"), ["random"] * 2, seed=1).fork(0)
    for move in position.moves:
        log.play(move)
    (built,) = build_suite(log.game, 1, seed=1, logs=[log], jobs=1).positions
    assert (built.moves, built.values) == (position.moves, position.values)


def test_play_outs_come_near_the_exact_values():
    suite = shipped_suite("new-bedford")
    game, gaps = suite.load_game(), []
    settings = PlayOuts(Expert().network_for(game), 16, 48, 40)
    for position in [one for one in suite.positions if one.errors is None][:20]:
        state = game.new_state()
        for move in position.moves:
            state.step(move)
        found = estimate(state, settings, seed=1)
        gaps += [abs(one.value - position.values[str(move)]) for move, one in found.items()]
    assert sum(gaps) / len(gaps) < 0.1


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[: len(data) // 2], "not a suite"),
        (lambda data: b"{}", "not a suite"),
        (lambda data: zstandard.compress(b'{"format": 2}'), "upgrade Springtide"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(damage, cause):
    write_suite("good.zst", made_up())
    Path("bad.zst").write_bytes(damage(Path("good.zst").read_bytes()))
    with pytest.raises(st.SpringtideError, match=cause):
        read_suite("bad.zst")


def test_values_that_do_not_fit_their_position_are_refused():
    suite = made_up()
    with pytest.raises(st.SpringtideError, match="does not value its legal moves"):
        run_suite(
            replace(suite, positions=(Position(0, "opening", (), {"drop a": 1}),)), ["random"]
        )
    with pytest.raises(st.SpringtideError, match="revision 0"):
        run_suite(replace(suite, revision=0), ["random"])


def test_a_stored_suite_still_opens():
    result = run_suite(read_suite(FIXTURES / "suite-format-1.json.zst"), ["random"])
    assert (result.game, result.positions, result.exact_positions) == ("new-bedford", 3, 1)
