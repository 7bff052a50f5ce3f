"""What the server refuses, and the saved games that it keeps."""

import shutil
import time

import pytest
from msgspec.structs import replace

import springtide as st
from springtide.web import folder, limits
from springtide.web.guard import allowed_name
from tests.web.visitors import FIXTURES, Visitor, serving

NEW_BEDFORD = FIXTURES / "new-bedford.jsonl"
A_GAME = {"game": "new-bedford", "seats": ["human", "expert"]}


@pytest.fixture(scope="module")
def unchanging(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("games"), ["Table.test"]) as site:
        yield site
        assert not list(site.folder.iterdir())


@pytest.mark.parametrize("host", ["localhost:1", "127.0.0.1", "[::1]:80", "table.test:8642"])
def test_it_answers_to_its_own_names(unchanging, host):
    headers = {"host": host, "origin": f"http://{host}"}
    assert unchanging.http.get("games", headers=headers).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "https://table.test"},
        {"origin": "http://table.test:8080"},
        {"origin": "http://table.test:8080", "host": "table.test"},
        {"origin": "https://any.test", "sec-fetch-site": "same-origin"},
        {"authorization": "Basic YW5uOnRpZGU="},
    ],
)
def test_it_answers_its_own_page_through_a_proxy(unchanging, headers):
    assert unchanging.http.post("form", json={"game": "ahoy"}, headers=headers).status_code == 200


def test_another_port_of_the_proxys_machine_cannot_post_without_a_preflight(unchanging):
    headers = {"origin": "http://table.test:81", "content-type": "text/plain"}
    assert unchanging.http.post("games", json=A_GAME, headers=headers).status_code == 403
    asking = {**headers, "access-control-request-method": "POST"}
    preflight = unchanging.http.options("games", headers=asking)
    assert "access-control-allow-origin" not in preflight.headers


@pytest.mark.parametrize("typed", ["Games.test", "games.test:8443", "https://games.test/play/"])
def test_a_name_to_allow_is_taken_as_people_type_it(typed):
    assert allowed_name(typed) == "games.test"


def test_a_name_that_could_never_match_is_refused(run):
    outcome = run("serve", "--port", 0, "--allow-host", "one.test, two.test")
    assert outcome.status == 2
    assert "takes one name" in outcome.err


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "other.test", "origin": "http://other.test", "sec-fetch-site": "same-origin"},
        {"host": "table.test:8642", "origin": "http://table.test:81"},
        {"origin": "https://table.test.other.test"},
        {"origin": "https://table.test", "sec-fetch-site": "same-site"},
        {"host": "other.test"},
        {"host": "other.test", "origin": "http://other.test"},
        {"host": "localhost.other.test"},
        {"host": "localhost:80@other.test"},
        {"host": "192.0.2.1"},
        {"origin": "http://other.test"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
    ],
)
def test_it_refuses_other_hosts_and_origins(unchanging, headers):
    assert unchanging.http.get("games", headers=headers).status_code == 403
    assert unchanging.http.post("games", json=A_GAME, headers=headers).status_code == 403
    with_two_slashes = f"{unchanging.url}/api/games"
    assert unchanging.http.post(with_two_slashes, json=A_GAME, headers=headers).status_code == 403


@pytest.mark.parametrize(
    "change",
    [
        {"seats": ["human", "my_module:MyBot"]},
        {"seats": ["human", "expert:weights=mine.safetensors"]},
        {"seats": ["human", "expert:sims=2000000000"]},
        {"seats": ["human"]},
        {"options": {"components": "mine.toml"}},
        {"options": {"players": 9}},
        {"think": limits.MOST_THINK_SECONDS + 0.1},
        {"think": 0},
        {"game": "my_module"},
        {"seed": 7},
    ],
)
def test_a_request_names_no_code_no_file_and_no_long_search(unchanging, change):
    response = unchanging.http.post("games", json=A_GAME | change)
    assert response.status_code == 400
    assert "Validation failed" not in response.json()["error"]


@pytest.mark.parametrize(
    "body", [b"", b"{", b"[]", b"\xff", b"[" * 9000, b'{"game": "\\ud800"}', b'{"game": "\xff"}']
)
def test_a_malformed_request_is_refused(unchanging, body):
    assert unchanging.http.post("games", content=body).status_code == 400


