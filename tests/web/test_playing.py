"""Playing over HTTP: moves, take-backs, hints, restarts and limits."""

import re
import signal
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import springtide as st
from springtide.ai import Expert
from springtide.log.files import GrowingFile
from springtide.web import limits
from tests.web.visitors import process, serving, to_move


def test_a_move_is_in_the_log_when_it_is_acknowledged(site):
    red, _ = site.begin("new-bedford", "human", "human")
    move = red.move()["turn"]["offers"][0]["move"]
    assert [record.move for record in red.log().records] == [move]


def test_a_click_folds_no_part_of_the_log_again(site, monkeypatch):
    red, blue = site.begin("new-bedford", "human", "human")
    red.move()
    monkeypatch.setattr(st.State, "fold", lambda self, events: pytest.fail("a fold"))
    blue.move()
    assert red.get("/positions/2").status_code == 200


def test_the_terminal_and_the_browser_take_turns_with_one_game(tmp_path, run):
    with serving(tmp_path) as site:
        (red,) = site.begin("connect-four", "human", "random")
        red.move()
        red.wait()
    run("resume", red.log().path, "human", "beginner", typed=["quit"])
    with serving(tmp_path) as site:
        red = red.at(site)
        red.move()
        red.wait()
        header = red.log().header
        assert [header.players_at(n)[1] for n in (2, 4)] == ["random", "beginner"]


def test_of_many_clicks_on_one_position_only_one_counts(site):
    red, _ = site.begin("connect-four", "human", "human")
    snapshot = red.look()
    answer = {"at": snapshot["at"], "move": snapshot["turn"]["offers"][0]["move"]}
    with ThreadPoolExecutor(4) as pool:
        statuses = pool.map(lambda _: red.post("/moves", **answer).status_code, range(4))
    assert sorted(statuses) == [200, 409, 409, 409]
    assert len(red.log()) == 1


def test_a_refused_move_changes_nothing(site):
    red, blue = site.begin("new-bedford", "human", "human")
    at, move = red.look()["at"], red.look()["turn"]["offers"][0]["move"]
    assert blue.post("/moves", at=at, move=move).status_code == 403
    assert red.stranger.post("/moves", at=at, move=move).status_code == 403
    assert "is not a move" in red.post("/moves", at=at, move="fly").json()["error"]
    for stale in ("", "0.7", "1.0", "0." + "9" * 5000):
        assert red.post("/moves", at=stale, move=move).status_code == 409
    assert len(red.log()) == 0


def test_ai_seats_play_a_game_out_while_someone_watches(site):
    (watcher,) = site.begin("connect-four", "random", "beginner")
    snapshot = watcher.wait()
    log = watcher.log()
    assert log.is_finished
    assert [line["text"] for step in snapshot["steps"] for line in step["lines"]] == log.narration()


def test_a_take_back_is_a_fork_and_the_same_link_goes_on_in_it(site):
    (red,) = site.begin("connect-four", "human", "random")
    red.move()
    before = red.move()
    red.wait()
    parent = red.log()
    assert red.propose("take-back").status_code == 200
    fork = red.log()
    assert fork.records == parent.records[:2]
    assert fork.header.parent.file == parent.path.name
    assert st.read_log(parent.path).records == parent.records
    assert [row["name"] for row in site.listed()] == [fork.path.name]
    # The position is the same, but a tab from before the take-back does not know of it.
    move = before["turn"]["offers"][0]["move"]
    assert red.post("/moves", at=before["at"], move=move).status_code == 409
    assert red.move()["turn"] == before["turn"]


def test_there_is_nothing_to_take_back_before_a_first_move(site):
    (red,) = site.begin("connect-four", "human", "random")
    assert "nothing to take back" in red.propose("take-back").json()["error"]
    assert "nothing to take back" in red.propose("take-back", moves=5).json()["error"]


def test_a_take_back_needs_every_persons_agreement(site):
    red, yellow = site.begin("connect-four", "human", "human")
    red.move()
    red.propose("take-back")
    red.vote(True)
    assert len(red.log()) == 1
    yellow.vote(False)
    assert red.look()["proposal"] is None
    red.propose("take-back")
    yellow.move()  # which is an answer too
    assert red.look()["proposal"] is None
    red.propose("take-back")
    yellow.vote(True)
    assert len(red.log()) == 0


def test_a_search_holds_up_no_request_and_a_take_back_voids_it(site, monkeypatch):
    thinking, let_go = threading.Event(), threading.Event()

    def choose(self, state, seed):
        thinking.set()
        let_go.wait(120)
        return state.legal_moves()[-1]

    monkeypatch.setattr(Expert, "choose", choose)
    (red,) = site.begin("connect-four", "human", "expert")
    red.move()
    assert thinking.wait(120)
    red.propose("take-back")
    assert red.look()["turn"]
    let_go.set()
    red.move()
    red.wait()
    assert [record.actor for record in red.log().records] == [0, 1]


def test_a_hint_names_legal_moves_with_their_chances(site):
    red, _ = site.begin("new-bedford", "human", "human")
    snapshot = red.look()
    advice = red.post("/hint", at=snapshot["at"]).json()
    assert len(advice) == 3
    assert {one["move"] for one in advice} <= {one["move"] for one in snapshot["turn"]["offers"]}
    assert 0 < advice[0]["chance"] < 1


