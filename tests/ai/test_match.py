"""Seeds, and what a match does with players that misbehave."""

import re
from contextlib import suppress

import pytest

import springtide as st

GAME = st.load("new-bedford")


class First:
    def choose(self, state, seed):
        return str(state.legal_moves()[0])


def test_a_seed_fixes_the_game_and_without_one_it_is_random():
    def moves(seed):
        return [record.move for record in st.play(GAME, ["random"] * 2, seed).records]

    assert moves(2**128 - 1) == moves(2**128 - 1) != moves(2**127 - 1)
    assert moves(None) != moves(None)


def test_the_deals_stay_the_same_when_play_diverges():
    def story(players):
        return [r.move for r in st.play(st.load("tricky-tides"), players, seed=4).records]

    ours, theirs = story(["random", "random"]), story([First(), First()])
    deals = [[move for move in moves if move.startswith("deal")] for moves in (ours, theirs)]
    assert ours != theirs
    assert len(deals[0]) >= 3 * 16
    assert deals[0] == deals[1]


def test_a_player_is_given_neither_the_games_seed_nor_its_state():
    seeds = []

    class Vandal:
        def choose(self, state, seed):
            seeds.append(seed)
            move = state.random_move(seed)
            with suppress(st.SpringtideError):
                state.step(state.legal_moves()[0])
            return move

    log = st.play(GAME, [Vandal(), Vandal()], seed=7)
    assert log.records == st.play(GAME, ["random", "random"], seed=7).records
    assert 7 not in seeds
    assert len(set(seeds)) == len(seeds)


def test_a_bot_that_raises_or_cheats_is_named_and_the_log_is_kept(tmp_path):
    class Raises:
        def choose(self, state, seed):
            raise KeyError("oops")

    class Cheats:
        def choose(self, state, seed):
            return "build mansion"

    with pytest.raises(st.SpringtideError, match=r"Raises in seat 1 failed at move 2. KeyError"):
        st.play(GAME, ["random", Raises()], 1, tmp_path / "raises.jsonl")
    with pytest.raises(st.IllegalMoveError, match=r"Cheats in seat 1 .* \(NB-2.4\)"):
        st.play(GAME, ["random", Cheats()], 1)
    assert len(st.read_log(tmp_path / "raises.jsonl")) == 1


def test_a_bot_that_exits_is_a_failure():
    class Exits:
        def choose(self, state, seed):
            raise SystemExit(0)

    with pytest.raises(st.SpringtideError, match="Exits in seat 0 failed at move 1"):
        st.play(GAME, [Exits(), "random"])


def test_a_bots_illegal_move_does_not_show_a_person_its_hand():
    class Person(First):
        name = "human"

    class BadCard(First):
        def choose(self, state, seed):
            move = super().choose(state, seed)
            return "pass" if move.startswith("play") else move

    with pytest.raises(st.IllegalMoveError, match="could tell a secret") as refusal:
        st.play(st.load("tricky-tides"), [Person(), BadCard()], seed=1)
    assert not re.search(r"\b[ODSW][1-8]\b", str(refusal.value))
