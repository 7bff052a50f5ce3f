"""A seat's own events rebuild its view, and a log of them alone is an ordinary log."""

import random

import pytest

import springtide as st
from springtide.ai import real_table
from springtide.log import knowledge
from springtide.log.records import HIDDEN, header_for
from tests.suite.cases import every_game, some_steps, whole_games
from tests.suite.test_secrets import every_game_with_secrets


def a_game_of_each_line_up(case):
    return whole_games(case)[:: case.random_games + 1]


@every_game
def test_a_seats_own_events_give_its_view_at_every_move(case):
    for steps in a_game_of_each_line_up(case):
        game = steps[0].before.game
        for seat in range(game.players if game.has_secrets else 1):
            view, seen = None, []
            for step in steps:
                events = game.redact(step.events, seat)
                view, seen = game.view_after(events, seat, view), seen + events
                assert view == step.after.view(seat)
            assert game.view_after(seen, seat) == view


@every_game
def test_a_seats_view_gives_a_position_with_that_view(case):
    for number, step in enumerate(some_steps(case, 400)):
        game, seat = step.after.game, number % step.after.game.players
        view = step.after.view(seat)
        assert game.state_from(view, seed=number).view(seat) == view


@every_game_with_secrets
def test_the_possible_moves_are_those_of_some_world_and_tell_nothing(case):
    for number, (before, move, _, _) in enumerate(some_steps(case, 250)):
        seat = number % before.game.players
        if knowledge.is_unseen(before, seat):
            continue
        other, possible = before.resample(seat, number), before.possible_moves(seat)
        assert possible == other.possible_moves(seat)
        assert {move, *other.legal_moves()} <= set(possible)
        for one in random.Random(number).sample(possible, min(3, len(possible))):
            world = other.supposing(one, seat)
            assert world.view(seat) == before.view(seat)
            assert one in world.legal_moves()


def entered(steps, seat):
    """The log of someone in this seat who enters just what they see."""
    game = steps[0].before.game
    log = st.Log(header_for(game, ("human",) * game.players, 1, "manual", seat=seat), game, [])
    for before, move, _, after in steps:
        shown = [secret.answer for secret in knowledge.secrets_in(after, seat)]
        log.play(move if before.sees(move, seat) else real_table.unasked(log.state, seat), shown)
    return log


@every_game_with_secrets
def test_a_game_entered_from_one_seat_is_what_that_seat_saw_and_is_stored_whole(case, tmp_path):
    for number, steps in enumerate(a_game_of_each_line_up(case)):
        game, end = steps[0].before.game, steps[-1].after
        seat = number % game.players
        log = entered(steps, seat)
        assert log.events() == game.redact([one for step in steps for one in step.events], seat)
        moves = [str(one.move) if one.before.sees(one.move, seat) else HIDDEN for one in steps]
        assert [record.move for record in log.records] == moves
        assert (log.state.scores(), log.state.returns()) == (end.scores(), end.returns())
        if number % 3 == 0:
            log.save(tmp_path / f"{number}.jsonl")
            st.log.write_transcript(log, tmp_path / f"{number}.txt")
            for read in (
                st.read_log(tmp_path / f"{number}.jsonl"),
                st.log.read_transcript(tmp_path / f"{number}.txt"),
            ):
                assert (read.header, read.records) == (log.header, log.records)
                assert read.header.format == 2


@every_game_with_secrets
def test_a_move_that_the_seat_did_not_see_is_never_recorded(case):
    steps = whole_games(case)[0]
    n, seat = next(
        (n, seat)
        for n, step in enumerate(steps)
        for seat in range(2)
        if not step.before.sees(step.move, seat)
    )
    log = entered(steps[:n] or steps[:1], seat).fork(n)
    assert log.play(log.state.legal_moves()[0]).move == HIDDEN
    with pytest.raises(st.IllegalMoveError, match="sees this"):
        entered(steps[:n] or steps[:1], 1 - seat).fork(n).play(HIDDEN)
