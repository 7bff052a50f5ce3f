"""What a player reads: the descriptions of moves, refusals and the picture."""

import re

import pytest
from rich.console import Console

import springtide as st
from springtide.games.drawing import picture, plain_picture
from tests.games.tricky_tides.positions import (
    BLUE,
    FULL,
    RED,
    TWO,
    arrived,
    led_alone,
    play,
    position,
    woken,
)


def after(state, *moves):
    play(state, *moves)
    return state


def following(**setting):
    hands = ["S4 O1 D1", "S1 S5 W1"]
    return after(position(TWO, hands=hands, ships=["a1", "a1"], trick=6, **setting), "play S4")


def sailing(**setting):
    return led_alone("O3", ships=["b2"], **setting)[0]


def paying():
    return after(arrived("2 sugar, 3 coffee, 1 silk, 1 gold", order=5), "deliver")


def shark():
    return woken("shark", "a1", others="b1 c3 c4", ashore={"a1": "1 silk, 1 spice, 1 gold"})[0]


def dragon():
    return woken("dragon", "a1", ashore={"a1": "3 sugar"}, bag="5 coffee, 2 silk")[0]


def octopus():
    return after(woken("octopus", "a1", ashore={"a2": "1 silk", "b1": "1 silk"})[0], "power")


def whale(*moves):
    draws = ("draw sugar", "draw silk", "draw spice")
    return after(woken("whale", "a2", TWO)[0], "power", *draws, "drop silk", *moves)


def privateers():
    return arrived(holds=["", "1 silk, 1 gold"], ships=["a2", "a1"], event="privateers")


def swapping():
    return arrived("1 sugar, 1 gold", "1 silk", event="dockside_swap")


@pytest.mark.parametrize(
    ("state", "move", "words"),
    [
        (following, "play S1", "Loses to shark 4; sails to a2"),
        (following, "play S5", "Beats shark 4; sails to b1 (sea) or c1"),
        (lambda: following(event="low_tide"), "play S1", "Beats shark 4; sails to a2"),
        (
            lambda: sailing(holds=["2 silk"], orders={"a1": 3}, ashore={"a1": "2 sugar"}),
            "sail a1",
            "Sail to Ember Cay (a1): 2 sugar to pick up; can deliver for 4 points",
        ),
        (lambda: arrived("6 sugar", "3 silk"), "pick up silk", "Load 3 silk, then dump 2 cubes"),
        (
            paying,
            "pay 2 sugar 1 gold",
            "Pay 2 sugar and 1 gold for order 5 (2 sugar and 1 silk for 5 points, dragon),"
            " keeping 3 coffee and 1 silk",
        ),
        (dragon, "turn sugar to silk", "Turn 2 sugar on a1 into 2 silk"),
        (
            lambda: whale("spout E"),
            "drop sugar",
            "The sugar falls back into the bag, and the spice on c2",
        ),
    ],
)
def test_a_move_is_described_by_what_it_does_here(state, move, words):
    assert state().describe(move) == words


@pytest.mark.parametrize(
    ("state", "move", "cause"),
    [
        (following, "play S4", "S4 has already been played this round (TT-4.1)"),
        (following, "play O1", "Blue does not hold O1 (TT-4.1)"),
        (following, "play W1", "shark was led, so Blue must follow suit with S1 or S5 (TT-4.2)"),
        (following, "sail a2", "Blue must now play a card (TT-4.1)"),
        (sailing, "sail b1", "heads NE, S or NW, which from b2 reaches a1, c1 or b3 (TT-5.1)"),
        (sailing, "stay", "Red has a destination, so must sail (TT-5.3)"),
        (sailing, "anchor", "Red has no anchor left (TT-5.5)"),
        (lambda: sailing(anchors=1), "stay", "staying takes the anchor"),
        (lambda: sailing(anchors=1, event="slack_water"), "anchor", "staying is free here"),
        (lambda: arrived("", "1 silk"), "pick up gold", "a1 has no gold (TT-6.2)"),
        (lambda: arrived("1 silk", "1 silk", 3), "deliver", "needs 2 silk, and Red has 1 silk"),
        (paying, "pay 3 silk", "Red has only 2 sugar, 3 coffee, 1 silk and 1 gold (TT-6.6)"),
        (paying, "pay 2 sugar 2 coffee", "each cube missing costs 3 sugar, 3 coffee, 2 silk"),
        (shark, "take gold", "no monster's power touches gold (TT-7.5)"),
        (shark, "take sugar", "a1 has no sugar (TT-7.6)"),
        (lambda: after(shark(), "take silk"), "move b1", "another monster is on b1 (TT-7.3)"),
        (lambda: after(shark(), "take silk"), "move a3", "a3 is not an island adjacent to a1"),
        (
            lambda: woken("shark", "a1", ashore={"a1": "1 silk", "b1": "1 silk"})[0],
            "move a2",
            "the shark must use its power, and could not on a2 (TT-7.4)",
        ),
        (dragon, "turn sugar to spice", "the bag has no spice (TT-7.8)"),
        (octopus, "push to a2", "a1 has no plain cube (TT-7.7)"),
        (whale, "spout NE", "the whale spouts only N, E, S or W (TT-7.9)"),
        (whale, "spout W", "neither of the next two spaces to the W is an island (TT-7.10)"),
        (privateers, "rob blue of gold", "gold cannot be taken (TT-8.11)"),
        (privateers, "rob green of silk", "there is no green ship alongside on a1 (TT-8.11)"),
        (swapping, "swap gold for silk", "two different goods, and never gold (TT-8.13)"),
    ],
)
def test_a_refusal_gives_the_real_cause(state, move, cause):
    with pytest.raises(st.IllegalMoveError, match=re.escape(cause)):
        state().apply(move)


def test_the_picture_shows_the_map_and_a_compass_for_each_card_in_80_columns():
    state = following(ashore={"a1": "2 sugar, 1 gold"}, orders={"a1": 33}, event="low_tide")
    lines = plain_picture(state, BLUE).splitlines()
    first_row = [line.split("│")[:2] for line in lines if "│" in line][:4]
    assert [[cell.strip(" ─") for cell in row] for row in first_row] == [
        ["a1 Ember Cay (3)", "b1 ~ open sea ~"],
        ["has 2Su 1Go", ""],
        ["buys 3Su 1Co 2Si = 12 O", ""],
        ["Red Blue", ""],
    ]
    assert lines[-4:] == [
        " S1      S5      W1",
        "        \\ |",
        "  o     - o -   - o",
        "  |     /",
    ]
    assert max(len(line) for line in lines if "Low Tide" not in line) <= 80
    assert "S5" not in plain_picture(state, RED)


def test_the_octopus_initial_never_reads_as_a_zero():
    """Orders 4 and 8 show the octopus, and order 13 pays 7 and shows it too."""
    shown = plain_picture(position(orders={"a1": 13}, delivered=[(4, 8)]), RED)
    assert "= 7 O" in shown
    assert "2xO" in shown
    assert not re.search(r"\dO", shown)


@pytest.mark.parametrize("sea", [TWO, FULL])
def test_the_map_the_event_and_a_full_hand_fit_above_the_menu_in_40_lines(sea):
    """TT-3.1. A menu of eight cards takes 12 lines, with its question and the prompt."""
    console = Console(width=80, color_system=None)
    with console.capture() as capture:
        console.print(picture(position(sea, trick=1, event="low_tide"), RED))
    in_sight = "\n".join(capture.get().splitlines()[-(40 - 12) :])
    assert "a1 Ember Cay" in in_sight
    assert "Low Tide" in in_sight
