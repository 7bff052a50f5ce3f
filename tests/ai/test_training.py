"""`springtide train`."""

import json
import pickle
import shutil
from itertools import islice, takewhile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from safetensors import safe_open
from safetensors.numpy import load_file

import springtide as st
from springtide import _core
from springtide.ai import networks, player
from springtide.ai.arena import run_arena
from springtide.ai.calibration import Calibration
from springtide.ai.networks import Weights, shipped_weights
from springtide.ai.training import calibration
from springtide.ai.training.calibration import calibrate
from springtide.ai.training.recipe import Searched, line_ups, recipe_for
from springtide.ai.training.run import Run
from tests.ai.test_network import every_trained_game


def new_run(folder, games, threads=1, game="new-bedford", components=None):
    recipe = recipe_for(game).scaled(games)
    return Run(folder, line_ups(game, recipe, {}, components), recipe, None, threads)


def test_a_network_trained_on_own_components_plays_them_well(run, short_new_bedford):
    options = ["-o", "players=2", "-o", f"components={short_new_bedford}"]
    done = run("train", "new-bedford", "--games", 4000, *options)
    assert done.status == 0
    assert "against the best so far" in done.err
    assert "To play it: expert:weights=new-bedford-training/weights.safetensors" in done.out
    curve = ElementTree.parse("new-bedford-training/curve.svg")
    assert len(curve.findall(".//{*}circle")) == 2 * done.err.count(" games: error")

    game = st.load("new-bedford", components=short_new_bedford)
    trained = "expert:sims=1,weights=new-bedford-training/weights.safetensors"
    assert run_arena(game, [trained, "random"], 40, seed=1).results[0].wins >= 36


def test_a_stopped_run_resumes_to_the_same_files_on_any_number_of_threads(
    tmp_path, short_new_bedford
):
    whole, broken = tmp_path / "whole", tmp_path / "broken"
    list(new_run(whole, 1000, components=short_new_bedford).train())
    list(islice(new_run(broken, 1000, 2, components=short_new_bedford).train(), 7))
    resumed = new_run(broken, 1000, 3, components=short_new_bedford)
    assert 0 < resumed.games < 1000
    list(resumed.train())
    for name in ("weights.safetensors", "checkpoint.safetensors", "curve.svg"):
        assert (whole / name).read_bytes() == (broken / name).read_bytes()


def test_a_run_that_is_stopped_while_it_calibrates_goes_on_with_just_that(tmp_path, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    whole, broken = tmp_path / "whole", tmp_path / "broken"
    fitted = [Calibration(2, 2, 1.5)]
    monkeypatch.setattr("springtide.ai.training.run.calibrate", stop)
    with pytest.raises(KeyboardInterrupt):
        list(new_run(broken, 200, game="connect-four").train())
    monkeypatch.setattr("springtide.ai.training.run.calibrate", lambda *_: fitted)
    list(new_run(whole, 200, game="connect-four").train())
    assert list(new_run(broken, 200, game="connect-four").train()) == []
    assert Weights(broken / "weights.safetensors").stamp.calibrations == tuple(fitted)
    for name in ("weights.safetensors", "checkpoint.safetensors", "curve.svg"):
        assert (whole / name).read_bytes() == (broken / name).read_bytes()


def test_a_network_is_kept_only_if_it_beats_the_last(tmp_path, short_new_bedford):
    training, verdicts, kept_at = new_run(tmp_path, 900, components=short_new_bedford), set(), None
    for generation in filter(None, training.train()):
        if generation.share is not None:
            assert generation.kept == (generation.share > 0.5)
        verdicts.add(generation.kept)
        kept_at = generation.games if generation.kept else kept_at
        assert Weights(training.weights_path).stamp.games == kept_at
    assert verdicts == {True, False}


@every_trained_game
def test_the_recipe_trains_every_line_up(tmp_path, case):
    training = new_run(tmp_path, 48, game=case.game)
    *_, generation = training.train()
    assert 0 < generation.loss < 1
    trained = {game.players for game in line_ups(case.game, recipe_for(case.game), {}, None)}
    assert trained == {st.load(case.game, **options).players for options in case.line_ups}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["new-bedford", "-o", "players=3"], "other options"),
        (["new-bedford", "--seed", 2], "another seed"),
        (["tricky-tides"], "cannot be resumed"),
    ],
)
def test_another_runs_folder_is_left_alone(run, arguments, message):
    first = run("train", "new-bedford", "--games", 10, "--out", "run", "--json")
    assert json.loads(first.out)["games"] == 10
    before = {path: path.read_bytes() for path in Path("run").iterdir()}
    refused = run("train", *arguments, "--games", 20, "--out", "run")
    assert (refused.status, message in refused.err) == (1, True)
    assert before == {path: path.read_bytes() for path in Path("run").iterdir()}


