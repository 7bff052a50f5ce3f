"""A turn's plan in a sentence: in the story, in a hint, and before a bot makes its first move."""

import re

import pytest

import springtide as st
from springtide.ai import player
from springtide.ai.hints import figures, hint
from springtide.games.rising_tide.nouns import STRUCTURES
from springtide.log.plans import Announcer, intended
from springtide.web.story import Story
from tests.games.rising_tide.positions import BRAM, DRY, GREEN, load, position

SITE = "roer_en_overmaas"


@pytest.mark.parametrize(
    ("setting", "moves", "sentence"),
    [
        (
            {"active": BRAM, "hands": [[], ["betuwe"]], "pawns": ["betuwe", "delfland"]},
            ["drive vijfherenlanden", "drive betuwe", "give betuwe to anna"],
            "Bram heads for Betuwe, to give Anna its card.",
        ),
        (
            {"pawns": ["markerwaard"]},
            ["pump markerwaard", "drive flevoland", "pump flevoland", "pump flevoland"],
            "Anna pumps 1 cube from Markerwaard, then heads for Flevoland, to pump 2 cubes.",
        ),
        (
            {"hands": [GREEN[:5]], "pawns": ["oost_brabant"], "built": STRUCTURES[:3]},
            ["drive roer en overmaas", "build ruimte voor de rivier"],
            "Anna heads for Roer en Overmaas, to build the Ruimte voor de Rivier,"
            " which wins the game.",
        ),
        (
            {"hands": [GREEN[:5]], "pawns": ["oost_brabant"], "actions": 1},
            ["drive roer en overmaas"],
            "Anna heads for Roer en Overmaas, to build the Ruimte voor de Rivier next turn.",
        ),
        (
            {"hands": [[SITE], GREEN[:3]], "pawns": ["oost_brabant"], "actions": 1},
            ["drive roer en overmaas"],
            "Anna heads for Roer en Overmaas, where Bram can come for its card.",
        ),
        (
            {"hands": [["hoogheemraadschappen"]], "actions": 1},
            ["play hoogheemraadschappen", "drain flevoland", "stop", "drive markerwaard"],
            "Anna plays Hoogheemraadschappen, then heads for Markerwaard,"
            " to be at the water there next turn.",
        ),
        (
            {"hands": [["emergency_meeting"], ["flevoland"]], "pawns": ["delfland", "flevoland"]},
            ["play emergency meeting", "send anna to flevoland", "take flevoland from bram"],
            "Anna plays Emergency Meeting, then heads for Flevoland, to take its card from Bram.",
        ),
        (
            {"hands": [["delfland", "delfland"]]},
            ["give delfland to bram", "give delfland to bram"],
            "Anna gives Bram the Delfland card twice.",
        ),
        (
            {"hands": [["delfland", "delfland"]]},
            ["build port", "build station"],
            "Anna builds a port and a pumping station.",
        ),
        ({}, ["end actions"], None),
    ],
)
def test_a_plan_says_where_the_pawn_goes_and_what_for(setting, moves, sentence):
    state = position(**setting)
    plan = intended(state, [state.game.move(move) for move in moves])
    assert (plan and plan.sentence) == sentence


def test_what_an_event_does_is_not_the_players_own_work_even_in_the_middle_of_it():
    state = position(hands=[["delta_plan"]], pawns=["markerwaard"], actions=1)
    state.step("play delta plan")
    state.step(state.legal_moves()[0])
    dike_taken = state.legal_moves()[0]
    line = [dike_taken, *map(state.game.move, ["stop", "pump markerwaard"])]
    assert intended(state, line).sentence == "Anna pumps 1 cube from Markerwaard."


def test_a_hint_gives_the_plan_and_tells_nearly_certain_moves_apart():
    state = position(built=STRUCTURES[:3], hands=[GREEN[:5]], pawns=["oost_brabant"], water=DRY)
    best, *others = hint(state, 1, player("expert:sims=2000"))
    assert best.plan.endswith("which wins the game.")
    assert all(one.plan is None for one in others)
    told = [figures(state.game, one.chance, one.lead) for one in (best, *others)]
    assert all(words.endswith("cubes and cards to spare") for words in told)


def test_the_story_has_each_turns_plan_under_its_heading_and_so_has_the_page():
    log = st.play(load(), ["expert:sims=300"] * 2, seed=1)
    lines = log.narration()
    plans = [(lines[n - 1], line) for n, line in enumerate(lines) if line.startswith("The plan: ")]
    assert len(plans) >= 0.9 * log.state.view().turn
    assert all(re.fullmatch(rf"Turn \d+: {plan.split()[2]}", above) for above, plan in plans)
    assert [line.text for step in Story(log, None).steps() for line in step.lines] == lines


def test_a_plan_is_announced_once_and_again_only_if_its_course_changes():
    log = st.play(load(), ["random"] * 2, seed=1)
    begun = next(one.n for one in log.records if "TurnBegan" in map(type_name, one.events))
    log, announcer = log.fork(begun), Announcer()
    while str(log.state.legal_moves()[-1]) == "pass":
        log.play("pass")

    def announce(*moves):
        said = announcer.before_move(log, [log.game.move(move) for move in moves])
        log.play(moves[0])
        return said

    way = ["drive vijfherenlanden", "drive betuwe"]
    assert re.match(r"The plan: \w+ heads for Betuwe", announce(*way, "end actions"))
    assert announce(way[1], "drive vijfherenlanden", way[1]) is None
    assert re.match(r"A change of plan: \w+ heads for Gelderse", announce("drive gelderse vallei"))


def type_name(event):
    return type(event).__name__


def test_at_the_terminal_an_expert_says_its_plan_first_and_a_hint_says_yours(run):
    done = run("play", "rising-tide", "expert:sims=300", "expert:sims=300", "--seed", 1)
    assert len(re.findall(r"== Turn \d+: (\w+) ==\nThe plan: \1 ", done.out)) >= 5
    log = st.play(load(), ["random"] * 2, seed=1)
    begun = next(one.n for one in log.records if "TurnBegan" in map(type_name, one.events))
    log.fork(begun, "begun.jsonl", players=["human", "human"])
    assert (
        "The plan: " in run("resume", "begun.jsonl", typed=["hint", "quit"]).out.split("Wins ")[1]
    )
