"""After a game: the score sheet, a rematch, the record, and putting it away."""

from springtide.web.record import Result, record


def finish(person):
    while person.wait()["is_live"]:
        person.move()


def named(site, name, level="beginner"):
    body = {"game": "connect-four", "seats": ["human", level], "names": [name, ""]}
    return site.http.post("games", json=body)


def test_a_finished_game_counts_for_its_person_and_is_played_again(site):
    (ann,) = site.seated(named(site, " Ann  Lee "))
    assert ann.get("/result").status_code == 400
    finish(ann)
    share = ann.log().state.returns()[0]
    assert ann.log().header.players == ("Ann Lee", "beginner")
    assert ann.get("/result").json()["columns"] == ["Ann Lee (Red)", "Yellow"]
    tally = {"level": "beginner", "won": share == 1, "drawn": share == 0.5, "lost": share == 0}
    assert site.http.get("records/connect-four?name=ann lee").json()["tallies"] == [tally]
    assert site.http.get("records/connect-four?name=Bo").json()["tallies"] == []

    (again,) = site.seated(ann.post("/rematch", seats=["human", "beginner"], names=["Ann Lee"]))
    assert again.id != ann.id
    assert again.log().header.players == ann.log().header.players


def test_a_name_cannot_seat_a_bot(site):
    assert named(site, "expert").status_code == 400


def test_a_game_is_put_away_and_brought_back_whole(site):
    (person,) = site.begin("connect-four", "human", "random")
    finish(person)
    before = person.get("/log").content
    person.post("/shelf", is_away=True)
    assert site.listed() == []
    assert [one["id"] for one in site.http.get("games?away=true").json()["games"]] == [person.id]
    person.post("/shelf", is_away=False)
    assert [one["id"] for one in site.listed()] == [person.id]
    assert person.get("/log").content == before


def test_the_next_level_follows_the_last_one_that_is_mostly_won():
    def suggested(*games):
        results = [Result("ahoy", "Ann", level, share) for level, share in games]
        return record(results, "ahoy", "Ann", is_together=False).suggested

    assert suggested() == suggested(("beginner", 0)) == "beginner"
    assert suggested(("beginner", 0), ("beginner", 1), ("beginner", 1)) == "casual"
    assert suggested(("expert", 1)) == "expert"


def test_a_slip_needs_agreement_only_once_someone_else_has_moved(site):
    red, yellow = site.begin("connect-four", "human", "human")
    red.move()
    assert red.propose("slip", moves=0).json() == {"proposal": None}
    assert len(red.log()) == 0
    red.move()
    yellow.move()
    assert red.propose("slip", moves=0).json()["proposal"] is not None
    assert len(red.log()) == 2
