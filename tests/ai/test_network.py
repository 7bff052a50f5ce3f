"""Native inference against a NumPy version, and weights files."""

import json
import math
from pathlib import Path
from statistics import fmean, stdev

import numpy as np
import pytest
from msgspec.structs import replace
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

import springtide as st
from springtide.ai import Expert, networks, player
from springtide.ai.calibration import Calibration, sharpened
from springtide.ai.networks import NetworkWarning, Stamp, shipped_weights
from springtide.ai.search_results import MoveReport, with_restraint
from springtide.ai.training.calibration import fit
from springtide.ai.training.forecasts import Forecast, forecast_game
from tests.suite.cases import CASES, is_real_choice, some_steps, whole_games

WEIGHTS = Path(networks.__file__).parent / "weights"
TRAINED = [case for case in CASES if st.load(case.game).native.inputs_revision]
every_trained_game = pytest.mark.parametrize("case", TRAINED, ids=lambda case: case.package)


def numpy_prediction(tensors, state):
    """The formulas of docs/expert.md."""
    shared, seats, stage, points, sides = state.native.inputs()
    sides = np.array(list(sides))
    is_used = tensors.get("players", np.array([255])) >> len(seats) & 1
    units = np.repeat(is_used, 128).astype(bool)
    layers = ("bias", "shared", "seat", "output")
    rows = {name: tensors[name][..., units].astype(np.int64) for name in layers}
    everyone = rows["bias"] + rows["shared"][shared].sum(0)
    everyone = everyone + sum(rows["seat"][on, 0].sum(0) for on in seats)
    hidden = np.clip([everyone + rows["seat"][on, 1].sum(0) for on in seats], 0, 8 * 1024)
    if tensors.get("power") == 2:
        hidden = np.minimum(hidden, 4 * 1024) ** 2 // 1024
    edges, to_come = (hidden @ rows["output"].T / (1024 * 2048)).T
    final, is_cooperative = points + to_come, len(set(sides)) == 1
    margins = np.full_like(final, final.mean()) if is_cooperative else final - final.mean()
    strengths = edges + tensors["sharpness"][stage] * margins
    odds = {side: np.exp(strengths[sides == side].mean()) for side in set(sides)}
    return [odds[side] / (sum(odds.values()) + is_cooperative) for side in sides], margins


@every_trained_game
def test_vectorised_and_portable_code_give_the_same_answers_as_numpy(case):
    network = shipped_weights(case.game).network
    tensors = load_file(WEIGHTS / f"{case.game}.safetensors")
    for steps in whole_games(case)[:: case.random_games + 1]:
        states = [step.before for step in steps]
        natives = [state.native for state in states]
        portable = network.predict(natives, portable=True)
        assert network.predict(natives) == portable
        for state, (chances, margins) in list(zip(states, portable, strict=True))[::25]:
            # Read afresh, and not by updating the sums of the position before.
            assert network.predict([state.native]) == [(chances, margins)]
            expected_chances, expected_margins = numpy_prediction(tensors, state)
            assert chances == pytest.approx(expected_chances, abs=1e-4)
            assert margins == pytest.approx(expected_margins, abs=1e-4)


@every_trained_game
def test_the_shipped_network_is_small_and_fits_todays_game(case):
    stamp = shipped_weights(case.game).stamp
    today = Stamp.of(st.load(case.game), stamp.games)
    assert replace(stamp, format=today.format, confidence=1.0, calibrations=()) == today
    assert (WEIGHTS / f"{case.game}.safetensors").stat().st_size <= 8_000_000


@every_trained_game
def test_even_a_quick_expert_wins_against_mcts_or_the_game(case):
    game = st.load(case.game, players=2)
    partner = "expert:sims=1000" if game.sides == 1 else None
    players = [partner] * 2 if partner else ["expert:sims=20", "mcts:sims=20"]
    logs = [st.play(game, players, seed) for seed in range(6)]
    assert sum(log.state_at(len(log)).returns()[0] for log in logs) >= 5


