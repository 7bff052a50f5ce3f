"""Moves as people type them."""

import io
import subprocess

import pytest
from rich.console import Console

import springtide as st
from springtide.terminal.keyboard import understand
from springtide.terminal.output import wipe


def after(game, *moves):
    state = st.load(game).new_state()
    for move in moves:
        state.step(move)
    return state


def first_placement():
    return after("new-bedford", *["start 0 food 5 wood 0 brick"] * 2)


@pytest.mark.parametrize("letter", "abcdefgD")
def test_a_columns_letter_plays_that_column(letter):
    assert str(understand(after("connect-four"), letter)) == f"drop {letter.lower()}"


@pytest.mark.parametrize("letter", "cd")
def test_a_full_columns_letter_is_told_that_it_is_full(letter):
    with pytest.raises(st.IllegalMoveError, match=f"cannot play 'drop {letter}'.*full"):
        understand(after("connect-four", *[f"drop {letter}"] * 6), letter)


@pytest.mark.parametrize(
    ("typed", "move"),
    [("city pier", "place city pier"), ("ci pi", "place city pier"), ("pl bank", "place bank")],
)
def test_an_abbreviation_of_an_illegal_move_gets_the_rules_reason(typed, move):
    with pytest.raises(st.IllegalMoveError, match=rf"^Red cannot play '{move}': .*\(NB-"):
        understand(first_placement(), typed)


def test_words_that_fit_many_illegal_moves_get_one_reason():
    with pytest.raises(st.IllegalMoveError, match=r"^No legal move fits.*cannot play 'launch"):
        understand(first_placement(), "laun")


@pytest.mark.parametrize("game", st.games())
def test_no_command_could_be_meant_as_a_move(game):
    commands = ("quit", "exit", "undo", "hint", "board", "stops", "help")
    words = {word for move in st.load(game).moves for word in str(move).lower().split()}
    assert [word for word in words if word.startswith(commands)] == []


def test_a_legacy_windows_console_is_wiped_without_escape_codes(monkeypatch):
    ran, screen = [], io.StringIO()
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(subprocess, "run", lambda command, **_: ran.append(command))
    wipe(Console(file=screen, force_terminal=True, legacy_windows=True))
    assert (ran, screen.getvalue()) == (["cls"], "")
    wipe(Console(file=screen, force_terminal=True, legacy_windows=False))
    assert (ran, screen.getvalue()) == (["cls"], "\x1b[H\x1b[2J\x1b[3J")