def test_a_run_of_so_many_games_is_not_begun_again_by_the_clock(run):
    run("train", "new-bedford", "--games", 10)
    assert "not of minutes" in run("train", "new-bedford", "--minutes", 1).err


def test_fixed_options_keep_the_line_ups_that_fit_them():
    games = line_ups("ahoy", recipe_for("ahoy"), {"players": "2"}, None)
    assert [game.players for game in games] == [2] * 8
    with pytest.raises(st.SpringtideError, match="from 2 to 4"):
        line_ups("ahoy", recipe_for("ahoy"), {"players": "7"}, None)


def test_a_folder_has_one_run_at_a_time_and_needs_its_weights(tmp_path, short_new_bedford):
    first = new_run(tmp_path, 200, components=short_new_bedford).train()
    next(first)
    with pytest.raises(st.SpringtideError, match="another process"):
        next(new_run(tmp_path, 200, components=short_new_bedford).train())
    first.close()
    (tmp_path / "weights.safetensors").unlink()
    with pytest.raises(st.SpringtideError, match="is missing; put it back"):
        new_run(tmp_path, 200, components=short_new_bedford)


def test_hints_come_from_the_network_at_the_table(run, short_new_bedford):
    own = ["-o", f"components={short_new_bedford}"]
    run("train", "new-bedford", "--games", 10, "--out", "run", *own)
    bot = "casual:weights=run/weights.safetensors"
    done = run("play", "new-bedford", "human", bot, *own, typed=["hint"])
    assert "Wins" in done.out
    assert "other components" not in done.err
    assert pickle.loads(pickle.dumps(player(bot))).name == bot


def test_a_run_of_the_first_format_resumes(run):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "checkpoint-1", "old")
    done = run("train", "new-bedford", "--games", 200, "-o", "players=2", "--out", "old", "--json")
    assert "Resuming after 96 games" in done.err
    assert json.loads(done.out)["games"] == 200
    assert Weights(Path("old/weights.safetensors")).network.units(2) == 128


def test_a_run_of_the_second_format_plays_as_it_did_and_resumes(run):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "checkpoint-2", "old")
    expected = json.loads(Path("old/weights.json").read_text())
    state = st.load("connect-four").new_state()
    for move in expected["moves"]:
        state.step(move)
    chances = player("expert:weights=old/weights.safetensors").chances(state, 0)
    assert chances == pytest.approx(expected["chances"], abs=1e-6)
    done = run("train", "connect-four", "--games", 200, "--out", "old", "--json")
    assert "Resuming after 96 games" in done.err
    assert json.loads(done.out)["games"] == 200


