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
from springtide.ai import Expert
from springtide.cli import app
from springtide.games.tricky_tides import events as e
from springtide.log import Log
from springtide.log.records import header_for
from springtide.terminal import human
from tests.games.tricky_tides.positions import BLUE, CARDS, RED, load, only, waiting_for

GAME = load(players=3, events=True, monsters=True)
SEED = 271828182845904523536
LOG = "game.jsonl"
PLAYERS = ("human", "random", "random")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments, typed=()):
    result = CliRunner().invoke(app, arguments, input="".join(f"{line}\n" for line in typed))
    assert result.exit_code == 0, result.exception
    return result.output


def log_of(moves, players=PLAYERS, seed=SEED):
    log = Log(header_for(GAME, players, seed), GAME, [])
    for move in moves:
        log.play(move)
    return log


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


def outputs(tmp_path, games, *arguments, typed=(), seeds=(SEED,) * 3, players=PLAYERS):
    """What is printed, and what is written to any file."""
    shown = []
    for moves, seed in zip(games, seeds, strict=True):
        log_of(moves, players, seed).save(LOG)
        printed = run(*arguments, typed=typed)
        (tmp_path / LOG).unlink()
        written = sorted(tmp_path.iterdir())
        shown.append(printed + "".join(path.read_text("utf-8") for path in written))
        for path in written:
            path.unlink()
    return shown


def test_the_twins_differ_in_their_secrets(tmp_path):
    assert len(set(outputs(tmp_path, twins(), "replay", LOG, "--reveal"))) == 3
    assert len(set(outputs(tmp_path, twins(), "replay", LOG, "--seat", "1"))) == 3


@pytest.mark.parametrize("flags", [(), ("--json",), ("--at", "2"), ("--at", "90", "--json")])
def test_a_replay_for_a_seat_depends_on_no_secret_and_not_on_the_seed(tmp_path, flags):
    command = ("replay", LOG, "--seat", "0", *flags)
    assert len(set(outputs(tmp_path, twins(), *command, seeds=(SEED, 1, 2)))) == 1


TELLING = [
    ("replay", LOG),
    ("replay", LOG, "--json", "--at", "60"),
    ("export", LOG, "out.txt"),
    ("table", LOG),
    ("table", LOG, "--per", "event", "--json"),
]
FROM_ONE_SEAT = [
    ("replay", LOG, "--at", "60", "--html", "out.html"),
    ("review", LOG, "--sims", "2", "--jobs", "1", "--json", "--html", "out.html"),
]


@pytest.mark.parametrize("command", TELLING + FROM_ONE_SEAT, ids=" ".join)
def test_no_command_shows_a_person_a_secret_of_a_game_in_progress(tmp_path, command):
    named = ("Ann", "random", "casual")
    assert len(set(outputs(tmp_path, twins()[:2], *command, seeds=(SEED, 1), players=named))) == 1


@pytest.mark.parametrize("command", TELLING, ids=" ".join)
def test_secrets_are_shown_on_request_and_in_a_game_of_bots(tmp_path, command):
    games, seeds = twins()[:2], (SEED, 1)
    assert len(set(outputs(tmp_path, games, *command, "--reveal", seeds=seeds))) == 2
    assert len(set(outputs(tmp_path, games, *command, seeds=seeds, players=("random",) * 3))) == 2


@pytest.mark.parametrize("command", TELLING, ids=" ".join)
def test_two_people_are_shown_neither_of_their_hands(tmp_path, command):
    moves, players = twins()[0], ("Ann", "Bob", "random")
    [shown] = outputs(tmp_path, [moves], *command, seeds=[SEED], players=players)
    held = [card for one in log_of(moves).state.view().players for card in one.hand]
    assert held
    assert [card for card in held if re.search(rf"\b{card}\b", shown)] == []


@pytest.mark.parametrize("command", FROM_ONE_SEAT, ids=" ".join)
def test_what_needs_a_seat_asks_two_people_which(command):
    log_of(twins()[0], ("Ann", "Bob", "random")).save(LOG)
    assert "--seat S" in str(CliRunner().invoke(app, command).exception)


def test_a_finished_game_has_no_secrets():
    moves = moves_until(lambda state: state.is_over)
    log_of(moves).save(LOG)
    run("export", LOG, "out.txt")
    assert st.read_transcript("out.txt").header.seed == str(SEED)
    assert re.search(r"Blue is dealt [a-z]+ [1-8]", run("replay", LOG, "--at", "90"))
    run("fork", LOG, "fork.jsonl", "--at", "90")
    assert st.read_log("fork.jsonl").header.seed == str(SEED)


def test_a_fork_of_a_game_in_progress_does_not_tell_its_coming_draws():
    log_of(twins()[0]).save(LOG)
    run("fork", LOG, "fork.jsonl", "--at", "50")
    run("fork", LOG, "same.jsonl", "--reveal")
    assert st.read_log("fork.jsonl").header.seed != str(SEED)
    assert st.read_log("same.jsonl").header.seed == str(SEED)


def test_no_hand_is_on_show_while_another_person_is_asked_about_a_take_back():
    arguments = ("tricky-tides", "human", "human", "--seed", "1", "--log", LOG)
    shown = run("play", *arguments, typed=[*["1"] * 12, "undo", "undo", "no", "quit"])
    before, after = shown.split("asks to take back a move")
    assert "\n" * 100 in before[-120:]
    assert "Pass the terminal" in after
    assert not re.search(r"\b[ODSW][1-8]\b", after)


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
