"""Entering a real table's game at the terminal, from one seat."""

import json
from pathlib import Path

import pytest

import springtide as st
from springtide.ai import real_table
from springtide.engine.overrides import as_data
from springtide.log import knowledge
from springtide.log.records import HIDDEN

SHORT = {"tricky-tides": ["-o", "game.rounds=1"], "ahoy": ["-o", "caps.rounds=2"]}


def truth(name, players=2):
    key, value = SHORT[name][1].split("=")
    game = st.load(name, players=players, components={key: int(value)})
    return st.play(game, ["mcts:sims=3"] * players, seed=3)


def typed_by(seat, log, moves=None):
    """What someone in this seat types."""
    lines = []
    for state, record in zip(log.replay(), log.records[:moves], strict=False):
        if real_table.unasked(state, seat) is None:
            lines.append(record.move)
    return lines + [
        one.answer for one in knowledge.secrets_in(log.state_at(moves or len(log)), seat)
    ]


@pytest.fixture
def enter(run, tmp_path):
    def enter(name, typed, players=2, seat=1):
        path = tmp_path / "table.jsonl"
        options = [*SHORT[name], "--chance", "manual", "--seat", seat, "--log", path]
        told = run("play", name, *["human"] * players, *options, typed=typed)
        return told, st.read_log(path)

    return enter


@pytest.mark.parametrize(("name", "seat"), [("tricky-tides", 1), ("ahoy", 0)])
def test_a_whole_game_is_entered_replayed_and_reviewed_from_one_seat(enter, run, name, seat):
    whole = truth(name, 3)
    _, log = enter(name, typed_by(seat, whole), 3, seat)
    assert log.events() == whole.events(seat)
    assert HIDDEN in {record.move for record in log.records}
    assert run("verify", log.path).out.count("ok") == 1
    replayed = json.loads(run("replay", log.path, "--json", "--reveal", "--at", len(log) - 9).out)
    assert replayed["view"] == as_data(whole.state_at(len(log) - 9).view(seat))
    assert "holds only what" in run("replay", log.path, "--seat", 2).err
    found = json.loads(run("review", log.path, "--json", "--sims", 20).out)
    assert (found["seat"], [one["seat"] for one in found["summaries"]]) == (seat, [seat])


def test_it_resumes_and_a_bot_can_take_the_known_seat_alone(enter, run):
    whole = truth("tricky-tides")
    n = next(record.n for record in whole.records if record.actor == 1 and "play" in record.move)
    _, log = enter("tricky-tides", [*typed_by(1, whole, n - 1), "quit"])
    assert "a bot can take no other seat" in run("resume", log.path, "expert", "human").err
    run("resume", log.path, "human", "mcts:sims=5", typed=["quit"])
    record = st.read_log(log.path).records[n - 1]
    assert record.actor == 1
    assert record.move in map(str, whole.state_at(n - 1).legal_moves())


def test_an_impossible_card_names_the_rule_and_another_seat_gets_no_hint(enter):
    whole = truth("tricky-tides")
    n = next(record.n for record in whole.records if record.actor == 0 and "play" in record.move)
    own = whole.state_at(n - 1).view().players[1].hand[0]
    told, log = enter("tricky-tides", [*typed_by(1, whole, n - 1), f"play {own}", "hint", "quit"])
    assert "that card is in your own hand (TT-12.3)" in told.out
    assert "no hint for a seat whose cards you do not see" in told.out
    assert len(log) == n - 1


def test_an_earlier_entry_is_corrected_and_the_later_ones_are_kept(enter):
    whole = truth("tricky-tides")
    last = next(record.n for record in whole.records if "play" in record.move) - 1
    n = next(record.n for record in whole.records if record.move == "draw sugar")
    typed = typed_by(1, whole, last)
    typed[typed.index("draw sugar")] = "draw silk"
    told, log = enter("tricky-tides", [*typed, "fix", f"fix {n} sugar", "quit"])
    assert log.events() == whole.fork(last).events(1)
    assert f"Move {n} is now draw sugar." in told.out
    assert log.path.with_name("table-abandoned-1.jsonl").exists()


def test_a_correction_that_a_later_entry_rules_out_changes_nothing(run, tmp_path):
    start = "start 0 food 0 wood 0 brick"
    typed = [
        start,
        start,
        "place forest",
        "place farm",
        "place dockyard",
        "fix 3 place farm",
        "quit",
    ]
    path = tmp_path / "a.jsonl"
    told = run(
        "play", "new-bedford", "human", "human", "--chance", "manual", "--log", path, typed=typed
    )
    assert "Then move 5, 'place dockyard', could not have followed." in " ".join(told.out.split())
    assert [record.move for record in st.read_log(path).records] == typed[:5]


def test_playing_on_from_one_seats_log_deals_what_it_never_saw(enter):
    whole = truth("tricky-tides")
    n = next(record.n for record in whole.records if "play" in record.move)
    _, log = enter("tricky-tides", [*typed_by(1, whole, n), "quit"])
    games = [st.play(log.game, ["random"] * 2, seed, start=log) for seed in range(2)]
    assert all(game.header.seat is None for game in games)
    assert all(game.state_at(0).view(1) == whole.state_at(n).view(1) for game in games)
    assert games[0].state_at(0) != games[1].state_at(0)


def test_the_coach_speaks_before_a_blunder_is_played(run, tmp_path):
    typed = [*"ababab", "coach", "g", "yes", "a"]
    told = run("play", "connect-four", "human", "human", "--log", tmp_path / "a.jsonl", typed=typed)
    assert "The coach: that is a blunder" in told.out
    assert st.read_log(tmp_path / "a.jsonl").state.returns() == [1, 0]


def test_one_seats_stored_log_and_transcript_open():
    folder = Path(__file__).parents[1] / "fixtures" / "format-2"
    log = st.read_log(folder / "one-seat.jsonl")
    assert (log.header.seat, log.is_finished) == (1, True)
    assert log.state.view(1).players[0].hand is None
    assert st.log.read_transcript(folder / "one-seat.txt").records == log.records


def test_the_showdown_and_the_end_can_be_taken_back(enter):
    whole = truth("tricky-tides")
    *moves, last, shown = typed_by(1, whole)
    wrong = next(one for one in knowledge.secrets_in(whole.state, 1)[0].answers if one != shown)
    _, log = enter("tricky-tides", [*moves, last, "undo", last, wrong, "undo", last, shown, ""])
    assert log.events() == whole.events(1)
