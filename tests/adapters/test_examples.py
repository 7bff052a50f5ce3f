"""The programs in examples/ do what they say, and the page on observations is complete."""

import re
import runpy
import sys
from pathlib import Path

import pytest

import springtide as st
from springtide.adapters.observations import entry_names

ROOT = Path(__file__).parents[2]


@pytest.fixture
def output_of(monkeypatch, capsys):
    def output_of(example, *arguments):
        monkeypatch.setattr(sys, "argv", [example, *map(str, arguments)])
        runpy.run_path(str(ROOT / "examples" / example), run_name="__main__")
        return capsys.readouterr().out

    return output_of


def test_the_own_bot_beats_random(output_of):
    assert float(re.search(r"won (\S+) of 10", output_of("own_bot.py"))[1]) >= 8


def test_the_own_evaluator_beats_random(output_of):
    ours, theirs = map(int, re.findall(r"\d+", output_of("own_evaluator.py")))
    assert ours > theirs


def test_the_dataframe_has_a_row_for_each_event(output_of, tmp_path):
    log = st.play(st.load("ahoy"), ["random"] * 2, seed=1, path=tmp_path / "game.jsonl")
    events = sum(len(record.events) for record in log.records)
    told = output_of("log_as_dataframe.py", log.path)
    assert told.startswith(f"{events} events in {len(log)} moves")
    assert "round_ended" in output_of("log_as_dataframe.py")


@pytest.mark.parametrize("name", st.games())
def test_the_docs_give_the_sizes_and_name_every_part_of_an_observation(name):
    page, game = (ROOT / "docs" / "observations.md").read_text(), st.load(name)
    assert f"| `{name}` | {len(entry_names(game)):,} | {len(game.moves):,} |" in page
    documented = set(re.findall(r"\w+", " ".join(re.findall(r"`[^`\n]+`", page))))
    assert {entry.split(".")[0] for entry in entry_names(game)} <= documented


@pytest.fixture
def example(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples")
    return lambda name: runpy.run_path(str(ROOT / "examples" / name))


def test_the_search_variant_gets_from_its_idea_to_a_table(example, capsys):
    example("search_variant.py")["main"](budgets=[7, 70], games=4)
    rows = [line.split(" | ") for line in capsys.readouterr().out.splitlines()[2:]]
    regrets = [float(row[1].split()[0]) for row in rows]
    assert len({row[0] for row in rows}) == 6
    assert max(regrets[3:]) < min(regrets[:3])


def test_the_small_alpha_zero_learns(example, capsys):
    example("alpha_zero.py")["main"](rounds=5, games=40, sims=40)
    before, after = map(float, re.findall(r"regret (\S+) alone", capsys.readouterr().out))
    assert after < before - 0.04
