"""Components that an owner of the box puts in, and positions that are refused."""

import re

import msgspec
import pytest

import springtide as st
from springtide.games.drawing import plain_picture
from springtide.games.tricky_tides import events as e
from tests.games.tricky_tides.positions import (
    RED,
    TWO,
    advance,
    arrived,
    cubes,
    led_alone,
    only,
    options,
    play,
    position,
)


def test_players_are_told_which_values_are_stand_ins(edited):
    assert "stand-ins" in st.load("tricky-tides").title.caveat
    assert edited().read_text().count("STAND-IN") > 5


def test_edited_faces_change_the_game(edited):
    path = edited(
        (r"^O1 = .*", 'O1 = ["N", "E"]'),
        (r"id = 1, value = 4(.*)sugar = 3", r"id = 1, value = 20\1gold = 1"),
    )
    state = arrived("1 gold", order=1, components=path)
    assert options(state) == {"sail a1", "sail b2"}
    events = play(state, "sail a1", "deliver")
    assert events[-1] == e.OrderDelivered(RED, "a1", 1, cubes("1 gold"), 20)


def test_a_log_replays_without_the_file(edited, tmp_path):
    path = edited(("rounds = 3", "rounds = 1"))
    game = st.load("tricky-tides", components=path)
    st.play(game, ["random"] * 2, seed=1, path=tmp_path / "game.jsonl")
    path.unlink()
    log = st.read_log(tmp_path / "game.jsonl")
    log.verify()
    assert only(e.RoundEnded, log.events()) == [e.RoundEnded(1)]


def test_a_deck_of_the_two_published_events_leaves_the_last_round_without_one(edited):
    path = edited((r"^(?!low_tide|edge_of)\w+ = \{ name.*", ""))
    state = st.load("tricky-tides", events=True, components=path).new_state()
    revealed = only(e.EventRevealed, advance(state, lambda state: state.view().round == 3))
    assert {event.event for event in revealed} == {"low_tide", "edge_of_the_world"}
    assert state.view().event is None


@pytest.mark.parametrize(
    "changes",
    [
        [
            (r"(sugar|coffee|silk|spice|gold) = \d+", r"\1 = 1"),
            ("hold_limit = 7", "hold_limit = 1"),
        ],
        [
            (r"^(\w+) = (21|15|6)$", r"\1 = 50"),
            (r"stock = \d", "stock = 20"),
            ("round = 50", "round = 8"),
        ],
        [
            (r"^(\w+) = [123]$", r"\1 = 1"),
            ("hold_limit = 7", "hold_limit = 9"),
            ("gold = 6", "gold = 50"),
        ],
        [(r"^(\w\d) = .*", r"\1 = []"), (r"stock = \d", "stock = 0")],
    ],
    ids=["scarce", "plentiful", "small bundles", "becalmed"],
)
def test_extreme_files_play_to_the_end(edited, changes):
    game = st.load(
        "tricky-tides", players=4, events=True, monsters=True, components=edited(*changes)
    )
    assert sum(game.new_state().playouts(2000, 1).returns) == pytest.approx(1)
    assert st.play(game, ["mcts:sims=5"] * 4, seed=1).is_finished


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (
            ("hold_limit = 7", "hold_limit = 10"),
            "game.hold_limit must be a whole number from 1 to 9",
        ),
        (("cards_dealt = 8", "cards_dealt = 5"), "tricks_per_round must be from 1 to cards_dealt"),
        (('O1 = ."N".', 'O1 = ["up"]'), "navigation.O1[0] must be one of"),
        (('O1 = ."N".', 'O1 = ["N", "N"]'), "O1 may name each heading only once"),
        (('3, port = "red"', '3, port = "blue"'), 'exactly 2 of the cards must have port = "red"'),
        ((', monster = "shark" }', " }"), "islands.cards[10]: an island needs a port or a monster"),
        (("id = 36", "id = 35"), "orders: cards[35].id must be exactly 36"),
        (("{ sugar = 3 }", "{}"), "orders.cards[0].needs: an order must need from 1 to 9 cubes"),
    ],
)
def test_a_bad_file_is_refused_with_the_key_and_what_it_may_hold(edited, change, complaint):
    with pytest.raises(st.SpringtideError, match=re.escape(complaint)):
        st.load("tricky-tides", components=edited(change))


def test_names_are_drawn_as_they_are_written(edited):
    state = position(components=edited(("Ember Cay", "[bold]Cay[/x]")))
    assert "a1 [bold]Cay[/x]" in plain_picture(state)


@pytest.mark.parametrize(
    ("path", "value", "rule"),
    [
        ("bag.sugar", 20, "TT-12.1"),
        ("players.1.voids", ["octopus", "dragon", "shark", "whale"], "TT-12.3"),
        ("trick", 4, "TT-12.3"),
        ("players.0.orders", [36], "TT-12.4"),
        ("map.0.order", None, "TT-12.4"),
        ("map.1.order", 1, "TT-12.5"),
        ("monsters.shark", "b2", "TT-12.6"),
        ("players.1.sighting", "A", "TT-12.7"),
    ],
)
def test_a_position_that_breaks_an_invariant_is_refused(path, value, rule):
    """TT-12.1, TT-12.3, TT-12.4, TT-12.5, TT-12.6, TT-12.7"""
    lairs = {"octopus": "a1", "dragon": "c1", "shark": "a2", "whale": "c2"}
    state, _ = led_alone("O7", TWO, monsters=lairs)
    place = view = msgspec.json.decode(msgspec.json.encode(state.view()))
    *keys, last = (int(key) if key.isdigit() else key for key in path.split("."))
    for key in keys:
        place = place[key]
    place[last] = value
    with pytest.raises(st.SpringtideError, match=rule):
        state.game.state_from(view)


def test_a_position_with_an_overfull_hold_is_refused():
    """TT-12.2"""
    with pytest.raises(st.SpringtideError, match=r"TT-12\.2"):
        position(holds=["8 sugar"])