def test_a_request_over_the_limit_is_told_the_limit(unchanging):
    response = unchanging.http.post("games", json=A_GAME | {"game": "x" * 10_000})
    assert response.status_code == 413
    assert "10,000 bytes" in response.json()["error"]


def test_only_the_pages_own_files_are_served(unchanging):
    page = unchanging.http.get(unchanging.url)
    assert "default-src 'self'" in page.headers["content-security-policy"]
    for path in ("page/..%2froutes.py", "page/routes.py", "api/games/..%2fgame.jsonl", "schema"):
        assert unchanging.http.get(unchanging.url + path).status_code == 404


def test_a_bad_upload_is_explained_and_not_kept(unchanging):
    lines = NEW_BEDFORD.read_bytes().splitlines(keepends=True)
    damaged = unchanging.http.post("uploads", content=b"".join(lines[:20] + lines[21:]))
    assert damaged.status_code == 400
    assert "opened. game.jsonl, line 21: move 20 is missing" in damaged.json()["error"]
    assert unchanging.http.post("uploads", content=b"").status_code == 400
    large = b" " * (limits.MAX_UPLOAD_BYTES + 1)
    for content in (large, iter([large])):
        refusal = unchanging.http.post("uploads", content=content)
        assert refusal.status_code == 413
        assert "2,000,000 bytes" in refusal.text


def test_every_choice_that_the_lobby_offers_is_a_game(unchanging):
    for game in st.games():
        form = unchanging.http.post("form", json={"game": game}).json()
        assert form["seats"] == list(st.load(game).seat_names)
        for field in form["fields"]:
            for choice in field["choices"]:
                st.load(game, **{field["name"]: [choice] if field["kind"] == "some" else choice})
    four = unchanging.http.post("form", json={"game": "ahoy", "options": {"players": 4}}).json()
    assert ["bluefin", "mollusk", "blackfish", "shellfire"] in four["fields"][1]["choices"]


def test_an_upload_is_listed_once_and_comes_back_as_it_was(site):
    data = NEW_BEDFORD.read_text().replace("\n", "\r\n").encode("utf-16")
    saved = site.upload(data)
    assert site.upload(data).id == saved.id
    assert [(row["title"], row["moves"]) for row in site.listed()] == [("New Bedford", 149)]
    assert saved.get("/log").content == data
    assert saved.get("/positions/149").json()["scores"] == [10, 9, 6]
    assert saved.get("/positions/150").status_code == 404
    assert saved.get("/positions/1", view=3).status_code == 400


def test_a_damaged_file_spoils_no_other(site):
    shutil.copy(NEW_BEDFORD, site.folder)
    (site.folder / "broken.jsonl").write_text("{")
    assert {row["name"]: row["is_damaged"] for row in site.listed()} == {
        "new-bedford.jsonl": False,
        "broken.jsonl": True,
    }


def test_a_full_folder_takes_no_more(site, monkeypatch):
    monkeypatch.setattr(folder, "MAX_FILES", 0)
    assert site.http.post("games", json=A_GAME).status_code == 429
    assert site.http.post("uploads", content=NEW_BEDFORD.read_bytes()).status_code == 429


def test_a_game_can_be_played_and_ended_in_a_full_folder(site, monkeypatch):
    (red,) = site.begin("connect-four", "human", "random")
    monkeypatch.setattr(folder, "MAX_FILES", 1)
    red.move()
    assert red.propose("take-back").status_code == 429
    assert red.propose("end").status_code == 200
    assert not red.look()["is_live"]


def test_stepping_through_a_game_does_not_scan_the_folder(site, monkeypatch):
    (ended,) = site.begin("connect-four", "human", "random")
    ended.move()
    ended.propose("end")
    games = [ended, site.upload(NEW_BEDFORD.read_bytes())]
    site.listed()
    monkeypatch.setattr(folder.Folder, "entries", lambda self: pytest.fail("a scan"))
    assert {game.get(f"/positions/{n}").status_code for game in games for n in (0, 1)} == {200}


