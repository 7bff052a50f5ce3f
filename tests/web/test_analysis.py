"""Side lines, verdicts, set positions and real tables over HTTP, and what each may tell."""

from functools import partial

import pytest

import springtide as st
from springtide.ai import Expert, hint
from springtide.log import knowledge
from springtide.log.records import header_for
from springtide.web import explanations, limits
from tests.terminal.test_real_table import truth, typed_by
from tests.web.leaks import check_position
from tests.web.test_secrets import WITH_SECRETS, under_way
from tests.web.visitors import serving, to_move


@pytest.fixture(autouse=True)
def repeatable_hints(monkeypatch):
    monkeypatch.setattr(explanations, "hint", partial(hint, adviser=Expert(sims=200)))


def uploaded(site, log, tmp_path):
    path = tmp_path / f"{len(list(tmp_path.iterdir()))}.jsonl"
    log.save(path)
    return site.upload(path.read_bytes())


def sheet_of(visitor, **sheet):
    body = {"source": visitor.id, **sheet}
    return visitor.site.http.post("sheets", json=body, headers=visitor._headers())


def answers(visitor, n, view, move):
    """Every answer about one position."""
    here = {"moves": n, "view": view}
    return [
        visitor.post("/lines", **here),
        visitor.post("/lines", **here, line=[move]),
        visitor.post("/evaluations", **here),
        visitor.post("/evaluations", **here, line=[move]),
        visitor.post("/verdicts", **here, move=move),
        sheet_of(visitor, **here),
    ]


@pytest.mark.parametrize("game", WITH_SECRETS)
def test_two_games_that_a_seat_cannot_tell_apart_get_the_same_answers(site, tmp_path, game):
    whole = st.play(st.load(game, players=3), ["expert:sims=3"] * 3, seed=1)
    state = next(
        state
        for n, state in enumerate(whole.replay())
        if n > len(whole) // 2
        and state.actor == 0
        and state.game.title.editor.is_settled(state.view())
    )
    move, told = str(state.legal_moves()[0]), []
    for seed in range(2):
        world = state.resample(0, seed)
        log = st.Log(
            header_for(world.game, ("Ann", "Bob", "Cy"), seed, start=world), world.game, []
        )
        visitor = uploaded(site, log, tmp_path)
        own = answers(visitor, 0, "0", move)
        assert {one.status_code for one in own} == {200}
        told.append(([one.text for one in own], visitor.post("/lines", moves=0, view="all").text))
    assert told[0][0] == told[1][0]
    assert told[0][1] != told[1][1]


@pytest.mark.parametrize("game", WITH_SECRETS)
def test_a_live_game_is_analysed_only_from_the_seat_of_the_link(site, game):
    people = under_way(site, game)
    asked = to_move(people)
    seat, log = people.index(asked), asked.log()
    other, move = people[1 - seat], str(log.state.legal_moves()[0])
    for visitor, view in [(asked, "all"), (asked, str(1 - seat)), (asked.stranger, "own")]:
        assert {one.status_code for one in answers(visitor, len(log), view, move)} == {403}
    check_position(asked.post("/lines", moves=len(log)).json()["position"], log, seat)
    offers = other.post("/lines", moves=len(log)).json()["turn"]["offers"]
    twin = log.state.resample(1 - seat, 5)
    assert [one["move"] for one in offers] == list(map(str, twin.possible_moves(1 - seat)))
    assert other.post("/verdicts", moves=len(log), move=move).status_code == 400
    assert other.post("/evaluations", moves=len(log)).json()["advice"] == []


def test_a_side_line_has_draws_of_its_own(site, tmp_path):
    whole = st.play(st.load("rising-tide"), ["random"] * 2, seed=1)
    visitor = uploaded(site, whole.fork(0), tmp_path)
    lines = [visitor.post("/lines", moves=0, goes_on=True).json()["line"] for _ in range(2)]
    assert len({tuple(line[:8]) for line in [*lines, [one.move for one in whole.records]]}) == 3
    assert visitor.post("/lines", moves=0, line=lines[0]).json()["line"] == lines[0]


def test_a_side_line_that_cannot_be_played_is_refused(site, tmp_path):
    visitor = uploaded(site, st.play(st.load("new-bedford"), ["random"] * 2, seed=1), tmp_path)
    assert "(NB-" in visitor.post("/lines", moves=0, line=["place farm"]).json()["error"]
    assert visitor.post("/lines", moves=10**6).status_code == 404
    too_long = ["pass"] * (limits.MAX_SIDE_LINE + 1)
    assert visitor.post("/lines", moves=0, line=too_long).status_code == 400


def real_table(site, game, *seats, **more):
    body = {"game": game, "seats": seats, "options": {"players": len(seats)}, "is_real_table": True}
    return site.http.post("games", json=body | more)


def enter(visitor, moves):
    for move in moves:
        response = visitor.post("/moves", at=visitor.look()["at"], move=move)
        assert response.status_code == 200, response.text