@pytest.mark.parametrize("stops", [False, True])
def test_an_event_window_stops_only_a_person_who_asked_for_that(tmp_path, stops):
    game = st.load("rising-tide")
    logs = (st.play(game, ["random", "random"], seed) for seed in range(20))
    log, n = next(
        (log, n)
        for log in logs
        for n in range(len(log))
        if log.records[n].actor == 0 and game.title.auto_pass(log.state_at(n))
    )
    log.save(tmp_path / "game.jsonl")
    with serving(tmp_path) as site:
        saved = site.upload(log.path.read_bytes())
        anna, bram = site.seated(saved.post("/play-on", moves=n, seats=["human", "human"]))
        snapshot = anna.look(stops=stops)
        if stops:
            assert "pass" in [offer["move"] for offer in snapshot["turn"]["offers"]]
            assert len(anna.log()) == n
        else:
            to_move([anna, bram])
            assert anna.log().records[n].move == "pass"


def test_a_kill_loses_no_acknowledged_move_and_links_outlive_it(tmp_path, run):
    folder = tmp_path / "games"
    with process(folder) as (server, first):
        people = first.begin("tricky-tides", "human", "human", "random")
        to_move(people).move()
        to_move(people)
        people[0].propose("take-back", moves=len(people[0].log()) - 1)
        people[1].vote(True)
        for _ in range(3):
            to_move(people).move()
        to_move(people)
        server.kill()
    acknowledged = people[0].log().records
    assert sum(record.actor in (0, 1) for record in acknowledged) >= 3
    with people[0].log().path.open("ab") as file:
        file.write(b'{"n": 9')
    with serving(folder) as site:
        people = [person.at(site) for person in people]
        with pytest.warns(st.LogWarning, match="torn"):
            assert [person.look()["you"] for person in people] == [0, 1]
        to_move(people).move()
        assert people[0].log().records[: len(acknowledged)] == acknowledged
    printed = run("serve", "--links", "--data", folder).out
    assert all(f"#/{person.id}/{person.key}" in printed for person in people)


def test_ctrl_c_stops_the_server_cleanly(tmp_path):
    with process(tmp_path, stderr=subprocess.PIPE) as (server, site):
        red, _ = site.begin("connect-four", "human", "human")
        red.move()
        server.send_signal(signal.SIGINT)
        assert server.communicate(timeout=120)[1] == ""
        assert server.returncode == 0


def test_a_move_that_cannot_be_written_is_not_acknowledged(site, monkeypatch):
    red, _ = site.begin("connect-four", "human", "human")
    snapshot = red.look()

    def fail(self, data):
        raise st.LogError(f"{self.path}: the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(GrowingFile, "append", fail)
        refusal = red.post("/moves", at=snapshot["at"], move=snapshot["turn"]["offers"][0]["move"])
    assert refusal.status_code == 500
    assert str(site.folder) not in refusal.text
    assert red.move() == snapshot
    assert len(red.log()) == 1


def test_open_games_are_limited_and_an_idle_one_makes_room(site, monkeypatch):
    monkeypatch.setattr(limits, "MAX_OPEN_GAMES", 1)
    red, _ = site.begin("connect-four", "human", "human")
    wanted = {"game": "connect-four", "seats": ["human", "human"]}
    assert "limit of 1 open games" in site.http.post("games", json=wanted).json()["error"]
    assert len(site.listed()) == 1
    monkeypatch.setattr(limits, "IDLE_SECONDS", 0)
    assert site.http.post("games", json=wanted).status_code == 201
    red.move()
    assert len(red.log()) == 1


def test_the_terminal_can_resume_a_game_that_began_in_the_browser(tmp_path, run):
    with serving(tmp_path) as site:
        (red,) = site.begin("connect-four", "human", "expert")
        red.move()
        red.wait()
    outcome = run("resume", red.log().path, typed=["quit"])
    assert outcome.status == 0
    assert "Resuming after move 2 with human; expert:time=0.05" in outcome.err


def test_a_port_in_use_or_a_file_for_a_folder_is_a_plain_error(site, run, tmp_path):
    port = re.search(r":(\d+)/", site.url)[1]
    taken = run("serve", "--port", port)
    assert taken.status == 1
    assert "Choose another --port" in taken.err
    (tmp_path / "file").touch()
    assert run("serve", "--port", 0, "--data", "file").status == 1


def test_a_forced_reply_takes_as_long_as_any_other(site, monkeypatch):
    monkeypatch.setattr(Expert, "choose", lambda self, state, seed: state.legal_moves()[0])
    (red,) = site.begin("tricky-tides", "human", "expert", think=0.2)
    red.wait()
    began, before = time.monotonic(), len(red.log())
    while not (replies := sum(record.actor == 1 for record in red.log().records[before:])):
        red.move()
        red.wait()
    assert time.monotonic() - began >= 0.2 * replies


def test_an_expert_tells_its_plan_once_as_it_begins_its_turn(site):
    (anna,) = site.begin("rising-tide", "human", "expert")
    while anna.wait()["is_live"] and anna.log().state.view().turn < 4:
        anna.move()
    steps = anna.look()["steps"]
    lines = [line["text"] for step in steps for line in step["lines"]]
    headings = [n for n, line in enumerate(lines) if re.fullmatch(r"Turn \d: Bram", line)]
    told = [n for n, line in enumerate(lines) if line.startswith("The plan: Bram ")]
    assert told
    assert told == [n + 1 for n in headings]
