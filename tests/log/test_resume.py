"""Who plays when a game is resumed, and games whose draws are typed in."""

import json
import re
import sys
from pathlib import Path

import pytest

import springtide as st
from springtide.ai.players import RandomPlayer
from tests.log.helpers import (
    advised,
    entries,
    folder_contents,
    forged,
    game_of,
    sample_log,
    written,
)
from tests.suite.cases import every_game

BOT = """
open("imported", "w").close()

class Bot:
    def choose(self, state, seed):
        return state.random_move(seed)
"""


def log_naming(*players):
    objects = entries()[:150]
    objects[0]["players"] = players
    return forged(objects)


def test_a_bot_is_imported_only_when_it_is_named_again(run, request):
    request.addfinalizer(lambda: sys.modules.pop("their_bot", None))
    written(BOT.encode(), "their_bot.py")
    log_naming("random", "their_bot:Bot", "random")
    for command in ("verify", "replay", "table"):
        assert run(command, "game.jsonl").status == 0
    refused = run("resume", "game.jsonl")
    assert refused.status == 2
    assert "'their_bot:Bot': it is not built in" in refused.err
    assert not Path("imported").exists()
    assert run("resume", "game.jsonl", "random", "their_bot:Bot", "random").status == 0
    assert Path("imported").exists()
    assert st.read_log("game.jsonl").records == sample_log().records


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("os:abort", "not built in"),
        ("Ann", "not built in"),
        ("expert:weights=secret.bin", "could name a file"),
        ("casual:weights=secret.bin", "could name a file"),
        (" expert:sims=5, weights = 3", "could name a file"),
        ("random:Random", "could name a file or code"),
        ("mcts:threads=100000", "no more than threads="),
        ("mcts:memory=900000", "no more than memory=2048"),
        ("mcts:memory=9e5", "no more than memory=2048"),
        ("mcts:sims=many", "sims must be"),
    ],
)
def test_a_log_cannot_start_a_player_that_could_do_harm(spec, cause):
    path = written(log_naming("random", "random", spec).read_bytes() + b'{"n":150,"ac')
    before = folder_contents()
    with pytest.raises(
        st.SpringtideError, match=f"{cause}.*resume game.jsonl PLAYER PLAYER PLAYER"
    ):
        st.resume(path)
    assert folder_contents() == before


@pytest.mark.filterwarnings("ignore:no network ships")
def test_built_in_bots_are_made_again_and_play_as_they_would_have():
    players = ["expert:sims=4,memory=64", "beginner", "mcts:sims=3,exploration=0.5,loop=python"]
    whole = st.play(game_of(), players, seed=1)
    whole.fork(len(whole) - 30, "game.jsonl")
    assert st.resume("game.jsonl").records == whole.records


def test_resume_says_what_it_is_going_to_run(run):
    log_naming("mcts:sims=2,threads=2,memory=8", "random", "random")
    ran = run("resume", "game.jsonl", "--quiet")
    assert ran.status == 0
    assert (
        ran.err == "Resuming after move 149 with mcts:sims=2,threads=2,memory=8; random; random.\n"
    )


def test_the_advice_to_carry_on_names_the_players_only_if_the_log_cannot_start_them(run):
    log_naming("Ann", "Bob", "Cy")
    ran = run("resume", "game.jsonl", "human", "random", "random", typed=["quit"])
    assert advised(ran.err) == ["resume", "game.jsonl"]
    players = ["human", f"{__name__}:Last", "random"]
    ran = run("resume", "game.jsonl", *players, typed=["quit"])
    assert advised(ran.err) == ["resume", "game.jsonl", *players]


class Last:
    def choose(self, state, seed):
        return state.legal_moves()[-1]


def test_new_players_are_seated_by_a_later_resume_and_credited_everywhere(run):
    before = log_naming("random", "random", "random").read_bytes()
    new = ("human", "mcts:sims=2", "random")
    run("resume", "game.jsonl", *new, typed=["1", "1", "quit"])
    assert Path("game-before-1.jsonl").read_bytes() == before
    later = run("resume", "game.jsonl", typed=["1"] * 200)
    assert "with human; mcts:sims=2; random" in later.err

    run("archive", "games.sta", "game.jsonl")
    for log in (st.read_log("game.jsonl"), *st.read_archive("games.sta")):
        assert log.is_finished
        assert log.records[:149] == sample_log().records[:149]
        assert log.header.players == log.header.players_at(150) == new
        assert log.header.players_at(149) == ("random",) * 3
    row = json.loads(run("table", "game.jsonl", "--json").out)
    assert (row["player.0"], row["earlier.1.player.0"], row["earlier.1.moves"]) == (
        "human",
        "random",
        149,
    )
    run("export", "game.jsonl", "game.txt")
    imported = st.read_transcript("game.txt").header
    assert (imported.players_at(149), imported.players_at(150)) == (("random",) * 3, new)
    assert "1 to 149 were played by random; random; random" in run("replay", "game.jsonl").out