def test_a_real_table_is_entered_through_a_restart_to_its_showdown(tmp_path):
    whole = truth("tricky-tides", 3)
    *typed, first, second = typed_by(1, whole)
    n = next(record.n for record in whole.records if "play" in record.move)
    with serving(tmp_path / "games") as site:
        saved = uploaded(site, whole, tmp_path)
        sitting = {"seats": ["human"] * 3, "is_real_table": True, "known_to": 1}
        (blue,) = site.seated(saved.post("/play-on", moves=0, **sitting))
        enter(blue, typed_by(1, whole, n))
        assert blue.stranger.get().status_code == blue.stranger.get("/entries").status_code == 403
        assert blue.get(view=0).status_code == 400
        check_position(blue.get(f"/positions/{n}", view="all").json(), whole, 1)
    with serving(tmp_path / "games") as site:
        blue = blue.at(site)
        enter(blue, typed[len(typed_by(1, whole, n)) :])
        snapshot = blue.look()
        assert (snapshot["turn"], len(snapshot["closing"]["questions"])) == (None, 2)
        twice = blue.post("/showdown", at=snapshot["at"], answers=[first, first])
        assert "(TT-12.7)" in twice.json()["error"]
        blue.post("/showdown", at=snapshot["at"], answers=[first, second])
        assert blue.log().events() == whole.events(1)
        assert blue.log().shown == [one.answer for one in knowledge.secrets_in(whole.state, 1)]

        at = blue.look()["at"]
        assert blue.stranger.post("/reopening", at=at).status_code == 403
        assert blue.post("/reopening", at=at).status_code == 200
        assert blue.post("/reopening", at=at).status_code == 409
        enter(blue, typed[-1:])
        blue.post("/showdown", at=blue.look()["at"], answers=[second, first])
        assert blue.log().shown == [second, first]


def test_an_entry_is_taken_back_or_corrected(site):
    (table,) = site.seated(real_table(site, "rising-tide", "human", "human"))
    enter(table, ["role carpenter", "role director", "draw betuwe", "draw delfland"])
    assert table.propose("take-back").json() == {"proposal": None}
    assert [one["n"] for one in table.get("/entries").json()] == [3, 2, 1]
    refused = table.post("/corrections", at=table.look()["at"], n=1, move="role director")
    assert "move 2, 'role director', could not have followed" in refused.json()["error"]
    table.post("/corrections", at=table.look()["at"], n=1, move="role port master")
    moves = [record.move for record in table.log().records]
    assert moves == ["role port master", "role director", "draw betuwe"]
    assert table.post("/hint", at=table.look()["at"]).status_code == 400


@pytest.mark.parametrize(
    ("wish", "drawn"),
    [
        ({"how": "swap"}, ["delfland", "betuwe", "fryslan"]),
        ({"how": "remove"}, ["delfland", "fryslan"]),
        (
            {"how": "insert", "move": "draw walcheren"},
            ["walcheren", "betuwe", "delfland", "fryslan"],
        ),
    ],
)
def test_entries_are_swapped_removed_and_inserted(site, wish, drawn):
    (table,) = site.seated(real_table(site, "rising-tide", "human", "human"))
    enter(table, ["role carpenter", "role director", "draw betuwe", "draw delfland"])
    assert "Fryslân" in [offer["label"] for offer in table.look()["turn"]["offers"]]
    enter(table, ["draw fryslan"])
    assert table.post("/corrections", at=table.look()["at"], n=3, **wish).status_code == 200
    assert [one.move.removeprefix("draw ") for one in table.log().records[2:]] == drawn


def test_a_side_line_stops_at_a_chance_to_interrupt_unless_it_passes(site, tmp_path):
    log = st.play(st.load("rising-tide"), ["random"] * 2, seed=3)
    states = [state.copy() for state in log.replay()]
    n = next(n for n, state in enumerate(states) if log.game.title.auto_pass(state) is not None)
    n = max(one.n for one in log.records[:n] if one.actor != st.CHANCE)
    line = [one.move for one in log.records[n - 1 :]]
    window = next(i for i in range(n, len(log)) if log.game.title.auto_pass(states[i]) is not None)
    line, visitor = line[: window - n + 1], uploaded(site, log, tmp_path)
    assert visitor.post("/lines", moves=n - 1, line=line).json()["line"] == line
    assert len(visitor.post("/lines", moves=n - 1, line=line, passes=True).json()["line"]) > len(
        line
    )


def test_a_move_that_the_viewer_would_not_see_is_not_offered(site, tmp_path):
    log = truth("tricky-tides")
    n = next(n for n, state in enumerate(log.replay()) if knowledge.is_unseen(state, 1))
    visitor = uploaded(site, log, tmp_path)
    assert visitor.post("/lines", moves=n, view="1").json()["turn"]["offers"] == []
    assert visitor.post("/lines", moves=n, view="1", goes_on=True).json()["line"][0] == "(hidden)"


def test_a_position_is_set_up_from_a_side_line(site, tmp_path):
    log = st.play(st.load("new-bedford"), ["random"] * 2, seed=1)
    source = uploaded(site, log, tmp_path).id
    sheet = {"source": source, "moves": 2, "line": ["place forest"]}
    opened = site.http.post("sheets/games", json={"seats": ["human"] * 2, "sheet": sheet})
    wood = site.seated(opened)[0].log().state.view().players[0].stock.wood
    assert wood == log.state_at(2).view().players[0].stock.wood + 3


def test_a_bot_takes_a_seat_at_a_real_table(site):
    assert (
        "no other seat" in real_table(site, "ahoy", "human", "random", known_to=0).json()["error"]
    )
    (table,) = site.seated(real_table(site, "new-bedford", "random", "human"))
    assert table.wait()["turn"]["actor"] == 1
    assert table.stranger.post("/proposals", at=table.look()["at"], kind="end").status_code == 403


def test_a_set_position_is_played_on_only_if_it_can_be(site):
    sheet = {"game": "new-bedford", "changes": {"Red/Buildings": ["bank"], "Round/Round": "5"}}
    body = {"seats": ["human"] * 2, "sheet": sheet}
    view = site.seated(site.http.post("sheets/games", json=body))[0].log().state.view()
    assert (view.round, view.players[0].buildings) == (5, ("bank",))
    sheet["changes"]["Blue/Buildings"] = ["bank"]
    refusal = "A building has two owners (NB-I.7)."
    assert site.http.post("sheets", json=sheet).json()["problem"] == refusal
    assert site.http.post("sheets/games", json=body).json() == {"error": refusal}
