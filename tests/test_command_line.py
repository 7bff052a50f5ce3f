"""The `springtide` command, apart from what `tests/log/` and `tests/ai/` cover."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import springtide as st

NB = "new-bedford"
START = "start 0 food 5 wood 0 brick"


def test_a_game_and_its_replay_end_with_the_same_score(run):
    played = run("play", NB, "mcts:sims=20", "random", "random", "--seed", 1, "--log", "g.jsonl")
    replayed = run("replay", "g.jsonl")
    assert (played.status, replayed.status, run("verify", "g.jsonl").status) == (0, 0, 0)
    assert "== Round 12 ==" in played.out
    assert played.out.splitlines()[-2:] == replayed.out.splitlines()[-2:]
    scores = json.loads(run("replay", "g.jsonl", "--json").out)["scores"]
    assert "Final score: Red {}, Blue {}, Green {}.".format(*scores) in played.out


def test_a_person_can_play_a_whole_game_by_numbers(run):
    done = run("play", NB, "human", "random", "--seed", 1, typed=["1"] * 200)
    assert done.status == 0
    assert re.search(r"1 +place farm +Farm: gain 3 food", done.out)
    assert "Final score" in done.out


def test_a_person_may_abbreviate_and_is_told_why_a_move_is_refused(run):
    typed = [START, "place bank", "99", "pl", "xyzzy", "fore", "quit"]
    done = run("play", NB, "human", "random", "--seed", 1, "--log", "g.jsonl", typed=typed)
    assert "the Bank has not been built (NB-3.6)" in " ".join(done.out.split())
    assert "The moves are numbered from 1 to" in done.out
    assert "That could be: place farm" in done.out
    assert "'xyzzy' is not a move" in done.out
    assert [r.move for r in st.read_log("g.jsonl").records if r.actor == 0] == [
        START,
        "place forest",
    ]


def test_hint_undo_and_quit(run):
    typed = ["undo", START, "farm", "undo", "hint", "forest", "quit"]
    done = run("play", NB, "human", "random", "--seed", 1, "--log", "g.jsonl", typed=typed)
    assert "nothing to take back" in done.out
    assert len(re.findall(r"Wins \d+%", done.out)) == 3
    assert st.read_log("g-abandoned-1.jsonl").records[2].move == "place farm"
    assert st.read_log("g.jsonl").records[2].move == "place forest"
    assert "springtide resume g.jsonl" in done.err


def test_undo_does_not_show_that_a_card_was_forced(run):
    """TT-11.5"""
    game = st.load("tricky-tides")
    log = st.play(game, ["random", "random"], seed=1)
    own = [record.n for record in log.records if record.actor == 1]
    forced = next(n for n in own if len(log.state_at(n - 1).legal_moves()) == 1)
    log.fork(own[own.index(forced) + 1] - 1, "g.jsonl")
    run("resume", "g.jsonl", "random", "human", typed=["undo", "quit"])
    assert len(st.read_log("g.jsonl")) == forced - 1


@pytest.mark.parametrize(
    ("arguments", "players"),
    [([], ("human", "expert")), (["human", "-o", "players=3"], ("human", "expert", "expert"))],
)
def test_the_default_opponent_is_the_expert_and_a_quit_game_is_saved(run, arguments, players):
    assert run("play", NB, *arguments, typed=[START]).status == 0
    assert st.read_log("new-bedford-saved-1.jsonl").header.players == players


def test_a_users_own_bot_is_found_in_the_working_folder(run):
    Path("last_bot.py").write_text(
        "class Last:\n    def choose(self, state, seed):\n        return state.legal_moves()[-1]\n"
    )
    assert run("play", NB, "last_bot:Last", "random", "--log", "g.jsonl", "--quiet").status == 0
    log = st.read_log("g.jsonl")
    assert (log.header.players[0], log.records[0].move) == (
        "last_bot:Last",
        "start 5 food 0 wood 0 brick",
    )


def test_edited_components_are_played_and_the_log_replays_without_the_file(run):
    text = run("components", NB).out
    Path("mine.toml").write_text(text.replace("rounds = 12", "rounds = 3"))
    run("play", NB, "random", "random", "-o", "components=mine.toml", "--log", "g.jsonl")
    Path("mine.toml").write_text(text.replace("rounds = 12", "rounds = 99"))
    refused = run("play", NB, "random", "random", "-o", "components=mine.toml")
    assert refused.status == 1
    assert "mine.toml: game.rounds must be a whole number from 1 to 20, not 99" in refused.err
    story = run("replay", "g.jsonl").out
    assert "Round 3" in story
    assert "Round 4" not in story


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "utf-16"])
def test_json_is_utf_8_in_any_locale(in_an_empty_folder, encoding):
    st.play(st.load("connect-four"), ["random"] * 2, seed=1, path="Zoë 海.jsonl")
    done = subprocess.run(
        [sys.executable, "-m", "springtide", "verify", "Zoë 海.jsonl", "--json"],
        env={**os.environ, "PYTHONIOENCODING": encoding},
        capture_output=True,
        check=True,
    )
    assert json.loads(done.stdout.decode("utf-8"))["files"][0]["file"] == "Zoë 海.jsonl"


def test_games_lists_each_game_with_its_options_and_stand_ins(run):
    listing = " ".join(run("games").out.split())
    assert "edition: one of book, retail (default book)" in listing
    assert "stand-in" in listing
    assert [entry["id"] for entry in json.loads(run("games", "--json").out)["games"]] == st.games()


def test_the_arena_gives_the_same_results_on_any_number_of_jobs(run):
    match = ["arena", NB, "mcts:sims=30", "random", "--games", 6, "--seed", 3]
    report = json.loads(run(*match, "--json").out)
    assert report == json.loads(run(*match, "--json", "--jobs", 2).out)
    assert report["games"] == sum(result["wins"] for result in report["results"]) == 6
    assert [result["player"] for result in report["results"]] == ["mcts:sims=30", "random"]
    assert re.search(r"mcts:sims=30 +\d.*% to .*%", run(*match).out)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["play", "chess", "random", "random"], 2, "no game called 'chess'"),
        (["play", NB, *["random"] * 5], 2, "from 2 to 4"),
        (["play", NB, "random", "random", "-o", "players=3"], 2, "needs that many"),
        (["play", NB, "random", "random", "-o", "retail"], 2, "KEY=VALUE"),
        (["play", NB, "random", "random", "--seed", -1], 2, "a seed must be"),
        (["play", NB, "random", "\x1b[2J"], 2, r"'\x1b[2J'"),
        (["arena", NB, "human", "random"], 2, "is for bots"),
        (["arena", NB, "random", "random", "--games", 0], 2, "--games"),
        (["replay", "missing.jsonl"], 1, "missing.jsonl: cannot read it"),
        (["play", NB, "random", "random", "--log", "no/folder.jsonl"], 1, "cannot write"),
        (["frobnicate"], 2, "No such command"),
    ],
)
def test_a_mistake_gets_its_cause_and_exit_status(run, arguments, status, message):
    refused = run(*arguments)
    assert refused.status == status
    assert message in refused.err
