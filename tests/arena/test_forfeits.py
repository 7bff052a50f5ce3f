"""A bot that misbehaves loses that game, and the run goes on."""

import json
import re
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psutil
import pytest

import springtide as st
from springtide.ai import networks
from springtide.ai.arena import read_run, run_arena
from springtide.ai.arena.entrants import enter
from springtide.ai.arena.referee import Plan, Scoresheet, play_game
from springtide.ai.arena.sandboxes import Job, Sandboxes
from springtide.ai.arena.schedule import Schedule
from springtide.ai.mcts import Mcts
from springtide.ai.networks import Weights
from springtide.log.arena_records import ArenaRun
from tests.arena.helpers import BOTS, FOUR, TEAMS, has_ended, wait_until
from tests.log.helpers import ROOT


@pytest.mark.parametrize(
    ("bot", "kind", "cause"),
    [
        ("Raises", "error", r"bots.py, line \d+: KeyError: '<b>\\x1b\[2J'"),
        ("Interrupts", "error", "KeyboardInterrupt"),
        ("Asks", "error", "EOFError"),
        ("Cheats", "illegal_move", "'win at once' is not a move"),
        ("Forgets", "illegal_move", "None is not a move"),
        ("Spins", "time", "more than 1.5 s"),
        ("Dies", "crash", "exit status 7"),
        ("KillsItself", "crash", "SIGKILL"),
    ],
)
def test_a_forfeit_is_recorded_with_its_cause_and_the_moves_before_it(bot, kind, cause):
    limit = 1.5 if kind == "time" else None
    players = ["random", f"{BOTS}:{bot}"]
    result = run_arena(FOUR, players, 2, seed=1, time_limit=limit, archive="run.sta", opening=0)
    assert [(one.wins, one.forfeits) for one in result.results] == [(2, {}), (0, {kind: 2})]
    assert [(one.game, one.player) for one in result.forfeits] == [(1, 1), (2, 1)]
    assert re.search(cause, result.forfeits[0].cause)
    assert result.results[0].mean_score is None
    logs = list(st.read_archive("run.sta"))
    assert [(len(log), log.header.arena.forfeit.seat) for log in logs] == [(5, 1), (4, 0)]
    logs[0].verify()
    assert read_run("run.sta") == result


def test_the_other_players_games_are_untouched_on_any_number_of_jobs(run):
    players = ["random", "mcts:sims=20", f"{BOTS}:Dies"]
    match = ["arena", FOUR.id, *players, "--games", 4, "--seed", 1]
    report = json.loads(run(*match, "--json", "--jobs", 2, "--archive", "run.sta").out)
    assert report == json.loads(run(*match, "--json").out)
    assert [one["forfeits"] for one in report["results"]] == [{}, {}, {"crash": 2}]
    assert sum(report["lengths"].values()) == 2
    assert "First in game 3: its process ended" in run(*match, "--archive", "run.sta").out
    assert "Seat 1 forfeited: its process ended" in run("replay", "run.sta", "--game", 3).out
    assert "forfeit.kind" in run("table", "run.sta").out


@pytest.mark.parametrize(
    ("game", "wins"),
    [
        (st.load("new-bedford", players=3), [0, 0.5, 0.5]),
        (TEAMS, [0, 1, 0, 1]),
        (st.load("rising-tide", players=2), [0, 0]),
    ],
)
def test_the_side_that_forfeits_loses_and_the_others_share_the_win(game, wins):
    result = run_arena(game, [f"{BOTS}:Raises", *["random"] * (game.players - 1)], 1, seed=1)
    assert [one.wins for one in result.results] == wins
    assert result.defeats == ({} if any(wins) else {"forfeit": 1})


def test_a_process_killed_once_from_outside_costs_nobody_a_game():
    result = run_arena(FOUR, [f"{BOTS}:IsKilledOnce", "random"], 2, seed=1)
    assert Path("killed").exists()
    assert (result.games, result.forfeits) == (2, [])


def plan_of(game, *names):
    entrants = tuple(enter(name, 60) for name in names)
    run = ArenaRun("1", names, True, 60_000)
    return Plan(game, run, Schedule(game, names, False), entrants, False, None)


def test_a_process_that_went_while_idle_is_replaced():
    others = set(psutil.Process().children())
    with closing(Sandboxes(Job.here(plan_of(FOUR, "random", "random")))) as sandboxes:
        first = sandboxes.play(range(2))
        (idle,) = set(psutil.Process().children()) - others
        idle.kill()
        wait_until(lambda: has_ended(idle.pid))
        assert sandboxes.play(range(2)) == first


def test_reading_a_network_takes_none_of_a_decisions_time(monkeypatch):
    sheet, clocks, read = Scoresheet(), [], Weights.__init__
    monkeypatch.setattr(Weights, "__init__", lambda *a: (clocks.append(sheet.seat), read(*a))[1])
    networks.shipped_weights.cache_clear()
    play_game(plan_of(st.load("new-bedford"), "casual", "expert:sims=1"), 0, sheet)
    assert clocks == [Scoresheet.NOBODY]


@pytest.mark.parametrize("searcher", ["mcts:time=0.02", Mcts(time=0.02, threads=2)], ids=str)
def test_a_search_may_think_for_the_whole_limit(searcher):
    assert run_arena(FOUR, [searcher, searcher], 1, seed=1, time_limit=0.02).forfeits == []


def test_a_search_that_is_bound_to_overrun_is_refused_before_it_plays():
    with pytest.raises(st.SpringtideError, match="thinks for longer than the time limit of 1 s"):
        run_arena(FOUR, ["expert:time=2", "random"], 2, time_limit=1)
    assert enter("expert:time=2,sims=5", 1).limit == 1
    assert enter(Mcts(time=90), None).limit_with_grace > 90


def test_a_module_that_starts_an_arena_on_import_is_stopped_at_once(monkeypatch):
    Path("eager.py").write_text(
        "import os, springtide as st\n"
        "from springtide.ai.arena import run_arena\n"
        "assert not os.path.exists('imported')\n"
        "open('imported', 'w').close()\n"
        "run_arena(st.load('connect-four'), ['eager:Bot'], 1)\n"
    )
    monkeypatch.syspath_prepend(Path.cwd())
    with pytest.raises(st.SpringtideError, match="starts an arena when it is imported"):
        run_arena(FOUR, ["eager:Bot"], 1)


def test_what_a_bot_prints_stays_out_of_the_json(capfd):
    run_arena(FOUR, [f"{BOTS}:Asks", "random"], 1, seed=1)
    assert capfd.readouterr() == ("", "Which move?\n")


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_the_arena(how, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", f"{ROOT}:{Path(st.__file__).parents[1]}")
    command = [sys.executable, "-m", "springtide", "arena", FOUR.id, f"{BOTS}:HangsWithAChild"]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as arena:
        try:
            wait_until(Path("pids").exists)
        finally:
            arena.send_signal(how)
        said = arena.communicate()[1]
    assert "Traceback" not in said
    assert ("With --archive" in said) == (how == signal.SIGINT)
    assert arena.returncode == (130 if how == signal.SIGINT else -how)
    wait_until(lambda: all(has_ended(int(pid)) for pid in Path("pids").read_text().split()))
