"""Playing from a set position, or from any move of a log."""

import json
from pathlib import Path

import pytest

import springtide as st
from springtide.ai.arena import read_run, run_arena
from springtide.ai.review import review
from springtide.ai.study import what_if

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-2"


def played(name, **options):
    game = st.load(name, **options)
    return st.play(game, ["random"] * game.players, seed=1)


def decision_near(log, share):
    records = log.records[int(share * len(log)) :]
    states = ((one.n, log.state_at(one.n - 1)) for one in records if one.actor != st.CHANCE)
    return next(n for n, state in states if len(state.legal_moves()) > 2)


def dropped(columns):
    log = played("connect-four").fork(0)
    for column in columns:
        log.play(f"drop {column}")
    return log


@pytest.mark.parametrize("name", st.games())
def test_a_log_its_transcript_and_its_archive_carry_the_position(name, run):
    source = played(name)
    game, start = source.game, source.state_at(len(source) * 3 // 4)
    log = st.play(game, ["random"] * game.players, seed=2, path="game.jsonl", start=start)
    assert start == source.state_at(len(source) * 3 // 4)
    st.write_transcript(log, "game.txt")
    with st.ArchiveWriter("games.sta") as archive:
        archive.append(log)
    for read in (
        st.read_log("game.jsonl"),
        st.read_transcript("game.txt"),
        *st.read_archive("games.sta"),
    ):
        read.verify()
        assert (read.header.format, read.state_at(0), read.records) == (2, start, log.records)
    assert game.fold(log.events(), start) == log.state
    assert "Format: 2" in Path("game.txt").read_text()
    assert len(review(log, sims=5).chances) == len(log) + 1
    for command in (["replay"], ["table"], ["replay", "--html", "game.html"]):
        assert run(*command, "game.jsonl").status == 0
    assert st.resume(log.fork(len(log) // 2)).records == log.records


def test_a_game_from_its_own_start_keeps_format_1():
    game = st.load("connect-four")
    assert st.play(game, ["random"] * 2, 1, start=game.new_state()).header.format == 1


def test_stored_games_from_a_position_still_open():
    log = st.read_log(FIXTURES / "tricky-tides.jsonl")
    assert log.state_at(0).view().round == 3
    assert log.is_finished
    assert st.read_transcript(FIXTURES / "tricky-tides.txt").state == log.state
    assert read_run(FIXTURES / "connect-four.sta").from_position


def test_a_position_of_another_game_or_a_finished_one_is_refused():
    log = played("new-bedford")
    for game, start, cause in [
        (st.load("new-bedford", players=3), log.state_at(9), "other options"),
        (
            st.load("new-bedford", components={"game.rounds": 5}),
            log.state_at(9),
            "other components",
        ),
        (log.game, log.state, "the game is over"),
    ]:
        with pytest.raises(st.SpringtideError, match=cause):
            st.play(game, ["random"] * game.players, start=start)


def test_a_seed_gives_other_draws_from_there_on_and_leaves_the_log_alone():
    whole = played("ahoy")
    part = whole.fork(100, "part.jsonl")
    assert st.resume(part).records == whole.records
    other = st.resume(part, seed=9)
    assert other.records[:100] == whole.records[:100]
    assert other.records != whole.records
    assert len(part) == len(st.read_log("part.jsonl")) == 100
    assert st.resume("part.jsonl", seed=9).records == other.records
    assert len(st.read_log("part-before-1.jsonl")) == 100


def test_the_commands_go_on_from_a_move_with_another_one_and_keep_the_original(run):
    dropped("ababab").save("game.jsonl")
    before, turn = Path("game.jsonl").read_bytes(), ["--at", 4, "--move", "drop g"]
    assert run("resume", "game.jsonl", *turn).status == 0
    assert (
        run(
            "play",
            "connect-four",
            "random",
            "random",
            "--from",
            "game.jsonl",
            *turn,
            "--log",
            "b.jsonl",
        ).status
        == 0
    )
    for path in ("game-fork-1.jsonl", "b.jsonl"):
        log = st.read_log(path)
        assert [record.move[-1] for record in log.records[:5]] == list("ababg")
        assert log.is_finished
    assert Path("game.jsonl").read_bytes() == before


def test_a_position_can_come_from_replay_as_json(run):
    dropped("ababab").save("game.jsonl")
    Path("position.json").write_text(run("replay", "game.jsonl", "--json").out, encoding="utf-16")
    told = run(
        "arena", "connect-four", "mcts:sims=9", "--from", "position.json", "--games", 4, "--json"
    )
    assert [seat["win_rate"] for seat in json.loads(told.out)["seats"]] == [1, 0]
    Path("broken.json").write_text("{")
    assert "broken.json" in run("play", "connect-four", "--from", "broken.json").err


def test_the_arena_starts_each_deal_there_with_other_draws_and_resumes_only_that_run():
    log = played("tricky-tides", players=2)
    start, players = log.state_at(len(log) // 2), ["random", "mcts:sims=2"]
    result = run_arena(log.game, players, 6, seed=1, start=start, archive="run.sta")
    assert (result.distinct_games, result.from_position, read_run("run.sta")) == (6, True, result)
    assert len(result.traits["sighting card"]) == 2
    assert all(one.state_at(0) == start for one in st.read_archive("run.sta"))
    with pytest.raises(st.LogError, match="another position"):
        run_arena(log.game, players, 8, seed=1, start=log.state_at(50), archive="run.sta")


def test_a_persons_unfinished_game_gives_up_no_secret(run):
    whole = played("tricky-tides", players=2)
    n = decision_near(whole, 0.4)
    seat = whole.records[n - 1].actor
    names = ["Ann" if one == seat else "random" for one in range(2)]
    live = whole.fork(n - 1, "live.jsonl", players=names)
    assert (
        run(
            "play",
            "tricky-tides",
            "random",
            "random",
            "--from",
            "live.jsonl",
            "--seed",
            1,
            "--log",
            "b.jsonl",
        ).status
        == 0
    )
    start = st.read_log("b.jsonl").state_at(0)
    assert (start.view(seat), start == live.state) == (live.state.view(seat), False)
    assert run("resume", "live.jsonl", "random", "random", "--log", "c.jsonl").status == 0
    assert st.read_log("c.jsonl").state_at(0) not in (live.state, live.game.new_state())
    run(
        "arena",
        "tricky-tides",
        "random",
        "--from",
        "live.jsonl",
        "--games",
        3,
        "--archive",
        "a.sta",
    )
    assert len({one.state_at(0).key() for one in st.read_archive("a.sta")}) == 3
    theirs = next(one.n for one in live.records if one.actor == 1 - seat)
    refused = run(
        "resume", "live.jsonl", "random", "random", "--at", theirs - 1, "--move", "play O5"
    )
    assert "cannot be made for another seat" in refused.err
    assert "--reveal" in run("what-if", "live.jsonl", theirs, "--games", 2).err
    st.play(live.game, ["random"] * 2, 1, start=live.state).fork(0, "set.jsonl", players=names)
    assert run("export", "set.jsonl", "set.txt").status == 0
    assert "Start: (hidden)" in Path("set.txt").read_text()
    assert "left out" in run("import", "set.txt", "again.jsonl").err


def test_what_if_tells_a_win_from_a_loss(run):
    dropped("abababgb").save("game.jsonl")
    found = json.loads(run("what-if", "game.jsonl", 7, "drop a", "--games", 10, "--json").out)
    actual, other = found["results"]
    assert (actual["move"], actual["was_played"], actual["win_rate"]) == ("drop g", True, 0)
    assert (other["move"], other["win_rate"], other["gain"]) == ("drop a", 1, 1)
    assert other["gain_interval"][0] > 0.5
    assert "drop g (played)" in run("what-if", "game.jsonl", 7, "--games", 2).out
    assert "give the number" in run("what-if", "game.jsonl").err


def test_what_if_depends_only_on_what_the_seat_knew():
    log = played("tricky-tides", players=3)
    n = decision_near(log, 0.8)
    state = log.state_at(n - 1)
    twins = [state, state.resample(state.actor, 7)]
    assert twins[0] != twins[1]
    logs = [st.play(log.game, ["random"] * 3, 1, start=one).fork(0) for one in twins]
    first, second = (what_if(one, games=12, player="random") for one in logs)
    assert first == second
    assert len(first.results) >= 3
    assert all(one.distinct_games == 12 for one in first.results)
    with pytest.raises(st.SpringtideError, match="is a draw"):
        what_if(log, 1)
