"""While a game is live, nobody is served what their seat could not know."""

import json
import shutil

import pytest

import springtide as st
from springtide.web import story
from tests.web.leaks import check_position, check_snapshot
from tests.web.visitors import FIXTURES, Visitor, to_move

WITH_SECRETS = [game for game in st.games() if st.load(game).has_secrets]


def under_way(site, game):
    people = site.begin(game, "human", "human")
    for _ in range(12):
        to_move(people).move()
    return people


def ways_to_the_record(visitor):
    seats = ["human"] * visitor.log().game.players
    return [
        visitor.get("/log"),
        visitor.get(view="all"),
        visitor.get("/positions/1", view="all"),
        visitor.post("/review", moves=1),
        visitor.post("/play-on", moves=len(visitor.log()), seats=seats),
    ]


@pytest.mark.parametrize("game", WITH_SECRETS)
def test_each_seat_is_sent_its_own_view(site, game):
    people = under_way(site, game)
    log = people[0].log()
    for seat, person in enumerate(people):
        check_snapshot(person.look(), log, seat)
        for n in range(len(log), 0, -3):
            check_position(person.get(f"/positions/{n}").json(), log, seat)


@pytest.mark.parametrize("game", WITH_SECRETS)
def test_those_checks_catch_a_server_that_shows_everything(site, game, monkeypatch):
    board = story.board
    monkeypatch.setattr(story, "board", lambda state, seat: board(state, None))
    monkeypatch.setattr(st.Game, "redact", lambda self, events, seat: events)
    first, _ = under_way(site, game)
    log = first.log()
    snapshot, position = first.look(), first.get(f"/positions/{len(log)}").json()
    monkeypatch.undo()
    with pytest.raises(AssertionError):
        check_snapshot(snapshot, log, 0)
    with pytest.raises(AssertionError):
        check_position(position, log, 0)


@pytest.mark.parametrize("other", ["human", "random"])
def test_a_live_game_with_secrets_is_sealed(site, other):
    red = site.begin("tricky-tides", "human", other)[0]
    if other == "random":
        red.wait()
    refusals = [*ways_to_the_record(red), *ways_to_the_record(red.stranger)]
    refusals += [red.get(view=1), red.get("/positions/1", view=1)]
    refusals += [red.stranger.get(), red.stranger.get(view=0), red.stranger.get("/positions/1")]
    assert {response.status_code for response in refusals} == {403}
    listing = json.dumps(site.listed())
    assert red.key not in listing
    assert red.log().header.seed not in listing


def test_a_link_opens_one_seat_of_one_game(site):
    first, second = (site.begin("tricky-tides", "human", "human") for _ in range(2))
    keys = {person.key for person in first + second}
    assert len(keys) == 4
    assert all(len(key) == 32 for key in keys)
    for key in (second[0].key, first[0].key[:-1], first[0].key + "0"):
        assert Visitor(site, first[0].id, key).get().status_code == 403


def test_only_the_seat_that_is_asked_gets_a_hint(site):
    people = site.begin("tricky-tides", "human", "human")
    people.remove(to_move(people))
    assert people[0].post("/hint", at=people[0].look()["at"]).status_code == 403


def test_one_person_cannot_end_a_shared_game_to_read_it(site):
    red, blue = site.begin("tricky-tides", "human", "human")
    red.propose("end")
    assert {response.status_code for response in ways_to_the_record(red)} == {403}
    blue.vote(True)
    assert red.get("/log").content == red.log().path.read_bytes()
    asked = red if red.log().state_at(len(red.log())).actor == 0 else blue
    snapshot = asked.look()
    assert (snapshot["is_live"], snapshot["turn"]) == (False, None)
    assert asked.post("/moves", at=snapshot["at"], move="pass").status_code == 409


def test_the_log_that_a_take_back_left_is_not_served(site):
    (red,) = site.begin("tricky-tides", "human", "random")
    red.move()
    red.propose("take-back")
    assert len(list(site.folder.iterdir())) == 2
    assert [(row["id"], row["is_sealed"]) for row in site.listed()] == [(red.id, True)]


def test_no_copy_of_a_live_game_has_the_seed_of_its_coming_draws(site, tmp_path):
    red, blue = site.begin("new-bedford", "human", "human")
    red.move()
    live = red.log()
    (tmp_path / "copy.jsonl").write_bytes(red.get("/log").content)
    copy = st.read_log(tmp_path / "copy.jsonl")
    assert copy.records == live.records
    branch = site.seated(red.post("/play-on", moves=1, seats=["human", "human"]))[0].log()
    red.propose("take-back")
    blue.vote(True)
    assert len({log.header.seed for log in (live, copy, branch, red.log())}) == 4


def test_a_game_that_a_terminal_may_be_playing_is_sealed_too(site, run):
    run("play", "tricky-tides", "human", "random", "--log", site.folder / "mine.jsonl")
    (row,) = site.listed()
    assert {answer.status_code for answer in ways_to_the_record(Visitor(site, row["id"]))} == {403}
    # Whoever has the file knows its secrets already.
    assert site.upload((site.folder / "mine.jsonl").read_bytes()).get(view="all").status_code == 200


@pytest.mark.parametrize("players", [("Ann", "Bob", "Cy"), ("random", "Human", "expert")])
def test_a_live_log_is_sealed_whatever_its_people_are_called(site, players):
    log = st.read_log(FIXTURES / "tricky-tides.jsonl").fork(69, players=players)
    log.save(site.folder / "ours.jsonl")
    (row,) = site.listed()
    stranger = Visitor(site, row["id"])
    answers = [*ways_to_the_record(stranger), stranger.get(), stranger.get(view=1)]
    assert row["is_sealed"]
    assert {answer.status_code for answer in answers} == {403}


def test_the_file_from_before_people_took_over_from_bots_is_sealed(site, run):
    log = st.play(st.load("tricky-tides"), ["random"] * 2, seed=1).fork(69, site.folder / "a.jsonl")
    assert [row["is_sealed"] for row in site.listed()] == [False]
    run("resume", log.path, "human", "human", typed=["quit"])
    assert [row["is_sealed"] for row in site.listed()] == [True, True]


def test_everyone_is_told_when_the_cards_come_from_an_open_game(site):
    shutil.copy(FIXTURES / "tricky-tides.jsonl", site.folder)
    saved = Visitor(site, site.listed()[0]["id"])
    people = site.seated(saved.post("/play-on", moves=100, seats=["human"] * 3))
    assert all(person.look()["is_continued"] for person in people)
    assert not site.begin("tricky-tides", "human", "human")[0].look()["is_continued"]