def test_a_transcript_keeps_every_earlier_seating_whatever_the_names():
    names = ("Smith, Ann", "Bob and Cy", "mcts:sims=2,threads=1")
    log = sample_log().fork(40, players=names)
    for record in sample_log().records[40:60]:
        log.play(record.move)
    st.write_transcript(log.fork(60, players="abc"), "game.txt")
    spans = st.read_transcript("game.txt").header.earlier_spans()
    assert list(spans) == [(1, 40, ("random",) * 3), (41, 60, names)]


def test_the_same_players_in_other_words_go_on_in_the_same_file():
    before = log_naming("mcts:sims=2, threads=1", "random", "random").read_bytes()
    st.resume("game.jsonl", ["mcts:sims=2", RandomPlayer(), "random"])
    assert list(folder_contents()) == ["game.jsonl"]
    assert Path("game.jsonl").read_bytes().startswith(before)


def test_a_fork_credits_nobody_with_moves_that_it_does_not_keep():
    log = sample_log().fork(100, players="abc").fork(100, players="def")
    assert list(log.header.earlier_spans()) == [(1, 100, ("random",) * 3)]
    assert list(log.fork(40).header.earlier_spans()) == [(1, 40, ("random",) * 3)]
    assert log.fork(0).header.earlier == ()


@pytest.mark.parametrize(
    ("earlier", "cause"),
    [
        ([{"moves": 5, "players": ["a"]}], "1 players for 3 seats"),
        ([{"moves": n, "players": ["a", "b", "c"]} for n in (5, 5)], "out of order"),
    ],
)
def test_earlier_players_that_make_no_sense_are_refused(earlier, cause):
    with pytest.raises(st.LogError, match=cause):
        st.read_log(forged([{**entries()[0], "earlier": earlier}]))


def test_a_subclass_of_a_built_in_player_is_not_recorded_as_built_in():
    class Cunning(RandomPlayer):
        pass

    log = st.play(game_of(), [Cunning(), RandomPlayer(), "random"], seed=1)
    assert log.header.players == (f"{__name__}:Cunning", "random", "random")


def typed_for(log):
    """What a person at the table types to tell that game: all but the draws that are certain."""
    return [
        record.move
        for record in log.records
        if record.actor == st.CHANCE and len(log.state_at(record.n - 1).legal_moves()) > 1
    ]


MANUAL = ["play", "new-bedford", "random", "random", "random", "--seed=1", "--chance=manual"]


def test_typed_draws_make_the_game_and_it_is_resumed_as_a_typed_one(run):
    whole = sample_log()
    draws = typed_for(whole)
    first = run(*MANUAL, typed=["draw kraken", "99", "hint", "help", *draws[:5], "quit"])
    assert "'draw kraken' is not a move" in first.out
    assert advised(first.err) == ["resume", "new-bedford-saved-1.jsonl"]
    second = run(*advised(first.err), typed=[draw.upper() for draw in draws[5:]])
    assert "You type in the draws" in second.err
    log = st.read_log("new-bedford-saved-1.jsonl")
    assert (log.header.chance, log.records) == ("manual", whole.records)


def test_a_mistyped_draw_is_taken_back(run):
    run(*MANUAL, "--log=g.jsonl", typed=["sperm", "undo", "bow", "quit"])
    for name, move in (("g-abandoned-1.jsonl", "draw sperm"), ("g.jsonl", "draw bowhead")):
        assert typed_for(st.read_log(name)) == [move]


def test_a_person_at_the_table_gets_hints(run):
    arguments = ["play", "new-bedford", "human", "human", "--chance=manual"]
    assert re.search(r"(?i)wins \d+%", run(*arguments, typed=["hint", "quit"]).out)


@every_game
def test_typed_draws_need_a_seat_exactly_where_there_are_secrets(case):
    objects = entries(case)[:1]
    objects[0]["chance"] = "manual"
    if not game_of(case).has_secrets:
        assert st.read_log(forged(objects)).header.chance == "manual"
        return
    with pytest.raises(st.LogError, match="has a seat just if"):
        st.read_log(forged(objects))


@every_game
def test_the_command_refuses_typed_draws_in_a_game_with_secrets(case, run):
    game = st.load(case.game)
    ran = run("play", case.game, *["human"] * game.players, "--chance=manual", "--log=g")
    assert (ran.status, Path("g").exists()) == ((2, False) if game.has_secrets else (0, True))
