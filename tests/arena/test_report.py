"""The page with plots."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

import springtide as st
from springtide.ai.arena import run_arena, write_report
from tests.arena.helpers import BOTS, FOUR


def plots(path):
    """Each plot's title, with the texts in it."""
    found = map(ElementTree.fromstring, re.findall("<svg.*?</svg>", Path(path).read_text()))
    return {plot.get("aria-label"): list(plot.itertext()) for plot in found}


@pytest.mark.parametrize(
    ("game", "titles"),
    [
        (["new-bedford"], ["Wins by seat", "Wins by building"]),
        (["ahoy"], ["Wins by seat", "Wins by faction", "Wins by Crew card"]),
        (["rising-tide"], ["How games were lost", "Wins by role", "Wins by event played"]),
        (["tricky-tides", "-o", "events=true"], ["Wins by event, for its round's top scorer"]),
    ],
)
def test_each_game_has_its_plots_and_the_page_needs_no_other_file(run, game, titles):
    done = run("arena", *game, "random", "--games", 6, "--seed", 1, "--report", "out.html")
    assert done.status == 0
    assert {"Score spread", "Game length", *titles} <= set(plots("out.html"))
    assert not re.search(r"<script|<link|src=|href=|url\(|@import", Path("out.html").read_text())


def test_two_runs_with_different_components_stand_side_by_side(run, short_new_bedford):
    match = ["arena", "new-bedford", "random", "--games", 4, "--seed", 1]
    run(*match, "--archive", "before.sta")
    changed = [*match, "-o", f"components={short_new_bedford}"]
    assert "other components" in run(*changed, "--archive", "before.sta").err
    run(*changed, "--archive", "after.sta", "--compare", "before.sta", "--report", "out.html")
    assert re.search("Standard components.*rounds = 4<", Path("out.html").read_text())
    for texts in plots("out.html").values():
        assert {"before.sta", "after.sta"} <= set(texts)
    other = run("arena", "ahoy", "random", "--compare", "before.sta", "--report", "new.html")
    assert "two runs of one game" in other.err


def test_names_and_causes_stay_text():
    result = run_arena(FOUR, [f"{BOTS}:Raises", "random"], 2, seed=1)
    write_report("out.html", {"<i>": result, "other": result})
    page = Path("out.html").read_text()
    assert "&lt;b&gt;" in page
    assert not re.search("<b>|<i>|\x1b", page)


def test_a_report_never_overwrites_a_file(run):
    Path("out.html").write_text("mine")
    refused = run("arena", FOUR.id, "random", "--report", "out.html", "--archive", "run.sta")
    assert (refused.status, Path("run.sta").exists()) == (1, False)
    with pytest.raises(st.SpringtideError, match="never overwritten"):
        write_report("out.html", run_arena(FOUR, ["random"], 1))
    assert Path("out.html").read_text() == "mine"