@every_trained_game
def test_a_level_errs_but_never_by_more_than_its_noise(case):
    errors = []
    for number, step in enumerate(some_steps(case, 150, is_real_choice)):
        judged = {r.move: r.utility for r in Expert(sims=1).search(step.before, number).moves}
        best = judged[Expert(sims=1).search(step.before, number).move]
        errors.append(best - judged[player("beginner").choose(step.before, number)])
    assert 0 < max(errors) <= st.load(case.game).title.handicaps[0].noise


@every_trained_game
def test_chances_come_from_what_the_seat_knows(case):
    for step in some_steps(case, 5):
        chances = Expert().chances(step.before, 0)
        assert chances == Expert().chances(step.before.resample(0, 9), 0)
        assert all(0 <= chance <= 1 for chance in chances)


def test_on_other_components_expert_says_so_and_still_plays(short_new_bedford):
    game = st.load("new-bedford", components=short_new_bedford)
    with pytest.warns(NetworkWarning, match="trained on other components"):
        assert st.play(game, ["expert:sims=10", "random"], seed=1).is_finished


def test_weights_of_format_1_still_open_and_play_as_they_did():
    path = Path(__file__).parents[1] / "fixtures" / "weights-1" / "new-bedford.safetensors"
    expected = json.loads(path.with_suffix(".json").read_text())
    state = st.load("new-bedford").new_state()
    for move in expected["moves"]:
        state.step(move)
    assert Expert(weights=path).chances(state, 0) == pytest.approx(expected["chances"], abs=1e-6)


def altered(tmp_path, change_tensors=lambda tensors: None, **stamp):
    source, path = WEIGHTS / "new-bedford.safetensors", tmp_path / "altered.safetensors"
    tensors = load_file(source)
    change_tensors(tensors)
    with safe_open(source, "numpy") as file:
        fields = json.loads(file.metadata()["springtide"]) | stamp
    save_file(tensors, path, {"springtide": json.dumps(fields)})
    return path


@pytest.mark.parametrize(
    ("change", "stamp", "message"),
    [
        (lambda t: t.pop("seat"), {}, 'no tensor "seat"'),
        (lambda t: t.update(shared=t["shared"][1:]), {}, "does not have this game's inputs"),
        (lambda t: t.update(bias=t["bias"].astype("f4")), {}, "not rows of"),
        (lambda t: t.update(sharpness=t["sharpness"] * np.nan), {}, "a wild number"),
        (lambda t: t.update(players=t["players"][1:]), {}, '"players" has the wrong shape'),
        (lambda t: t.update(power=t["power"] + 1), {}, "neither 1 nor 2"),
        (lambda t: t.update(players=t["players"] & 0b1000), {}, "no network for 2 players"),
        (lambda t: None, {"games": -5}, "is not a weights file"),
        (lambda t: None, {"game": "ahoy"}, "is for 'ahoy', not new-bedford"),
        (lambda t: None, {"format": 3}, "upgrade Springtide"),
        (lambda t: None, {"inputs": 99}, "reads other inputs"),
    ],
)
def test_a_wrong_weights_file_is_refused_with_its_cause(tmp_path, change, stamp, message):
    path = altered(tmp_path, change, **stamp)
    with pytest.raises(st.SpringtideError, match=message):
        player(f"expert:weights={path}").choose(st.load("new-bedford").new_state(), 1)


@pytest.mark.parametrize("length", [0, 7, 200, 5000])
def test_a_cut_weights_file_is_refused(tmp_path, length):
    path = tmp_path / "cut.safetensors"
    path.write_bytes((WEIGHTS / "new-bedford.safetensors").read_bytes()[:length])
    with pytest.raises(st.SpringtideError, match="is not a weights file"):
        Expert(weights=path)


def test_extreme_weights_play_badly_but_legally(tmp_path):
    def saturate(tensors):
        for name in ("bias", "shared", "seat", "output"):
            tensors[name] = np.full_like(tensors[name], 32767)

    bot = Expert(weights=altered(tmp_path, saturate), sims=20)
    assert st.play(st.load("new-bedford"), [bot, bot], seed=1).is_finished