def test_a_wide_network_with_a_searched_stage_learns_and_resumes(tmp_path, short_new_bedford):
    recipe = replace(recipe_for("new-bedford"), games=1500, units=256, contests=0.0)
    recipe = replace(recipe, searched=Searched(games=100, simulations=20))
    games = line_ups("new-bedford", recipe, {"players": "2"}, short_new_bedford)
    whole, broken = tmp_path / "whole", tmp_path / "broken"
    list(Run(whole, games, recipe, None, 1).train())
    stopped = Run(broken, games, recipe, None, 2)
    list(takewhile(lambda _: stopped.games <= 1500, stopped.train()))
    resumed = Run(broken, games, recipe, None, 2)
    assert 1500 < resumed.games < 1600
    list(resumed.train())
    weights = whole / "weights.safetensors"
    assert weights.read_bytes() == resumed.weights_path.read_bytes()
    assert Weights(weights).network.units(2) == 256
    trained = f"expert:sims=1,weights={weights}"
    assert run_arena(games[0], [trained, "random"], 40, seed=1).results[0].wins >= 34


@pytest.mark.parametrize(("fixed", "sets"), [({}, 2), ({"players": "4"}, 1)])
def test_a_run_makes_only_the_networks_that_it_trains(tmp_path, short_new_bedford, fixed, sets):
    recipe = replace(recipe_for("new-bedford"), units=128).scaled(48)
    run = Run(tmp_path, line_ups("new-bedford", recipe, fixed, short_new_bedford), recipe, None, 1)
    list(run.train())
    assert len(load_file(run.weights_path)["bias"]) == 128 * sets
    assert [Weights(run.weights_path).network.units(players) for players in (2, 3, 4)] == [128] * 3


def test_a_long_enough_run_is_calibrated_alike_on_any_number_of_threads():
    recipe = replace(recipe_for("connect-four"), calibration_simulations=20)
    games = line_ups("connect-four", recipe, {}, None)
    path = Path(networks.__file__).parent / "weights" / "connect-four.safetensors"
    (alone,), (together,) = (calibrate(path, games, recipe, 40_000, 1, jobs) for jobs in (1, 2))
    assert alone == together
    assert alone.fits(games[0])
    assert alone.confidence != 1
    assert calibrate(path, games, recipe, 39_000, 1, 1) == []


def test_weights_of_the_first_format_can_be_trained_further(run):
    old = Path(__file__).parents[1] / "fixtures" / "weights-1" / "new-bedford.safetensors"
    assert run("train", "new-bedford", "--from", old, "--games", 96, "--out", "new").status == 0
    stamp = Weights(Path("new/weights.safetensors")).stamp
    assert (stamp.format, stamp.inputs) == (2, 2)


def test_each_stage_has_its_own_policy_and_the_rate_falls_through_both():
    stage = Searched(games=100, simulations=20)
    recipe = replace(recipe_for("new-bedford"), games=900, rate=0.01, searched=stage).scaled(2000)
    assert (recipe.games, recipe.searched.games) == (1800, 200)
    at = [recipe.hyperparameters(recipe.progress(n), n, 48) for n in (0, 900, 1800, 1900)]
    assert [one.simulations for one in at] == [0, 0, 20, 20]
    assert [one.rate for one in at] == pytest.approx([0.01, 0.00706, 0.00412, 0.00216])


def test_a_network_that_learned_from_searched_games_is_adapted_by_them_alone():
    recipe = recipe_for("ahoy").scaled(1000).adapting()
    at = [recipe.hyperparameters(recipe.progress(n), n, 48) for n in (0, 500, 999)]
    assert [one.simulations for one in at] == [recipe.searched.simulations] * 3
    assert [recipe.progress(n) for n in (0, 500, 1000)] == [0, 0.5, 1]


def test_a_run_that_was_stopped_beyond_its_new_length_is_finished(tmp_path):
    recipe = recipe_for("connect-four")
    games = line_ups("connect-four", recipe, {}, None)
    stopped = Run(tmp_path, games, recipe.scaled(100_000), None, 1)
    assert next(stopped.train()) is None
    stopped._save_checkpoint()
    (last,) = Run(tmp_path, games, recipe.scaled(100), None, 1).train()
    assert last.games == Weights(stopped.weights_path).stamp.games == stopped.games


