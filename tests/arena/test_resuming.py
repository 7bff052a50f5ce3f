"""A run's archive."""

import gc
import shutil
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

import springtide as st
from springtide.ai.arena import read_run, run_arena
from tests.arena.helpers import BOTS, FOUR
from tests.log.helpers import ROOT

PLAYERS = ["random", "mcts:sims=5", "mcts:sims=10"]


def stopping_after(games):
    counts = iter(range(1, games + 1))

    def on_game():
        if next(counts) == games:
            raise KeyboardInterrupt

    return on_game


def test_an_interrupted_run_ends_byte_for_byte_as_an_unbroken_one():
    whole = run_arena(FOUR, PLAYERS, 30, seed=5, archive="whole.sta")
    for games, jobs in [(1, 1), (8, 2), (17, 1)]:
        with pytest.raises(KeyboardInterrupt):
            run_arena(FOUR, PLAYERS, 30, 5, jobs, stopping_after(games), archive="cut.sta")
        assert read_run("cut.sta").games == games
    Path("cut.sta").write_bytes(Path("cut.sta").read_bytes()[:-9])  # as a kill may leave it
    with pytest.warns(st.LogWarning, match="torn"):
        assert run_arena(FOUR, PLAYERS, 30, archive="cut.sta") == whole
    assert Path("cut.sta").read_bytes() == Path("whole.sta").read_bytes()


def test_fewer_games_than_the_archive_holds_gives_the_result_of_the_first_ones():
    run_arena(FOUR, PLAYERS, 9, seed=5, archive="run.sta")
    assert run_arena(FOUR, PLAYERS, 4, archive="run.sta") == run_arena(FOUR, PLAYERS, 4, seed=5)
    assert read_run("run.sta").games == 9


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seed": 6}, "the seed 5"),
        ({"specs": ["random", "random"]}, "the players"),
        ({"game": st.load("tricky-tides")}, "the game new-bedford"),
        ({"game": st.load("new-bedford", edition="retail")}, "the options"),
        ({"time_limit": 2}, "no time limit"),
    ],
)
def test_another_runs_archive_is_refused_and_left_alone(change, message):
    first = {"game": st.load("new-bedford"), "specs": ["random"], "seed": 5, "archive": "run.sta"}
    run_arena(**first, games=1)
    before = Path("run.sta").read_bytes()
    with pytest.raises(st.LogError, match=message):
        run_arena(**first | change, games=2)
    assert Path("run.sta").read_bytes() == before


@pytest.mark.parametrize("last", ["expret", f"{BOTS}:Misspelt", f"{BOTS}:DiesAtOnce"])
def test_a_player_that_cannot_start_is_found_before_the_archive_has_a_game(last):
    with pytest.raises(st.SpringtideError, match=last):
        run_arena(FOUR, ["random", "random", last], 6, archive="run.sta")
    assert run_arena(FOUR, PLAYERS, 2, archive="run.sta").games == 2


def test_an_archive_with_other_games_in_it_is_refused(run):
    run_arena(FOUR, PLAYERS, 2, seed=5, archive="run.sta")
    run("archive", "twice.sta", "run.sta", "run.sta")
    with pytest.raises(st.LogError, match="game 3: it is game 1 of its run"):
        run_arena(FOUR, PLAYERS, 6, archive="twice.sta")
    with st.ArchiveWriter("forks.sta") as writer:
        writer.append(next(st.read_archive("run.sta")).fork(3))
    with pytest.raises(st.LogError, match="not played in the arena"):
        read_run("forks.sta")


def test_a_run_stored_by_the_first_release_still_reads():
    """Of `random` against a bot that raises, and one that takes the first move: 6 games."""
    result = read_run(ROOT / "tests" / "fixtures" / "arena-1" / "run.sta")
    assert (result.game, result.games, result.seed) == ("connect-four", 6, "1")
    assert [one.forfeits for one in result.results] == [{}, {"error": 4}, {}]
    assert [one.game for one in result.forfeits] == [1, 2, 5, 6]


def test_the_first_releases_archive_is_not_taken_for_todays_bots():
    shutil.copy(ROOT / "tests" / "fixtures" / "arena-1" / "run.sta", "run.sta")
    before, players = Path("run.sta").read_bytes(), [p.player for p in read_run("run.sta").results]
    for games in (6, 12):
        with pytest.raises(st.LogError, match=r"from an earlier release.*still the same player"):
            run_arena(FOUR, players, games, archive="run.sta")
    assert Path("run.sta").read_bytes() == before


def test_the_first_releases_run_of_built_in_players_is_shown_but_not_made_longer():
    played = run_arena(FOUR, PLAYERS, 6, seed=5, archive="new.sta", opening=0)
    with st.ArchiveWriter("old.sta") as writer:
        for log in st.read_archive("new.sta"):
            bare = replace(log.header.arena.run, build=None, fingerprints=())
            log.header = replace(log.header, arena=replace(log.header.arena, run=bare))
            writer.append(log)
    shown = run_arena(FOUR, PLAYERS, 6, archive="old.sta")
    assert shown.results == played.results
    assert "An earlier release played these games" in shown.warnings[0]
    with pytest.raises(st.LogError, match="new games would be by the same players"):
        run_arena(FOUR, PLAYERS, 12, archive="old.sta")


def test_it_says_how_many_games_were_reused(run):
    match = ["arena", FOUR.id, "random", "--archive", "run.sta", "--games"]
    assert "Reused" not in run(*match, 3).err
    assert "Reused 3 games from run.sta." in run(*match, 5).err
    assert "Reused 1 game from run.sta." in run(*match, 1, "--json").err


def test_memory_does_not_grow_with_the_games():
    """Between games 200 and 1,000, keeping one object a game would take 800 more blocks."""
    numbers, blocks = iter(range(1, 1001)), []

    def on_game():
        if next(numbers) in (200, 1000):
            gc.collect()
            blocks.append(sys.getallocatedblocks())

    run_arena(FOUR, ["random", "mcts:sims=1"], 1000, 1, 2, on_game, archive="run.sta")
    assert blocks[1] - blocks[0] < 600
