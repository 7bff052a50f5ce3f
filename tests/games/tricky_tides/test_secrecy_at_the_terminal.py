"""Nothing that the command line shows a seat depends on a secret (TT-11.1, TT-11.5).

Most tests run a command on twin logs: games that Red cannot tell apart, in which the other seats
were dealt other cards. What Red is shown must be the same to the letter.
"""

import json
import random
import re
from collections import Counter
from functools import cache
from itertools import islice

import pytest
from typer.testing import CliRunner

import springtide as st
from springtide.ai import Expert, human
from springtide.cli import app
from springtide.games.tricky_tides import events as e
from springtide.log import Log, Record
from springtide.log.records import header_for
from tests.games.tricky_tides.positions import BLUE, CARDS, RED, load, only, waiting_for

GAME = load(players=3, events=True, monsters=True)
SEED = 271828182845904523536
LOG = "game.jsonl"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments, typed=()):
    result = CliRunner().invoke(app, arguments, input="".join(f"{line}\n" for line in typed))
    assert result.exit_code == 0, result.exception
    return result.output


def log_of(moves, players=("human", "random", "random"), seed=SEED):
    state = GAME.new_state()
    records = [
        Record(n, state.actor, move, tuple(state.apply(move))) for n, move in enumerate(moves, 1)
    ]
    return Log(header_for(GAME, players, seed), GAME, records)


def moves_until(wanted, seed=1):
    state, rng, moves = GAME.new_state(), random.Random(seed), []
    while not wanted(state):
        moves.append(str(state.random_move(rng.getrandbits(64))))
        state.step(moves[-1])
    return moves


def twin_of(moves, seed):
    """The same game of under one round, but for the others' sightings and unplayed cards."""
    log = log_of(moves)
    state = log.state_at(len(log))
    world = state.resample(RED, seed).view().players
    unplayed = [list(one.hand) for one in world]

    def retold(record):
        match record.events[0]:
            case e.SightingDealt(seat):
                return f"sighting {world[seat].sighting}"
            case e.CardDealt(seat, card) if seat != RED and card not in state.view().played:
                return f"deal {unplayed[seat].pop()}"
        return record.move

    return [retold(record) for record in log.records]


def forced_cards(moves):
    log = log_of(moves)
    plays = (record.n - 1 for record in log.records if record.move.startswith("play"))
    return [n for n in plays if len(log.state_at(n).legal_moves()) == 1]


@cache
def twins(step="Card"):
    """A game up to a decision of Red's, and two twins in which other cards were forced."""
    moves = moves_until(lambda s: waiting_for(s) == (RED, step) and s.view().trick >= 4)
    others = (twin_of(moves, seed) for seed in range(100))
    return [moves, *islice((m for m in others if forced_cards(m) != forced_cards(moves)), 2)]


def outputs(tmp_path, games, *arguments, typed=(), seeds=(SEED,) * 3):
    shown = []
    for moves, seed in zip(games, seeds, strict=True):
        log_of(moves, seed=seed).save(LOG)
        shown.append(run(*arguments, typed=typed))
        (tmp_path / LOG).unlink()
    return shown


def test_the_twins_differ_in_their_secrets(tmp_path):
    assert len(set(outputs(tmp_path, twins(), "replay", LOG))) == 3
    assert len(set(outputs(tmp_path, twins(), "replay", LOG, "--seat", "1"))) == 3


@pytest.mark.parametrize("flags", [(), ("--json",), ("--at", "2"), ("--at", "90", "--json")])
def test_a_replay_for_a_seat_depends_on_no_secret_and_not_on_the_seed(tmp_path, flags):
    command = ("replay", LOG, "--seat", "0", *flags)
    assert len(set(outputs(tmp_path, twins(), *command, seeds=(SEED, 1, 2)))) == 1


def test_a_replay_for_a_seat_stopped_early_ignores_what_the_end_revealed():
    st.play(GAME, ["random"] * 3, seed=1, path=LOG)
    report = json.loads(run("replay", LOG, "--seat", "0", "--at", "200", "--json"))
    assert [one["sighting"] is None for one in report["view"]["players"]] == [False, True, True]
    assert [line for line in report["narration"] if re.search("is dealt.*[A-D1-8][:.]", line)] == [
        line for line in report["narration"] if "Red is dealt" in line
    ]