def test_a_run_from_the_shipped_network_begins_with_just_that_network(tmp_path, short_new_bedford):
    recipe, shipped = recipe_for("new-bedford"), shipped_weights("new-bedford")
    games = line_ups("new-bedford", recipe, {}, short_new_bedford)
    start = Weights(Run(tmp_path, games, recipe, None, 1, start=shipped).weights_path)
    states = [games[0].new_state().native]
    assert start.for_game(games[0]).predict(states) == shipped.network.predict(states)
    trainer = _core.Trainer([games[0].native], 0, shipped.network)
    assert trainer.network("").to_file("") == shipped.network.to_file("")


def test_a_run_by_the_clock_ends_and_is_not_done_twice(run, short_new_bedford):
    command = ["train", "new-bedford", "--from", "shipped", "--minutes", 0.01, "--json"]
    command += ["-o", f"components={short_new_bedford}"]
    games = json.loads(run(*command).out)["games"]
    assert games > 0
    assert json.loads(run(*command).out)["games"] == games
    assert (
        "another start" in run(*command, "--from", "new-bedford-training/weights.safetensors").err
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--minutes", 1, "--games", 10], "only one of them"),
        (["--minutes", "nan"], "must be above 0"),
        (["--from", "missing.safetensors"], "cannot read"),
        (["--from", Path(networks.__file__).parent / "weights/ahoy.safetensors"], "is for 'ahoy'"),
    ],
)
def test_a_run_that_cannot_start_leaves_no_folder(run, arguments, message):
    assert message in run("train", "new-bedford", *arguments).err
    assert not Path("new-bedford-training").exists()


def test_a_teams_network_of_the_first_format_keeps_its_chances_and_has_no_margins(run):
    old = Path(__file__).parents[1] / "fixtures" / "weights-1" / "rising-tide.safetensors"
    expected = json.loads(old.with_suffix(".json").read_text())
    state = st.load("rising-tide").new_state()
    for move in expected["moves"]:
        state.step(move)
    bot = player(f"expert:sims=200,weights={old}")
    assert bot.chances(state, 0) == pytest.approx(expected["chances"], abs=1e-6)
    assert {report.margin for report in bot.search(state, 1).moves} == {None}
    run("train", "rising-tide", "--from", old, "--games", 1, "-o", "players=2", "--out", "from")
    assert abs(load_file("from/checkpoint.safetensors")["output"][1]).max() < 0.01

    trainer = _core.Trainer([state.game.native], 0, Weights(old).network)
    run("train", "rising-tide", "--games", 1, "-o", "players=2", "--out", "old")
    with safe_open("old/checkpoint.safetensors", "numpy") as file:
        progress = json.loads(file.metadata()["springtide"])
    progress["stamp"]["format"] = 1
    Path("old/checkpoint.safetensors").write_bytes(trainer.checkpoint(json.dumps(progress)))
    run("train", "rising-tide", "--games", 2, "-o", "players=2", "--out", "old")
    assert abs(load_file("old/checkpoint.safetensors")["output"][1]).max() < 0.01


def test_calibration_tells_apart_just_the_options_that_the_recipe_names(monkeypatch):
    monkeypatch.setattr(calibration, "_LEAST_GAMES", 1)
    weights = Path(networks.__file__).parent / "weights"

    def kinds(game, trained):
        recipe = replace(recipe_for(game), calibration_simulations=1)
        games = line_ups(game, recipe, {}, None)
        fitted = calibrate(weights / f"{game}.safetensors", games, recipe, trained, 1, 1)
        return [(one.players, one.sides, one.options) for one in fitted]

    assert kinds("new-bedford", 600) == [(2, 2, {}), (3, 3, {}), (4, 4, {})]
    assert kinds("rising-tide", 400) == [(None, 1, {"objectives": on}) for on in (False, True)]
