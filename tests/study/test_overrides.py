"""Changing components by key, by mapping, and by a file of differences."""

from pathlib import Path

import numpy as np
import pytest

import springtide as st
from springtide.cli.common import load_game
from springtide.engine.components import components_path
from springtide.engine.overrides import differences


def changes(game):
    return differences(st.load(game.id).components, game.components)


def from_file(text, name="new-bedford"):
    Path("mine.toml").write_text(text, encoding="utf-8")
    return st.load(name, components="mine.toml")


def test_every_way_of_saying_it_changes_just_that_number():
    ways = [
        st.load("new-bedford", components={"buildings.bank.cost.brick": 3}),
        st.load("new-bedford", components={"buildings": {"bank.cost": {"brick": np.int64(3)}}}),
        load_game("new-bedford", ["buildings.bank.cost.brick = 3"], None),
        from_file("buildings.bank.cost.brick = 3"),
        from_file("\ufeff# cheaper {\r\n[buildings.bank]\r\ncost = { brick = 3 }\r\n"),
    ]
    assert [changes(game) for game in ways] == [{"buildings.bank.cost.brick": 3}] * 5
    assert st.load("new-bedford").components.buildings.bank.cost.brick == 4


def test_an_inline_table_is_the_whole_table_but_for_keys_that_it_must_have():
    tavern = "buildings.tavern.cost"
    assert changes(from_file(f"{tavern}.wood = 1")) == {f"{tavern}.wood": 1}
    whole = {f"{tavern}.food": None, f"{tavern}.wood": 2, f"{tavern}.brick": None}
    assert changes(from_file(f"{tavern} = {{ wood = 2 }}")) == whole
    assert changes(load_game("new-bedford", [f"{tavern}={{wood=2}}"], None)) == whole
    assert changes(from_file("[tokens]\nright = { points = 2 }")) == {"tokens.right.points": 2}


def test_a_whole_file_means_the_same_with_a_table_left_out():
    text = components_path(st.load("new-bedford").title).read_text()
    text = text.replace("cost = { food = 3, brick = 2 }", "cost = { wood = 2 }")
    whole = from_file(text)
    assert from_file(text[: text.index("[buildings.seamens_bethel]")]) == whole


@pytest.mark.parametrize(
    ("name", "option", "expected"),
    [
        ("tricky-tides", "orders.cards.2.value=9", {"orders.cards.2.value": 9}),
        ("tricky-tides", "islands.cards.0.name=007", {"islands.cards.0.name": "007"}),
        ("tricky-tides", "navigation.O1=N,S", {"navigation.O1": ["N", "S"]}),
        ("new-bedford", "buildings.tavern.payout=4, 7", {"buildings.tavern.payout.1": 7}),
        ("ahoy", "factions.bluefin.slots.order=[[4]]", {"factions.bluefin.slots.order.0.0": 4}),
        ("rising-tide", "dikes.noordzee.fryslan=0", {"dikes.noordzee.fryslan": 0}),
    ],
)
def test_values_are_read_as_what_they_replace(name, option, expected):
    assert changes(load_game(name, [option], None)) == expected


def test_keys_change_a_file_further_and_a_log_carries_them(run):
    Path("short.toml").write_text("game.rounds = 4")
    options = ["-o", "components=short.toml", "-o", "purchase.price=1"]
    assert run("play", "new-bedford", "random", "random", *options, "--log", "a.jsonl").status == 0
    assert changes(st.read_log("a.jsonl").game) == {"game.rounds": 4, "purchase.price": 1}


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("buildings.bnak.cost.brick=3", "Did you mean 'bank'"),
        ("buildings.bank.cost.brick=-1", "buildings.bank.cost.brick must be a whole number from 0"),
        ("buildings.bank.cost.brick=many", "not 'many'"),
        ("buildings.bank.cost.brick.x=1", "is 4, which has no parts"),
        ("game.launch_food.6=1", "the places 0 to 5"),
        ("x." * 5000 + "y=1", "limit of 32 parts"),
    ],
    ids=range(6),
)
def test_a_wrong_change_is_explained(run, option, cause):
    refused = run("play", "new-bedford", "random", "random", "-o", option)
    assert (refused.status, cause in refused.err) == (2, True), refused.err
