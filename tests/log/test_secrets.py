"""Neither a kept file nor an error tells a secret of a game that a person is still playing."""

import json
from pathlib import Path

import pytest

import springtide as st
from tests.log.helpers import forged, random_game

GAME = st.load("tricky-tides", players=2)


def hands_shown(run, *arguments):
    told = run("replay", *arguments)
    assert told.status == 0
    narration = told.out
    return [name for name in ("Red", "Blue") if f"{name} is dealt {dealt_to(name)}" in narration]


def dealt_to(name):
    """The words for the first card of a hand, as its owner is told them."""
    lines = random_game(GAME).narration(GAME.seat_names.index(name))
    return next(line for line in lines if f"{name} is dealt " in line).partition("is dealt ")[2]


def test_the_file_from_before_a_person_took_over_keeps_their_rivals_cards(run):
    random_game(GAME).fork(69, "a.jsonl")
    assert hands_shown(run, "a.jsonl") == ["Red", "Blue"]
    run("resume", "a.jsonl", "random", "human", typed=["quit"])
    assert hands_shown(run, "a-before-1.jsonl") == ["Blue"]
    assert hands_shown(run, "a-before-1.jsonl", "--reveal") == ["Red", "Blue"]
    assert json.loads(run("table", "a-before-1.jsonl", "--json").out)["seed"] is None

    Path("a.jsonl").rename("b.jsonl")
    assert hands_shown(run, "a-before-1.jsonl") == []
    Path("b.jsonl").rename("a.jsonl")
    st.resume("a.jsonl", ["random"] * 2)
    assert hands_shown(run, "a-before-1.jsonl") == ["Red", "Blue"]


def test_a_kept_file_leads_to_its_own_game_whatever_that_is_called(run):
    random_game(GAME).save("night.jsonl")
    random_game(GAME).fork(69, "night-before-easter.jsonl")
    run("resume", "night-before-easter.jsonl", "random", "human", typed=["quit"])
    assert hands_shown(run, "night-before-easter-before-1.jsonl") == ["Blue"]


def test_an_archive_takes_a_kept_file_only_once_the_game_that_went_on_is_over(run):
    random_game(GAME).fork(69, "a.jsonl")
    run("resume", "a.jsonl", "random", "human", typed=["quit"])
    refused = run("archive", "all.sta", "a.jsonl", "a-before-1.jsonl")
    assert refused.status == 1
    assert "a-before-1.jsonl holds the secrets of the game in a.jsonl" in refused.err
    assert not Path("all.sta").exists()
    st.resume("a.jsonl", ["random"] * 2)
    assert run("archive", "all.sta", "a.jsonl", "a-before-1.jsonl").status == 0


def test_an_abandoned_line_is_kept_from_someone_who_sat_down_later(run):
    log = random_game(GAME)
    log.fork(69, "a-abandoned-1.jsonl", players=["human", "random"])
    log.fork(69, "a.jsonl", players=["human", "human"])
    assert hands_shown(run, "a-abandoned-1.jsonl") == []


@pytest.mark.parametrize("command", ["verify", "resume", "review"])
@pytest.mark.parametrize("part", ["move", "events"])
def test_a_broken_rule_is_told_in_detail_only_once_the_game_is_over(run, command, part):
    random_game(GAME).fork(0, "header.jsonl", players=["human", "random"])
    whole = random_game(GAME, path="whole.jsonl").path.read_text().splitlines()
    lines = [json.loads(line) for line in (Path("header.jsonl").read_text(), *whole[1:])]
    first, second = [line for line in lines[1:] if line["move"].startswith("deal ")][:2]
    second[part] = first[part]
    card = first["move"].removeprefix("deal ").lower()

    refused = run(command, forged(lines[:70]))
    assert refused.status == 1
    assert f"move {second['n']} " in refused.err
    assert "could tell a secret" in " ".join(refused.err.split())
    assert card not in refused.err.lower()
    over = run(command, forged(lines))
    assert over.status == 1
    assert "secret" not in over.err
