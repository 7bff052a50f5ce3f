"""Varied openings, adapted networks, and the differences between runs."""

import json
import random
from pathlib import Path

import pytest

import springtide as st
from springtide.ai import Expert
from springtide.ai.arena import run_arena
from springtide.ai.networks import adapted_path
from springtide.ai.study import adapt, adapting, run_sweep
from springtide.ai.study.differences import Deal, Measure, differences, paired_means

SHORT = {"game.rounds": 4}


class Leftmost:
    def choose(self, state, seed):
        return state.legal_moves()[0]


class Fickle:
    """As the first seat or the second, it gives up."""

    def __init__(self, loser: int):
        self.loser = loser

    def choose(self, state, seed):
        reports = Expert(sims=30).search(state, seed).moves
        return reports[-1 if state.actor == self.loser else 0].move


def by_measure(found):
    return {one.measure: one for one in found}


@pytest.mark.parametrize("name", ["new-bedford", "connect-four"])
def test_each_deal_has_an_opening_of_its_own_in_both_rotations(name):
    game = st.load(name)
    result = run_arena(game, ["mcts:sims=1", "random"], 40, seed=1, archive="run.sta")
    openings = []
    for log in st.read_archive("run.sta"):
        (opening,) = log.header.earlier
        records = log.records[: opening.moves]
        assert sum(one.actor != st.CHANCE for one in records) == 2 * result.opening > 0
        openings.append(tuple(one.move for one in records))
    assert openings[::2] == openings[1::2]
    assert len(set(openings)) >= 15


def test_bots_without_luck_play_distinct_games_unless_the_opening_is_turned_off():
    game = st.load("new-bedford", components=SHORT)
    assert run_arena(game, [Leftmost()], 10, seed=1).distinct_games == 10
    assert run_arena(st.load("connect-four"), [Leftmost()], 10, 1, opening=0).distinct_games == 1
    assert run_arena(st.load("ahoy"), ["random"], 1, seed=1).opening == 0


def test_a_network_learns_a_broken_building_and_is_then_found_in_the_cache(monkeypatch):
    game, shares = st.load("new-bedford", components=SHORT | {"buildings.bank.gain.money": 20}), []
    adapted = adapt(game, 3000, on_progress=shares.append)
    assert (adapted.is_new, shares == sorted(shares), shares[-1]) == (True, True, 1)
    with pytest.warns(UserWarning, match="other components"):
        match = run_arena(game, [adapted.seated("elite"), "elite"], 120, seed=1, opening=1)
    assert match.results[0].interval[0] > 0.5
    monkeypatch.setattr(adapting, "_train", None)
    assert adapt(game, 3000) == adapted


def test_adapting_repeats_on_any_number_of_threads_and_mends_a_damaged_cache():
    game = st.load("connect-four", components={"board.columns": 5, "board.rows": 5})
    first = adapt(game, 2000, jobs=1)
    adapted_path(first.weights).write_bytes(b"damaged")
    assert adapt(game, 2000, jobs=2) == first
    assert Expert(weights=first.weights, sims=5).choose(game.new_state(), 1) in range(5)


def test_a_sweep_trains_every_arm_alike_and_flags_only_the_broken_one(run):
    vary = ["--vary", "spaces.farm.gain.food=2", "--vary", "buildings.inn.cost.food=1"]
    vary += ["--vary", "scoring.money_per_point=1"]
    options = ["-o", "game.rounds=4", "--games", 30, "--training", 96, "--player", "elite"]
    told = run("sweep", "new-bedford", *vary, *options, "--report", "sweep.html", "--json")
    found = json.loads(told.out)
    same, harmless, broken = arms = found["results"]
    assert [arm["value"] for arm in arms] == [2, 1, 1]
    assert [arm["is_flagged"] for arm in arms] == [False, False, True]
    assert {arm["network"]["games"] for arm in (found["baseline"], *arms)} == {96}
    assert {one["difference"] for arm in (same, harmless) for one in arm["differences"]} == {0}
    (score,) = (one for one in broken["differences"] if one["measure"] == "Mean score")
    assert 0 < score["interval"][0] < score["difference"] < score["interval"][1]
    assert "Adapting the network to the baseline" in told.err
    assert "Mean score: change from the baseline" in Path("sweep.html").read_text()


@pytest.mark.parametrize(
    ("name", "key", "value", "measure"),
    [
        ("new-bedford", "spaces.farm.gain.food", 5, "spaces.farm visited"),
        ("tricky-tides", "islands.cards.1.stock", 4, "islands.cards.1 visited"),
        ("rising-tide", "pieces.dikes", 55, "pieces.dikes built"),
        ("ahoy", "factions.blackfish.slots.repair", [[4]], "factions.blackfish.slots.repair used"),
    ],
)
def test_the_changed_piece_is_counted(name, key, value, measure):
    (arm,) = run_sweep(st.load(name), {key: [value]}, 10, players=["random"]).results
    found = by_measure(arm.differences)
    assert found[measure].baseline > 0
    assert [one.measure for one in arm.differences if one.kind == "uses"] == [measure]
    assert ("Blackfish wins" in found) == (name == "ahoy")


