"""The engine protocol, from both ends."""

import io
import json
import shlex
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import msgspec
import psutil
import pytest

import springtide as st
from springtide.ai import player
from springtide.ai.arena import run_arena
from springtide.ai.protocol.serving import serve_engine

ROOT = Path(__file__).parents[2]
OURS = f"engine:{shlex.quote(sys.executable)} -m springtide engine"
READY = """read game; echo '{"type":"ready"}'; read question; """


def script(text):
    Path("engine.sh").write_text(text)
    return "engine:sh engine.sh"


def served(spec, *orders):
    lines = [one if isinstance(one, bytes) else json.dumps(one).encode() for one in orders]
    serve_engine(spec, io.BytesIO(b"\r\n".join(lines)), replies := io.BytesIO())
    return [json.loads(line) for line in replies.getvalue().splitlines()]


def test_the_example_in_c_plays_and_beats_random():
    subprocess.run(
        ["cc", "-Wall", "-Werror", "-o", "my-engine", ROOT / "examples/engine.c"], check=True
    )
    result = run_arena(st.load("connect-four"), ["engine:./my-engine", "random"], 20, seed=1)
    assert (result.forfeits, result.results[0].wins >= 17) == ([], True)


@pytest.mark.parametrize("name", st.games())
def test_our_player_makes_the_same_moves_through_the_protocol(name):
    game = st.load(name)
    others = ["random"] * (game.players - 1)
    remote = st.play(game, [f"{OURS} expert:sims=20", *others], seed=5)
    assert remote.records == st.play(game, ["expert:sims=20", *others], seed=5).records


def test_an_analysis_comes_back_as_a_search_result():
    state, engine = st.load("new-bedford").new_state(), player(f"{OURS} expert:sims=200")
    remote, local = engine.search(state, 7), player("expert:sims=200").search(state, 7)
    engine.close()
    assert (remote.line, remote.simulations) == (local.line, local.simulations)
    for theirs, ours in zip(remote.moves, local.moves, strict=True):
        assert (theirs.move, theirs.value, theirs.margin) == (ours.move, ours.value, ours.margin)


@pytest.mark.parametrize(("name", "players"), [("tricky-tides", 3), ("ahoy", 4)])
def test_an_engine_is_told_its_seats_knowledge_and_nothing_else(name, players):
    game, seed = st.load(name, players=players), 123456789123456789
    spy = script(f"tee heard.jsonl | {OURS.removeprefix('engine:')} random")
    log = st.play(game, [spy, *["random"] * (players - 1)], seed)
    for _ in range(500):
        if (heard := Path("heard.jsonl").read_text()).endswith('"quit"}\n'):
            break
        time.sleep(0.01)
    first, *told, _ = map(json.loads, heard.splitlines())
    assert str(seed) not in heard
    assert first.keys() == {
        "type",
        "game",
        "protocol",
        "revision",
        "options",
        "components",
        "seat",
        "start",
    }
    events, moves = [], 0
    for message in told:
        if message["type"] == "record":
            is_seen = log.state_at(moves).sees(true := log.records[moves].move, 0)
            assert message["move"] == (true if is_seen else "(hidden)")
            events, moves = events + message["events"], moves + 1
        else:
            assert message.keys() == {"type", "id", "seed", "view", "seat", "legal", "seconds"}
            assert message["view"] == json.loads(msgspec.json.encode(log.state_at(moves).view(0)))
    assert events == json.loads(msgspec.json.encode(log.events(0)))


@pytest.mark.parametrize(
    ("text", "kind", "cause"),
    [
        (READY + "exec sleep 100", "time", "0.3 s"),
        ("echo no weights >&2; exit 3", "crash", "exit status 3), after it wrote: no weights"),
        (READY + "kill -SEGV $$", "crash", "SIGSEGV"),
        (READY + """exec yes '{"type":"info"}'""", "error", "flooded its output with more than"),
        (READY + "exec cat /dev/zero", "error", "a line of more than 1,000,000 bytes"),
        (READY + r"printf 'bestmove \033[2J\377\n'", "error", "which is no message"),
        (READY + """echo '{"type":"ready"}'""", "error", "'ready' where 'move' was due"),
        (READY + """echo '{"type":"move","id":9,"move":"drop a"}'""", "error", "question 9"),
        (READY + """echo '{"type":"move","id":1,"move":"drop z"}'""", "illegal_move", "drop z"),
        (READY + """echo '{"type":"error","message":"too hard"}'""", "error", "too hard"),
        ("""read game; echo '{"type":"ready","protocol":2}'""", "error", "protocol 2"),
    ],
    ids=lambda value: value[-12:],
)
def test_an_engine_that_misbehaves_forfeits_with_the_cause(text, kind, cause):
    limit = 0.3 if kind == "time" else 30
    result = run_arena(st.load("connect-four"), [script(text), "random"], 1, 1, time_limit=limit)
    (forfeit,) = result.forfeits
    assert (forfeit.player, forfeit.kind) == (0, kind)
    assert cause in forfeit.cause
    assert forfeit.cause.isprintable()