@pytest.mark.parametrize("step", ["Card", "Sail"])
def test_the_table_the_menu_and_every_refusal_depend_on_no_secret(tmp_path, step):
    log = log_of(twins(step)[0])
    legal = set(map(str, log.state_at(len(log)).legal_moves()))
    tries = [f"{verb} {card}" for verb in ("play", "deal") for card in CARDS]
    tries += ["sighting B", "99", "zzz", "board", "help"]
    typed = [*(words for words in tries if words not in legal), "quit"]
    shown = outputs(tmp_path, twins(step), "resume", LOG, typed=typed, seeds=(SEED, 1, 2))
    assert len(set(shown)) == 1
    assert shown[0].count("Red cannot play") > 55


def test_a_hint_depends_on_no_secret(tmp_path, monkeypatch):
    # A budget in seconds would make the hints differ from run to run.
    monkeypatch.setattr(human, "Expert", lambda **_: Expert(sims=300))
    shown = outputs(tmp_path, twins("Sail"), "resume", LOG, typed=["hint", "quit"])
    assert len(set(shown)) == 1
    assert "Wins " in shown[0]


def has_a_forced_card(seat):
    return lambda state: waiting_for(state) == (seat, "Card") and len(state.legal_moves()) == 1


def test_a_person_is_asked_even_for_a_forced_card():
    moves = moves_until(has_a_forced_card(RED))
    log_of(moves).save(LOG)
    assert "Red, play a card" in run("resume", LOG, typed=["quit"])
    assert len(st.read_log(LOG)) == len(moves)


class Ponderer:
    """Notes how many options it is given. Like a search, it would think only about several."""

    given = Counter()  # noqa: RUF012

    def choose(self, state, seed):
        self.given[state.view().played, len(state.legal_moves()) > 1] += 1
        return state.random_move(seed)


def test_a_bot_with_a_forced_card_thinks_first_as_if_it_had_a_choice():
    log = log_of(moves_until(has_a_forced_card(BLUE)))
    log.save(LOG)
    run("resume", LOG, "human", f"{__name__}:Ponderer", "random", typed=["quit"])
    assert Ponderer.given[log.state_at(len(log)).view().played, True] == 1


def test_a_game_with_a_person_shows_no_seed_and_no_card_before_it_is_theirs_or_played():
    arguments = ("tricky-tides", "human", "random", "random", "--seed", str(SEED), "--log", LOG)
    shown = run("play", *arguments, typed=[*["1"] * 12, "quit"])
    log = st.read_log(LOG)
    events = log.events(RED)
    assert len(only(e.RoundBegan, events)) == 1
    assert len(only(e.TrickBegan, events)) > 2
    known = {event.card for event in only(e.CardDealt | e.CardPlayed, events)} - {None}
    assert set(re.findall(r"\b[ODSW][1-8]\b", shown)) == known
    assert set(re.findall(r"sighting ([A-D])", shown)) == {
        only(e.SightingDealt, events)[0].sighting
    }
    assert str(SEED) not in shown


def test_people_sharing_a_terminal_see_only_their_own_cards_between_hand_overs():
    arguments = ("tricky-tides", "human", "human", "--seed", "5", "--log", LOG)
    shown = run("play", *arguments, typed=[*["1"] * 30, "quit"])
    log = st.read_log(LOG)
    assert len(only(e.RoundBegan, log.events())) == 1
    players = log.state_at(len(log)).view().players
    opening, *screens = shown.split("Pass the terminal to ")
    assert len(screens) > 6
    assert not re.search(r"\b[ODSW][1-8]\b|sighting [A-D]", opening)
    for screen in screens:
        own, other = players if screen.startswith("Red") else reversed(players)
        assert f"sighting {own.sighting}" in screen
        assert f"sighting {other.sighting}" not in screen
        assert [card for card in other.hand if card in screen] == []