def test_a_count_of_uses_is_that_of_the_logs():
    game = st.load("new-bedford", components=SHORT)
    result = run_sweep(game, {"spaces.farm.bonus": [2]}, 8, players=["random"], archive="games")
    logs = [log for path in Path("games").iterdir() for log in st.read_archive(path)]
    visits = [
        sum(one.move == "place farm" for one in log.records) for log in logs if log.game == game
    ]
    assert by_measure(result.baseline.figures)["spaces.farm visited"].value == sum(visits) / 8


def test_options_are_swept_and_a_run_resumes_alike_on_any_number_of_jobs(run, monkeypatch):
    vary = ["--vary", "factions=[blackfish,mollusk]", "--vary", "players=3"]
    command = ["sweep", "ahoy", *vary, "--player", "random", "--archive", "games", "--json"]
    run(*command, "--games", 3)
    longer = json.loads(run(*command, "--games", 6, "--jobs", 2).out)
    assert [arm["value"] for arm in longer["results"]] == [["blackfish", "mollusk"], 3]
    assert longer == json.loads(run(*command[:-3], "--json", "--games", 6).out)
    monkeypatch.setattr("springtide.ai.arena.pools.play_locally", None)
    assert longer == json.loads(run(*command, "--games", 6).out)


def test_a_study_says_when_its_players_disagree():
    game = st.load("connect-four")
    fickle = [f"{__name__}:Fickle:loser={seat}" for seat in (0, 1)]
    assert "Seat 0 wins: 0%" in run_sweep(game, games=24, players=fickle).baseline.disagreements[0]
    assert run_sweep(game, games=60, players=["random"] * 2).baseline.disagreements == []


def test_the_arena_adapts_a_lone_expert_and_compares_two_runs(run, monkeypatch):
    monkeypatch.setattr(
        "springtide.cli.arena.adapt", lambda game, _, **more: adapt(game, 48, **more)
    )
    base = ["arena", "new-bedford", "casual", "--games", 12]
    run(*base, "--archive", "before.sta")
    told = run(*base, "-o", "scoring.money_per_point=1", "--compare", "before.sta", "--json")
    found = json.loads(told.out)
    assert found["results"][0]["player"].startswith("casual:weights=adapted:")
    flagged = [one["measure"] for one in found["comparison"]["differences"] if one["is_flagged"]]
    assert "Mean score" in flagged
    (warning,) = found["comparison"]["warnings"]
    assert "Only one run's network was adapted" in warning
    same = run(*base, "--compare", "before.sta", "--report", "both.html").out
    assert "+0.0" in same
    assert "Differences" in Path("both.html").read_text()


@pytest.mark.parametrize(
    ("vary", "cause"),
    [("players", "KEY=VALUE"), ("players=", "1 to 100 values"), ("players=2,9", "from 2 to 4")],
)
def test_a_bad_value_is_refused_before_any_game(run, vary, cause):
    refused = run("sweep", "new-bedford", "--vary", vary)
    assert (cause in refused.err, "Playing" in refused.err) == (True, False)


def made_up(rng, deals, gain):
    """Two runs in which the deal often decides, with ten measures."""
    runs = [], []
    for _ in range(deals):
        luck = [rng.random() for _ in range(10)]
        for run, edge in zip(runs, (0, gain), strict=True):
            draws = [one if rng.random() < 0.6 else rng.random() for one in luck]
            values = {Measure("wins", str(n)): [one < 0.4 + edge] for n, one in enumerate(draws)}
            run.append(Deal(rng.getrandbits(60), values))
    return runs


def test_paired_intervals_cover_the_truth_and_nothing_is_flagged_by_luck():
    rng = random.Random(1)
    found = [differences(*made_up(rng, 100, 0)) for _ in range(100)]
    covered = sum(one.interval[0] < 0 < one.interval[1] for some in found for one in some)
    assert 935 <= covered <= 980
    assert sum(any(one.is_flagged for one in some) for some in found) <= 5
    assert all(one.is_flagged for one in differences(*made_up(rng, 300, 0.3)))


def test_repeated_deals_do_not_narrow_a_paired_interval():
    before, after = [(0, 1), (1, 1), (0, 1), (0, 1)], [(1, 1), (1, 1), (0, 1), (1, 1)]
    assert paired_means(before * 50, after * 50, 4) == pytest.approx(paired_means(before, after, 4))


def test_a_file_of_differences_is_laid_over_the_baseline_and_new_factions_are_shown(run):
    Path("cheap.toml").write_text("purchase.price = 2")
    quick = ["--player", "random", "--games", 2]
    told = run(
        "sweep",
        "new-bedford",
        "-o",
        "game.rounds=4",
        "--vary",
        "components=cheap.toml",
        *quick,
        "--json",
    )
    assert json.loads(told.out)["results"][0]["changes"] == {"game.rounds": 4, "purchase.price": 2}
    assert (
        "Mollusk wins" in run("sweep", "ahoy", "--vary", "factions=[bluefin,mollusk]", *quick).out
    )


def test_an_option_that_follows_from_the_varied_one_follows_it_again():
    (arm,) = run_sweep(st.load("ahoy", players=3), {"players": [4]}, 1, players=["random"]).results
    assert len(arm.options["factions"]) == 4