def test_outside_the_arena_a_hanging_engine_ends_the_game_and_is_killed():
    engine = player(script("echo $$ > pid; " + READY + "exec sleep 100"))
    engine.seconds = 0.2
    with pytest.raises(st.SpringtideError, match=r"in seat 0 failed at move 1.*within 0.2 s"):
        st.play(st.load("connect-four"), [engine, "random"], seed=1)
    assert not psutil.pid_exists(int(Path("pid").read_text()))


def test_a_hanging_engine_takes_its_children_along():
    engine = player(script(READY + "sleep 100 & echo $! > pid; wait"))
    engine.seconds = 0.1
    with pytest.raises(st.SpringtideError, match="no answer"):
        st.play(st.load("connect-four"), [engine, "random"], seed=1)
    with suppress(psutil.NoSuchProcess):
        child = psutil.Process(int(Path("pid").read_text()))
        psutil.wait_procs([child], timeout=1)
        assert child.status() == psutil.STATUS_ZOMBIE


def test_an_engine_is_given_its_seats_view_of_a_set_position():
    game = st.load("tricky-tides", players=2)
    start = st.play(game, ["random"] * 2, seed=1).state_at(120)
    with pytest.raises(st.SpringtideError, match="ended"):
        st.play(game, [script("head -1 > heard.json"), "random"], seed=1, start=start)
    told = json.loads(Path("heard.json").read_text())["start"]
    assert told == json.loads(msgspec.json.encode(start.view(0)))


def test_a_log_never_starts_a_program(run):
    log = st.play(st.load("connect-four"), ["random"] * 2, seed=1)
    log.fork(2, "trap.jsonl", players=["engine:touch started", "random"])
    assert "a log cannot start the player" in run("resume", "trap.jsonl").err
    assert run("review", "trap.jsonl", "--sims", 10).status == 0
    assert not Path("started").exists()


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("engine:", "its command"),
        ("engine:./absent", "no program"),
        ("engine:'x", "quotation"),
        ("engine:sh {sims}", "--sims"),
    ],
)
def test_a_bad_command_is_refused_at_once(spec, cause):
    with pytest.raises(st.SpringtideError, match=cause):
        player(spec)


def test_the_served_engine_analyses_a_list_of_moves_and_outlives_bad_lines():
    moves = ["drop a", "drop b"] * 3
    early, bad, ready, illegal, analysis = served(
        "expert:sims=100",
        {"type": "choose", "id": 1, "moves": []},
        b"\xff uci",
        {"type": "game", "game": "connect-four"},
        b"",
        {"type": "choose", "id": 2, "moves": ["drop z"]},
        {"type": "analyse", "id": 3, "moves": moves, "unknown": 1},
        {"type": "quit"},
        {"type": "game", "game": "ahoy"},
    )
    assert [one["type"] for one in (early, bad, illegal)] == ["error"] * 3
    assert (ready["name"], illegal["id"], analysis["id"]) == ("expert:sims=100", 2, 3)
    assert (analysis["moves"][0]["move"], analysis["moves"][0]["proven"]) == ("drop a", 1)


@pytest.mark.parametrize("name", ["tricky-tides", "ahoy"])
def test_a_forged_view_of_one_seat_is_refused_in_words(name):
    game = st.load(name, players=2)
    log = st.play(game, ["random"] * 2, seed=1)
    text = msgspec.json.encode(log.state_at(len(log) // 2).view(0)).decode()
    view = json.loads(text.replace('"hand_size":', '"hand_size":2'))
    with pytest.raises(st.SpringtideError, match="not a position of") as refusal:
        game.state_from(view, seed=1)
    assert type(refusal.value) is st.SpringtideError