def test_a_game_is_found_in_its_latest_file_until_it_is_removed(tmp_path):
    games = folder.Folder(tmp_path)
    first = games.new_table()
    for entry in (first, first.taken_back(), first.taken_back().ended()):
        entry.path.touch()
        assert games.find(first.id) == entry
    for path in tmp_path.iterdir():
        path.unlink()
    with pytest.raises(st.SpringtideError, match="no such game"):
        games.find(first.id)


def test_a_log_in_the_folder_cannot_seat_its_own_player(site, tmp_path):
    log = st.read_log(NEW_BEDFORD).fork(0)
    log.header = replace(log.header, players=("my_module:MyBot", "human", "human"))
    log.save(site.folder / "table-0123456789ab.jsonl")
    assert "does not seat" in Visitor(site, site.listed()[0]["id"]).get().json()["error"]
    assert len(st.read_log(log.path)) == 0


def test_play_goes_on_from_any_position_in_a_new_game(site):
    saved, original = site.upload(NEW_BEDFORD.read_bytes()), st.read_log(NEW_BEDFORD)
    seats = ["human"] * 3
    other = str(original.state_at(0).legal_moves()[1])
    red = site.seated(saved.post("/play-on", moves=0, seats=seats, move=other))[0]
    assert [record.move for record in red.log().records] == [other]
    draw = next(record for record in original.records if record.actor == st.CHANCE)
    red = site.seated(saved.post("/play-on", moves=draw.n - 1, seats=seats))[0]
    assert red.log().records[: draw.n - 1] == original.records[: draw.n - 1]
    assert red.log().records[draw.n - 1].actor == st.CHANCE
    assert red.log().header.players_at(draw.n - 1) == original.header.players
    assert red.log().header.players_at(draw.n) == ("human",) * 3
    assert saved.post("/play-on", moves=draw.n - 1, seats=seats, move=draw.move).status_code == 400
    assert saved.post("/play-on", moves=149, seats=seats).status_code == 400
    assert saved.post("/play-on", moves=150, seats=seats).status_code == 404


def test_a_review_is_made_in_the_background(site):
    red, _ = site.begin("connect-four", "human", "human")
    red.move()
    assert red.post("/review", moves=1).json() == {"share": 0, "review": None, "error": None}
    while (progress := red.post("/review", moves=1).json())["review"] is None:
        assert progress["error"] is None
        time.sleep(0.2)
    assert len(progress["review"]["chances"]) == 2


def test_a_review_that_takes_too_long_is_stopped(site, monkeypatch):
    monkeypatch.setattr(limits, "REVIEW_SECONDS", 0.05)
    saved = site.upload(NEW_BEDFORD.read_bytes())
    while (error := saved.post("/review", moves=149).json()["error"]) is None:
        time.sleep(0.05)
    assert "limit of 0.05 seconds" in error
    monkeypatch.setattr(limits, "MAX_WAITING_REVIEWS", 0)
    assert saved.post("/review", moves=149).status_code == 429


def test_an_upload_far_over_the_limit_is_told_the_limit(site):
    response = site.http.post("uploads", content=b" " * 5_000_000)
    assert response.status_code == 413
    assert "2,000,000 bytes" in response.json()["error"]


@pytest.mark.usefixtures("on_a_share")
def test_a_game_is_listed_played_and_taken_back_on_a_share(site):
    (person,) = site.begin("connect-four", "human", "random")
    person.move()
    assert [row["is_live"] for row in site.listed()] == [True]
    person.wait()
    assert person.propose("take-back").is_success
    assert [(row["moves"], row["is_damaged"]) for row in site.listed()] == [(0, False)]
    assert len(person.get("/log").text.splitlines()) == 1


def test_a_key_may_be_a_bearer_token_and_a_proxys_login_is_ignored(site):
    (person,) = site.begin("connect-four", "human", "random")

    def seat(authorization, **more):
        headers = {"authorization": authorization, **more}
        return site.http.get(f"games/{person.id}", headers=headers).json()["you"]

    assert seat(f"Bearer {person.key}") == 0
    for login in ("Basic YW5uOnNlY3JldA==", "Bearer eyJhbGciOiJub25lIn0.e30."):
        assert (seat(login), seat(login, **{"seat-key": person.key})) == (None, 0)
