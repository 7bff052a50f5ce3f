"""`springtide review`, and the files that it writes."""

import json
from pathlib import Path
from xml.etree import ElementTree

import msgspec
import pytest

import springtide as st
from springtide.ai.review import page, plot
from tests.log.helpers import CASE, entries, example, folder_contents, forged
from tests.review.helpers import SIMS, weak_game, weak_review
from tests.suite.cases import every_game

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def saved(in_an_empty_folder):
    log = weak_game(CASE)
    return log.fork(len(log), "game.jsonl")


def test_json_is_the_review_that_python_gives(run, saved):
    status, out, err = run("review", "game.jsonl", "--json", "--sims", SIMS)
    assert (status, err) == (0, "")
    about = {"game": CASE.game, "moves": len(saved), "finished": True}
    assert json.loads(out) == about | json.loads(msgspec.json.encode(weak_review(CASE)))
    assert all({"n", "seat", "verdict"} <= set(one) for one in json.loads(out)["judgements"])


def test_the_terminal_shows_each_verdict_a_plot_and_the_totals(run, saved):
    status, out, _ = run("review", "game.jsonl", "--sims", SIMS)
    assert status == 0
    for one in weak_review(CASE).judgements:
        assert f"Move {one.n}, {saved.game.seat_names[one.seat]}: {one.verdict}" in out
        assert f"Better  {one.better}." in out
    assert out.count("100%|") == saved.game.players
    assert "Given up" in out
    assert max(map(len, out.splitlines())) <= 80


@pytest.mark.parametrize("moves", [0, 1, 7])
def test_an_unfinished_game_is_reviewed_as_far_as_it_goes(run, moves):
    weak_game(CASE).fork(moves, "game.jsonl")
    status, out, _ = run("review", "game.jsonl", "--sims", 20, "--html", "a.html", "--svg", "a.svg")
    assert status == 0
    assert f"Unfinished after {moves} move" in out
    assert f"Unfinished after {moves} move" in Path("a.html").read_text()
    assert ElementTree.parse("a.svg").getroot().tag == f"{SVG}svg"


def test_a_game_in_an_archive_is_chosen_by_number(run):
    with st.ArchiveWriter("games.zst") as archive:
        for moves in (3, 5):
            archive.append(weak_game(CASE).fork(moves))
    refused = run("review", "games.zst")
    assert refused.status == 1
    assert "--game N" in refused.err
    chosen = run("review", "games.zst", "--game", 2, "--sims", 20, "--json")
    assert json.loads(chosen.out)["moves"] == 5


def test_a_log_of_older_rules_is_reviewed_only_if_todays_rules_agree(run):
    objects = entries()[:12]
    objects[0]["revision"] = 0
    assert run("review", forged(objects, "same.jsonl"), "--sims", 20).status == 0
    objects[9]["move"] = "a move of older rules"
    status, _, err = run("review", forged(objects), "--html", "out.html")
    assert status == 1
    assert "move 9 does not follow the rules" in err
    assert "revision 0" in err
    assert "springtide fork" in err
    assert sorted(folder_contents()) == ["game.jsonl", "same.jsonl"]


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["--html", "game.jsonl"], 1, "never overwritten"),
        (["--html", "new.html", "--svg", "game.jsonl"], 1, "never overwritten"),
        (["--svg", "nowhere/plot.svg"], 1, "cannot write"),
        (["--html", "both", "--svg", "./both"], 2, "a file each"),
        (["--weights", "game.jsonl"], 1, "not a weights file"),
        (["--seat", 7], 2, "the seat"),
        (["--jobs", 0], 2, "jobs"),
    ],
)
def test_a_refusal_leaves_the_folder_as_it_was(run, saved, arguments, status, said):
    before = folder_contents()
    outcome = run("review", "game.jsonl", *arguments)
    assert outcome.status == status
    assert said in outcome.err
    assert folder_contents() == before


def test_a_players_name_stays_text(run):
    objects = entries()[:3]
    objects[0]["players"][0] = "<script>\x1b[2J[bold]"
    status, out, _ = run("review", forged(objects), "--sims", 20, "--html", "out.html")
    assert status == 0
    assert r"<script>\x1b[2J[bold]" in out
    assert r"&lt;script&gt;\x1b[2J" in Path("out.html").read_text()


@every_game
def test_the_plot_has_a_point_for_each_position_and_the_page_each_verdict(case):
    found = weak_review(case)
    picture = ElementTree.fromstring(plot(found))
    curves = list(picture.iter(f"{SVG}polyline"))[: len(found.sides)]
    assert {len(curve.get("points").split()) for curve in curves} == {len(found.chances)}
    assert len(list(picture.iter(f"{SVG}circle"))) == len(found.judgements)
    assert page(weak_game(case), found).count("<article") == len(found.judgements + found.slips)


def test_the_example_in_the_docs_runs(in_an_empty_folder, capsys):
    weak_game(CASE).fork(2, "tonight.jsonl")
    exec(example("review.md", "python"), {})
    assert capsys.readouterr().out
    assert Path("tonight.html").read_text().startswith("<!doctype html>")
