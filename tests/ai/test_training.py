"""`springtide train`."""

import json
import pickle
from itertools import islice
from pathlib import Path
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

import springtide as st
from springtide.ai import player
from springtide.ai.arena import run_arena
from springtide.ai.networks import Weights
from springtide.ai.training.recipe import line_ups, recipe_for
from springtide.ai.training.run import Run
from tests.ai.test_network import every_trained_game


def new_run(folder, games, threads=1, game="new-bedford", components=None):
    recipe = replace(recipe_for(game), games=games)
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
    (generation,) = training.train()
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


def test_fixed_options_keep_the_line_ups_that_fit_them():
    games = line_ups("ahoy", recipe_for("ahoy"), {"players": "2"}, None)
    assert [game.players for game in games] == [2] * 4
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