def test_confidence_changes_the_chances_shown_and_not_the_move(tmp_path):
    state = st.load("new-bedford").new_state()
    plain = Expert(weights=altered(tmp_path, calibrations=[]), sims=50)
    calibrations = [{"players": n, "sides": n, "confidence": n} for n in (3, 2)]
    sure = Expert(weights=altered(tmp_path, calibrations=calibrations), sims=50)
    red, blue = plain.chances(state, 0)
    assert sure.chances(state, 0)[0] == pytest.approx(red**2 / (red**2 + blue**2))
    before, after = plain.search(state, 1).moves[0], sure.search(state, 1).moves[0]
    assert (after.move, after.visits) == (before.move, before.visits)
    assert after.value / (1 - after.value) == pytest.approx(
        (before.value / (1 - before.value)) ** 2
    )


def forecasts(*pairs):
    return [Forecast(0, 0, chance, False, result) for chance, result in pairs]


def test_each_number_of_players_is_fitted_the_confidence_that_its_results_bear_out():
    """Odds of 9 to 1 that come true at 3 to 1 need their square root."""
    assert fit(Calibration(2, 2, 1.0), forecasts((0.9, 0.75))) == Calibration(2, 2, 0.5)
    assert fit(Calibration(3, 3, 1.0), forecasts((0.5, 4 / 6))) == Calibration(3, 3, 2.0)


def test_taking_the_luck_out_of_results_keeps_their_mean_and_narrows_their_scatter():
    game, expert = st.load("tricky-tides"), Expert(sims=1)
    played = [forecast_game(game, expert, seed) for seed in range(60)]
    fair = [next(one.result for one in each.forecasts if one.seat == 0) for each in played]
    real = []
    for each in played:
        state = game.new_state()
        for move in each.moves:
            state.step(move)
        real.append(state.returns()[0])
    assert fmean(fair) == pytest.approx(fmean(real), abs=0.12)
    assert stdev(fair) < stdev(real)


def test_a_gloomy_team_is_fitted_optimism_for_its_own_options():
    hard, easy = (st.load("rising-tide", storms=storms) for storms in (8, 6))
    fitted = fit(Calibration(2, 1, 1.0, 0.0, {"storms": 8}), forecasts((0.5, 0.75), (0.25, 0.5)))
    assert fitted.corrected([0.75, 0.75]) == pytest.approx([0.9, 0.9], abs=0.01)
    assert fitted.fits(hard)
    assert not fitted.fits(easy)


def test_a_team_that_searches_more_is_shown_better_chances_up_to_a_limit():
    fitted = Calibration(None, 1, 1.0, 0.0, simulations=2000, growth=math.log(2))
    shown = [fitted.for_searches_of(sims).corrected([0.5])[0] for sims in (1000, 8000, 10**6)]
    assert shown == pytest.approx([1 / 3, 4 / 5, 16 / 17])

    state = st.load("rising-tide", storms=8).new_state()
    while state.actor == st.CHANCE:
        state.step(state.random_move(1))
    hasty, timed, default = Expert(sims=300), Expert(time=0.003), Expert()
    assert hasty.chances(state, 0) < timed.chances(state, 0) < default.chances(state, 0)
    assert default.with_sims(300).chances(state, 0) == default.chances(state, 0)


def test_a_teams_confidence_is_the_power_of_its_chance_of_losing():
    assert sharpened([0.7, 0.7], 2, is_cooperative=True) == pytest.approx([0.91, 0.91])


@pytest.mark.parametrize(("lead", "first"), [(0.02, "plain"), (0.08, "fussy")])
def test_a_fussy_move_is_made_only_for_a_clear_gain(lead, first):
    game = st.load("ahoy", factions=["bluefin", "mollusk", "blackfish", "shellfire"])
    state = game.new_state()
    while game.move("exchange") not in state.legal_moves():
        state.step(state.random_move(1))
    moves = {"fussy": game.move("exchange"), "plain": state.legal_moves()[0]}
    reports = (
        MoveReport(moves["fussy"], 9, 0.5, 0.5 + lead),
        MoveReport(moves["plain"], 8, 0.5, 0.5),
    )
    assert with_restraint(reports, state.native.restraint, False)[0].move == moves[first]
